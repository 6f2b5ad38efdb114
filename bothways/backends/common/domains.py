"""A model's domains as lists of values, for the solvers that are written in Python."""

from bothways.core.errors import Unsupported
from bothways.model.form import Form
from bothways.model.form.expressions import Intervals
from bothways.model.form.tightening import tightened

MOST_VALUES = 200_000  # in all domains together
WIDEST_UNTOUCHED = 1000  # a model with no wider domain is searched as it was written


def listable(form: Form) -> Form:
    sizes = list(map(_size, form.domains))
    if max(sizes, default=0) > WIDEST_UNTOUCHED or sum(sizes) > MOST_VALUES:
        form = tightened(form)
    if (size := sum(map(_size, form.domains))) > MOST_VALUES:
        raise Unsupported(f"the domains hold {size:,} values, and the limit is {MOST_VALUES:,}")
    return form


def values_in(intervals: Intervals) -> list[int]:
    return [value for low, high in intervals for value in range(low, high + 1)]


def _size(intervals: Intervals) -> int:
    return sum(high - low + 1 for low, high in intervals)
