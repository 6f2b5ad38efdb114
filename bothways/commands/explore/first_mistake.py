"""The first step at which a recording shows a search going wrong."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from bothways.commands.explore.lost_in_recursion import is_written_like_its_solutions
from bothways.commands.explore.page_pictures import nodes_of
from bothways.commands.explore.result import Fate, Leaves, Mistake, RecordedSearch, Trace
from bothways.commands.explore.walking import Tree
from bothways.core.canvas import Canvas
from bothways.core.rules import Rules
from bothways.problem.calls import quietly
from bothways.problem.rules import PuzzleRules

Timed = tuple[int, Mistake]  # with the latest node at the time when it is made


def first_mistake(search: RecordedSearch, rules: Rules) -> Mistake | None:
    if not ((trace := search.trace) and (leaves := search.leaves)):
        return None
    tree = Tree(trace)
    found = [*_losses(tree, search), *_invalid(tree, leaves, rules)]
    if trace.aliased and (successes := [*leaves.solutions, *leaves.complete]):
        found.append((min(successes), Mistake(min(successes), is_aliased=True)))
    # A node is left before its ancestors are.
    earliest = min(found, key=lambda x: (x[0], -x[1].node, x[1].inside or 0), default=None)
    return earliest[1] if earliest else None


def _losses(tree: Tree, search: RecordedSearch) -> Iterator[Timed]:
    """A move is known to be missing only when the search leaves the node."""
    for loss in search.losses:
        if (last := loss.node) is not None:
            mistake = Mistake(last, None if loss.step is None else loss.step + 1)
            while loss.fate in (Fate.UNTRIED, Fate.REJECTED) and tree.children[last]:
                last = tree.children[last][-1]
            yield last, mistake


def _invalid(tree: Tree, leaves: Leaves, rules: Rules) -> Iterator[Timed]:
    """The first invalid solution, or an earlier choice in it that is seen to break a rule."""
    if not leaves.invalid_at:
        return
    node = leaves.invalid_at[0]
    if node not in leaves.invalid:
        broken = [bool(rule) for _, rule in leaves.assembled[node]]
        yield node, Mistake(node, broken.index(True) + 1)
        return
    yield node, Mistake(node)
    if tree.trace.variables is None and is_written_like_its_solutions(tree, leaves):
        for each, rule in islice(_broken_rules(tree.trace, leaves, rules, tree.path(node)), 1):
            yield each, Mistake(each, breaks=rule, leads_to=leaves.solutions[node])


def _broken_rules(
    trace: Trace, leaves: Leaves, rules: Rules, path: Sequence[int]
) -> Iterator[tuple[int, str]]:
    """A checker knows only whole solutions, so the puzzle's picture judges the partial ones."""
    if not (isinstance(rules, PuzzleRules) and rules.problem.picture):
        return
    draw, on_the_way = rules.bound(rules.problem.picture), set(path)
    for number, node in enumerate(islice(nodes_of(trace, leaves, ""), path[-1])):
        if number in on_the_way:
            canvas = Canvas()
            with suppress(Exception), quietly():  # a solver may keep its state in any form
                draw(canvas, node)
            yield from ((number, each.words) for each in canvas.shapes if each.is_broken_rule)
