"""Golomb rulers: the shortest rulers on which no two pairs of marks are the same distance apart."""

from itertools import combinations, pairwise
from typing import Any

from bothways.core.errors import Misshapen
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import (
    Answer,
    Conventions,
    Published,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.values import whole
from bothways.puzzles.common.shapes import numbers
from bothways.puzzles.golomb import picture
from bothways.text.phrases import counted

SHAPE = "a tuple of the marks from 0 upwards, like (0, 1, 4, 6)"

# OEIS A003022, from 2 marks
LENGTHS = (1, 3, 6, 11, 17, 25, 34, 44, 55, 72, 85, 106, 127, 151, 177)


def validate(marks: Any) -> Instance:
    return {"marks": whole(marks, "MARKS", 1, len(LENGTHS) + 1)}


def check(solution: Solution, marks: int) -> str | None:
    if not numbers(solution):
        raise Misshapen(f"expected {SHAPE}")
    if len(solution) != marks:
        return f"it has {counted(len(solution), 'mark')}, not {marks}"
    if solution[0] != 0 or any(a >= b for a, b in pairwise(solution)):
        return "the marks must rise from 0"
    measured: dict[int, tuple[int, int]] = {}
    for a, b in combinations(solution, 2):
        if measured.setdefault(b - a, (a, b)) != (a, b):
            return f"the marks {measured[b - a]} and {a, b} are both {b - a} apart"
    return None


def mirror(ruler: Solution) -> Solution:
    return tuple(ruler[-1] - mark for mark in reversed(ruler))


def draw(solution: Solution, marks: int) -> str:
    return "".join("|" if at in solution else "-" for at in range(min(max(solution), 500) + 1))


def conclude(answer: Answer, marks: int) -> str:
    return "" if answer.best is None else f"The shortest length is {answer.best}."


PUZZLE = Puzzle(
    name="golomb",
    read=validate,
    check=check,
    handwritten=rungs("golomb", "each_length bounded"),
    models=formulations("golomb", "distances"),
    minimise=max,
    symmetries=lambda marks: [tuple, mirror],
    draw=draw,
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=lambda marks: (
        Published("OEIS A003022", best=LENGTHS[marks - 2]) if marks > 1 else None
    ),
    validate=validate,
    random=lambda rng, size: {"marks": min(size, 7)},
    wording=Wording(
        about="find the shortest rulers on which all distances between marks differ",
        usage="MARKS",
        example="6",
        shape=SHAPE,
        title=lambda marks: f"Golomb rulers with {counted(marks, 'mark')}",
        conclude=conclude,
    ),
    conventions=Conventions(
        watched=picture.WATCHED,
        incumbent=lambda ruler, marks: ruler,
        # The rung settles fewer marks first, and more marks need a ruler at least as long.
        bound=lambda watched, marks: watched["shortest"][-1],
    ),
)
