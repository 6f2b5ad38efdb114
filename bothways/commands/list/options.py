"""Which puzzle to describe, if not all of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bothways.commands.common.parser import Parser
from bothways.core.errors import BadInput
from bothways.core.problem import Problem
from bothways.engine.problems import find_problem


@dataclass(frozen=True)
class Options:
    puzzle: Problem | None


def from_words(words: Sequence[str]) -> Options:
    parser = Parser("list [PUZZLE]", "Show the puzzles, or one puzzle's solvers.")
    names = parser.read(words)["words"]
    if len(names) > 1:
        raise BadInput("list takes one puzzle at most")
    return Options(find_problem(names[0]) if names else None)
