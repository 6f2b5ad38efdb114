"""Slightly smaller versions of a value, the boldest first."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Any

from bothways.commands.check.result import LARGEST
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance, in_order, jsonable
from bothways.core.puzzle import Puzzle
from bothways.formats.instances import from_python
from bothways.problem.rules import PuzzleRules
from bothways.puzzles.common.shapes import numbers

SAMPLES = 200  # of each size, for a puzzle that cannot validate an instance


def spelled(value: Any) -> str:
    """The same for equal values, and longer for larger ones."""
    return repr(jsonable(value))


def smaller_instances(
    puzzle: Puzzle, instance: Instance, legal: Sequence[Instance] = ()
) -> Iterator[Instance]:
    """Only ever legal ones: those that the puzzle suggests or validates, or that are in `legal`."""

    def rank(each: Instance) -> tuple[int, str]:
        return len(key := spelled(each)), key

    def suggested(**own: Any) -> list[Instance]:
        return list(puzzle.smaller(**own)) if puzzle.smaller else []

    candidates = PuzzleRules(puzzle, instance).ask(suggested, "smaller")
    candidates += sorted((each for each in legal if rank(each) < rank(instance)), key=rank)
    for key, value in instance.items() if puzzle.validate else ():
        candidates += [{**instance, key: less} for less in smaller(value)]
    for candidate in candidates:
        with contextlib.suppress(BadInput):
            yield from_python(puzzle, candidate)


def generated(random: Callable[[Random, int], Instance]) -> Iterator[Instance]:
    rng, deadline = Random(0), LIMITS.clock.own_cpu() + LIMITS.instance
    for size in range(1, LARGEST + 1):
        in_time = (_ for _ in range(SAMPLES) if LIMITS.clock.own_cpu() < deadline)
        yield from (random(rng, size) for _ in in_time)


def smaller(value: Any) -> Iterator[Any]:
    if value is True:
        yield False
    elif type(value) is int:
        sign, size = (-1 if value < 0 else 1), abs(value)
        yield from (sign * k for k in sorted({*range(5), size // 2, size - 1}) if 0 <= k < size)
    elif isinstance(value, str):
        yield from (value[:at] + value[at + 1 :] for at in range(len(value)))
    elif isinstance(value, tuple | list):
        yield from map(type(value), _fewer(list(value)))
        for at, item in enumerate(value):
            yield from (
                type(value)([*value[:at], less, *value[at + 1 :]]) for less in smaller(item)
            )
    elif isinstance(value, frozenset):
        items = in_order(value)
        yield from map(frozenset, _fewer(items))
        if 2 < len(items) <= 8:  # many faults are about one pair, and hide when one more goes
            yield from map(frozenset, combinations(items, 2))
        if items and all(numbers(item, 2) for item in items):
            yield from (moved for moved in _nearer(value) if moved != value)


def _fewer(items: list[Any]) -> Iterator[list[Any]]:
    step = len(items)
    while step:
        yield from (items[:at] + items[at + step :] for at in range(0, len(items), step))
        step //= 2


def _nearer(squares: frozenset[tuple[int, int]]) -> Iterator[frozenset[tuple[int, int]]]:
    """The same squares, with some of them one step nearer the top left."""
    for line in range(max(map(max, squares))):
        for down, across in ((1, 1), (1, 0), (0, 1)):
            yield frozenset((r - down * (r > line), c - across * (c > line)) for r, c in squares)
