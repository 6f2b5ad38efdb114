"""Which line makes a model invalid. CP-SAT says only what is wrong, and by variables' numbers."""

import os
import re
from bisect import bisect_left
from collections.abc import Callable

from ortools.sat.python.cp_model import CpModel

from bothways.core.captured import Captured
from bothways.core.errors import BadInput
from bothways.core.faults import Line
from bothways.model.inspection import MOST_NAMED, Inspection
from bothways.text.lines import source_line

# Where CP-SAT's message goes on to print the part itself.
_DUMP = re.compile(r"(:|\.) (\w+ \{|name: |vars: |domain: |enforcement_literal: ).*")
_EXPRESSION = re.compile(r"\b(vars|coeffs|offset): -?\d+ ")


def refusal(model: CpModel, captured: Captured, whose: str) -> BadInput:
    """A part is named only if CP-SAT has this very complaint with it, and not without it."""
    problem, inspection = model.validate(), Inspection(captured)
    line, variables, role = _culprit(model, problem, inspection)
    words = " ".join(problem.split())
    if variables:
        words = _DUMP.sub("", _EXPRESSION.sub("", words) if "Demand" in words else words)
    names = dict(enumerate(inspection.names))
    words = re.sub(
        r"(?:var|the variable with index) #(\d+)", lambda m: names.get(int(m[1]), m[0]), words
    )
    where = f"{os.path.basename(line.file)}, line {line.number}: " if line else ""
    message = f"{where}CP-SAT rejects {whose}: {words[:300]}"
    if known := [inspection.domain(v) for v in variables if v in names]:
        more = ", ..." if known[MOST_NAMED:] else ""
        message += f"; {role} {', '.join(known[:MOST_NAMED])}{more}"
    details = [line.source, *map(source_line, line.called_from)] if line else []
    return BadInput(message, "\ncalled from ".join(details))


def _culprit(model: CpModel, problem: str, known: Inspection) -> tuple[Line | None, list[int], str]:
    """The line at fault, the variables that bear on it, and words to lead them."""
    proto, origins = known.proto, known.captured.origins

    def fails(variables: int, constraints: int) -> bool:
        part = CpModel()
        for at in range(variables):
            part.proto.variables.add().copy_from(model.proto.variables[at])
        for at in range(constraints):
            part.proto.constraints.add().copy_from(model.proto.constraints[at])
        return part.validate() == problem

    variables, constraints = len(proto.variables), len(proto.constraints)
    if fails(variables, 0):
        at = _first(variables, lambda size: fails(size, 0))
        return origins.of_variable(at), [at], "it is declared as"
    if fails(variables, constraints):
        at = _first(constraints, lambda size: fails(variables, size))
        stated, line = proto.constraints[at], origins.of_constraint(at)
        if line is None:  # a saved model may even refer to parts that it lacks
            return None, [], ""
        divided = stated.int_mod.exprs or stated.int_div.exprs
        if len(divided) == 2 and re.search("divisor|modulo argument", problem):
            role = "whatever the other constraints say, the divisor is declared with"
            return line, list(divided[1].vars), role
        return line, known.evaluator.scope(at), "it is on"
    without = model.clone()
    without.clear_objective()
    if without.validate() != problem:
        scored = [*proto.objective.vars, *proto.floating_point_objective.vars]
        return origins.objective, scored, "it is on"
    return None, [], ""


def _first(size: int, fails: Callable[[int], bool]) -> int:
    """The item that the shortest failing prefix ends with."""
    return bisect_left(range(1, size + 1), True, key=fails)
