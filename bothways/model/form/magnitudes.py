"""How large the numbers get while a model is solved. Solvers overflow, often in silence."""

from collections.abc import Iterator, Sequence
from math import inf, prod

from bothways.core.errors import Unsupported
from bothways.model import form as kinds
from bothways.model.form import Form, Rule
from bothways.model.form.expressions import Linear, negated, total
from bothways.model.form.scheduling import (
    Activity,
    Cumulative,
    Interval,
    NoOverlap,
    NoOverlap2D,
    Reservoir,
)
from bothways.model.form.tightening import tightened


def fitted(form: Form, number: int, area: float = inf, division: float = inf) -> Form:
    """The form, tightened if it must be to fit a solver's limits. If it can't, raise Unsupported.

    `number` limits every constant, variable, sum and product that the model states. The other two
    limit products that a solver makes up: time by load or width by height, and dividend by divisor.
    """

    def excess(form: Form) -> str | None:
        sizes = _Magnitudes(form)
        for what, found, limit in (
            ("its numbers", sizes.numbers(), number),
            ("its tasks' areas (time by load, or width by height)", sizes.areas(), area),
            ("a dividend times its divisor", sizes.divisions(), division),
        ):
            if (largest := max(found, default=0)) > limit:
                return f"{what} can reach {largest:,}, and this solver's limit is {limit:,}"
        return None

    # Tighten only if need be, so that the solver does its own propagation.
    if excess(form) and (why := excess(form := tightened(form))):
        raise Unsupported(why)
    return form


class _Magnitudes:
    """Upper bounds on absolute values."""

    def __init__(self, form: Form) -> None:
        self._form, self._rules = form, [constraint.rule for constraint in form.constraints]
        self._sizes = [max(1, -domain[0][0], domain[-1][1]) for domain in form.domains]

    def numbers(self) -> Iterator[int]:
        yield from self._sizes
        yield self._size(self._form.minimise or Linear(()))
        for rule in self._rules:
            yield from self._numbers_in(rule)

    def areas(self) -> Iterator[int]:
        """For each resource, the room that it has and the room that its tasks ask for."""
        for rule in self._rules:
            match rule:
                case NoOverlap():
                    tasks, height, heights = rule.tasks, 1, [Linear((), 1)] * len(rule.tasks)
                case Cumulative():
                    tasks, height, heights = rule.tasks, self._size(rule.capacity), [*rule.demands]
                case NoOverlap2D():
                    tasks, height, heights = rule.xs, self._span(rule.ys), [y.size for y in rule.ys]
                case _:
                    continue
            yield self._span(tasks) * height
            yield sum(self._size(task.size) * self._size(h) for task, h in zip(tasks, heights))

    def divisions(self) -> Iterator[int]:
        for rule in self._rules:
            if isinstance(rule, kinds.Quotient | kinds.Remainder):
                yield prod(map(self._size, rule.parts[1:]))

    def _numbers_in(self, rule: Rule) -> Iterator[int]:
        parts = [self._size(part) for part in rule.parts]
        yield from parts
        match rule:
            case kinds.Product():  # a factor of 0 doesn't make the partial products any smaller
                yield prod(size or 1 for size in parts[1:])
            case kinds.Element():  # MiniZinc counts from 1
                yield parts[1] + 1
            case kinds.Automaton():  # letters are counted from the least label
                yield 2 * max(parts, default=0) + 1
            case Interval():
                start, size, end = rule.parts
                yield from (parts[0] + parts[1], self._size(total([start, size, negated(end)])))
            case NoOverlap():
                yield self._span(rule.tasks)
            case NoOverlap2D():
                yield from (self._span(rule.xs), self._span(rule.ys))
            case Cumulative():
                yield from (self._span(rule.tasks), sum(map(self._size, rule.demands)))
            case Reservoir():
                yield sum(self._size(event.change) for event in rule.events)

    def _size(self, part: Linear) -> int:
        return abs(part.constant) + sum(abs(c) * self._sizes[v] for v, c in part.terms)

    def _span(self, tasks: Sequence[Activity]) -> int:
        """Time is counted from 0, or from the earliest start if that is negative."""
        earliest = min((self._least(task.start) for task in tasks), default=0)
        return max((self._size(task.end) for task in tasks), default=0) - min(earliest, 0)

    def _least(self, part: Linear) -> int:
        ends = ((c, self._form.domains[v]) for v, c in part.terms)
        return part.constant + sum(min(c * d[0][0], c * d[-1][1]) for c, d in ends)
