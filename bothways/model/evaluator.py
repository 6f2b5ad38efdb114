"""Whether an assignment satisfies a model, straight from the definitions in `cp_model.proto`.

This is the checker for a standalone model. It reads OR-Tools' own message and shares no code with
the read-back or with any backend, so a mistake in one of those cannot hide itself here.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, combinations, pairwise
from math import prod
from typing import Any

from bothways.core.errors import Unsupported
from bothways.core.scores import as_fraction

Values = Sequence[int]
Span = tuple[int, int]

_LITERALS = ("literals", "enforcement_literal", "active_literals")
_VARIABLES = ("vars", "f_direct", "f_inverse", "index", "target")
_INTERVALS = ("intervals", "x_intervals", "y_intervals")


class Evaluator:
    def __init__(self, proto: Any) -> None:
        self.proto = proto
        self._constraints = list(proto.constraints)
        for kind in self.kinds().keys() - _MEANINGS.keys():
            raise Unsupported(f"the model has a {kind} constraint, which bothways doesn't know")
        self._accepted: Values | None = None
        self._readers: dict[int, list[int]] = {}

    def kinds(self) -> Counter[str]:
        return Counter(filter(None, (each.WhichOneof("constraint") for each in self._constraints)))

    def stray(self, values: Values) -> int | None:
        """A variable whose value is outside its domain, or goes against an assumption."""
        variables, changed = self.proto.variables, self._changed(values)
        strays = (v for v in changed if not _within(values[v], variables[v].domain))
        denied = (max(ref, ~ref) for ref in self.proto.assumptions if not _true(ref, values))
        return next(strays, next(denied, None))

    def broken(self, values: Values) -> int | None:
        """A constraint that does not hold. Call this only for values with no stray.

        One solution differs little from the last, so only constraints that could notice are tried.
        """
        suspects: Iterable[int] = range(len(self._constraints))
        if self._accepted is not None:
            self._readers = self._readers or self._index()
            suspects = sorted({c for v in self._changed(values) for c in self._readers.get(v, ())})
        first = next((at for at in suspects if not self.holds(at, values)), None)
        if first is None:
            self._accepted = values
        return first

    def holds(self, index: int, values: Values) -> bool:
        constraint = self._constraints[index]
        kind = constraint.WhichOneof("constraint")
        if kind is None or not all(_true(ref, values) for ref in constraint.enforcement_literal):
            return True
        return bool(_MEANINGS[kind](getattr(constraint, kind), _World(values, self._constraints)))

    def objective(self, values: Values) -> Fraction | None:
        """Its value as the script would print it, or None if it is outside its own domain."""
        if self.proto.HasField("floating_point_objective"):
            stated = self.proto.floating_point_objective
            terms = (as_fraction(c) * values[v] for v, c in zip(stated.vars, stated.coeffs))
            return sum(terms, as_fraction(stated.offset))
        stated = self.proto.objective
        total = sum(c * _signed(v, values) for v, c in zip(stated.vars, stated.coeffs))
        if stated.domain and not _within(total, stated.domain):
            return None
        return as_fraction(stated.scaling_factor or 1) * (total + as_fraction(stated.offset))

    def scope(self, index: int) -> list[int]:
        """The variables that a constraint reads, through its intervals too."""
        return list(dict.fromkeys(self._mentions(self._constraints[index])))

    def _mentions(self, message: Any) -> Iterator[int]:
        if message.DESCRIPTOR.name == "ElementConstraintProto" and message.vars:
            yield from (message.index, message.target)  # which are not listed if they are 0
        for field, content in message.ListFields():
            items = content if hasattr(content, "append") else [content]
            if field.message_type:
                yield from (v for item in items for v in self._mentions(item))
            elif field.name in _INTERVALS:
                yield from (v for item in items for v in self._mentions(self._constraints[item]))
            elif field.name in _LITERALS or field.name in _VARIABLES:
                yield from (max(ref, ~ref) for ref in items)

    def _changed(self, values: Values) -> list[int]:
        before: Sequence[int | None] = self._accepted or [None] * len(values)
        return [v for v, (old, new) in enumerate(zip(before, values)) if old != new]

    def _index(self) -> dict[int, list[int]]:
        readers = defaultdict(list)
        for index in range(len(self._constraints)):
            for variable in self.scope(index):
                readers[variable].append(index)
        return readers


def _true(ref: int, values: Values) -> bool:
    return values[ref] == 1 if ref >= 0 else values[~ref] == 0


def _signed(ref: int, values: Values) -> int:
    return values[ref] if ref >= 0 else -values[~ref]


def _within(value: int, domain: Sequence[int]) -> bool:
    return any(low <= value <= high for low, high in zip(domain[::2], domain[1::2]))


class _World:
    """One assignment, and what a constraint's fields come to under it."""

    def __init__(self, values: Values, constraints: Sequence[Any]) -> None:
        self._values, self._constraints = values, constraints

    def total(self, terms: Any) -> int:
        return sum(c * _signed(v, self._values) for v, c in zip(terms.vars, terms.coeffs))

    def one(self, expression: Any) -> int:
        return self.total(expression) + int(expression.offset)

    def each(self, expressions: Iterable[Any], or_variables: Iterable[int] = ()) -> list[int]:
        return [*map(self.one, expressions)] or [_signed(v, self._values) for v in or_variables]

    def truths(self, literals: Iterable[int]) -> list[bool]:
        return [_true(ref, self._values) for ref in literals]

    def span(self, index: int) -> Span | None:
        """An interval's start and end, or None if it is absent."""
        constraint = self._constraints[index]
        if not all(self.truths(constraint.enforcement_literal)):
            return None
        return self.one(constraint.interval.start), self.one(constraint.interval.end)

    def arcs(self, graph: Any) -> list[tuple[int, int]]:
        arcs = zip(graph.tails, graph.heads)
        return [arc for arc, chosen in zip(arcs, self.truths(graph.literals)) if chosen]


def _element(p: Any, w: _World) -> bool:
    index, target = (
        w.each([], [p.index, p.target]) if p.vars else w.each([p.linear_index, p.linear_target])
    )
    items = w.each(p.exprs, p.vars)
    return 0 <= index < len(items) and items[index] == target


def _table(p: Any, w: _World) -> bool:
    row, flat = w.each(p.exprs, p.vars), list(p.values)
    starts = range(0, len(flat), len(row) or 1)
    return bool(any(flat[at : at + len(row)] == row for at in starts) != p.negated)


def _inverse(p: Any, w: _World) -> bool:
    there, back = w.each([], p.f_direct), w.each([], p.f_inverse)
    return sorted(zip(there, range(len(there)))) == list(enumerate(back))


def _division(p: Any, w: _World, remainder: bool) -> bool:
    """Both round towards zero, as C does."""
    a, b = w.each(p.exprs)
    quotient = int(Fraction(a, b)) if b else None
    return quotient is not None and w.one(p.target) == (a - b * quotient if remainder else quotient)


def _automaton(p: Any, w: _World) -> bool:
    moves = dict(zip(zip(p.transition_tail, p.transition_label), p.transition_head))
    state = p.starting_state
    for label in w.each(p.exprs, p.vars):
        state = moves.get((state, label))
    return state in list(p.final_states)


def _circuit(p: Any, w: _World) -> bool:
    arcs, nodes = w.arcs(p), sorted({*p.tails, *p.heads})
    if not sorted(a for a, _ in arcs) == sorted(b for _, b in arcs) == nodes:
        return False
    after = {a: b for a, b in arcs if a != b}
    node = next(iter(after), None)
    while node in after:
        node = after.pop(node)
    return not after


def _routes(p: Any, w: _World) -> bool:
    """Every node but 0 is entered and left once, and is on a route from 0 or on its own loop."""
    arcs, nodes = w.arcs(p), sorted({*p.tails, *p.heads} - {0})
    if not sorted(a for a, _ in arcs if a) == sorted(b for _, b in arcs if b) == nodes:
        return False
    after = {a: b for a, b in arcs if a and a != b}
    for node in (b for a, b in arcs if not a):
        while node in after:
            node = after.pop(node)
    return not after


def _apart(a: Span, b: Span) -> bool:
    """Even a task of length 0 may not stand strictly inside another."""
    return a[1] <= b[0] or b[1] <= a[0]


def _no_overlap(p: Any, w: _World) -> bool:
    spans = sorted(filter(None, map(w.span, p.intervals)))
    return all(a[1] <= b[0] for a, b in pairwise(spans))


def _no_overlap_2d(p: Any, w: _World) -> bool:
    sides = zip(map(w.span, p.x_intervals), map(w.span, p.y_intervals))
    boxes = [(x, y) for x, y in sides if x and y]
    return all(_apart(a[0], b[0]) or _apart(a[1], b[1]) for a, b in combinations(boxes, 2))


def _levels(events: Iterable[tuple[int, int]]) -> list[int]:
    """The running total from 0, after all the changes of each moment."""
    by_time: dict[int, int] = defaultdict(int)
    for time, change in events:
        by_time[time] += change
    return list(accumulate((by_time[time] for time in sorted(by_time)), initial=0))


def _cumulative(p: Any, w: _World) -> bool:
    tasks = [(span, d) for span, d in zip(map(w.span, p.intervals), w.each(p.demands)) if span]
    events = (event for (start, end), d in tasks for event in ((start, d), (end, -d)))
    return max(_levels(events)) <= w.one(p.capacity)


def _reservoir(p: Any, w: _World) -> bool:
    events = list(zip(w.each(p.time_exprs), w.each(p.level_changes)))
    active = w.truths(p.active_literals) or [True] * len(events)
    levels = _levels(event for event, on in zip(events, active) if on)
    return bool(p.min_level <= min(levels) and max(levels) <= p.max_level)


_MEANINGS: dict[str, Callable[[Any, _World], object]] = {
    "linear": lambda p, w: _within(w.total(p), p.domain),
    "bool_or": lambda p, w: any(w.truths(p.literals)),
    "bool_and": lambda p, w: all(w.truths(p.literals)),
    "bool_xor": lambda p, w: sum(w.truths(p.literals)) % 2,
    "at_most_one": lambda p, w: sum(w.truths(p.literals)) <= 1,
    "exactly_one": lambda p, w: sum(w.truths(p.literals)) == 1,
    "all_diff": lambda p, w: len(set(w.each(p.exprs))) == len(p.exprs),
    "lin_max": lambda p, w: w.one(p.target) == max(w.each(p.exprs), default=None),
    "int_prod": lambda p, w: w.one(p.target) == prod(w.each(p.exprs)),
    "int_div": lambda p, w: _division(p, w, remainder=False),
    "int_mod": lambda p, w: _division(p, w, remainder=True),
    "interval": lambda p, w: w.one(p.end) - w.one(p.start) == w.one(p.size) >= 0,
    "element": _element,
    "table": _table,
    "inverse": _inverse,
    "automaton": _automaton,
    "circuit": _circuit,
    "routes": _routes,
    "no_overlap": _no_overlap,
    "no_overlap_2d": _no_overlap_2d,
    "cumulative": _cumulative,
    "reservoir": _reservoir,
}
