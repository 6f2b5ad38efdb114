"""The least that a model must give up to have a solution.

A sum or a count costs as much as it is missed by, and any other constraint costs 1. An interval
that is given up is absent, as it is from a conflict. The domains, and so any plan, always hold.
"""

import contextlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from ortools.sat.python.cp_model import CpModel

from bothways.model.cpsat.logic import Undecided
from bothways.model.cpsat.stages import WIDEST, bounds
from bothways.model.form.expressions import Linear, linear
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.conflict import separate_conflicts
from bothways.model.proofs.examined import ExaminedModel

_COUNTS = {"at_most_one": (0, 1), "exactly_one": (1, 1)}


@dataclass(frozen=True)
class Repair:
    """Constraints to loosen, and a solution that the evaluator has accepted once they are."""

    by: Mapping[int, int]  # how much each is missed by
    sums: Mapping[int, int]  # what those of them that are sums or counts come to
    values: Sequence[int]  # of all the variables
    least: bool = False  # whether it was shown that no repair costs less

    @property
    def shortfall(self) -> int:
        return sum(self.by.values())


@dataclass(frozen=True)
class _Sum:
    """A sum or a count, which must lie in one of these spans."""

    total: Linear
    spans: Sequence[tuple[int, int]]

    def miss(self, value: int) -> int:
        return min(max(low - value, value - high, 0) for low, high in self.spans)


def least_repair(subject: ExaminedModel, clock: Clock, kept: Collection[int] = ()) -> Repair | None:
    """The cheapest repair found in the time, or None if the kept constraints cannot hold.

    Raises Undecided if it can show neither.
    """
    kept, stated = set(kept), subject.evaluator().proto.constraints
    loose = {index: _as_sum(stated[index]) for index in subject.constraints if index not in kept}
    # A table lacks the rows that the constraint it relies on forbids, so that can't give alone.
    unfounded = {a for a, b in subject.inspection.captured.reliances if b not in kept}
    if (values := clock.solve(subject.only(kept))) is None:
        if unfounded & kept:
            raise Undecided
        return None
    intervals = {index for index in loose if stated[index].HasField("interval")}
    repair = _judged(subject, loose, values, absent=intervals)

    def improve(among: Collection[int], clock: Clock, light: bool) -> bool:
        """Let only these constraints give. True if no such repair can be cheaper than ours."""
        nonlocal repair
        # No slack need pass the cost of a repair in hand, and together they must not overflow.
        most = min(repair.shortfall, WIDEST // (4 * len(loose) + 4))
        model, slacks = _elastic(subject.model, {index: loose[index] for index in among}, most)
        values, optimal = clock.best(model, light)
        if values is None:
            return False
        paid = {index: sum(values[v] for v in own) for index, own in slacks.items()}
        found = _judged(subject, loose, values, {index for index in intervals if paid.get(index)})
        repair = min(found, repair, key=lambda each: each.shortfall)
        return optimal and repair.shortfall == sum(paid.values()) <= most + 1

    least = False
    with contextlib.suppress(Undecided):
        if not (least := improve(loose, clock.share(1 / 5), light=True)):
            # With every constraint loose, CP-SAT may find nothing good even where one change would
            # do. Separate conflicts show where to look, and each of them costs at least 1.
            conflicts = separate_conflicts(subject, clock.share(1 / 2)).found
            suspects = [at for each in conflicts for at in each.constraints if at in loose]
            improve(suspects, clock.share(1 / 2), light=False)
            least = repair.shortfall == len(conflicts) or improve(loose, clock, light=False)
    return replace(repair, least=least and (not unfounded or repair.shortfall <= 1))


def _as_sum(constraint: Any) -> _Sum | None:
    """None for any other kind, and for a sum that no value would satisfy."""
    kind = constraint.WhichOneof("constraint")
    if kind in _COUNTS:
        refs = getattr(constraint, kind).literals
        terms = [(ref, 1) if ref >= 0 else (~ref, -1) for ref in refs]
        return _Sum(linear(terms, sum(ref < 0 for ref in refs)), [_COUNTS[kind]])
    if kind == "linear" and (ends := list(constraint.linear.domain)):
        total = linear(zip(constraint.linear.vars, constraint.linear.coeffs))
        return _Sum(total, list(zip(ends[::2], ends[1::2])))
    return None


def _elastic(
    strict: CpModel, loose: Mapping[int, _Sum | None], most: int
) -> tuple[CpModel, dict[int, list[int]]]:
    """A copy that minimises what these constraints are missed by, and the slacks of each."""
    model = strict.clone()
    slacks = {
        index: _stretch(model, index, rule, most) if rule else [_switch(model, index)]
        for index, rule in loose.items()
    }
    every = [*chain(*slacks.values())]
    model.proto.objective.vars.extend(every)
    model.proto.objective.coeffs.extend([1] * len(every))
    return model, slacks


def _stretch(model: CpModel, index: int, rule: _Sum, most: int) -> list[int]:
    """Let a sum fall short or go over by new variables, of at most this size."""
    low, high = bounds(model, rule.total)
    gaps = [after - before for (_, before), (after, _) in zip(rule.spans, rule.spans[1:])]
    hole = max(gaps, default=0) // 2
    room = {1: max(rule.spans[0][0] - low, hole), -1: max(high - rule.spans[-1][1], hole)}
    slacks = [
        (model.new_int_var(0, min(size, most), "").index, sign)
        for sign, size in room.items()
        if size > 0
    ]
    stated = model.proto.constraints[index]
    only_if, terms = list(stated.enforcement_literal), [*rule.total.terms, *slacks]
    stated.copy_from(type(stated)())
    stated.enforcement_literal.extend(only_if)
    stated.linear.vars.extend([v for v, _ in terms])
    stated.linear.coeffs.extend([c for _, c in terms])
    stated.linear.domain.extend([end - rule.total.constant for end in chain(*rule.spans)])
    return [v for v, _ in slacks]


def _switch(model: CpModel, index: int) -> int:
    """A new Boolean that turns a constraint off."""
    off = model.new_bool_var("").index
    model.proto.constraints[index].enforcement_literal.append(~off)
    return off


def _judged(
    subject: ExaminedModel,
    loose: Mapping[int, _Sum | None],
    values: Sequence[int],
    absent: Collection[int],
) -> Repair:
    """The repair that these values need without these intervals, by the evaluator's account."""
    evaluator = subject.evaluator()
    proto = evaluator.proto
    values = list(values[: len(proto.variables)])
    for index in absent:
        proto.constraints[index].enforcement_literal.append(len(values))
    extended = [*values, 0]  # with a literal that is false
    broken = [at for at in range(len(proto.constraints)) if not evaluator.holds(at, extended)]
    if evaluator.stray(values) is not None or not loose.keys() >= set(broken):
        raise Undecided  # CP-SAT has erred
    by, sums, by_variable = (
        dict.fromkeys(sorted([*broken, *absent]), 1),
        {},
        dict(enumerate(values)),
    )
    for index in broken:
        if rule := loose[index]:
            sums[index] = rule.total.value(by_variable)
            by[index] = rule.miss(sums[index])
    return Repair(by, sums, values)
