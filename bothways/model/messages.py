"""What the jobs on a model take, and what they send before they return."""

from collections.abc import Sequence
from dataclasses import dataclass

from bothways.core.captured import Captured, Shown
from bothways.core.findings import Findings
from bothways.core.judgement import Judgement
from bothways.process.messages import Message

ComparedModel = tuple[Captured, str, Sequence[Shown]]  # with its name, and the variables to compare


@dataclass(frozen=True)
class ModelTaken(Message):
    captured: Captured


@dataclass(frozen=True)
class Translating(Message):
    """The user's code has done its part, and what follows is our own work."""


@dataclass(frozen=True)
class Abandoned(Message):
    """The model cannot be taken, whatever the user's code does next."""

    reason: str
    details: str | None
    is_our_fault: bool = False


@dataclass(frozen=True)
class FoundSoFar(Message):
    findings: Findings


@dataclass(frozen=True)
class JudgedSoFar(Message):
    judgement: Judgement
