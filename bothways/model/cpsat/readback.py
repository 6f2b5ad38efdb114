"""Read a CpModel back into the frozen form.

`model.proto` is not a protobuf message: merely touching `constraint.linear` turns a constraint of
another kind into a linear one, and touching `proto.objective` creates an objective. So constraints
are read from a copy, and a field is touched only once its `has_...` method has found it there.
"""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from math import isfinite
from operator import itemgetter
from typing import Any

from bothways.core.errors import Unsupported
from bothways.core.scores import as_fraction
from bothways.model import form
from bothways.model.cpsat import fields, floating
from bothways.model.cpsat.snapshot import snapshot
from bothways.model.form import Constraint, Form, Objective, Rule, Within
from bothways.model.form.expressions import Intervals, Linear, linear, total
from bothways.model.form.scheduling import (
    Activity,
    Cumulative,
    Event,
    Interval,
    NoOverlap,
    NoOverlap2D,
    Reservoir,
)


def read_back(model: Any) -> Form:
    proto = model.proto
    fields.refuse_unknown(proto)
    # CP-SAT knows which fields go together: lists of equal length, one format of `element`...
    if problem := model.validate():
        raise Unsupported(f"CP-SAT rejects the model: {' '.join(problem.split())[:200]}")
    objective = read_objective(model)
    source = snapshot(model)
    reader = _ProtoReader(source)
    with _collector_paused():
        variables = reader.items(source.variables)
        names = tuple([variable.name for variable in variables])
        domains = tuple([reader.intervals(variable.domain) for variable in variables])
        constraints = list(reader.constraints())
    constraints += [
        Constraint(Within((_literal(r),), ((1, 1),))) for r in _items(proto.assumptions)
    ]
    if objective and proto.has_objective() and len(proto.objective.domain):
        allowed = _pairs(_items(proto.objective.domain))  # of the sum, with no offset or scale
        constraints.append(Constraint(Within((objective.minimise,), allowed)))
    return Form(names, domains, tuple(constraints), objective)


def read_objective(model: Any) -> Objective | None:
    """The model's own objective. It looks at no constraint, so any model will do."""
    proto = model.proto
    fields.refuse_unknown(proto, skip=("variables", "constraints"))
    if proto.has_floating_point_objective():
        given = proto.floating_point_objective
        terms = list(zip(_items(given.vars), _items(given.coeffs)))
        return floating.scaled(terms, given.offset, given.maximize)
    if not proto.has_objective():
        return None
    stored = proto.objective  # a maximisation is already negated, and has a negative scale
    offset, scale = stored.offset, stored.scaling_factor or 1.0
    if not (isfinite(offset) and isfinite(scale)):
        raise Unsupported("the objective's offset or scaling_factor is not a finite number")
    if len(stored.vars) != len(stored.coeffs):
        raise Unsupported("the objective's vars and coeffs differ in length")
    # Only here does CP-SAT accept a negative reference, which stands for minus the variable.
    pairs = zip(_items(stored.vars), _items(stored.coeffs))
    minimise = linear((v, c) if v >= 0 else (~v, -c) for v, c in pairs)
    return Objective(minimise, scale < 0, as_fraction(offset), as_fraction(abs(scale)))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The form has no cycles, yet the collector would walk it again and again as it grows."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _items(repeated: Any) -> list[Any]:
    """A field of `model.proto` has no slices, and iterating it ends in a slow C++ exception."""
    return [repeated[at] for at in range(len(repeated))]


def _pairs(bounds: Sequence[int]) -> Intervals:
    return tuple(zip(bounds[::2], bounds[1::2]))


def _sum(variables: list[int], coefficients: list[int], constant: int = 0) -> Linear:
    terms = zip(variables, coefficients)
    if 0 in coefficients or len(set(variables)) < len(variables):
        return linear(terms, constant)
    return Linear(tuple(terms), constant)


def _variables(refs: Iterable[int]) -> tuple[Linear, ...]:
    return tuple(Linear(((ref, 1),)) for ref in refs)


def _literal(ref: int) -> Linear:
    return Linear(((ref, 1),)) if ref >= 0 else Linear(((~ref, -1),), 1)


def _true_count(refs: list[int]) -> tuple[Linear]:
    terms: dict[int, int] = {}
    negations = 0
    for ref in refs:
        if ref >= 0:
            terms[ref] = 1
        else:
            terms[~ref] = -1
            negations += 1
    if len(terms) < len(refs):  # some variable comes twice
        return (total(map(_literal, refs)),)
    return (Linear(tuple(terms.items()), negations),)


class _Memo(dict[Any, Any]):
    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> Any:
        made = self[key] = self._make(key)
        return made


class _ProtoReader:
    """Reads either kind of snapshot. Large models repeat their pieces, so each is made once."""

    def __init__(self, source: Any) -> None:
        self._is_message = hasattr(source, "WhichOneof")
        self.items: Callable[[Any], list[Any]] = (
            itemgetter(slice(None)) if self._is_message else _items
        )
        self._intervals: dict[tuple[int, ...], Intervals] = _Memo(_pairs)
        self._literals: dict[int, Linear] = _Memo(_literal)
        self._expressions: dict[bytes, Linear] = {}
        self._protos = source.constraints
        self._tasks: dict[int, Activity] = _Memo(self._task)

    def constraints(self) -> Iterator[Constraint]:
        for index, proto in enumerate(self._protos if self._is_message else _items(self._protos)):
            kind = proto.WhichOneof("constraint") if self._is_message else _kind(proto)
            if kind is None:  # an empty constraint, which CP-SAT allows and ignores
                continue
            if kind not in _RULES:
                raise Unsupported(f"no translation for the {kind} constraint")
            rule, conditions = _RULES[kind](self, getattr(proto, kind)), proto.enforcement_literal
            if not conditions:
                yield Constraint(rule, (), index)
            elif kind == "lin_max" and len(rule.parts) == 1:
                # CP-SAT finds no solution at all, even where the condition is false.
                raise Unsupported("no translation for an enforced lin_max with no exprs")
            else:
                yield Constraint(rule, self.literals(conditions), index)

    def intervals(self, flat: Any) -> Intervals:
        return self._intervals[tuple(self.items(flat))]

    def literals(self, refs: Any) -> tuple[Linear, ...]:
        return tuple(map(self._literals.__getitem__, self.items(refs)))

    def expressions(self, repeated: Any, *before: Any) -> tuple[Linear, ...]:
        parts = []
        for proto in (*before, *self.items(repeated)):
            key = proto.SerializeToString() if self._is_message else None
            part = self._expressions.get(key) if key else None
            if part is None:
                part = _sum(self.items(proto.vars), self.items(proto.coeffs), proto.offset)
                if key:
                    self._expressions[key] = part
            parts.append(part)
        return tuple(parts)

    def linear(self, proto: Any) -> Rule:
        items = self.items
        total = _sum(items(proto.vars), items(proto.coeffs))
        return Within((total,), self._intervals[tuple(items(proto.domain))])

    def bool_or(self, proto: Any) -> Rule:
        refs = self.items(proto.literals)
        return Within(_true_count(refs), self._intervals[1, len(refs) + 1])

    def bool_and(self, proto: Any) -> Rule:
        refs = self.items(proto.literals)
        return Within(_true_count(refs), self._intervals[len(refs), len(refs)])

    def table(self, proto: Any) -> Rule:
        parts = self.expressions(proto.exprs) or _variables(self.items(proto.vars))
        if not parts:
            raise Unsupported("no translation for a table with no columns")
        values = iter(self.items(proto.values))
        return form.Table(parts, frozenset(zip(*[values] * len(parts))), proto.negated)

    def element(self, proto: Any) -> Rule:
        if proto.vars:
            return form.Element(_variables([proto.target, proto.index, *self.items(proto.vars)]))
        return form.Element(self.expressions(proto.exprs, proto.linear_target, proto.linear_index))

    def arcs(self, proto: Any) -> tuple[tuple[int, int], ...]:
        return tuple(zip(self.items(proto.tails), self.items(proto.heads)))

    def automaton(self, proto: Any) -> Rule:
        parts = self.expressions(proto.exprs) or _variables(self.items(proto.vars))
        columns = proto.transition_tail, proto.transition_label, proto.transition_head
        finals, moves = self.items(proto.final_states), zip(*map(self.items, columns))
        return form.Automaton(parts, proto.starting_state, frozenset(finals), tuple(moves))

    def interval(self, proto: Any) -> Rule:
        return Interval(self.expressions([], proto.start, proto.size, proto.end))

    def _task(self, index: int) -> Activity:
        proto = self._protos[index]  # an interval, or CP-SAT would have rejected the model
        start, size, end = self.interval(proto.interval).parts
        return Activity(start, size, end, self.literals(proto.enforcement_literal))

    def tasks(self, indices: Any) -> tuple[Activity, ...]:
        return tuple(map(self._tasks.__getitem__, self.items(indices)))

    def cumulative(self, proto: Any) -> Rule:
        capacity, *demands = self.expressions(proto.demands, proto.capacity)
        return Cumulative(self.tasks(proto.intervals), tuple(demands), capacity)

    def reservoir(self, proto: Any) -> Rule:
        times, changes = self.expressions(proto.time_exprs), self.expressions(proto.level_changes)
        active = self.literals(proto.active_literals)  # one for each event, or none at all
        events = (Event(*pair, active[at : at + 1]) for at, pair in enumerate(zip(times, changes)))
        return Reservoir(tuple(events), proto.min_level, proto.max_level)


def _kind(proto: Any) -> str | None:
    kinds = chain(_RULES, fields.UNTRANSLATED)
    return next((kind for kind in kinds if getattr(proto, f"has_{kind}")()), None)


_RULES: dict[str, Callable[[_ProtoReader, Any], Rule]] = {
    "linear": _ProtoReader.linear,
    "bool_or": _ProtoReader.bool_or,
    "bool_and": _ProtoReader.bool_and,
    "at_most_one": lambda r, p: Within(_true_count(r.items(p.literals)), ((0, 1),)),
    "exactly_one": lambda r, p: Within(_true_count(r.items(p.literals)), ((1, 1),)),
    "bool_xor": lambda r, p: form.Odd(r.literals(p.literals)),
    "all_diff": lambda r, p: form.Distinct(r.expressions(p.exprs)),
    "table": _ProtoReader.table,
    "element": _ProtoReader.element,
    "lin_max": lambda r, p: form.Maximum(r.expressions(p.exprs, p.target)),
    "int_prod": lambda r, p: form.Product(r.expressions(p.exprs, p.target)),
    "inverse": lambda r, p: form.Inverse(_variables(r.items(p.f_direct) + r.items(p.f_inverse))),
    "circuit": lambda r, p: form.Circuit(r.literals(p.literals), r.arcs(p)),
    "routes": lambda r, p: form.Routes(r.literals(p.literals), r.arcs(p)),
    "int_div": lambda r, p: form.Quotient(r.expressions(p.exprs, p.target)),
    "int_mod": lambda r, p: form.Remainder(r.expressions(p.exprs, p.target)),
    "automaton": _ProtoReader.automaton,
    "interval": _ProtoReader.interval,
    "no_overlap": lambda r, p: NoOverlap(r.tasks(p.intervals)),
    "no_overlap_2d": lambda r, p: NoOverlap2D(r.tasks(p.x_intervals), r.tasks(p.y_intervals)),
    "cumulative": _ProtoReader.cumulative,
    "reservoir": _ProtoReader.reservoir,
}
