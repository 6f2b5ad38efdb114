"""An objective with floating coefficients, as one with integers of any size. Nothing is rounded."""

from fractions import Fraction
from math import isfinite, lcm

from bothways.core.errors import Unsupported
from bothways.core.scores import as_fraction
from bothways.model.form import Objective
from bothways.model.form.expressions import linear


def scaled(terms: list[tuple[int, float]], offset: float, maximising: bool) -> Objective:
    if not all(map(isfinite, [offset, *(c for _, c in terms)])):
        raise Unsupported("the objective has a coefficient or offset that is not a finite number")
    weights = [(variable, as_fraction(c)) for variable, c in terms]
    factor = lcm(*(c.denominator for _, c in weights))
    signed = -factor if maximising else factor
    minimise = linear((variable, int(c * signed)) for variable, c in weights)
    scale = Fraction(1, factor)
    return Objective(minimise, maximising, as_fraction(offset) * signed, scale, floating=True)
