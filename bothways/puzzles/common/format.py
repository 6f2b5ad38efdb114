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
        tokens = Tokens(lines, _leetcode_tokens) if self.leetcode else Tokens(lines)
        cases = list(self.read(tokens))
        tokens.end()
        return cases


def _leetcode_tokens(line: str) -> list[str]:
    """The brackets and values of an example such as `nums = [1,2,3]`."""
    return re.findall(r"[][]|[^][,\s]+", re.sub(r"\b[A-Za-z]+\s*=", " ", line))


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":")) + "\n"
