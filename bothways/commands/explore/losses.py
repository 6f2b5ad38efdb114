"""What a search lost, and where it first goes wrong. Only one that the verdict blames has any."""

from collections.abc import Sequence
from dataclasses import replace

from bothways.commands.explore import lost_in_model, lost_in_recursion
from bothways.commands.explore.first_mistake import first_mistake
from bothways.commands.explore.result import MOST_LOSSES, Fate, LostSolution, RecordedSearch
from bothways.core.faults import Beaten, Contradicts, Fault, Lacks
from bothways.core.plain import Solution, in_order
from bothways.core.results import Comparison
from bothways.engine.attempt import Attempt
from bothways.engine.store import Store
from bothways.engine.verdict.evidence import best_of


def with_losses(
    searches: Sequence[RecordedSearch], attempts: Sequence[Attempt], found: Comparison, store: Store
) -> tuple[RecordedSearch, ...]:
    rules = found.rules
    best = best_of((value for each in attempts for value in each.collector.by_value), rules.sense)

    def examined(search: RecordedSearch, attempt: Attempt) -> RecordedSearch:
        faults = (fault for fault in found.faults if fault.solver == search.run.solver)
        if not (rules.checked and any(map(_is_shortfall, faults))):
            return search
        lost = store.lacking(attempt.collector.page, MOST_LOSSES, best or 0)
        search = _located(search, [in_order(family) for family in rules.families(lost)])
        if search.run.listed:
            return search
        # A counter names no solutions, so only a branch that it never enters shows which it lacks.
        return replace(search, losses=[x for x in search.losses if x.fate is Fate.UNTRIED])

    def marked(search: RecordedSearch) -> RecordedSearch:
        name = search.run.solver
        return replace(
            search,
            is_suspect=any(fault.solver == name for fault in found.faults),
            first_mistake=first_mistake(search, rules) if name in found.blamed else None,
        )

    return tuple(map(marked, map(examined, searches, attempts)))


def _is_shortfall(fault: Fault) -> bool:
    match fault.cause:
        case Lacks() | Beaten():
            return True
        case Contradicts(own, right):
            return own is None or fault.kind == "best" or own < right
    return False


def _located(search: RecordedSearch, lost: Sequence[Sequence[Solution]]) -> RecordedSearch:
    """Each lost solution comes with its symmetric images, if any one of them would have done."""
    if not (search.trace and search.leaves and lost) or search.trace.cut_off:
        return replace(search, losses=[LostSolution(family[0]) for family in lost])
    if search.trace.variables is not None:
        return replace(search, losses=lost_in_model.losses(search.trace, search.leaves, lost))
    losses, untried = lost_in_recursion.losses(search.trace, search.leaves, lost)
    return replace(search, losses=losses, untried=untried)
