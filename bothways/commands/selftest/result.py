"""The result of `selftest`."""

from dataclasses import dataclass

from bothways.commands.grade.result import Marks


@dataclass(frozen=True)
class SelfTest:
    marks: Marks  # of the one student, or of nobody if she pressed Ctrl-C
