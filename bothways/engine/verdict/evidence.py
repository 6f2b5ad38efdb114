"""All that the verdict gets to see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bothways.core.plain import Solution
from bothways.core.puzzle import Published
from bothways.core.rules import Sense
from bothways.core.runs import Run, Task
from bothways.core.scores import Score


class Demand(Enum):
    """What the user insisted on, by naming a solver or a backend."""

    NOTHING = auto()
    SOME_BACKEND = auto()  # this solver must finish, on one backend at least
    THIS_RUN = auto()


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """What one repetition of one run gave. Where there is no checker, nothing is invalid."""

    run: Run
    demand: Demand = Demand.NOTHING
    needs_witness: bool = False  # it rests on a user's inference, which may have lost solutions
    repetition: int = 1
    received: int = 0
    distinct: int = 0  # and valid; under --unique, their families
    invalid: int = 0
    repeated: int = 0
    invalid_examples: tuple[tuple[Solution, str], ...] = ()  # with the rule that each breaks
    repeated_examples: tuple[Solution, ...] = ()
    aliased: tuple[Solution, ...] = ()  # a solution that the solver changed after yielding it
    by_value: tuple[tuple[Score, Solution], ...] = ()  # an example of each objective value
    lacking: tuple[Solution, ...] = ()  # the first of the best known solutions that it lacks
    incumbent: tuple[Score, Solution] | None = None  # its best checked solution, answer or not
    bound: Score | None = None  # in the problem's units: it claims that no solution is better
    optimum: Score | None = None  # by a model's own objective
    unscored: bool = False  # that objective counts, and gives this run's solution no value


@dataclass(frozen=True, kw_only=True)
class Standard:
    """What the runs are held to."""

    task: Task = "all"
    checked: bool = True  # there is a checker, so each known solution is real
    sense: Sense | None = None  # of the puzzle's objective
    best: Score | None = None  # among the solutions of all runs, finished or not
    known: int = 0  # how many different solutions of that value they have found between them
    published: Published | None = None
    has_one_answer: bool = False  # so a wrong one stands in its place, and nothing is lost besides


def best_of(values: Iterable[Score], sense: Sense | None) -> Score | None:
    return None if sense is None else (max if sense == "max" else min)(values, default=None)


def best_incumbent(
    runs: Sequence[Evidence], sense: Sense | None
) -> tuple[str, Score, Solution] | None:
    """The first run to have the best of the incumbents, with its value and its solution."""
    found = [(each.run.solver, *each.incumbent) for each in runs if each.incumbent]
    best = best_of((value for _, value, _ in found), sense)
    return next((each for each in found if each[1] == best), None)


def beats(one: Score, other: Score, sense: Sense | None) -> bool:
    return one != other and best_of((one, other), sense) == one
