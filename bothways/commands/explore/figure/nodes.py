"""What a figure says of each node: its choice, its fate, and for a model its domains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from bothways.commands.explore.page_pictures import nodes_of, picture_data
from bothways.commands.explore.result import Reason, RecordedSearch, Removal, Runs
from bothways.commands.explore.walking import Tree
from bothways.core.canvas import Node
from bothways.core.errors import BadInput
from bothways.core.results import Comparison
from bothways.problem.calls import guarded
from bothways.problem.rules import PuzzleRules

Fate = Literal["", "dead end", "failed try", "solution", "invalid solution", "complete"]


@dataclass
class Domains:
    """A model's variables at one moment. Each has a value, or else a list of those left."""

    left: dict[int, Any]
    choice: int | None = None  # the variable that the node assigns
    just_lost: set[tuple[int, int]] = field(default_factory=set)  # variables and values
    clash: Sequence[int] = ()  # the variables at fault, if the node has failed
    reason: Reason | None = None  # for the latest removal, or for the failure
    removal: Removal | None = None

    def is_set(self, variable: int) -> bool:
        return not isinstance(self.left[variable], list)

    def allows(self, variable: int, value: float) -> bool:
        left = self.left[variable]
        return bool(value == left if self.is_set(variable) else value in left)


class Search:
    """A recorded search that has a tree. Nodes count from 0, and include failed tries."""

    def __init__(self, recorded: RecordedSearch, found: Comparison) -> None:
        self.name, self.rules, self.recorded = recorded.run.solver, found.rules, recorded
        if not (recorded.trace and recorded.leaves):
            raise BadInput(f"{self.name} has no search tree to draw; choose another with --solvers")
        self.trace, self.leaves, self.tree = recorded.trace, recorded.leaves, Tree(recorded.trace)
        self.variables, self.log = self.trace.variables or [], self.trace.reasoning
        self.is_trusted = recorded.solver in self.rules.problem.solvers and not recorded.is_suspect
        moves = list(self.log.moves) if self.log else []
        self._moves = [moves[move] for move in self.log.tries] if self.log else []

    @cached_property
    def drawing(self) -> dict[str, Any]:
        return dict(picture_data(self.recorded, self.rules).get("drawing", {}))

    def fate(self, node: int) -> Fate:
        leaves = self.leaves
        if node in leaves.solutions:
            return "invalid solution" if node in leaves.invalid else "solution"
        if node in leaves.complete:
            return "complete"
        if self.log:
            return "failed try" if self._moves[node].failed else ""
        is_unexplored = self.trace.cut_off and node == len(self.trace.parents) - 1
        is_open = self.tree.children[node] or is_unexplored or self.recorded.is_opaque
        return "" if is_open else "dead end"

    def choices(self) -> list[tuple[str, str]]:
        """What each node decides, and how. The first is empty if it only extends a sequence."""
        parents, problem = self.trace.parents, self.rules.problem
        if self.variables:
            return [("", "") if up < 0 else self.assignment(n) for n, up in enumerate(parents)]
        named = self.recorded.solver in problem.solvers and problem.conventions.choice
        nodes = nodes_of(self.trace, self.leaves, self.recorded.solver.name)
        with guarded(f"{problem.name}'s choice"):
            choice = (
                self.rules.bound(named)
                if named and isinstance(self.rules, PuzzleRules)
                else _change
            )
            return [choice(node) if node.depth else ("", "") for node in nodes]

    def assignment(self, node: int) -> tuple[str, str]:
        variable, value = self._assigned(node)
        return self.variables[variable].name, self.worded(variable, value)

    def worded(self, variable: int, value: int) -> str:
        labels = self.rules.labels
        return str(labels[variable][value] if variable in labels else value)

    def removals(self, node: int) -> list[Removal]:
        removals = list(self.log.removals) if self.log else []
        return [removals[number] for number in self._moves[node].removals] if self.log else []

    def backjumps(self) -> Iterator[tuple[int, int]]:
        """Each node whose tries have all failed, with the earlier one that is to blame for it."""
        for node, retreats in self.log.retreats.items() if self.log else ():
            path = self.tree.path(node)
            for level, _, conflict, _ in retreats:
                if conflict and conflict[-1] < level:
                    yield path[level], path[conflict[-1]]

    def domains(self, node: int, made: int | None = None) -> Domains:
        """At a node of a model's search, once `made` of its removals are made, or else all."""
        now = Domains({v: values_in(each.domain) for v, each in enumerate(self.variables)})
        for each in self.tree.path(node):
            before = dict(now.left)
            if self.trace.parents[each] >= 0:
                now.choice, value = self._assigned(each)
                now.left[now.choice] = value
            if not self.log:
                changes = self.tree.changes(each)
                now.left |= {v: list(left) for v, left in changes if isinstance(left, tuple)}
            now.removal = None
            for now.removal in self.removals(each)[: made if each == node else None]:
                _, variable, gone = now.removal
                # A search says that a test fails by emptying the domain of an assigned variable.
                if variable is not None and not now.is_set(variable):
                    now.left[variable] = sorted(set(now.left[variable]) - set(values_in(gone)))
        was_open = (v for v, left in before.items() if isinstance(left, list))
        now.just_lost = {(v, x) for v in was_open for x in before[v] if not now.allows(v, x)}
        if node in self.trace.failed_at:
            now.reason = self.trace.failures[self.trace.failed_at[node]]
        elif self.log and now.removal:
            number = now.removal.reason
            nogood = Reason(f"nogood {-number}", (), -1)
            now.reason = self.log.reasons[number] if number >= 0 else nogood
        if self.fate(node) in ("dead end", "failed try") and made in (
            None,
            len(self.removals(node)),
        ):
            emptied = [v for v, left in now.left.items() if left == []]
            now.clash = emptied or (now.reason.scope if now.reason else ())
        return now

    def _assigned(self, node: int) -> tuple[int, int]:
        if self.log and (choice := self._moves[node].choice):
            return choice
        return next((v, x) for v, x in self.tree.changes(node) if not isinstance(x, tuple))


def values_in(runs: Runs) -> list[int]:
    return [value for low, high in runs for value in range(low, high + 1)]


def _change(node: Node) -> tuple[str, str]:
    """A choice, as far as the partial solution shows it."""
    values = " ".join(_written(node.state[key]) for key in node.new)
    is_appended = list(node.new) == [len(node.state) - 1]
    return "" if is_appended else " ".join(map(_written, node.new)), values or "skip"


def _written(value: Any) -> str:
    return f"({','.join(map(_written, value))})" if isinstance(value, tuple) else str(value)
