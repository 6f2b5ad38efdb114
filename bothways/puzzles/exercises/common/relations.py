"""Constraints on two variables, which a student can call and a report can print."""

import operator
import re
from collections.abc import Callable, Iterable
from functools import cache

Test = Callable[[int, int], bool]

COMPARISONS: dict[str, Test] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_SIGN, _NUMBER = "(<=|>=|==|!=|<|>)", "-?[0-9]{1,9}"
_PAIR = rf"\(({_NUMBER}),({_NUMBER})\)"


class Relation(str):
    """A test of the values a and b. It is its own text, so it can be compared and saved."""

    __slots__ = ()

    def __call__(self, a: int, b: int) -> bool:
        return _parsed(self)[2](a, b)

    def __repr__(self) -> str:
        return f"lambda a, b: {self}"

    def __deepcopy__(self, memo: object) -> "Relation":
        return self

    def mirrored(self) -> "Relation":
        """The same constraint, for the two values in the other order."""
        return Relation(_parsed(self)[1])

    def between(self, x: str, y: str) -> str:
        """With the names of its variables, as in A < B + 1."""
        return re.sub(r"\b[ab]\b", lambda name: x if name[0] == "a" else y, self)


def relation(text: str) -> Relation:
    """Raises ValueError unless it is like a < b + 1, a + b == 4, abs(a - b) > 1 or a table."""
    return Relation(_parsed(text)[0])


def table(pairs: Iterable[tuple[int, int]]) -> Relation:
    return Relation(f"(a, b) in {sorted(pairs)}")


@cache
def _parsed(text: str) -> tuple[str, str, Test]:
    """Its usual spelling, that of its mirror image, and its test."""
    tight = "".join(text.split())
    if found := re.fullmatch(rf"a{_SIGN}b([+-][0-9]{{1,9}})?", tight):
        sign, k, holds = found[1], int(found[2] or 0), COMPARISONS[found[1]]
        mirrored = _difference(sign.translate(str.maketrans("<>", "><")), -k)
        return _difference(sign, k), mirrored, lambda a, b: holds(a, b + k)
    if found := re.fullmatch(rf"a\+b{_SIGN}({_NUMBER})", tight):
        k, holds = int(found[2]), COMPARISONS[found[1]]
        usual = f"a + b {found[1]} {k}"
        return usual, usual, lambda a, b: holds(a + b, k)
    if found := re.fullmatch(rf"abs\(a-b\){_SIGN}({_NUMBER})", tight):
        k, holds = int(found[2]), COMPARISONS[found[1]]
        usual = f"abs(a - b) {found[1]} {k}"
        return usual, usual, lambda a, b: holds(abs(a - b), k)
    if re.fullmatch(rf"\(a,b\)in\[({_PAIR},?)*\]", tight):
        pairs = {(int(a), int(b)) for a, b in re.findall(_PAIR, tight)}
        return table(pairs), table((b, a) for a, b in pairs), lambda a, b: (a, b) in pairs
    raise ValueError(text)


def _difference(sign: str, k: int) -> str:
    return f"a {sign} b" + (f" {'+' if k > 0 else '-'} {abs(k)}" if k else "")
