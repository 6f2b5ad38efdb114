"""Which lines of a model's source reject a right solution, or leave a helper variable free."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations
from time import perf_counter
from typing import Any

from ortools.sat.python import cp_model

from bothways.core.faults import CitedLine, LeftFree, Line, Rejected, Slips
from bothways.core.limits import LIMITS
from bothways.core.plain import Solution, flattened, plain
from bothways.core.scores import Score
from bothways.core.sources import Source
from bothways.model.capture import python_constraint
from bothways.model.capture.origins import calls_on, watching_models
from bothways.model.capture.recording import recorded
from bothways.model.cpsat.formulation import Formulation
from bothways.model.cpsat.logic import Undecided
from bothways.model.cpsat.solver import assignments, new_solver
from bothways.model.cpsat.stages import EXACT_IN_DOUBLES, last_stage, least
from bothways.model.proofs.citing import cite, measured
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.conflict import conflict_in
from bothways.model.proofs.examined import ExaminedModel
from bothways.process.messages import Send
from bothways.solvers.shapes import is_problem, keys_of
from bothways.solvers.spec import RunSpec

Domains = dict[int, list[int]]

MOST_ENCODINGS = 24
MOST_ASSIGNMENTS = 20_000


def rejected_by(
    send: Send, spec: RunSpec, family: list[Solution], canonical: Source | None
) -> Rejected | None:
    """What rejects every one of these solutions. Under --unique they are each other's images."""
    built = BuiltModel(spec, canonical)
    members = [built.values_for(solution) for solution in family]
    if None in members:
        return None
    encodings = [values or [] for values in members]
    for _ in range(MOST_ENCODINGS):
        # With a canonical form, other values may stand for the same solution and slip through.
        try:
            found, core = built.why_not(family[0], encodings)
        except Undecided:
            return None
        if not (found and canonical and (other := built.other_encoding(family, encodings, core))):
            return found and replace(found, members=len(family))
        encodings.append(other)
    return None


def left_free(
    send: Send, spec: RunSpec, repeated: Solution, canonical: Source | None
) -> LeftFree | None:
    built = BuiltModel(spec, canonical)
    values = built.values_for(repeated)
    base = built.formulation.model.clone()
    if objective := built.formulation.objective:  # a variable that it holds in place is not free
        last = last_stage(base, objective.minimise, EXACT_IN_DOUBLES, _optimal)
        if last is None or (best := _optimal(last)) is None:
            return None
        base, terms = last, list(zip(last.proto.objective.vars, last.proto.objective.coeffs))
        score = sum(c * base.get_int_var_from_proto_index(v) for v, c in terms)
        base.add(score == sum(c * best[v] for v, c in terms))
    base.clear_objective()
    for fixed in [{}] if values is None else [built.fixing(values), {}]:
        model = _with_domains(base.clone(), fixed)
        found = assignments(model, LIMITS.probe / 2, 2 if fixed else MOST_ASSIGNMENTS)
        ways = [a for a in found if built.decodes([a[v] for v in built.wanted], repeated)]
        if len(ways) > 1:
            free = [v for v, (a, b) in enumerate(zip(*ways[:2])) if a != b][:5]
            lines = _in_order(built.origins.of_variable(v) for v in free)
            alike = any(v in built.wanted for v in free)
            return LeftFree(repeated, tuple(map(built.name, free)), lines, decoded_alike=alike)
    return None


def slips_in(send: Send, spec: RunSpec, _: None, canonical: Source | None) -> Slips | None:
    found = BuiltModel(spec, canonical).origins.slips
    return Slips(found) if found else None


def best_among(
    send: Send, spec: RunSpec, solutions: list[Solution], canonical: Source | None
) -> Score | None:
    """What the best of another solver's solutions is worth by this model's objective."""
    built, worth = BuiltModel(spec, canonical), []
    if not (objective := built.formulation.objective):
        return None
    for solution in solutions:
        if (values := built.values_for(solution)) is None:
            return None
        given = dict(zip(built.wanted, values))
        if all(variable in given for variable, _ in objective.minimise.terms):
            worth.append(objective.value(given))  # even if the model's constraints reject it
        elif (value := built.optimum(built.fixing(values))) is not None:
            worth.append(value)
        else:
            return None
    return max(worth) if objective.maximising else min(worth)


class BuiltModel:
    """A puzzle's formulation, built again so that each part's line is known."""

    def __init__(self, spec: RunSpec, canonical: Source | None) -> None:
        with watching_models(), python_constraint.watching():
            function, arguments = spec.bind()
            result = function(**arguments)
            self.formulation = Formulation(_as_cp_model(result) if is_problem(result) else result)
        self.origins = calls_on(self.formulation.model).origins()
        self._canonical = canonical and partial(canonical.load(), **spec.instance)
        self._proto, self.wanted = self.formulation.model.proto, self.formulation.wanted
        self.everything = list(range(len(self._proto.constraints)))

    @cached_property
    def _examined(self) -> ExaminedModel:
        examined = ExaminedModel(recorded(self.formulation.model), "the model")
        examined.shown = list(self.wanted)
        return examined

    def fixing(self, values: Sequence[int]) -> Domains:
        return {variable: [value, value] for variable, value in zip(self.wanted, values)}

    def name(self, variable: int) -> str:
        return self._proto.variables[variable].name or f"variable {variable}"

    def domain(self, variable: int) -> list[int]:
        return list(self._proto.variables[variable].domain)

    def decodes(self, values: Sequence[int], solution: Solution) -> bool:
        with contextlib.suppress(Exception):  # a decoder may rely on the constraints that we drop
            decoded = plain(self.formulation.decode(values))
            return bool(plain(self._canonical(decoded) if self._canonical else decoded) == solution)
        return False

    def variant(self, kept: Iterable[int], domains: Domains | None = None) -> cp_model.CpModel:
        """The model with only some constraints, no objective, and some domains replaced."""
        model = self.formulation.model.clone()
        model.clear_objective()
        for at in set(self.everything) - set(kept):
            constraint = model.proto.constraints[at]
            if not constraint.has_interval():  # others refer to an interval by its position
                constraint.copy_from(type(constraint)())
        return _with_domains(model, domains or {})

    def values_for(self, solution: Solution) -> list[int] | None:
        """The values of the wanted variables that decode to this solution."""
        direct = list(flattened(solution))
        if len(direct) == len(self.wanted) and self.decodes(direct, solution):
            return direct
        # A decoder cannot be run backwards. So loosen the model until the solution turns up.
        deadline = perf_counter() + LIMITS.probe
        for model in self._loosened():
            for assignment in assignments(model, LIMITS.probe / 20, MOST_ASSIGNMENTS):
                if self.decodes(values := [assignment[v] for v in self.wanted], solution):
                    return values
            if perf_counter() > deadline:
                break
        return None

    def _loosened(self) -> Iterator[cp_model.CpModel]:
        lines = list(dict.fromkeys(map(self.origins.of_constraint, reversed(self.everything))))
        for size in (0, 1, 2, len(lines)):
            for dropped in combinations(lines, size):
                yield self.variant(
                    c for c in self.everything if self.origins.of_constraint(c) not in dropped
                )
            if size == 1:
                bounds = {v: self.domain(v) for v in range(len(self._proto.variables))}
                wider = {v: [d[0] - 1, d[-1] + 1] for v, d in bounds.items() if not _boolean(d)}
                yield self.variant(self.everything, wider)

    def why_not(
        self, solution: Solution, members: list[list[int]]
    ) -> tuple[Rejected | None, Sequence[int]]:
        """Each member is ruled out by a domain, by the constraints, or else by the objective."""

        strays = [self._stray(values) for values in members]
        outside = list(dict.fromkeys(filter(None, strays)))
        inside = [values for values, stray in zip(members, strays) if not stray]
        examined = self._examined
        clock = Clock.for_models(LIMITS.diagnosis / 2, examined.model)
        infeasible = [values for values in inside if clock.solve(examined.pinned(values)) is None]
        worse = len(infeasible) < len(inside)
        if worse and not all(self._is_worse(v) for v in inside if v not in infeasible):
            return None, []
        core: Sequence[int] = ()
        narrow = []
        if infeasible:
            conflict = conflict_in(examined, clock, infeasible)
            core, narrow = (
                conflict.constraints,
                [v for v in conflict.domains if v not in self.wanted],
            )
        places = [self.origins.of_variable(v) for v in (*narrow, *(v for v, _ in outside))]
        places += [self.origins.objective] if worse else []
        # Each member of a family may miss a sum by another amount.
        given = dict(zip(self.wanted, members[0])) if len(members) == 1 else None
        lines = cite(examined, core, measured(examined, core, given) if given else None)
        lines = [each for each in lines if each.line.number]
        return Rejected(
            solution,
            len(members),
            tuple(sorted([*lines, *map(CitedLine, _in_order(places))])),
            constraints=len(core),
            narrow=tuple(map(self.name, narrow[:5])),
            outside=tuple((self.name(v), value) for v, value in outside),
            objective=worse,
            slips=self.origins.slips,
        ), core

    def other_encoding(
        self, family: list[Solution], known: list[list[int]], core: Sequence[int]
    ) -> list[int] | None:
        """Values that are not yet known, stand for one of the family, and satisfy the core."""
        for assignment in assignments(
            self._examined.only(core), LIMITS.probe / 20, MOST_ASSIGNMENTS
        ):
            values = [assignment[v] for v in self.wanted]
            if values not in known and any(self.decodes(values, each) for each in family):
                return values
        return None

    def _stray(self, values: list[int]) -> tuple[int, int] | None:
        """A wanted variable whose domain lacks its value, with that value."""
        for variable, value in zip(self.wanted, values):
            bounds = self.domain(variable)
            if not any(low <= value <= high for low, high in zip(bounds[::2], bounds[1::2])):
                return variable, value
        return None

    def _is_worse(self, values: list[int]) -> bool:
        fixed = self.optimum(self.fixing(values))
        return fixed is not None and fixed != self.optimum({})

    def optimum(self, domains: Domains) -> Score | None:
        if not (objective := self.formulation.objective):
            return None
        model = _with_domains(self.formulation.model.clone(), domains)
        best = least(model, objective.minimise, _optimal)
        return None if best is None else objective.value(dict(enumerate(best)))


def _optimal(model: cp_model.CpModel) -> list[int] | None:
    solver = new_solver(model)
    return list(solver.response_proto.solution) if solver.solve(model) == cp_model.OPTIMAL else None


def _with_domains(model: cp_model.CpModel, domains: Domains) -> cp_model.CpModel:
    for variable, domain in domains.items():
        model.proto.variables[variable].domain.clear()
        model.proto.variables[variable].domain.extend(domain)
    return model


def _as_cp_model(problem: Any) -> tuple[Any, ...]:
    model, fields = python_constraint.as_model(problem)
    added, labels = list(problem._variables), fields["labels"]  # noqa: SLF001 (no other way to ask)
    variables = [model.get_int_var_from_proto_index(added.index(key)) for key in keys_of(problem)]
    return model, variables, lambda values: [labels[v] for v in values] if labels else values


def _in_order(lines: Iterable[Line | None]) -> tuple[Line, ...]:
    return tuple(sorted({replace(line, called_from=()) for line in lines if line}))


def _boolean(domain: list[int]) -> bool:
    """It may be in use as a literal, and then it cannot be widened."""
    return domain[0] >= 0 and domain[-1] <= 1
