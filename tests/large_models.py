"""The tiny random models, restated in large units such as seconds and watts.

A change of units changes no solution, so brute force on the small numbers still gives the answer.
"""

from random_models import RandomModel

SCHEDULING = ("interval", "no_overlap", "no_overlap_2d", "cumulative", "reservoir")
ARITHMETIC = ("linear", "function", "triple_product", "division")

# For time and for load. Their products lie on both sides of each solver's limit, and of 2**31.
UNITS = [(60, 500), (3_600, 250), (15_000, 15_000), (86_400, 30_000), (7, 2**28), (2**27, 3)]


class Crowded(RandomModel):
    """More tasks, and most of them solid, since only those reach a solver's own constraints."""

    def task(self):
        if self.rng.random() < 0.2:
            return super().task()
        (start, begins), size = self.affine(), self.rng.randint(1, 2)
        interval = self.model.new_fixed_size_interval_var(start, size, "")
        return interval, lambda v: range(begins(v), begins(v) + size)

    def tasks(self, k):
        return super().tasks(max(k, 2))


def large_model(seed, kind, time, load):
    """One constraint of that kind. The same seed with units of 1 gives the same solutions."""
    made = Crowded(f"large {kind} {seed}", 2)
    made.add(kind, conditions=made.rng.random() < 0.2)
    if made.rng.random() < 0.3:
        made.optimise()
    for constraint in made.model.proto.constraints:
        _restate(constraint, time, load)
    return made


def _restate(constraint, time, load):
    if constraint.has_interval():
        interval = constraint.interval
        _scale([interval.start, interval.size, interval.end], time)
    elif constraint.has_cumulative():
        _scale([*constraint.cumulative.demands, constraint.cumulative.capacity], load)
    elif constraint.has_reservoir():
        reservoir = constraint.reservoir
        _scale(reservoir.time_exprs, time)
        _scale(reservoir.level_changes, load)
        reservoir.min_level *= load
        reservoir.max_level *= load
    elif constraint.has_linear():
        _multiply(constraint.linear.coeffs, load)
        _multiply(constraint.linear.domain, load)
    elif constraint.has_lin_max():
        _scale([constraint.lin_max.target, *constraint.lin_max.exprs], time)
    elif constraint.has_int_prod():
        product = constraint.int_prod
        _scale([product.target, product.exprs[0]], time)
        _scale([product.target, product.exprs[1]], load)
    elif constraint.has_int_div():
        _scale(constraint.int_div.exprs, time)


def _scale(expressions, unit):
    for expression in expressions:
        expression.offset *= unit
        _multiply(expression.coeffs, unit)


def _multiply(numbers, unit):
    for at in range(len(numbers)):
        numbers[at] *= unit
