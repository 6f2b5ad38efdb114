"""Where the runs differ, and which of them the evidence blames.

A solution that the checker has accepted is real, whoever found it and whether or not that run
finished. That is how a run that was stopped can refute one that was not. Where nothing shows who is
right, each side gets a fault that blames nobody; a majority is no evidence.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bothways.core import faults as causes
from bothways.core.faults import Contradicts, Differs, Fault, FaultKind
from bothways.core.puzzle import Published
from bothways.core.scores import Score
from bothways.engine.verdict.evidence import Evidence, Standard, beats, best_incumbent, best_of


def find_faults(runs: Sequence[Evidence], standard: Standard) -> list[Fault]:
    # Models with different optima answer different questions, so their sets cannot be compared.
    optima = list(_in_optima(runs, standard))
    found: dict[str, list[Fault]] = {}
    for each in runs:
        own = list(_in_solutions(each))
        if not optima and not each.aliased:
            own += _in_set(each, runs, standard)
        if not optima and not own:
            own += _against_incumbents(each, runs, standard)
        if not optima and not own:
            own += _against_published(each, standard)
        if own:
            first = each.repetition == 1
            found.setdefault(each.run.solver, own if first else [_at_repetition(own[0], each)])
    rest = [each for each in runs if each.run.solver not in found]
    faults = [fault for own in found.values() for fault in own]
    faults += optima or _between(rest, runs, standard)
    values = {e.run.solver for e in runs if not e.run.listed and e.run.count == standard.best}
    return [
        replace(fault, diagnosis=causes.ValueForCount())
        if fault.kind == "count" and fault.blamed and fault.solver in values
        else fault
        for fault in dict.fromkeys(faults)
    ]


def _in_solutions(each: Evidence) -> Iterator[Fault]:
    name = each.run.solver
    if each.aliased:
        yield Fault(name, "invalid", causes.Aliased(), each.aliased[0])
        return
    for solution, rule in each.invalid_examples:
        yield Fault(name, "invalid", causes.BreaksRule(rule), solution, each.invalid)
    repeats = causes.Repeats(each.received, each.received - each.repeated)
    for solution in each.repeated_examples:
        yield Fault(name, "duplicate", repeats, solution, each.repeated)


def _in_set(each: Evidence, runs: Sequence[Evidence], standard: Standard) -> Iterator[Fault]:
    # Even with no checker, a run that gives two values contradicts itself.
    name, witnesses = each.run.solver, runs if standard.checked else [each]
    finders = {value: other.run.solver for other in witnesses[::-1] for value, _ in other.by_value}
    best = best_of(finders, standard.sense)
    worse = {value: solution for value, solution in each.by_value if value != best}
    if best is not None and (value := best_of(worse, standard.sense)) is not None:
        yield Fault(name, "best", causes.Beaten(value, best, finders[best]), worse[value])
    elif standard.checked and (lost := _lost(each, standard)):
        cause = causes.Lacks(each.distinct, each.distinct + lost, silent=not each.received)
        yield from (Fault(name, "missing", cause, s, lost) for s in each.lacking[:lost])


def _lost(each: Evidence, standard: Standard) -> int:
    if each.run.status != "complete" or not each.run.listed:
        return 0
    is_for_one = standard.task == "first" or standard.has_one_answer
    wanted = min(standard.known, 1 - each.invalid) if is_for_one else standard.known
    return max(wanted - each.distinct, 0)


def _against_incumbents(
    each: Evidence, runs: Sequence[Evidence], standard: Standard
) -> Iterator[Fault]:
    """A solution met on the way to an optimum refutes a bound, or a claim that there is none."""
    if not (found := best_incumbent(runs, standard.sense)):
        return
    name, (rival, best, solution) = each.run.solver, found
    if each.bound is not None and beats(best, each.bound, standard.sense):
        yield Fault(name, "best", causes.FalseBound(each.bound, best, rival), solution)
    elif each.run.status == "complete" and each.run.listed and not each.received:
        yield Fault(name, "missing", causes.Lacks(0, 1, silent=True), solution)


def _against_published(each: Evidence, standard: Standard) -> Iterator[Fault]:
    run, published = each.run, standard.published or Published("")
    solvable = published.count or (published.count is None and published.best is not None)

    def fault(kind: FaultKind, own: float | None, right: float) -> Fault:
        return Fault(run.solver, kind, Contradicts(own, right, "published", published.source))

    if published.best is not None and run.best not in (None, published.best):
        yield fault("best", run.best, published.best)
    elif published.count is not None and run.count not in (None, published.count):
        yield fault("count", run.count, published.count)
    elif published.count is not None and each.distinct > published.count:
        yield fault("count", each.distinct, published.count)
    elif run.status == "complete" and run.listed and not each.distinct and solvable:
        yield fault("count", None, published.count or 1)


def _in_optima(runs: Sequence[Evidence], standard: Standard) -> Iterator[Fault]:
    """A puzzle's objective is the common measure. Beside one, a model may use any scale."""
    groups: dict[str, list[tuple[str, Score]]] = {}
    for each in runs:
        if each.optimum is not None and each.run.status == "complete":
            group = each.run.function if standard.sense else ""
            groups.setdefault(group, []).append((each.run.solver, each.optimum))
    for optima in groups.values():
        yield from _differences("best", "optimum", optima)


def _between(rest: Sequence[Evidence], runs: Sequence[Evidence], standard: Standard) -> list[Fault]:
    """Hold the runs that have no fault of their own against each other."""
    if not standard.checked and (unchecked := list(_in_unchecked(rest, runs, standard))):
        return unchecked
    counted = [(each, each.run.count) for each in rest if each.run.count is not None]
    lists = [(each.run.solver, count) for each, count in counted if each.run.listed]
    faults, undecided = [], []
    for each, count in counted:
        if standard.checked and lists and count != lists[0][1]:
            cause = Contradicts(count, lists[0][1], "list", lists[0][0])
        elif standard.checked and count < standard.known:
            cause = Contradicts(count, standard.known, "found")
        else:
            undecided.append((each.run.solver, count))
            continue
        faults.append(_at_repetition(Fault(each.run.solver, "count", cause), each))
    return [*faults, *_differences("count", "count", undecided)]


def _at_repetition(fault: Fault, each: Evidence) -> Fault:
    if each.repetition == 1:
        return fault
    return replace(fault, repetition=each.repetition, diagnosis=causes.Unsteady(repeatable=False))


def _in_unchecked(
    rest: Sequence[Evidence], runs: Sequence[Evidence], standard: Standard
) -> Iterator[Fault]:
    """With no checker, a solution that only some runs have may be lost by those, or be wrong."""
    values = [
        (each.run.solver, value)
        for each in runs
        for value, _ in each.by_value
        if each in rest or value == standard.best
    ]
    if len({value for _, value in values}) > 1:
        yield from _differences("best", "optimum", values)
        return
    short = {
        each.run.solver: each
        for each in rest
        if _lost(each, standard) or (each.run.count is not None and each.run.count < standard.known)
    }
    sides = {e.run.solver: e for e in runs if e.distinct or e.run.status == "complete"} | short
    for name, each in sides.items() if short else ():
        rivals = [(n, _amount(e)) for n, e in sides.items() if _tells_apart(each, e, short)]
        cause = Differs("solutions", _amount(each), tuple(rivals))
        if lost := _lost(each, standard):
            yield from (Fault(name, "missing", cause, s, lost) for s in each.lacking[:lost])
        else:
            yield Fault(name, "count", cause)


def _amount(each: Evidence) -> int:
    return each.distinct if each.run.count is None else each.run.count


def _tells_apart(a: Evidence, b: Evidence, short: Mapping[str, Evidence]) -> bool:
    either = a.run.solver in short or b.run.solver in short
    return either and (_amount(a), a.lacking) != (_amount(b), b.lacking)


def _differences(
    kind: FaultKind, measure: Literal["count", "optimum"], figures: Sequence[tuple[str, Score]]
) -> Iterator[Fault]:
    for name, own in figures:
        if rivals := tuple(dict.fromkeys(other for other in figures if other[1] != own)):
            yield Fault(name, kind, Differs(measure, own, rivals))
