"""An online judge's format: how it asks, and how it wants the answer."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bothways.core.plain import Instance
from bothways.core.puzzle import Case, Puzzle
from bothways.core.results import Comparison
from bothways.core.runs import Task
from bothways.formats.lines import Lines
from bothways.formats.tokens import Tokens
from bothways.puzzles.common.inputs import Inputs


class NoAnswer(Exception):
    """The input breaks the judge's promise that there is an answer."""


@dataclass(frozen=True, kw_only=True)
class Format:
    name: str
    about: str
    puzzle: Puzzle
    task: Task
    read: Callable[[Tokens], Iterator[Case]]
    write: Callable[[Sequence[Comparison]], str]
    best: Callable[[Sequence[Instance]], str]  # the quickest rung for this input, setup included
    inputs: Inputs
    listing: bool = False  # whether `write` needs the solutions themselves
    remark: Callable[[Sequence[Comparison]], str] = lambda reports: ""  # for stderr
    leetcode: bool = False  # its examples are written as `nums = [1,2,3]`
    in_place: bool = False  # LeetCode's function answers by filling its argument

    def cases(self, lines: Lines) -> list[Case]:
        if self.leetcode:
            tokens = Tokens(
                lines, r"[][]|[^][,\s]+", lambda line: re.sub(r"[A-Za-z]+\s*=", " ", line)
            )
        else:
            tokens = Tokens(lines)
        cases = list(self.read(tokens))
        tokens.end()
        return cases


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":")) + "\n"
