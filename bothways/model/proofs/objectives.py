"""Whether two objectives score every solution alike, where the models have the same solutions.

A solution's score is the best that any values of the helper variables give it. So the scores are
equal if the models still have the same solutions once each has `objective <= t`, and `t` is part
of a solution. That needs no optimum.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import gcd, lcm

from bothways.core.scores import Score
from bothways.model.cpsat.stages import EXACT_IN_DOUBLES, bounds, size
from bothways.model.form.expressions import Linear, linear, negated, total
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.examined import ExaminedModel
from bothways.model.proofs.inclusion import only_in

LARGEST = EXACT_IN_DOUBLES // 8  # of a sum, with room for `t` and for the proof's own terms

Costs = tuple[Linear, Linear]  # in the old model's variables, and in the new one's


def suspect(
    old: ExaminedModel, new: ExaminedModel, clock: Clock, termwise: bool
) -> tuple[int, ...] | None:
    """A solution that they may score differently, or None if it is proved that there is none.

    The sums are compared in pieces, with a `t` for each: digit by digit if they are too wide for
    CP-SAT, and perhaps term by term, which is far quicker. Equal pieces prove equal sums, but
    unequal ones may make up for each other, so the caller must check a suspect.
    """
    costs, pieces = _costs(old, new), list[Costs]()
    if termwise:
        pieces, costs = _like_terms(old, new, *costs)
    pieces += _digits(old, new, *costs)
    if not pieces:
        return None
    ends = [(*bounds(old.model, a), *bounds(new.model, b)) for a, b in pieces]
    ranges = [(min(each), max(each)) for each in ends]
    for (ours, own), (theirs, limited) in permutations(zip((old, new), zip(*pieces))):
        # The hardest `t` to meet is our own sum. With that put in its place, like terms cancel.
        found = only_in(ours, theirs.with_limits(limited, ranges), clock, own)
        if found is not None:
            return tuple(found[v] for v in ours.shown)
    return None


def suspect_by_listing(
    old: ExaminedModel, new: ExaminedModel, clock: Clock, most: int
) -> tuple[int, ...] | None:
    """The same, for models with fewer than `most` assignments."""

    def scores(subject: ExaminedModel) -> dict[tuple[int, ...], Score]:
        objective = subject.objective
        assert objective
        found = (dict(enumerate(each)) for each in clock.every(subject.model, most))
        best_last = sorted(found, key=objective.minimise.value, reverse=True)
        return {tuple(each[v] for v in subject.shown): objective.value(each) for each in best_last}

    ours, theirs = scores(old), scores(new)
    return min((solution for solution in ours if ours[solution] != theirs[solution]), default=None)


def _costs(old: ExaminedModel, new: ExaminedModel) -> Costs:
    """The sums to minimise, on one scale and in lowest terms.

    What the new one says about the compared variables is taken from both, as it cannot favour any
    values of the helpers. Of two objectives that are written alike, that often leaves nothing.
    """
    assert old.objective and new.objective
    scales = [(each.scale, each.scale * each.offset) for each in (old.objective, new.objective)]
    common = lcm(*(number.denominator for pair in scales for number in pair))
    ours, theirs = (
        linear(((v, int(c * scale * common)) for v, c in each.minimise.terms), int(offset * common))
        for each, (scale, offset) in zip((old.objective, new.objective), scales)
    )
    in_old = dict(zip(new.shown, old.shown))
    shared = linear(((in_old[v], c) for v, c in theirs.terms if v in in_old), theirs.constant)
    costs = total([ours, negated(shared)]), linear(t for t in theirs.terms if t[0] not in in_old)
    factor = gcd(*(number for cost in costs for number in _numbers(cost))) or 1
    ours, theirs = (_with_numbers(cost, [n // factor for n in _numbers(cost)]) for cost in costs)
    return ours, theirs


def _like_terms(
    old: ExaminedModel, new: ExaminedModel, ours: Linear, theirs: Linear
) -> tuple[list[Costs], Costs]:
    """Pairs of terms with one weight, matched by name or else in order, and what is left over."""
    shared = set(old.form.names) & set(new.form.names)

    def keyed(subject: ExaminedModel, cost: Linear) -> dict[object, tuple[int, int]]:
        seen, terms = Counter[object](), dict[object, tuple[int, int]]()
        for v, c in sorted(cost.terms):
            key = c, name if (name := subject.form.names[v]) in shared else ""
            seen[key] += 1
            terms[key, seen[key]] = v, c
        return terms

    def unweighted(v: int, c: int) -> Linear:
        return Linear(((v, 1 if c > 0 else -1),))

    a, b = keyed(old, ours), keyed(new, theirs)
    alike = [key for key in a if key in b]
    pairs = [(unweighted(*a.pop(key)), unweighted(*b.pop(key))) for key in alike]
    return pairs, (linear(a.values(), ours.constant), linear(b.values(), theirs.constant))


def _digits(
    old: ExaminedModel, new: ExaminedModel, ours: Linear, theirs: Linear
) -> Iterator[Costs]:
    """Pairs of sums that CP-SAT can take, with one digit of each weight. Zeros are left out."""
    sides = (old, ours), (new, theirs)
    if all(size(subject.model, cost) <= LARGEST for subject, cost in sides):
        base = LARGEST + 1
    else:
        ones = (size(s.model, _with_numbers(cost, [1] * len(_numbers(cost)))) for s, cost in sides)
        base = max(2, LARGEST // max(ones))

    def digit(cost: Linear, place: int) -> Linear:
        signed = [abs(n) // place % base * (1 if n > 0 else -1) for n in _numbers(cost)]
        return _with_numbers(cost, signed)

    place, highest = 1, max(map(abs, [*_numbers(ours), *_numbers(theirs)]))
    while place <= highest:
        if (pair := (digit(ours, place), digit(theirs, place))) != (Linear(()), Linear(())):
            yield pair
        place *= base


def _numbers(part: Linear) -> list[int]:
    return [part.constant, *(c for _, c in part.terms)]


def _with_numbers(part: Linear, numbers: Sequence[int]) -> Linear:
    return linear(zip((v for v, _ in part.terms), numbers[1:]), numbers[0])
