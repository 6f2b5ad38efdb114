"""A sum within bounds, as the comparison or the piece of logic that a person would write."""

from itertools import pairwise

from bothways.model.form import Within
from bothways.model.form.expressions import Intervals, Linear, negated, total
from bothways.model.minizinc.page import Page, all_of, any_of, domain


def within(page: Page, rule: Within) -> str:
    (part,) = rule.parts
    least, most = page.bounds(part)
    # CP-SAT writes "no bound" as a 64-bit number, which few solvers could read.
    clipped = ((max(low, least), min(high, most)) for low, high in rule.intervals)
    allowed = tuple((low, high) for low, high in clipped if low <= high)
    if not allowed:
        return "false"
    if allowed == ((least, most),):
        return "true"
    if all(variable in page.booleans and abs(c) == 1 for variable, c in part.terms):
        none = part.constant - sum(c < 0 for _, c in part.terms)  # below `least` if some are fixed
        counts = tuple((low - none, high - none) for low, high in allowed)
        if logic := _logic(page, part, counts):
            return logic
    low, high = allowed[0][0], allowed[-1][1]
    if low == high:
        return compared(page, part, "=", low)
    if len(allowed) > 2 or any(b - a > 2 for (_, a), (b, _) in pairwise(allowed)):
        return f"{page.sum(part)} in {domain(allowed)}"
    if len(allowed) == 1 and least < low and high < most:
        return f"{page.sum(part)} in {low}..{high}"
    tests = ([(">=", low)] if least < low else []) + ([("<=", high)] if high < most else [])
    tests += [("!=", end + 1) for (_, end), (start, _) in pairwise(allowed) if end + 1 < start]
    return all_of(compared(page, part, *test) for test in tests)


def compared(page: Page, part: Linear, relation: str, bound: int) -> str:
    """With the negative terms moved across: x <= y + 2, and not x - y <= 2."""
    if all(c < 0 for _, c in part.terms):
        part, bound = negated(part), -bound
        relation = {"<=": ">=", ">=": "<="}.get(relation, relation)
    left = Linear(tuple(term for term in part.terms if term[1] > 0))
    right = total([left, negated(part), Linear((), bound)])
    if right.terms and (relation, right.constant) in (("<=", -1), (">=", 1)):
        relation, right = relation[0], Linear(right.terms)
    return f"{page.sum(left)} {relation} {page.sum(right)}"


def _logic(page: Page, part: Linear, counts: Intervals) -> str | None:
    """The sum counts true literals. All, none, some and not all are logic."""
    n = len(part.terms)
    if counts in (((n, n),), ((1, n),)):
        literals = [Linear(((variable, c),), int(c < 0)) for variable, c in part.terms]
    elif counts in (((0, 0),), ((0, n - 1),)):
        literals = [Linear(((variable, -c),), int(c > 0)) for variable, c in part.terms]
    else:
        return None
    if counts[0][0] == counts[0][1]:
        return page.all_true(literals)
    causes = [Linear(((v, 1),)) for literal in literals for v, c in literal.terms if c < 0]
    effects = [literal for literal in literals if literal.is_variable]
    if causes and effects:  # in brackets, because MiniZinc reads a -> b -> c from the left
        return f"({page.only_if(causes, any_of(map(page.literal, effects)))})"
    return any_of(map(page.literal, literals))
