"""Where a backtracker lost a solution: at the node that holds the most of it, and nothing else.

That needs the solver's partial solutions to be written like its whole ones. If nothing shows that
they are, no node is named.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bothways.commands.explore.result import Fate, Leaves, LostSolution, Trace, Untried
from bothways.commands.explore.walking import State, Tree
from bothways.core.plain import Solution, as_tuples, in_order

MOST_WITNESSES = 20  # of a solver's own solutions, to test a representation on
MOST_COMPARED = 5000  # nodes whose children are compared with another search's
BLANKS = (None, -1, 0, ".", "", " ")


def _rows(solution: Solution) -> bool:
    return all(isinstance(row, tuple) for row in solution)


def _by_position(solution: Solution) -> State:
    return dict(enumerate(solution))


def _by_square(solution: Solution) -> State:
    rows = solution if _rows(solution) else ()
    return {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}


def _row_after_row(solution: Solution) -> State:
    return dict(enumerate(_by_square(solution).values()))


def _by_key(solution: Solution) -> State:
    return dict(solution) if _rows(solution) and {*map(len, solution)} == {2} else {}


def _as_members(solution: Solution) -> State:
    return {item: item for item in solution} if len({*solution}) == len(solution) else {}


@dataclass(frozen=True)
class _Representation:
    """How a solver's state would look, if it held a whole solution."""

    of: Callable[[Solution], State]
    blanks: frozenset[Any]  # what stands for a value that is still to be chosen

    def goal(self, solution: Solution) -> State:
        return self.of(as_tuples(solution)) if isinstance(solution, tuple | dict) else {}

    def fits(self, state: State, goal: State) -> bool:
        return all(
            key in goal and (value == goal[key] or value in self.blanks)
            for key, value in state.items()
        )


def losses(
    trace: Trace, leaves: Leaves, lost: Sequence[Sequence[Solution]]
) -> tuple[list[LostSolution], dict[int, list[Untried]]]:
    tree, found = Tree(trace), []
    representation = _representation(tree, leaves, [family[0] for family in lost])
    untried: dict[int, list[Untried]] = {}
    for family in lost:
        ways = [
            way
            for each in family
            if representation and (way := _closest(tree, representation, each))
        ]
        _, loss, move = max(
            ways, key=lambda way: way[0], default=(0, LostSolution(family[0]), None)
        )
        found.append(loss)
        if move and loss.node is not None and move not in untried.setdefault(loss.node, []):
            untried[loss.node].append(move)
    return found, untried


def is_written_like_its_solutions(tree: Tree, leaves: Leaves) -> bool:
    return _representation(tree, leaves, []) is not None


def _representation(tree: Tree, leaves: Leaves, lost: Sequence[Solution]) -> _Representation | None:
    own = [(tree.state(n), tree.trace.offers[n]) for n in islice(leaves.solutions, MOST_WITNESSES)]
    own = [(state, solution) for state, solution in own if state]
    entries = {entry for entry in tree.trace.entries if len(entry) == 2}
    keys, values = {key for key, _ in entries}, {value for _, value in entries}
    at_root = {*tree.state(0).values()}
    for of in (_by_position, _by_square, _row_after_row, _by_key, _as_members):
        goals = [of(each) for each in map(as_tuples, lost) if isinstance(each, tuple)]
        needed = {value for goal in goals for value in goal.values()}
        representation = _Representation(of, frozenset(at_root.intersection(BLANKS) - needed))
        if own:
            holds = all(
                representation.fits(state, representation.goal(solution)) for state, solution in own
            )
        else:
            # A solver that counts from 1, say, has values to spare and also lacks some.
            used = values - representation.blanks
            holds = any(keys & goal.keys() for goal in goals) and bool(used & needed)
            holds = holds and (used <= needed or needed <= used or of is _as_members)
        if holds and (of is not _as_members or all(key == value for key, value in entries)):
            return representation
    return None


def _closest(
    tree: Tree, representation: _Representation, solution: Solution
) -> tuple[int, LostSolution, Untried | None] | None:
    """How much of the solution the search holds at best, where, and the move that it lacks."""
    goal = representation.goal(solution)
    on_the_way = tree.descend(lambda state: representation.fits(state, goal))
    held = ((len(state.items() & goal.items()), node, state) for node, state in on_the_way)
    if not goal or not (closest := max(held, key=lambda each: each[:2], default=None)):
        return None
    amount, node, state = closest
    if amount == len(goal):
        return amount, LostSolution(solution, node, Fate.UNREPORTED), None
    wanting = [key for key, value in goal.items() if (key, value) not in state.items()]
    branched = (key for child in tree.children[node] for key, *_ in tree.changes(child))
    key = next((key for key in branched if key in wanting), wanting[0])
    move = Untried(_partial({**state, key: goal[key]}), ((key, goal[key]),))
    return amount, LostSolution(solution, node, Fate.UNTRIED), move


def with_moves_of(
    name: str, other: Trace, trace: Trace, so_far: Mapping[int, Sequence[Untried]]
) -> dict[int, list[Untried]]:
    """Add the further moves that another search makes, wherever the two are in the same state."""
    ours, theirs = Tree(trace), Tree(other)
    untried = {node: list(moves) for node, moves in so_far.items()}
    twins: dict[int, tuple[int, State]] = {-1: (-1, {})}
    for node, parent in enumerate(trace.parents):
        if parent not in twins or len(twins) > MOST_COMPARED:
            continue
        above, before = twins[parent]
        state = ours.after(before, node)
        same = (n for n in theirs.children[above] if theirs.after(before, n) == state)
        if (twin := next(same, None)) is None:
            continue
        twins[node] = twin, state
        tried = {_partial(ours.after(state, child)) for child in ours.children[node]}
        moves = {_partial(theirs.after(state, child)): child for child in theirs.children[twin]}
        if tried and tried.isdisjoint(moves):
            continue  # they branch on different things
        tried |= {_partial(state), *(move.partial for move in untried.get(node, ()))}
        for partial, child in moves.items():
            if partial not in tried:
                move = Untried(partial, tuple(theirs.changes(child)), name)
                untried.setdefault(node, []).append(move)
    return untried


def _partial(state: State) -> Solution:
    """A state as plain data: a list, a set's members, a square grid, or a mapping's pairs."""
    side = round(len(state) ** 0.5)
    if state.keys() == {*range(len(state))}:
        return tuple(state[k] for k in range(len(state)))
    if all(key == value for key, value in state.items()):
        return tuple(in_order(state))
    if side > 2 and state.keys() == {(r, c) for r in range(side) for c in range(side)}:
        return tuple(tuple(state[r, c] for c in range(side)) for r in range(side))
    return tuple(in_order(state.items()))
