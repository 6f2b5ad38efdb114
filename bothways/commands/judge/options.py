"""Which judge's input to answer, and with which solvers."""

from collections.abc import Sequence
from dataclasses import dataclass

from bothways import puzzles
from bothways.commands.common.arguments import request_from
from bothways.commands.common.parser import Parser, add_solver_options
from bothways.core.errors import BadInput
from bothways.core.puzzle import Case
from bothways.engine.plan import Request, choices
from bothways.formats.lines import opened
from bothways.puzzles.common.format import Format


@dataclass(frozen=True)
class Options:
    judge: Format
    cases: Sequence[Case]
    request: Request
    verify: bool = False


def from_words(words: Sequence[str]) -> Options:
    formats = ", ".join(puzzles.formats())
    parser = Parser(
        "judge FORMAT [OPTIONS] < input", f"Answer an online judge's input. Formats: {formats}."
    )
    parser.switch("--verify", "answer with both halves, and compare")
    parser.option("--file", "F", "read this file, and not stdin", default="-")
    add_solver_options(parser, backend="cpsat", seconds="none")
    given = parser.read(words)
    if len(given["words"]) != 1:
        raise BadInput(f"judge needs one format: {formats}")
    judge, request = puzzles.find_format(given["words"][0]), request_from(given)
    choices(judge.puzzle, request)  # a mistyped name is refused before anything is read
    with opened(given["file"]) as lines:
        return Options(judge, judge.cases(lines), request, given["verify"])
