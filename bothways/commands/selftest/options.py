"""What `selftest` is asked: the teacher's answer keys, and the student's file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bothways.commands.common.parser import Parser
from bothways.commands.grade.answer_key import AnswerKey
from bothways.commands.grade.result import Submission
from bothways.commands.grade.students import Intake, submissions_in
from bothways.commands.selftest.keys import read_keys
from bothways.core.errors import BadInput

USAGE = "selftest HANDOUT FILE.py"


@dataclass(frozen=True)
class Options:
    keys: Sequence[AnswerKey]  # one for each part
    folder: Path  # the handout's, where a file of rules may lie too
    submission: Submission


def from_words(words: list[str]) -> Options:
    given = Parser(USAGE, "Run your teacher's test on your solver, as marking will.").read(words)
    if len(given["words"]) != 2:
        raise BadInput(f"expected: {USAGE}")
    test, file = given["words"]
    (keys, folder), (submission, *others) = read_keys(test), submissions_in([file], Intake())
    if others:
        raise BadInput(f"{file} holds several solvers; name the file to test")
    return Options(keys, folder, submission)
