"""A constraint of the frozen form as one short line, such as `col[0] ≠ col[2] + 2`."""

import re
from collections.abc import Iterable, Sequence

from bothways.model import form
from bothways.model.form import Constraint
from bothways.model.form.expressions import Intervals, Linear, negated, total, variables_in
from bothways.model.form.scheduling import Activity, Interval, NoOverlap

MOST_ITEMS = 9  # of a sum or a list
ENDLESS = 2**62  # a bound beyond this is none


class Formulas:
    def __init__(self, names: Sequence[str]) -> None:
        # A name of several words would run into the formula around it.
        self._names = [f"“{name}”" if " " in name else name for name in names]

    def of(self, constraint: Constraint) -> str:
        conditions = _some(map(self._literal, constraint.only_if), " and ")
        return self._rule(constraint.rule) + (f", if {conditions}" if conditions else "")

    def _rule(self, rule: form.Rule) -> str:
        parts = list(map(self._sum, rule.parts))
        factors = [f"({text})" if re.search(" [+-] ", text) else text for text in parts[1:]]
        match rule:
            case form.Within([total], intervals):
                return self._within(total, intervals)
            case form.Distinct():
                return f"all different: {_some(parts)}"
            case form.Odd(literals):
                return _some(map(self._literal, literals), " xor ")
            case form.Table(forbidden=forbidden):
                rows = "forbidden rows" if forbidden else "allowed rows"
                return f"the table of {rows} for ({_some(parts)})"
            case form.Element():
                return f"{parts[0]} = [{_some(parts[2:])}][{parts[1]}]"
            case form.Maximum([target, *others]) if all(c < 0 for _, c in target.terms or [(0, 0)]):
                least, *rest = (self._sum(negated(part)) for part in (target, *others))
                return f"{least} = min({_some(rest)})"
            case form.Maximum():
                return f"{parts[0]} = max({_some(parts[1:])})"
            case form.Product():
                return f"{parts[0]} = {_some(factors, ' × ') or 1}"
            case form.Quotient():
                return f"{parts[0]} = {' div '.join(factors)}"
            case form.Remainder():
                return f"{parts[0]} = {' mod '.join(factors)}"
            case Interval():
                return "the interval from {} of size {} to {}".format(*parts)
            case NoOverlap(tasks):
                return f"no overlap: {_some(map(self._task, tasks))}"
        kind = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", type(rule).__name__).lower()
        return f"{kind} on {_some(self._names[v] for v in variables_in(rule.parts))}"

    def _within(self, total: Linear, intervals: Intervals) -> str:
        """Negative terms go to the right, as a person would write them."""
        flipped = bool(total.terms) and all(c < 0 for _, c in total.terms)
        if flipped:
            total = negated(total)
            intervals = tuple((-high, -low) for low, high in reversed(intervals))
        left = self._sum(Linear(tuple(term for term in total.terms if term[1] > 0)))
        others = tuple((v, -c) for v, c in total.terms if c < 0)

        def compared(sign: str, bound: int) -> str:
            return f"{left} {sign} {self._sum(Linear(others, bound - total.constant))}"

        match [tuple(end if abs(end) < ENDLESS else None for end in span) for span in intervals]:
            case [(None, int(high))]:
                return compared("≤", high)
            case [(int(low), None)]:
                return compared("≥", low)
            case [(int(low), int(high))] if low == high:
                return compared("=", low)
            case [(None, int(below)), (int(above), None)] if above == below + 2:
                return compared("≠", below + 1)
        spans = (_end(a) if a == b else f"{_end(a)}..{_end(b)}" for a, b in intervals)
        return f"{self._sum(total)} in {_some(spans) or 'nothing'}"

    def _sum(self, part: Linear) -> str:
        terms = [(c, ("" if abs(c) == 1 else f"{abs(c)}·") + self._names[v]) for v, c in part.terms]
        if part.constant or not terms:
            terms.append((part.constant, str(abs(part.constant))))
        text = _some((f"{'-' if c < 0 else '+'} {term}" for c, term in terms), " ")
        return text[2:] if text[0] == "+" else f"-{text[2:]}"

    def _literal(self, literal: Linear) -> str:
        return self._sum(literal) if literal.is_variable else f"not {self._sum(_opposite(literal))}"

    def _task(self, task: Activity) -> str:
        return f"{self._sum(task.start)} for {self._sum(task.size)}"


def _opposite(literal: Linear) -> Linear:
    return total([Linear((), 1), negated(literal)])


def _end(bound: int) -> str:
    return str(bound) if abs(bound) < ENDLESS else "-∞" if bound < 0 else "∞"


def _some(items: Iterable[str], joint: str = ", ") -> str:
    every = list(items)
    more = len(every) - MOST_ITEMS
    return joint.join(every if more < 2 else [*every[:MOST_ITEMS], f"… ({more:,} more)"])
