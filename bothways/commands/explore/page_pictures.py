"""The part of a replay's data that the puzzle draws. Each node is stored as a change of parts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from time import process_time
from typing import Any

from bothways.commands.explore.result import Leaves, RecordedSearch, Trace, Untried
from bothways.core.canvas import Canvas, Node, Shape, Unfit, Unknown
from bothways.core.errors import Misshapen
from bothways.core.limits import LIMITS
from bothways.core.rules import CheckerFailed, Rules
from bothways.core.scores import Score, rounded
from bothways.problem.calls import guarded
from bothways.problem.rules import PuzzleRules

MOST_SHAPES = 300_000
MOST_ASSEMBLED = 300  # solutions after one node
BY_THE_RULES = "The solver goes no further. By the puzzle's rules: {}"

Painter = Callable[[Any], set[int]]


def picture_data(search: RecordedSearch, rules: Rules) -> dict[str, Any]:
    if not isinstance(rules, PuzzleRules):
        return {}
    trace, leaves, puzzle = search.trace, search.leaves, rules.problem
    assert trace and leaves
    field = "picture" if trace.variables is None else "model_picture"
    is_building = search.solver.side == "model" and trace.variables is None  # and was cut off
    if is_building or not getattr(puzzle, field):
        return {}
    is_own = search.solver in puzzle.solvers
    # A recording shows a solver's calls, and not its tests. A wrong one lacks some or has others.
    canvas = Canvas("" if search.is_suspect else "{}" if is_own else BY_THE_RULES)
    function = rules.bound(getattr(puzzle, field))

    def draw(subject: Any) -> set[int]:
        try:
            function(canvas, subject)
        except Exception as error:  # anyone else's solver may keep its state in any form
            is_foreign = isinstance(subject, Node) and not subject.solver
            if is_own and not (is_foreign or isinstance(error, Unfit)):
                raise
            canvas.take()
            return set()
        return canvas.take()

    with guarded(f"{puzzle.name}'s {field}"):
        if trace.variables is None:
            data = _frames(search, search.solver.name if is_own else "", draw, canvas)
        else:
            data = {"always": sorted(draw(_unknowns(trace))), "bests": _bests(trace, rules)}
        shapes = list(map(_short, canvas.shapes))
    return {"drawing": {**data, "shapes": shapes, "parts": list(canvas.parts)}}


def nodes_of(trace: Trace, leaves: Leaves, solver: str) -> Iterator[Node]:
    entries, complete, last_child = list(trace.entries), set(leaves.complete), _last_children(trace)
    unexplored = len(trace.parents) - 1 if trace.cut_off else None
    open_nodes: dict[int, Node] = {}
    searches = count()
    for number, parent in enumerate(trace.parents):
        changes = [entries[entry] for entry in trace.changes[number]]
        if parent < 0:
            node = Node(dict(changes), search=next(searches), solver=solver)
        else:
            node = _child(open_nodes[parent], changes)
            if number == last_child[parent]:
                del open_nodes[parent]
        if number in last_child:
            open_nodes[number] = node
        node.watched = trace.watched[number] if solver and trace.watched else {}
        node.solution = leaves.solutions.get(number)
        node.is_leaf = number not in last_child and number != unexplored
        node.is_dead_end = node.is_leaf and not (number in complete or number in leaves.solutions)
        node.returned = number in trace.succeeded if number in trace.remarks else None
        yield node


def _last_children(trace: Trace) -> dict[int, int]:
    """Generators let searches take turns, so a node's parent may not be on the latest path."""
    return {parent: node for node, parent in enumerate(trace.parents)}


def _child(parent: Node, changes: Sequence[tuple[Any, ...]]) -> Node:
    state, new = dict(parent.state), []
    for key, *value in changes:
        if value:
            state[key] = value[0]
            new.append(key)
        else:
            del state[key]
    return Node(state, new, parent.depth + 1, parent.search, parent.root or parent, parent.solver)


def _frames(search: RecordedSearch, solver: str, draw: Painter, canvas: Canvas) -> dict[str, Any]:
    """A node's changes are the parts that it or its parent shows, but not both."""
    trace, leaves = search.trace, search.leaves
    assert trace and leaves
    deadline, last_child = process_time() + LIMITS.drawing, _last_children(trace)
    shown: dict[int, set[int]] = {-1: set()}
    changes: list[Sequence[int]] = []
    untried, assembled = {}, {}
    for number, (node, parent) in enumerate(zip(nodes_of(trace, leaves, solver), trace.parents)):
        if process_time() > deadline or len(canvas.shapes) > MOST_SHAPES:
            break
        node.is_dead_end &= not search.is_suspect  # or the picture would mark a cause
        parts = draw(node)
        if moves := search.untried.get(number):
            untried[number] = [
                (_ghost(node, move, draw, canvas), not move.tried_by) for move in moves
            ]
        if solutions := leaves.assembled.get(number):
            wholes = (Node({}, solution=solution) for solution, _ in solutions[:MOST_ASSEMBLED])
            assembled[number] = [sorted(draw(whole)) for whole in wholes]
        changes.append(tuple(parts ^ shown[parent]))
        if number == last_child[parent]:
            del shown[parent]
        if number in last_child:
            shown[number] = parts
    return {"changes": changes, "untried": untried, "assembled": assembled}


def _ghost(node: Node, move: Untried, draw: Painter, canvas: Canvas) -> list[int]:
    """The shapes that would mark this move as the newest, with the words on them."""
    here = replace(node, solver="", watched={}, new=(), is_dead_end=False)
    before = canvas.shapes_in(draw(here))
    added = canvas.shapes_in(draw(_child(here, move.changes))).items() - before.items()
    marks = {"new", "latest", "card", "black"}
    return sorted(number for number, shape in added if marks.intersection(shape.style.split()))


def _unknowns(trace: Trace) -> Mapping[Any, Unknown]:
    found: dict[Any, Unknown] = {}
    for number, (name, place, domain) in enumerate(trace.variables or ()):
        found[name] = found[place] = Unknown(number, name, domain)
    found.pop(None, None)
    return found


def _bests(trace: Trace, rules: Rules) -> list[tuple[int, float | None]]:
    """Each node at which the search improves on its best solution, with the new value."""
    bests: list[tuple[int, Score]] = []
    sign = 1 if rules.sense == "max" else -1
    for node in sorted(trace.succeeded) if rules.sense else ():
        try:
            solution, broken = rules.examine(trace.offers[node])
        except (Misshapen, CheckerFailed):
            continue
        for value in () if broken else rules.values([solution], [trace.offers[node]]):
            if not bests or sign * value > sign * bests[-1][1]:
                bests.append((node, value))
    return [(node, rounded(value)) for node, value in bests]


def _short(shape: Shape) -> list[Any]:
    fields = [shape.kind, shape.style, [round(k, 3) for k in shape.at], *shape[3:]]
    while len(fields) > 5 and not fields[-1]:
        fields.pop()
    return fields
