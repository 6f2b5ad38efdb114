"""A captured model under examination, from which parts can be left out."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from ortools.sat.cp_model_pb2 import CpModelProto
from ortools.sat.python.cp_model import CpModel, Domain, LinearExpr

from bothways.core.captured import Captured, Shown
from bothways.core.faults import Line
from bothways.core.plain import Solution
from bothways.model.cpsat.logic import Invalid
from bothways.model.cpsat.readback import read_back, read_objective
from bothways.model.cpsat.saved import from_text
from bothways.model.cpsat.snapshot import as_bytes
from bothways.model.cpsat.stages import WIDEST
from bothways.model.evaluator import Evaluator
from bothways.model.form import Form
from bothways.model.form.expressions import Linear
from bothways.model.inspection import Inspection

WITH_INTERVALS = {
    "no_overlap": ["intervals"],
    "no_overlap_2d": ["x_intervals", "y_intervals"],
    "cumulative": ["intervals"],
}


class ExaminedModel:
    """Its `model` has no objective, and its assumptions have become constraints."""

    def __init__(self, captured: Captured, name: str) -> None:
        self.inspection, self.name = Inspection(captured), name
        self.original = from_text(captured.text)
        self.objective = read_objective(self.original)
        self.model = self.original.clone()
        self.shown: list[int] = []  # the variables of a solution
        self.stated: Sequence[Shown] = ()  # the same values, in the user's own variables
        self._extra: dict[int, str] = {}  # what the constraints that we add stand for
        stated = self.inspection.proto
        self.model.clear_objective()
        self.model.clear_assumptions()
        self.model.clear_hints()
        for ref in stated.assumptions:
            self._extra[len(self.model.proto.constraints)] = (
                f"the assumption {self.inspection.literal(ref)}"
            )
            self.model.proto.constraints.add().bool_and.literals.append(ref)
        if self.objective and stated.objective.domain:
            self._extra[len(self.model.proto.constraints)] = "the objective's domain"
            domain = Domain.from_flat_intervals(list(stated.objective.domain))
            self.model.add_linear_expression_in_domain(
                self.sum(self.objective.minimise.terms), domain
            )
        self.constraints = range(len(self.model.proto.constraints))  # those that may be left out

    @cached_property
    def form(self) -> Form:
        return read_back(self.model)

    def sum(self, terms: Sequence[tuple[int, int]]) -> Any:
        variables = [self.model.get_int_var_from_proto_index(v) for v, _ in terms]
        return LinearExpr.weighted_sum(variables, [scale for _, scale in terms])

    def show(self, shown: Sequence[Shown], labels: Sequence[Solution] | None) -> None:
        """Give each of a solution's values a variable of its own, numbered by these labels."""
        own, taken, self.stated = self.inspection.captured.labels, set(), shown
        for each in shown:
            index = each.terms[0][0] if each.is_variable else None
            if own and labels and own != labels[: len(own)]:
                name = self.model.new_int_var(0, len(labels) - 1, "")
                pairs = [(number, labels.index(label)) for number, label in enumerate(own)]
                self.model.add_allowed_assignments([self.sum(each.terms), name], pairs)
                index = name.index
            elif index is None or index in taken:
                domains = [self.inspection.proto.variables[v].domain for v, _ in each.terms]
                ends = [(c * d[0], c * d[-1]) for (_, c), d in zip(each.terms, domains)]
                low, high = (each.constant + sum(map(pick, ends)) for pick in (min, max))
                name = self.model.new_int_var(low, high, "")
                self.model.add(name == self.sum(each.terms) + each.constant)
                index = name.index
            taken.add(index)
            self.shown.append(index)

    def with_limits(
        self, parts: Sequence[Linear], ranges: Sequence[tuple[int, int]]
    ) -> "ExaminedModel":
        """A copy whose solutions also give an upper limit for each sum, from its range."""
        limited = self._copy()
        for part, (low, high) in zip(parts, ranges):
            if max(-low, high) >= WIDEST:
                raise Invalid
            limit = limited.model.new_int_var(low, high, "")
            limited.model.add(limited.sum(part.terms) + part.constant <= limit)
            limited.shown.append(limit.index)
        if limited.model.validate():
            raise Invalid
        return limited

    def fixing(self, plan: Mapping[int, int]) -> "ExaminedModel":
        """A copy in which these variables have these values, which must be in their domains."""
        planned = self._copy()
        for index, value in plan.items():
            domain = planned.model.proto.variables[index].domain
            if not Domain.from_flat_intervals(list(domain)).contains(value):
                raise ValueError(f"variable {index} cannot be {value}")
            domain.clear()
            domain.extend([value, value])
        return planned

    def evaluator(self) -> Evaluator:
        """A new judge of `model` as it stands, with any plan and the constraints that we add."""
        return Evaluator(CpModelProto.FromString(as_bytes(self.model)))

    def pinned(self, values: Sequence[int | None], model: CpModel | None = None) -> CpModel:
        """The model, or a part of it that `only` made, with a solution's values required."""
        model = model or self.model.clone()
        for index, value in zip(self.shown, values):
            if value is None:
                continue
            body = model.proto.constraints.add().linear
            body.vars.append(index)
            body.coeffs.append(1)
            body.domain.extend([value, value])
        return model

    def only(self, kept: Iterable[int], widened: Iterable[int] = (), reach: int = 0) -> CpModel:
        """With only these constraints, and some domains widened. An interval left out is absent."""
        base, whole, intervals = self._apart
        source = whole.proto.constraints
        model, kept = base.clone(), {*kept, *range(len(self.constraints), len(source))}
        proto, never = model.proto, len(base.proto.variables) - 1
        for index, place in intervals.items():
            if index not in kept:
                proto.constraints[place].enforcement_literal.clear()
                proto.constraints[place].enforcement_literal.append(never)
        for index in sorted(kept - intervals.keys()):
            proto.constraints.add().copy_from(source[index])
        for index in widened:
            domain = proto.variables[index].domain
            low, high = min(domain[0], -reach), max(domain[len(domain) - 1], reach)
            domain.clear()
            domain.extend([low, high])
        return model

    def line_of(self, constraint: int) -> Line:
        if constraint in self._extra:
            return Line(self.name, 0, self._extra[constraint])
        return self.inspection.line_of(constraint, self.name)

    def describe(self, constraint: int) -> str:
        return self._extra.get(constraint) or self.inspection.describe(constraint)

    def scope(self, constraint: int) -> list[int]:
        return [] if constraint in self._extra else self.inspection.evaluator.scope(constraint)

    def _copy(self) -> "ExaminedModel":
        other = copy.copy(self)
        other.model, other.shown = self.model.clone(), list(self.shown)
        for cached in ("form", "_apart"):
            vars(other).pop(cached, None)
        return other

    @cached_property
    def _apart(self) -> tuple[CpModel, CpModel, dict[int, int]]:
        """The variables and the intervals; every constraint; and where each interval has gone."""
        base, whole = self.model.clone(), self.model.clone()
        source = whole.proto.constraints  # which is valid only as long as its model lives
        base.proto.constraints.clear()
        base.proto.variables.add().domain.extend([0, 0])
        kinds = [each.WhichOneof("constraint") for each in self.inspection.proto.constraints]
        indices = (index for index, kind in enumerate(kinds) if kind == "interval")
        intervals = {index: place for place, index in enumerate(indices)}
        for index in intervals:
            base.proto.constraints.add().copy_from(source[index])
        for index, kind in enumerate(kinds):
            for field in WITH_INTERVALS.get(kind, ()):
                refs = getattr(getattr(source[index], kind), field)
                moved = [intervals[ref] for ref in refs]
                refs.clear()
                refs.extend(moved)
        return base, whole, intervals
