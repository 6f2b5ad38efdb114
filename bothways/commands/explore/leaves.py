"""What became of the nodes of a recorded search: solutions, other complete ones, and dead ends."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from bothways.commands.explore.result import Leaves, Trace
from bothways.core.errors import Misshapen
from bothways.core.plain import Solution
from bothways.core.rules import CheckerFailed, Rules
from bothways.engine.verdict.evidence import best_of
from bothways.problem.calls import quietly
from bothways.problem.rules import PuzzleRules

Examine = Callable[[Solution], tuple[Solution, str | None]]


def leaves_of(trace: Trace, rules: Rules) -> Leaves:
    @cache
    def examine(solution: Solution) -> tuple[Solution, str | None]:
        try:
            with quietly():
                return rules.examine(solution)
        except (Misshapen, CheckerFailed):  # as most partial solutions are
            return solution, f"expected {rules.problem.wording.shape}"

    if wholes := dict(_wholes(trace, rules, examine)):
        # A search that only keeps its best signals no success, so each whole one is a candidate.
        succeeded = trace.succeeded or set(wholes)
        trace = replace(trace, offers=trace.offers | wholes, succeeded=succeeded)

    # A solver may report a solution long after it met it, and its bound may have refused it once.
    first_met: dict[Solution, int] = {}
    for node in sorted(trace.offers, key=lambda node: (node not in trace.succeeded, node)):
        first_met.setdefault(trace.offers[node], node)
    # An empty list that is reported in the end is no sign that the root reported it.
    if 0 in trace.offers and 0 not in trace.succeeded and examine(trace.offers[0])[1]:
        first_met = {offer: node for offer, node in first_met.items() if node}
    as_canonical = {examine(offer)[0]: node for offer, node in reversed(first_met.items())}
    homes = [first_met.get(s, as_canonical.get(examine(s)[0])) for _, s in trace.solutions]
    examined = {n: examine(s) for n, (_, s) in zip(homes, trace.solutions) if n is not None}
    found_at = [
        max(late if home is None else home, 0) for home, (late, _) in zip(homes, trace.solutions)
    ]
    complete = sorted(set(_complete(trace, rules, examine)) - examined.keys())
    invalid_at = [node for node, (_, s) in zip(found_at, trace.solutions) if examine(s)[1]]
    assembled: dict[int, list[tuple[Solution, str | None]]] = {}
    for home, node, (_, solution) in zip(homes, found_at, trace.solutions):
        if home is None:
            assembled.setdefault(node, []).append(examine(solution))
    if trace.count is not None:
        last = [len(trace.parents) - 1] * min(trace.count, 1_000_000)
        found_at = complete if len(complete) == trace.count else last
    return Leaves(
        sorted(found_at),
        {node: solution for node, (solution, _) in examined.items()},
        {node: rule for node, (_, rule) in examined.items() if rule},
        complete,
        sorted(invalid_at),
        assembled,
    )


def _wholes(trace: Trace, rules: Rules, examine: Examine) -> Iterator[tuple[int, Solution]]:
    """The leaves that hold a solution in another form, as a job shop's rungs hold bookings."""
    if not (isinstance(rules, PuzzleRules) and rules.problem.conventions.incumbent):
        return
    solution_of = rules.bound(rules.problem.conventions.incumbent)
    for node, offer in trace.offers.items():
        with suppress(TypeError, ValueError):  # anyone else's partial solution may have any form
            whole = solution_of(offer)
            if whole != offer and examine(offer)[1] and not examine(whole)[1]:
                yield node, whole


def _complete(trace: Trace, rules: Rules, examine: Examine) -> Iterator[int]:
    """The leaves that succeeded, whether or not the solver went on to report them."""
    inner = set(trace.parents)
    roots: list[int] = []
    best: dict[int, Any] = {}  # so far, under each root
    for node, parent in enumerate(trace.parents):
        roots.append(node if parent < 0 else roots[parent])
        if node in inner:
            continue
        offer, broken = examine(trace.offers.get(node))
        valid = node in trace.offers and not broken and rules.checked
        if rules.sense and valid and node in trace.succeeded:
            (value,) = rules.values([offer], [trace.offers[node]])
            best[roots[node]] = best_of([value, best.get(roots[node], value)], rules.sense)
            if value == best[roots[node]]:
                yield node
        elif node in trace.succeeded or (valid and not rules.sense):
            yield node
