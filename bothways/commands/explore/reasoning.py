"""Record the textbook solver from outside, by wrapping the decisions in its strategy."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any
from unittest import mock

from bothways.backends.textbook.lessons import csp, learning, search
from bothways.backends.textbook.plugins import Inferred
from bothways.backends.textbook.solving import TranslatedModel
from bothways.backends.textbook.translation import scope_of
from bothways.commands.explore.network import bound_on, reason_for
from bothways.commands.explore.result import Move, Reason, Reasoning, Removal, Retreat, Start, Trace
from bothways.core.plain import Solution
from bothways.model.form.formulas import Formulas


class ReasoningRecorder:
    """`check_limits` gets the number of nodes so far, and raises if the recording has to end."""

    def __init__(
        self,
        problem: TranslatedModel,
        trace: Trace,
        formulas: Formulas,
        decoded: Callable[[csp.Assignment], Solution],
        check_limits: Callable[[int], None],
    ) -> None:
        self._problem, self._trace, self._formulas = problem, trace, formulas
        self._decoded, self._check_limits = decoded, check_limits
        self._log = trace.reasoning = Reasoning()
        self._path: list[int] = []  # the tries from the root to the latest
        self._reasons: dict[tuple[csp.Constraint, int], int] = {}  # by the piece's position
        self._nogoods: dict[csp.Constraint, int] = {}
        self._plugins: dict[str, int] = {}  # the reasons that stand for a user's inference
        self._best: csp.Assignment = {}
        self._start: Start = "first"

    def solutions(self, first: bool) -> Iterator[csp.Assignment]:
        with mock.patch.object(learning, "nogood", partial(self._learn, learning.nogood)):
            yield from self._problem.solutions(first, self._search)
        if not self._trace.parents:
            self._fail_at_once()
        self._log.nodes = max(self._log.nodes, 1)  # the root is a node even if it fails

    def _search(self, given: csp.CSP, strategy: search.Strategy) -> Iterator[csp.Assignment]:
        if self._trace.parents:
            has_bound = len(given.constraints) > len(self._problem.origins)
            self._start = "ties" if has_bound else "restart"
        self._log.starts[len(self._trace.parents)] = self._start
        infer, blame = partial(self._infer, strategy), partial(self._blame, strategy)
        for solution in search.search(given, replace(strategy, infer=infer, blame=blame)):
            self._trace.offers[self._path[-1]] = self._decoded(solution)
            self._trace.succeeded.add(self._path[-1])
            self._best = solution
            yield solution

    def _infer(
        self, strategy: search.Strategy, node: csp.Node, constraints: list[csp.Constraint]
    ) -> Iterator[csp.Pruning]:
        """The node makes a pruning only once it is yielded, and asks for none after a failure."""
        removals: list[int] = []
        for pruning in strategy.infer(node, constraints):
            self._check_limits(self._log.nodes)  # for one node's propagation may take long
            constraint, variable, left = pruning
            gone = sorted(set(node.domains[variable]).difference(left))
            for reason, values in self._shares(node, constraint, variable, gone).items():
                removals.append(
                    _number(self._log.removals, Removal(reason, variable, _runs(values)))
                )
            if not left:
                self._add(node, removals, failed=True)
            yield pruning
        self._add(node, removals, failed=False)

    def _add(self, node: csp.Node, removals: list[int], failed: bool) -> None:
        log, parents, path = self._log, self._trace.parents, self._path
        self._check_limits(log.nodes)
        del path[len(node.assignment) :]
        parents.append(path[-1] if path else -1)
        path.append(len(parents) - 1)
        choice = next(reversed(node.assignment.items()), None)
        log.tries.append(_number(log.moves, Move(choice, tuple(removals), failed)))
        log.nodes += not failed

    def _shares(
        self, node: csp.Node, constraint: csp.Constraint, variable: int, gone: list[int]
    ) -> dict[int, list[int]]:
        """The values that each reason removes. One lesson constraint may be several `!=`s."""
        if constraint in self._nogoods:
            return {-self._nogoods[constraint]: gone}
        if isinstance(constraint, Inferred):
            name = constraint.by + (constraint.failure and f" returning {constraint.failure}")
            if name not in self._plugins:
                self._plugins[name] = len(self._log.reasons)
                self._log.reasons.append(Reason(name, (), -1, is_plugin=True))
            return {self._plugins[name]: gone}
        pieces = self._problem.origins.get(constraint, ())
        if len(pieces) < 2:
            return {self._reason(constraint, 0): gone} if gone else {}
        shares: dict[int, list[int]] = {}
        values = {x: node.domains[x][0] for x in constraint.scope}  # the others are assigned
        for values[variable] in gone:
            broken = next(at for at, piece in enumerate(pieces) if not piece.holds(values))
            shares.setdefault(self._reason(constraint, broken), []).append(values[variable])
        return shares

    def _reason(self, constraint: csp.Constraint, at: int) -> int:
        if (constraint, at) not in self._reasons:
            pieces = self._problem.origins.get(constraint)
            reason = reason_for(pieces[at], self._formulas) if pieces else self._bound()
            self._reasons[constraint, at] = len(self._log.reasons)
            self._log.reasons.append(reason)
        return self._reasons[constraint, at]

    def _bound(self) -> Reason:
        cost = self._problem.form.minimise
        assert cost
        most = cost.value(self._best) - (self._start != "ties")
        return bound_on(cost, most, self._formulas)

    def _blame(
        self, strategy: search.Strategy, node: csp.Node, stuck: int, known: search.Conflict
    ) -> search.Conflict:
        known_nogoods = len(self._nogoods)
        conflict = strategy.blame(node, stuck, known)
        learnt = len(self._nogoods) if len(self._nogoods) > known_nogoods else 0
        if learnt or (node.parent and node.latest() not in conflict):
            levels = [level for level, x in enumerate(node.assignment, 1) if x in conflict]
            retreat = Retreat(len(node.assignment), stuck, tuple(levels), learnt)
            self._log.retreats.setdefault(self._path[-1], []).append(retreat)
        return conflict

    def _learn(
        self, nogood: Callable[[csp.Assignment], csp.Constraint], choices: csp.Assignment
    ) -> csp.Constraint:
        learnt = nogood(choices)
        if choices:  # an empty one ends the search, and is never used
            self._nogoods[learnt] = len(self._nogoods) + 1
        return learnt

    def _fail_at_once(self) -> None:
        """A constraint on no variable is false, or a domain is empty, so no search has begun."""
        log = self._log
        constants = (each for each in self._problem.form.constraints if not scope_of(each))
        if false := next((each for each in constants if not each.holds({})), None):
            log.reasons.append(reason_for(false, self._formulas))
            log.removals[Removal(0, None, ())] = 0
        self._trace.parents.append(-1)
        log.starts[0] = "first"
        log.tries.append(_number(log.moves, Move(None, tuple(log.removals.values()), failed=True)))


def _number(table: dict[Any, int], item: Any) -> int:
    return table.setdefault(item, len(table))


def _runs(values: list[int]) -> tuple[tuple[int, int], ...]:
    runs: list[tuple[int, int]] = []
    for value in values:
        runs.append((runs.pop()[0] if runs and runs[-1][1] == value - 1 else value, value))
    return tuple(runs)
