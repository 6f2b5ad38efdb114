"""Is x prime? The solutions are the ways to write it as a product of two smaller numbers."""

from math import isqrt, prod
from random import Random
from typing import Any

from bothways.core.errors import Misshapen
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import (
    Answer,
    Conventions,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.values import whole
from bothways.puzzles.common.shapes import numbers
from bothways.puzzles.factors import picture

LARGEST = 10**12  # the bounds of the model's product must fit in 64 bits
SHAPE = "a pair (a, b) with 2 <= a <= b and a * b == x, like (7, 13)"


def validate(x: Any) -> Instance:
    return {"x": whole(x, "X", 1, LARGEST)}


def check(solution: Solution, x: int) -> str | None:
    if not numbers(solution, 2):
        raise Misshapen(f"expected {SHAPE}")
    a, b = solution
    if a * b != x:
        return f"{a} * {b} is {a * b}, not {x}"
    if min(a, b) < 2:
        return "each factor must be at least 2"
    return "the smaller factor must come first" if a > b else None


def conclude(answer: Answer, x: int) -> str:
    if x == 1:
        return "1 is neither prime nor composite."
    return f"{x} is composite." if answer.exists else f"{x} is prime."


def random(rng: Random, size: int) -> Instance:
    """Any number, a prime, one with many factors, or one with a factor at or near its root."""
    root = isqrt(3**size) + 1
    primes = [p for p in range(2, root + 1) if all(p % d for d in range(2, isqrt(p) + 1))]
    a, b = rng.choices(primes[-3:], k=2)
    smooth, square = prod(rng.choices([2, 3], k=size)), rng.randint(1, root) ** 2
    return {"x": rng.choice([*rng.choices(range(1, 3**size), k=3), a, a * b, square, smooth])}


PUZZLE = Puzzle(
    name="factors",
    read=validate,
    check=check,
    handwritten=rungs("factors", "trial_division square_root"),
    models=formulations("factors", "product"),
    draw=lambda solution, x: f"{solution[0]} * {solution[1]} = {solution[0] * solution[1]}",
    model_picture=picture.of_model,
    validate=validate,
    random=random,
    edge_cases=[{"x": x} for x in range(1, 10)],
    wording=Wording(
        about="decide whether X is prime, by looking for its factors",
        usage="X",
        example="299993",
        shape=SHAPE,
        title=lambda x: f"factors of {x}",
        conclude=conclude,
    ),
    conventions=Conventions(exploring=("square_root", "product")),
)
