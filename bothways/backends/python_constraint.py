"""python-constraint's backtracking search with forward checking, on a model that is read back."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import constraint

from bothways.backends import UNMONITORED, Emit, Monitor, Search
from bothways.backends.common.choice import propagators
from bothways.backends.common.domains import listable, values_in
from bothways.backends.common.orders import with_orders
from bothways.backends.common.propagators import (
    Assigned,
    Bounds,
    Domains,
    Propagator,
)
from bothways.core.capabilities import Capabilities
from bothways.model.cpsat.readback import read_back
from bothways.model.form import Constraint, Form, Within
from bothways.model.form.expressions import Intervals, Linear, variables_in
from bothways.model.form.scheduling import Cumulative, Interval, NoOverlap, NoOverlap2D, Reservoir

CAPABILITIES = Capabilities(stoppable=True, incumbents=True, replay="assignments")

# In a schedule one choice moves a whole chain of bounds, of which forward checking sees one link.
SCHEDULING = (Interval, NoOverlap, NoOverlap2D, Cumulative, Reservoir)

# Sees each assignment once it has been propagated, with the rule that rejected it if one did.
Observer = Callable[[Domains, Assigned, Propagator | None], None]


def prepare(model: Any, wanted: Sequence[int], first: bool) -> Search:
    form = read_back(model)
    network = Network(with_orders(form))

    def reported(values: Assigned) -> tuple[int, ...]:
        return tuple([values[index] for index in wanted])

    def search(emit: Emit, monitor: Monitor = UNMONITORED) -> dict[str, int]:
        for values in network.solutions(first, lambda better: monitor.improved(reported(better))):
            emit(reported(values))
        return {"assignments": network.assignments}

    return search


class Network:
    """A model's variables and propagators, ready to be searched."""

    def __init__(self, form: Form, observer: Observer | None = None) -> None:
        form = listable(form)
        self.form, self.observer, self.assignments = form, observer, 0
        self._domains = [_values(intervals) for intervals in form.domains]
        self._propagators: list[Propagator] = []
        self.origins: dict[Propagator, Constraint] = {}
        for each in form.constraints:
            scope = variables_in((*each.rule.parts, *each.only_if))
            if len(scope) == 1:  # settled here, once
                (only,) = scope
                self._domains[only] = [v for v in self._domains[only] if each.holds({only: v})]
            else:
                self.origins |= dict.fromkeys(made := list(propagators(each)), each)
                self._propagators += made
        cost = form.minimise or Linear(())
        reach = sum(abs(c) * max(map(abs, self._domains[v]), default=0) for v, c in cost.terms)
        self._bound = Bounds(Within((cost,), ((-reach, reach),)))
        self._bound.rule = "bound on the objective"
        self._propagators.append(self._bound)
        self._watchers: list[list[Propagator]] = [[] for _ in form.domains]
        for propagator in self._propagators:
            for variable in propagator.scope:
                self._watchers[variable].append(propagator)
        self._to_fixpoint = any(isinstance(each.rule, SCHEDULING) for each in form.constraints)

    @property
    def limit(self) -> int:
        """The most that the objective may now be."""
        return self._bound.high

    def solutions(
        self, first: bool, improved: Callable[[Assigned], None] = lambda values: None
    ) -> Iterator[Assigned]:
        if objective := self.form.minimise:
            best = None
            for values in self._search():  # branch and bound: each find tightens the bound
                if objective.value(values) <= self._bound.high:
                    best, self._bound.high = values, objective.value(values) - 1
                    improved(values)
            if best is None:
                return
            yield best
            if not first:
                self._bound.high += 1
                yield from (tie for tie in self._search() if tie != best)
        else:
            yield from islice(self._search(), 1 if first else None)

    def _search(self) -> Iterator[Assigned]:
        domains = dict(enumerate(map(constraint.Domain, self._domains)))
        if not all(domains.values()) or self.propagate(None, domains, {}):
            return
        if self.observer:
            self.observer(domains, {}, None)
        if not domains:  # python-constraint would call this no solution
            yield {}
            return
        problem = constraint.Problem(constraint.BacktrackingSolver())
        for variable, domain in domains.items():
            problem.addVariable(variable, list(domain))
            problem.addConstraint(_Watch(self), [variable])
        yield from problem.getSolutionIter()

    def propagate(
        self, changed: int | None, domains: Domains, assigned: Assigned
    ) -> Propagator | None:
        """After an assignment, or with None at the root. Returns the rule that fails, if any."""
        due = self._propagators if changed is None else self._watchers[changed]
        if not self._to_fixpoint:
            for propagator in due:
                if not propagator(changed, domains, assigned):
                    return propagator
            return None
        # The bound may have moved since the nodes above this one were propagated.
        queue = deque([(self._bound, None), *((propagator, changed) for propagator in due)])
        return self._fixpoint(queue, domains, assigned)

    def _fixpoint(
        self, queue: deque[tuple[Propagator, int | None]], domains: Domains, assigned: Assigned
    ) -> Propagator | None:
        waiting = {propagator for propagator, _ in queue}
        while queue:
            propagator, changed = queue.popleft()
            waiting.discard(propagator)
            sizes = [len(domains[variable]) for variable in propagator.scope]
            if not propagator(changed, domains, assigned):
                return propagator
            for variable, size in zip(propagator.scope, sizes):
                if len(domains[variable]) < size:
                    woken = [each for each in self._watchers[variable] if each not in waiting]
                    waiting.update(woken)
                    queue.extend((each, None) for each in woken)
        # Backtracking puts values back out of order, and the earliest time is the best to try.
        for variable, domain in domains.items():
            if len(domain) > 2 and variable not in assigned:
                domain.sort(reverse=True)
        return None


def _values(intervals: Intervals) -> list[int]:
    """The solver tries the last value first: True for a Boolean, or else the smallest."""
    values = values_in(intervals)
    return values if values == [0, 1] else values[::-1]


class _Watch(constraint.Constraint):
    """Runs every propagator of one variable when the solver assigns it.

    The solver branches on the variable with the most constraints, and only then looks at domain
    sizes. With exactly one constraint each, it takes the smallest domain, so that a forced value
    is propagated at once.
    """

    def __init__(self, network: Network) -> None:
        self._network = network

    def preProcess(self, *_: Any) -> None:
        """The default would apply a constraint on one variable once, and discard it."""

    def __call__(self, scope: list[int], domains: Domains, assigned: Assigned, *_: Any) -> bool:
        self._network.assignments += 1
        broken = self._network.propagate(scope[0], domains, assigned)
        if self._network.observer:
            self._network.observer(domains, assigned, broken)
        return broken is None
