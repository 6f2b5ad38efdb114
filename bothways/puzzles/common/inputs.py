"""Random inputs that keep within a judge's promises, for checking a user's program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bothways.core.results import Comparison
from bothways.formats.values import Squares
from bothways.puzzles.common.boards import full, some


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """A case is any plain value that the general shrinker can make smaller."""

    random: Callable[[Random, int], Any]
    repair: Callable[[Any], Any]  # a shrunk case, made legal again; None if it cannot be
    text: Callable[[Sequence[Any]], str]
    several: bool = False  # whether an input may hold more than one case
    edge_cases: Sequence[Any] = ()
    promised: Callable[[Sequence[Comparison]], bool] = lambda reports: True


def as_lines(*lines: object) -> str:
    return "".join(f"{line}\n" for line in lines)


def sizes(largest: int, several: bool = False) -> Inputs:
    return Inputs(
        random=lambda rng, size: rng.randint(max(1, min(size, largest) - 2), min(size, largest)),
        repair=lambda n: n or None,
        text=lambda cases: as_lines(*cases, *([0] if several else [])),
        several=several,
    )


def boards(least: int, largest: int, symbols: str, gap: str = "", several: bool = False) -> Inputs:
    """A case is n and the squares that are drawn with the second symbol."""

    def random(rng: Random, size: int) -> tuple[int, Squares]:
        n = max(least, min(size, largest))
        few = some(rng, full(n, n))
        return n, few if symbols == ".*" else full(n, n) - few

    def repair(case: tuple[Any, ...]) -> tuple[int, Squares] | None:
        return (
            (case[0], case[1] & full(case[0], case[0]))
            if len(case) == 2 and case[0] >= least
            else None
        )

    def text(cases: Sequence[tuple[int, Squares]]) -> str:
        lines: list[object] = []
        for n, squares in cases:
            if least != largest:
                lines.append(n)
            lines += [gap.join(symbols[(r, c) in squares] for c in range(n)) for r in range(n)]
        return as_lines(*lines, *([0] if several else []))

    edges = [(least, frozenset()), (least, full(least, least))]
    return Inputs(random=random, repair=repair, text=text, several=several, edge_cases=edges)
