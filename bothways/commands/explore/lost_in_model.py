"""Where a model's search lost a solution: at the last node whose choices all agree with it.

That needs a solution to list the model's own variables. If it is decoded from others, no node is
named.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from bothways.commands.explore.result import Fate, Leaves, LostSolution, Trace
from bothways.commands.explore.walking import Tree
from bothways.core.plain import Solution, flattened

MOST_WITNESSES = 20  # of a model's own solutions, which must list its variables

Values = dict[int, int]  # by variable


class _ModelTree(Tree):
    """python-constraint records states and a textbook search records moves. This reads either."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace)
        self._moves = list(trace.reasoning.moves) if trace.reasoning else []
        self._removals = list(trace.reasoning.removals) if trace.reasoning else []

    def agrees(self, node: int, goal: Values) -> bool:
        if self.trace.reasoning:
            choice = self._moves[self.trace.reasoning.tries[node]].choice
            chosen = [choice] if choice else []
        else:
            chosen = [(key, value) for key, value in self.changes(node) if isinstance(value, int)]
        return all(goal.get(variable, value) == value for variable, value in chosen)

    def removed(self, node: int, goal: Values) -> Iterator[tuple[int, int | None]]:
        """The variables that lose their value in the goal at this node, with the step if any."""
        if self.trace.parents[node] < 0:
            for variable, value in goal.items():
                domain = (self.trace.variables or [])[variable].domain
                if not any(low <= value <= high for low, high in domain):
                    yield variable, None
        if not self.trace.reasoning:
            for key, left in self.changes(node):
                if key in goal and isinstance(left, tuple) and goal[key] not in left:
                    yield key, None
            return
        for step, number in enumerate(self._moves[self.trace.reasoning.tries[node]].removals):
            _, loser, runs = self._removals[number]
            if loser in goal and any(low <= goal[loser] <= high for low, high in runs):
                yield loser, step

    def loss(self, solution: Solution) -> tuple[int, LostSolution]:
        """With the depth at which it is lost."""
        goal = _values(self.trace, solution)
        deepest = -1, LostSolution(solution)
        stack = [(0, root) for root in reversed(self.children[-1])] if goal else []
        while stack:
            depth, node = stack.pop()
            if not self.agrees(node, goal):
                continue
            if (removed := next(self.removed(node, goal), None)) is None:
                stack += [(depth + 1, child) for child in reversed(self.children[node])]
                loss = LostSolution(solution, node, Fate.REJECTED)
            else:
                variable, step = removed
                loss = LostSolution(solution, node, Fate.REMOVED, (variable, goal[variable]), step)
            deepest = max((depth, loss), deepest, key=lambda each: each[0])
        return deepest


def losses(trace: Trace, leaves: Leaves, lost: Sequence[Sequence[Solution]]) -> list[LostSolution]:
    search = _ModelTree(trace)
    for node in islice(leaves.solutions, MOST_WITNESSES):
        own = _values(trace, trace.offers[node])
        if not (own and all(search.agrees(each, own) for each in search.path(node))):
            return [LostSolution(family[0]) for family in lost]
    return [max(map(search.loss, family), key=lambda each: each[0])[1] for family in lost]


def _values(trace: Trace, solution: Solution) -> Values:
    """Empty unless the solution has just the shape of the variables that the model returns."""
    cells = dict(_cells(solution, ()))
    places = {
        k: each.place for k, each in enumerate(trace.variables or []) if each.place is not None
    }
    if {*places.values()} != cells.keys() or not all(isinstance(v, int) for v in cells.values()):
        return {}
    return {variable: cells[place] for variable, place in places.items()}


def _cells(value: Solution, place: tuple[int, ...]) -> Iterator[tuple[Solution, Solution]]:
    if isinstance(value, tuple):
        for k, item in enumerate(value):
            yield from _cells(item, (*place, k))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _cells(item, (*place, *flattened(key)))
    else:
        yield place, value
