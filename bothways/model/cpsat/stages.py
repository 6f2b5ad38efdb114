"""Minimise a sum exactly, when its weights are too wide for a solver's integers.

Write the sum as `unit * coarse + rest`, where `coarse` has the weights rounded to whole units, and
minimise `coarse`. The rest can make up for only a few units, so every true optimum has `coarse`
within a few of its least. A new variable, `excess`, says how many. That leaves
`unit * excess + rest` to be minimised, which is a far smaller sum, and so on until one fits.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction

from ortools.sat.python.cp_model import CpModel

from bothways.core.errors import Unsupported
from bothways.model.form.expressions import Linear, linear

EXACT_IN_DOUBLES = 2**53  # CP-SAT has 64-bit integers, but does some of its reasoning in doubles
WIDEST = 2**62  # a CpModel can hold no larger sum

# Optimal values for all of a model's variables, or None if it has no solution.
Solve = Callable[[CpModel], Sequence[int] | None]


def least(model: CpModel, cost: Linear, solve: Solve) -> list[int] | None:
    """A solution of the least cost, where `solve` asks CP-SAT."""
    last = last_stage(model, cost, EXACT_IN_DOUBLES, solve)
    found = None if last is None else solve(last)
    return None if found is None else list(found[: len(model.proto.variables)])


def last_stage(
    model: CpModel,
    cost: Linear,
    largest: int,
    solve: Solve,
    entering: Callable[[int, int], None] = lambda unit, shift: None,
) -> CpModel | None:
    """A model whose small objective is least where the cost is, or None if there is no solution.

    The cost stands for the model's own objective, if it has one. New variables come after the
    model's own and are fixed by them, so no count changes.

    Before each stage, `entering(unit, shift)` says what a bound on its objective is worth: the
    cost is at least `unit * bound + shift`.
    """
    stage, settled = model.clone(), cost.constant  # the part of the cost that `cost` leaves out
    if model.proto.has_objective() and len(domain := model.proto.objective.domain):
        _require(stage, cost, list(domain))
    while (whole := size(stage, cost)) > largest:
        unit = 8 * whole // largest + 1  # which leaves room for the equation that defines `excess`
        coarse = linear((v, round(Fraction(c, unit))) for v, c in cost.terms)
        rest = linear([*cost.terms, *((v, -unit * c) for v, c in coarse.terms)])
        if 6 * size(stage, rest) > whole:
            break  # the domains are too wide for a stage to halve the sum
        entering(unit, settled + bounds(stage, rest)[0])
        if (found := solve(_minimising(stage, coarse))) is None:
            return None
        values = dict(enumerate(found))
        lowest, most = coarse.value(values), (rest.value(values) - bounds(stage, rest)[0]) // unit
        excess = stage.new_int_var(0, most, "").index
        _require(stage, linear([*coarse.terms, (excess, -1)]), [lowest, lowest])
        cost = linear([*rest.terms, (excess, unit if most else 0)])
        settled += unit * lowest
    if whole >= WIDEST:
        raise Unsupported(
            "the objective's variables have domains too wide for its weights to be kept exact; "
            "narrow the domains, or use smaller whole weights"
        )
    entering(1, settled)
    return _minimising(stage, cost)


def _minimising(model: CpModel, cost: Linear) -> CpModel:
    """A copy of the model, with this as its objective."""
    copy = model.clone()
    copy.proto.clear_objective()
    copy.proto.clear_floating_point_objective()
    copy.proto.objective.vars.extend([v for v, _ in cost.terms])
    copy.proto.objective.coeffs.extend([c for _, c in cost.terms])
    return copy


def _require(model: CpModel, part: Linear, domain: Sequence[int]) -> None:
    """Keep a sum, which has no constant, within these pairs of bounds."""
    body = model.proto.constraints.add().linear
    body.vars.extend([v for v, _ in part.terms])
    body.coeffs.extend([c for _, c in part.terms])
    body.domain.extend(domain)


def bounds(model: CpModel, part: Linear) -> tuple[int, int]:
    """The least and the most that the domains allow a sum to be."""
    ends = [[c * end for end in model.proto.variables[v].domain] for v, c in part.terms]
    return part.constant + sum(map(min, ends)), part.constant + sum(map(max, ends))


def size(model: CpModel, part: Linear) -> int:
    """A bound on every weight and every partial sum."""
    variables = model.proto.variables
    sizes = (abs(c) * max(1, *map(abs, variables[v].domain)) for v, c in part.terms)
    return abs(part.constant) + sum(sizes)
