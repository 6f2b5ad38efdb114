"""Prove that a constraint follows from a model by using only the constraints near it.

What follows from a part of a model follows from all of it, so any choice of neighbours is safe.
A model is mostly built in loops, and so most of these small questions are one question with other
variables. CP-SAT is asked each of them once.
"""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from ortools.sat.python.cp_model import CpModel

from bothways.model.cpsat.logic import Logic, Undecided, no, variable
from bothways.model.cpsat.negation import breaks, substituted
from bothways.model.form import Constraint, Form
from bothways.model.form.expressions import Intervals
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.guessing import scope_of

WIDENINGS = (0, 1, 4, 16)  # at each step, the most new variables that a neighbour may bring
MOST_VARIABLES = 200  # in a neighbourhood
WIDEST = 10**5  # of a domain; over a wider one CP-SAT may creep, and overrun its time limit
MOST_MISSES = 24  # questions that fail, before the rest are left to the proof of the whole
SECONDS = 1.0  # for one question

_Placed = tuple[int, tuple[int, ...]]  # the number of a shape, and the variables to put in it


@dataclass(frozen=True)
class _Question:
    """Whether the premises imply the goal. Its variables are numbered from 0."""

    domains: tuple[Intervals, ...]
    premises: frozenset[_Placed]
    goal: _Placed


def implied_nearby(
    model: Form, own: int, goals: Iterable[Constraint], clock: Clock
) -> set[Constraint]:
    """Those of the goals that are proved to hold in every solution of the model.

    The variables after the first `own` are each defined by those before them.
    """
    prover, proved = _Prover(model, own, clock), set()
    with contextlib.suppress(Undecided):
        for goal in goals:
            clock.tick()
            if prover.proves(goal):
                proved.add(goal)
            elif prover.misses > MOST_MISSES:
                break
    return proved


class _Prover:
    def __init__(self, model: Form, own: int, clock: Clock) -> None:
        self.misses = 0
        self._model, self._clock = model, clock
        self._scopes = [scope_of(each) for each in model.constraints]
        self._users: dict[int, list[int]] = defaultdict(list)
        self._defined_by: dict[int, list[int]] = defaultdict(list)
        for at, scope in enumerate(self._scopes):
            for v in scope:
                self._users[v].append(at)
            if (last := max(scope, default=-1)) >= own:
                self._defined_by[last] += scope
        self._shapes: list[Constraint] = []
        self._numbers: dict[Constraint, int] = {}
        self._shape_at: dict[int, int] = {}
        self._answers: dict[_Question, bool] = {}

    def proves(self, goal: Constraint) -> bool:
        scope = scope_of(goal)
        shape = self._shape(goal, scope), tuple(range(len(scope)))
        for place, inside in self._neighbourhoods(scope):
            premises = frozenset(self._placed(at, place) for at in inside)
            question = _Question(tuple(self._model.domains[v] for v in place), premises, shape)
            if question not in self._answers:
                self._answers[question] = self._ask(question)
                self.misses += not self._answers[question]
            if self._answers[question]:
                return True
        return False

    def _neighbourhoods(self, scope: Sequence[int]) -> Iterator[tuple[dict[int, int], list[int]]]:
        """Ever more variables, each with its new number, and the constraints that use no others."""
        place: dict[int, int] = {}
        met = Counter[int]()  # how many of each constraint's variables are in
        for most in WIDENINGS:
            near = [self._scopes[at] for at, n in met.items() if len(self._scopes[at]) - n <= most]
            coming = [*scope, *chain(*near)]
            for v in coming:  # which grows, as a defined variable brings its definition
                if v not in place:
                    domain = self._model.domains[v]
                    if len(place) == MOST_VARIABLES or domain[-1][1] - domain[0][0] > WIDEST:
                        return
                    place[v] = len(place)
                    met.update(self._users[v])
                    coming += self._defined_by[v]
            yield place, [at for at, n in met.items() if n == len(self._scopes[at])]

    def _placed(self, at: int, place: dict[int, int]) -> _Placed:
        if at not in self._shape_at:
            self._shape_at[at] = self._shape(self._model.constraints[at], self._scopes[at])
        return self._shape_at[at], tuple(place[v] for v in self._scopes[at])

    def _shape(self, constraint: Constraint, scope: Sequence[int]) -> int:
        """A number that constraints share only if they differ in nothing but their variables."""
        shape = substituted(constraint, {v: variable(k) for k, v in enumerate(scope)})
        if (number := self._numbers.setdefault(shape, len(self._shapes))) == len(self._shapes):
            self._shapes.append(shape)
        return number

    def _ask(self, question: _Question) -> bool:
        model, clock = CpModel(), self._clock.share(1, most=SECONDS)
        for domain in question.domains:
            model.proto.variables.add().domain.extend([*chain(*domain)])
        logic = Logic(model, question.domains, clock.tick)
        with contextlib.suppress(Undecided):
            logic.require([breaks(logic, self._stated(*question.goal))])
            for premise in sorted(question.premises):
                logic.require([no(breaks(logic, self._stated(*premise)))])
            return clock.solve(model) is None
        return False

    def _stated(self, shape: int, variables: Sequence[int]) -> Constraint:
        return substituted(self._shapes[shape], dict(enumerate(map(variable, variables))))
