"""Whether invalid answers are right in another convention, such as counting from 1."""

from collections.abc import Callable, Sequence
from functools import partial

from bothways.core.faults import Reading
from bothways.core.plain import FrozenDict, Solution, as_pairs
from bothways.puzzles.common.shapes import numbers, pairs


def other_reading(
    answers: Sequence[Solution], accepts: Callable[[Solution], bool]
) -> Reading | None:
    for reading, convert in _READINGS:
        converted = [convert(each) for each in answers]
        if answers and len(set(converted)) == len(answers) and all(map(accepts, converted)):
            return reading
    return None


def _shifted(by: int, answer: Solution) -> Solution:
    if isinstance(answer, tuple):
        return tuple(_shifted(by, part) for part in answer)
    if isinstance(answer, dict):
        return FrozenDict(_shifted(by, tuple(answer.items())))
    return answer + by if type(answer) is int else answer


def _swapped(answer: Solution) -> Solution:
    """Squares, or else each row's column."""
    if pairs(answer := as_pairs(answer)):
        return tuple((col, row) for row, col in answer)
    if numbers(answer) and sorted(answer) == list(range(len(answer))):
        return tuple(map(answer.index, range(len(answer))))
    return answer


def _flipped(answer: Solution) -> Solution:
    is_grid = type(answer) is tuple and all(isinstance(row, tuple | str) for row in answer)
    return tuple(zip(*answer)) if is_grid else answer


_READINGS: list[tuple[Reading, Callable[[Solution], Solution]]] = [
    (Reading.FROM_ONE, partial(_shifted, -1)),
    (Reading.FROM_ZERO, partial(_shifted, 1)),
    (Reading.TRANSPOSED, _swapped),
    (Reading.TRANSPOSED, _flipped),
]
