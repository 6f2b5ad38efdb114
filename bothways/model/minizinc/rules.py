"""Each rule of the form as MiniZinc constraints.

Gecode cannot put its global constraints under a condition. There a rule becomes plain logic, or
else the global stays unconditional, and gets arguments that satisfy it when the condition fails.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from bothways.model import form
from bothways.model.form import Constraint
from bothways.model.form.expressions import Linear, negated
from bothways.model.form.scheduling import Cumulative, Interval, NoOverlap, NoOverlap2D, Reservoir
from bothways.model.minizinc import graphs, scheduling
from bothways.model.minizinc.page import Page, listed, matrix, members
from bothways.model.minizinc.sums import within

SPARSE = 4  # an automaton's alphabet has gaps filled in, up to this many times its size


def written(page: Page, constraint: Constraint) -> Iterator[str]:
    rule, only_if = constraint.rule, constraint.only_if
    match rule:
        case form.Automaton():
            yield _automaton(page, rule, only_if)
        case form.Circuit():
            yield graphs.circuit(page, rule, only_if)
        case form.Routes():
            yield from graphs.routes(page, rule, only_if)
        case NoOverlap():
            yield from scheduling.no_overlap(page, rule, only_if)
        case NoOverlap2D():
            yield from scheduling.no_overlap_2d(page, rule, only_if)
        case Cumulative():
            yield from scheduling.cumulative(page, rule, only_if)
        case _:
            yield page.only_if(only_if, _condition(page, rule, enforced=bool(only_if)))


_Condition = (
    form.Within
    | form.Distinct
    | form.Odd
    | form.Table
    | form.Element
    | form.Maximum
    | form.Product
    | form.Quotient
    | form.Remainder
    | form.Inverse
    | Interval
    | Reservoir
)


def _condition(page: Page, rule: _Condition, enforced: bool) -> str:
    """One expression, which may stand after an arrow if the rule is `enforced`."""
    parts = rule.parts
    match rule:
        case form.Within():
            return within(page, rule)
        case form.Distinct():
            if len(parts) < 2:
                return "true"
            name = "pairwise_different" if enforced else "alldifferent"
            return page.call(name, page.collection(parts))
        case form.Odd():
            return " xor ".join(map(page.literal, parts)) or "false"
        case form.Table():
            return _table(page, rule, enforced)
        case form.Element():
            return _element(page, *parts)
        case form.Maximum():
            return _maximum(page, *parts)
        case form.Product():
            return f"{page.sum(parts[0])} = {' * '.join(map(page.factor, parts[1:])) or 1}"
        case form.Quotient() | form.Remainder():
            return _division(page, rule)
        case form.Inverse():
            return _inverse(page, parts, enforced)
        case Interval():
            return scheduling.interval(page, rule)
        case Reservoir():
            return scheduling.reservoir(page, rule)
        case _:
            assert_never(rule)


def _table(page: Page, rule: form.Table, enforced: bool) -> str:
    bounds = [page.bounds(part) for part in rule.parts]
    rows = sorted(
        row for row in rule.rows if all(low <= v <= high for v, (low, high) in zip(row, bounds))
    )
    if not rows:
        return "true" if rule.forbidden else "false"
    name = "is_a_row" if enforced or rule.forbidden else "table"
    allowed = page.call(name, page.array(rule.parts), matrix(rows))
    return f"not {allowed}" if rule.forbidden else allowed


def _element(page: Page, target: Linear, index: Linear, *items: Linear) -> str:
    low, high = page.bounds(index)
    if not items or high < 0 or low >= len(items):
        return "false"
    # An index outside the list makes the equation false, in both languages.
    return f"{page.sum(target)} = {page.array(items)}[{page.sum(index, plus=1)}]"


def _maximum(page: Page, target: Linear, *items: Linear) -> str:
    if not items:
        return "false"
    if len(items) == 2 and items[0] == negated(items[1]):
        return f"{page.sum(target)} = abs({page.sum(items[0])})"
    if target.terms and all(c < 0 for _, c in target.terms):  # as CP-SAT writes a minimum
        return f"{page.sum(negated(target))} = min({page.collection([*map(negated, items)])})"
    return f"{page.sum(target)} = max({page.collection(items)})"


def _division(page: Page, rule: form.Quotient | form.Remainder) -> str:
    """Both languages round towards 0, but Chuffed divides only numbers whose sign it knows."""
    target, dividend, divisor = rule.parts
    is_quotient = isinstance(rule, form.Quotient)
    if page.bounds(dividend)[0] >= 0 and page.bounds(divisor)[0] > 0:
        operator = "div" if is_quotient else "mod"
        return f"{page.sum(target)} = {page.factor(dividend)} {operator} {page.factor(divisor)}"
    return page.call("is_quotient" if is_quotient else "is_remainder", *map(page.sum, rule.parts))


def _inverse(page: Page, parts: Sequence[Linear], enforced: bool) -> str:
    n = len(parts) // 2
    halves = page.array(parts[:n]), page.array(parts[n:])
    if not n:
        return "true"
    if enforced:
        return page.call("undo_each_other", *halves)
    return page.call("inverse", *(f"array1d(0..{n - 1}, {half})" for half in halves))


def _automaton(page: Page, rule: form.Automaton, only_if: Sequence[Linear]) -> str:
    """`regular` numbers its states and letters from 1, and state 0 rejects."""
    # A label that no part can reach may not even fit the solver's integers.
    reach = max((abs(end) for part in rule.parts for end in page.bounds(part)), default=0)
    rule = replace(rule, moves=tuple(move for move in rule.moves if abs(move[1]) <= reach))
    if not (rule.parts and rule.moves):
        accepts = not rule.parts and rule.start in rule.finals
        return page.only_if(only_if, "true" if accepts else "false")
    alphabet, word = _spelling(page, rule)
    states = sorted({rule.start, *(state for a, _, b in rule.moves for state in (a, b))})
    number = {state: at for at, state in enumerate(states, 1)}
    moves = {(a, label): number[b] for a, label, b in rule.moves}
    table = [[moves.get((state, label), 0) for label in alphabet] for state in states]
    start, finals = number[rule.start], [number[s] for s in states if s in rule.finals]
    if only_if:
        # A letter in front of the word chooses between the automaton and a state that accepts all.
        condition, width = page.all_true(only_if), max(len(alphabet), 2)
        idle, front = len(states) + 1, len(states) + 2
        word = [f"if {condition} then {letter} else 1 endif" for letter in ("2", *word)]
        table = [row + [0] * (width - len(row)) for row in (*table, [idle], [idle, start])]
        start, finals = front, [*finals, idle]
    shape = len(table), len(table[0])
    return page.call("regular", listed(word), *shape, matrix(table), start, members(finals))


def _spelling(page: Page, rule: form.Automaton) -> tuple[Sequence[int], list[str]]:
    """The labels, and each part's place among them. Any other value gets no such place."""
    labels = sorted({label for _, label, _ in rule.moves})
    if labels[-1] - labels[0] < SPARSE * len(labels):
        return range(labels[0], labels[-1] + 1), [page.sum(p, 1 - labels[0]) for p in rule.parts]
    places = (
        " + ".join(f"{at} * ({page.sum(part)} = {label})" for at, label in enumerate(labels, 1))
        for part in rule.parts
    )
    return labels, list(places)
