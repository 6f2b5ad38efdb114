"""A captured model as a user speaks of it: its variables by name, and its constraints by line."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from bothways.core.captured import Captured, Shown
from bothways.core.errors import BadInput, Unsupported, unknown
from bothways.core.faults import Line
from bothways.model.evaluator import Evaluator, Values

MOST_NAMED = 8  # variables in the description of one constraint

# The kinds that the Python API knows by another name.
_FAMILIAR = {
    "all_diff": "all_different",
    "lin_max": "max/min/abs",
    "int_prod": "multiplication",
    "int_div": "division",
    "int_mod": "modulo",
    "routes": "multiple_circuit",
}


class Inspection:
    def __init__(self, captured: Captured) -> None:
        from ortools.sat import cp_model_pb2  # here, or every command would load protobuf

        self.captured = captured
        self.proto = cp_model_pb2.CpModelProto.FromString(captured.binary)
        try:
            self.evaluator = Evaluator(self.proto)
        except Unsupported as why:
            raise BadInput(str(why)) from None

    @cached_property
    def names(self) -> list[str]:
        return [each.name or f"variable {v}" for v, each in enumerate(self.proto.variables)]

    @property
    def kinds(self) -> dict[str, int]:
        return {_FAMILIAR.get(kind, kind): n for kind, n in self.evaluator.kinds().most_common()}

    def shown(self, patterns: Sequence[str]) -> list[Shown]:
        """What makes a solution: the variables that match, or were returned, or else all."""
        if self.captured.returned is not None and not patterns:
            return list(self.captured.returned)
        every = self.every()
        chosen = {each.name: None for p in patterns for each in _matching(p, every)}
        return [each for each in every if each.name in chosen or not patterns]

    def every(self) -> list[Shown]:
        return [
            Shown(self.names[v], ((v, 1),))
            for v, each in enumerate(self.proto.variables)
            if each.name or each.domain[0] != each.domain[-1]  # but not the constants
        ]

    def named(self) -> list[Shown]:
        return [each for each in self.every() if self.proto.variables[each.terms[0][0]].name]

    def objection(self, whole: Values) -> str | None:
        """Why the evaluator rejects these values of all the variables, if it does."""
        evaluator = self.evaluator
        if (stray := evaluator.stray(whole)) is not None:
            return f"{self.names[stray]} cannot be {whole[stray]}"
        if (broken := evaluator.broken(whole)) is not None:
            line = self.captured.origins.of_constraint(broken)
            place = f" at {os.path.basename(line.file)}, line {line.number}" if line else ""
            return f"it breaks the constraint{place}: {self.describe(broken)}"
        if self.proto.objective.domain and evaluator.objective(whole) is None:
            return "its objective is outside the objective's domain"
        return None

    def outside_domains(self, values: Mapping[int, int]) -> list[int]:
        """The variables whose domains lack these values."""
        ends = {v: self.proto.variables[v].domain for v in values}
        return [
            v
            for v, value in values.items()
            if not any(low <= value <= high for low, high in zip(ends[v][::2], ends[v][1::2]))
        ]

    def literal(self, ref: int) -> str:
        return self.names[ref] if ref >= 0 else f"not {self.names[~ref]}"

    def labels_of(self, variable: int) -> Sequence[object]:
        """What its numbers stand for, if the user's values were not all whole numbers."""
        return (self.proto.variables[variable].name and self.captured.labels) or ()

    def domain(self, variable: int) -> str:
        name, domain = self.names[variable], list(self.proto.variables[variable].domain)
        if labels := self.labels_of(variable):
            spans = zip(domain[::2], domain[1::2])
            return (
                f"{name} in {_first([str(v) for a, b in spans for v in labels[a : b + 1]], ', ')}"
            )
        return f"{name} {_range(domain)}"

    def declaration(self, variable: int, file: str) -> Line:
        return self.captured.origins.of_variable(variable) or Line(file, 0, self.domain(variable))

    def describe(self, constraint: int) -> str:
        """A sum or a clause as it would be written, and any other kind by its variables."""
        stated = self.proto.constraints[constraint]
        kind = stated.WhichOneof("constraint") or "empty"
        conditions = " and ".join(map(self.literal, stated.enforcement_literal))
        if kind == "linear":
            terms = [
                f"{'-' if c < 0 else '+'} {'' if abs(c) == 1 else f'{abs(c)}*'}{self.names[v]}"
                for v, c in zip(stated.linear.vars, stated.linear.coeffs)
            ]
            words = f"{_first(terms, ' ').removeprefix('+ ') or 0} {_range(stated.linear.domain)}"
        elif kind in ("bool_or", "bool_and") and getattr(stated, kind).literals:
            words = _first([*map(self.literal, getattr(stated, kind).literals)], f" {kind[5:]} ")
        else:
            unconditional = {max(ref, ~ref) for ref in stated.enforcement_literal}
            scope = [
                self.names[v] for v in self.evaluator.scope(constraint) if v not in unconditional
            ]
            words = f"{_FAMILIAR.get(kind, kind)} on {_first(scope, ', ') or 'constants'}"
        words = f"{words}, if {conditions}" if conditions else words
        return f"{stated.name}: {words}" if stated.name else words

    def line_of(self, constraint: int, file: str) -> Line:
        """A saved model has no source, so a description stands in for it."""
        described = f"constraint {constraint}: {self.describe(constraint)}"
        return self.captured.origins.of_constraint(constraint) or Line(file, 0, described)


def _first(items: list[str], joint: str) -> str:
    more = len(items) - MOST_NAMED
    return joint.join(items[:MOST_NAMED] + ([f"... ({more:,} more)"] if more > 0 else []))


def _range(domain: Sequence[int]) -> str:
    spans = list(zip(domain[::2], domain[1::2]))
    match [tuple(end if abs(end) < 2**62 else None for end in span) for span in spans]:
        case [(None, int(high))]:
            return f"<= {high}"
        case [(int(low), None)]:
            return f">= {low}"
        case [(int(low), int(high))] if low == high:
            return f"== {low}"
        case [(None, int(high)), (int(low), None)] if low == high + 2:
            return f"!= {high + 1}"
    return "in " + (_first([f"{a}..{b}" if a < b else str(a) for a, b in spans], ", ") or "nothing")


def _matching(pattern: str, variables: Sequence[Shown]) -> list[Shown]:
    """Only * and ? are special, because names are full of brackets. `x` also means `x[...]`."""
    text = re.escape(pattern.replace(" ", "")).replace(r"\*", ".*").replace(r"\?", ".")
    wanted = re.compile(rf"{text}([\[(].*)?", re.DOTALL)
    if found := [each for each in variables if wanted.fullmatch(each.name.replace(" ", ""))]:
        return found
    families = [re.sub(r"[\W_]*\d.*|[\[(].*", "*", each.name) for each in variables]
    raise unknown("variable", pattern, list(dict.fromkeys(families))[:20])
