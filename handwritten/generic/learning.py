"""Nogood learning: keep what each dead end proves.

A conflict set, with its values, is a nogood: no solution has all those values together. Backjumping
uses that once and forgets it. As a new constraint, it prunes wherever those values meet again.
"""

from collections.abc import Iterator
from dataclasses import replace

from .backjumping import conflict_set
from .csp import Assignment, Constraint, Node, Pruning, Value, Variable
from .inference import check, forward_checking
from .search import Conflict, Strategy

Nogoods = dict[tuple[Variable, Value], list[Constraint]]  # filed under each choice in them


def nogood(choices: Assignment) -> Constraint:
    forbidden = tuple(choices.values())
    return Constraint(list(choices), lambda *values: values != forbidden)


def is_known(choices: Assignment, nogoods: Nogoods) -> bool:
    """Whether a nogood on the latest of these choices forbids them already."""
    *_, latest = choices.items()
    within = (each for each in nogoods.get(latest, []) if each.variables <= choices.keys())
    return any(not each.holds(*each.pick(choices)) for each in within)


def learning(strategy: Strategy, nogoods: Nogoods) -> Strategy:
    """Backjump, and keep each nogood in `nogoods`, which starts as an empty dict."""

    def blame(node: Node, stuck: Variable, known: Conflict) -> Conflict:
        conflict = conflict_set(node, stuck, known)
        # A conflict of all the choices is no use, for they never meet again. It is also what a
        # branch with a solution in it returns, and that is no nogood.
        if conflict and len(conflict) < len(node.assignment):
            choices = {x: value for x, value in node.assignment.items() if x in conflict}
            if not is_known(choices, nogoods):  # a nogood may itself have caused this dead end
                learnt = nogood(choices)
                for choice in choices.items():
                    nogoods.setdefault(choice, []).append(learnt)
        return conflict

    def infer(node: Node, constraints: list[Constraint]) -> Iterator[Pruning]:
        if node.parent:
            relevant = nogoods.get((node.latest(), node.assignment[node.latest()]), [])
            yield from check(node, relevant)
            yield from forward_checking(node, relevant)
        woken = [c for _, variable, _ in node.prunings for c in node.csp.constraints_on[variable]]
        yield from strategy.infer(node, constraints + woken)

    return replace(strategy, infer=infer, blame=blame)
