"""The user's names as MiniZinc's: legal, unique, and gathered into arrays."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from bothways.model.minizinc.reserved import RESERVED, RESERVED_PREFIXES

Index = tuple[int, ...]

# A stem, and up to six indices, which is as many as a MiniZinc array can have.
_MEMBER = re.compile(r"(\D.*?)_?((?:[\[(, _]+-?\d{1,9}[\])]*){1,6}|(?<!\d)\d{1,9})", re.ASCII)


@dataclass(frozen=True)
class Declared:
    """An array, or one variable, which is an array with no axes."""

    name: str
    axes: tuple[range, ...]
    variables: tuple[int, ...]  # row by row

    def lines(self) -> Iterator[tuple[tuple[int, ...], str]]:
        """The runs of its variables that have a short spelling: all, a row, or a column."""
        if len(self.axes) == 2:
            rows, columns = self.axes
            width = len(columns)
            for at, row in enumerate(rows):
                yield self.variables[at * width : (at + 1) * width], f"{self.name}[{row}, ..]"
            for at, column in enumerate(columns):
                yield self.variables[at::width], f"{self.name}[.., {column}]"
        if self.axes:
            yield self.variables, self.name if len(self.axes) == 1 else f"array1d({self.name})"


class Identifiers:
    """`names[variable]` is its spelling, such as `x` or `queen[2,3]`."""

    def __init__(self, given: Sequence[str]) -> None:
        self._uses = dict.fromkeys(RESERVED, 1)
        self._spellings = [""] * len(given)
        self.declared: list[Declared] = []
        arrays = {min(members.values()): (stem, members) for stem, members in _families(given)}
        for variable, name in enumerate(given):
            if not self._spellings[variable]:
                self._declare(*arrays.get(variable, (name or f"v{variable}", {(): variable})))

    def __getitem__(self, variable: int) -> str:
        return self._spellings[variable]

    def fresh(self, wish: str) -> str:
        """The nearest legal name that nothing has yet."""
        name = stem = _legal(wish)
        while name in self._uses:
            self._uses[stem] += 1
            name = f"{stem}_{self._uses[stem]}"
        self._uses[name] = 1
        return name

    def _declare(self, wish: str, members: dict[Index, int]) -> None:
        name, order = self.fresh(wish), sorted(members)
        for index, variable in members.items():
            self._spellings[variable] = f"{name}[{','.join(map(str, index))}]" if index else name
        self.declared.append(Declared(name, _axes(order), tuple(members[i] for i in order)))


def _legal(wish: str) -> str:
    unaccented = unicodedata.normalize("NFKD", wish).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[A-Za-z0-9]+", unaccented))
    if not name[:1].isalpha() or name.startswith(RESERVED_PREFIXES):
        return f"v_{name}".rstrip("_")
    return f"{name}_" if name in RESERVED else name


def _families(given: Sequence[str]) -> Iterator[tuple[str, dict[Index, int]]]:
    """The names such as `x[2,3]`, `x_2_3` or `x2` that fill an array, with no gap or repeat."""
    found: dict[tuple[str, int], list[tuple[Index, int]]] = {}
    for variable, name in enumerate(given):
        if match := _MEMBER.fullmatch(name):
            index = tuple(map(int, re.findall(r"-?\d+", match[2])))
            found.setdefault((match[1], len(index)), []).append((index, variable))
    for (stem, _), listed in found.items():
        members = dict(listed)
        if 1 < len(listed) == len(members) == prod(map(len, _axes(list(members)))):
            yield stem, members


def _axes(indices: Sequence[Index]) -> tuple[range, ...]:
    return tuple(range(min(axis), max(axis) + 1) for axis in zip(*indices))
