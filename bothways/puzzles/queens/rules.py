"""N queens: one in each row, none attacking another, none on a blocked square."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from operator import add, sub
from typing import Any

from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.plain import Instance, Solution, as_pairs
from bothways.core.puzzle import (
    Case,
    Conventions,
    Givens,
    Published,
    Puzzle,
    Split,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.boards import Layout, marked, read_boards
from bothways.formats.lines import Lines
from bothways.formats.values import Square, Squares, squares, whole
from bothways.puzzles.common import boards
from bothways.puzzles.common.shapes import as_rows, flagged, grid, numbers, pairs
from bothways.puzzles.common.symmetry import SquareMap, moves
from bothways.puzzles.queens import csplib, generator, picture
from bothways.puzzles.queens.console import CONSOLE
from bothways.text.phrases import counted

LARGEST = 200
LARGEST_LOCAL = 1_000_000  # for min_conflicts
SHAPE = "a tuple of each row's column, counted from 0, like (1, 3, 0, 2)"

# fmt: off
TOTAL = (  # OEIS A000170, from n = 0
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
    95815104, 666090624, 4968057848, 39029188884,
)
UNIQUE = (  # OEIS A002562, from n = 0
    1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939,
    83263591, 621012754, 4878666808,
)
# fmt: on


def read(n: str, *, place: Sequence[str] = (), block: Sequence[str] = ()) -> Case:
    size = validate(n)["n"]
    placed = squares(place, "--place", size, size)
    return board(size, squares(block, "--block", size, size), sorted(placed))


def read_file(lines: Lines) -> Iterator[Case | BadInput]:
    if csplib.recognises(lines):
        yield replace(board(*csplib.read_queens(lines, LARGEST)), origin=lines.name)
    else:
        yield from read_boards(lines, Layout(".Q*#X", LARGEST, square=True), _from_rows)


def _from_rows(rows: Sequence[str]) -> Case:
    symbols = set("".join(rows))
    # An x is closed beside dots, and empty in a board that is drawn with only Q and x.
    closed = "*#" if symbols <= {"Q", "X"} else "*#X"
    if "X" in symbols and "." not in symbols and "X" in closed:
        raise BadInput("x could mean empty or closed here; write . for the empty squares")
    return board(len(rows), marked(rows, closed), sorted(marked(rows, "Q")))


def validate(n: Any, blocked: Any = ()) -> Instance:
    n = whole(n, "the board size", 1)
    if n > LARGEST_LOCAL:
        raise BadInput(too_large(n))
    blocked = squares(blocked, "the blocked square", n, n)
    return {"n": n, "blocked": blocked} if blocked else {"n": n}


def too_large(n: int, blocked: Squares = frozenset()) -> str | None:
    further = f"{LARGEST_LOCAL:,} with --first --solvers min_conflicts alone"
    problem = f"the board size is {brief(n)}, and the limit is {LARGEST}, or {further}"
    return problem if n > LARGEST else None


def board(n: int, blocked: Squares, placed: Sequence[Square] = ()) -> Case:
    """A placed queen blocks the rest of its row, and that is all that the solvers are told."""
    rest = {(row, other) for row, col in placed for other in range(n) if other != col}
    notes = [f"The placed queens {clash}." for clash in attacks(placed)]
    notes += [
        f"The queen placed at {q} stands on a blocked square." for q in placed if q in blocked
    ]
    if len(notes) > 5:
        notes[4:] = [f"There are {len(notes) - 4} more such clashes."]
    givens = Givens("placed queen", placed, lambda some: board(n, blocked, some).instance)
    return Case(
        validate(n, blocked | rest), "", tuple(notes), givens if placed and not notes else None
    )


def canonical(solution: Solution, n: int, blocked: Squares = frozenset()) -> Solution:
    """Also accept a board of strings, of characters or of 0 and 1, and a set of squares."""
    solution = as_pairs(solution)
    if (
        type(solution) is not tuple
        or not solution
        or (len(solution) == n and type(solution[0]) is int)
    ):
        return solution
    solution = flagged(solution) or solution
    rows = as_rows(solution, n)
    if pairs(solution) and sorted(row for row, _ in solution) == list(range(n)):
        return tuple(col for _, col in sorted(solution))
    if all(isinstance(row, str | tuple) for row in rows):
        cells: list[list[Any]] = [
            row.split() if len(row) > n and type(row) is str else list(row) for row in rows
        ]
        for queen in ("Q", "q", 1, "1"):
            alone = all(len(row) == n and row.count(queen) == 1 for row in cells)
            if alone and len({cell for row in cells for cell in row}) <= 2:
                return tuple(row.index(queen) for row in cells)
    return solution


def check(solution: Solution, n: int, blocked: Squares = frozenset()) -> str | None:
    if not numbers(solution):
        raise Misshapen(f"expected {SHAPE}")
    if len(solution) != n:
        return f"it has {counted(len(solution), 'queen')}, and the board needs {n}"
    if min(solution) < 0 or max(solution) >= n:
        stray = next(queen for queen in enumerate(solution) if not 0 <= queen[1] < n)
        return f"the queen at {stray} is off the board"
    if blocked and not blocked.isdisjoint(enumerate(solution)):
        return f"the queen at {min(blocked & set(enumerate(solution)))} is on a blocked square"
    for lines in (solution, map(add, solution, range(n)), map(sub, solution, range(n))):
        if len(set(lines)) < n:
            return f"the queens {next(attacks(list(enumerate(solution))))}"
    return None


def attacks(queens: Sequence[Square]) -> Iterator[str]:
    for a, b in combinations(queens, 2):
        down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
        if down == 0 or across == 0 or down == across:
            line = "row" if down == 0 else "column" if across == 0 else "diagonal"
            yield f"at {a} and {b} attack each other along a {line}"


def draw(solution: Solution, n: int, blocked: Squares = frozenset()) -> str:
    if n > LARGEST:
        return repr(solution)
    queens = set(enumerate(solution)) if numbers(solution) else None
    if queens is None:
        return ""
    return grid(n, n, lambda at: "Q" if at in queens else "#" if at in blocked else ".")


def title(n: int, blocked: Squares = frozenset()) -> str:
    return counted(n, "queen") + (f", {counted(len(blocked), 'square')} blocked" if blocked else "")


def published(n: int, blocked: Squares = frozenset()) -> Published | None:
    if blocked or n >= len(TOTAL):
        return None
    return Published("OEIS A000170", TOTAL[n], UNIQUE[n], unique_source="OEIS A002562")


def roughly(n: int, blocked: Squares = frozenset()) -> float | None:
    """Simkin's formula. It is too low wherever the count is known, and is only for forecasts."""
    return None if blocked else (0.143 * min(n, 150)) ** min(n, 150)


def symmetries(n: int, blocked: Squares = frozenset()) -> list[Callable[[Solution], Solution]]:
    def image(move: SquareMap, queens: Solution) -> Solution:
        return tuple(col for _, col in sorted(move[queen] for queen in enumerate(queens)))

    return [partial(image, move) for move in moves(boards.full(n, n), blocked)]


def pieces(n: int, blocked: Squares = frozenset()) -> int:
    """About a tenth of a second each, until there are enough for any cluster."""
    return {17: 64, 18: 128, 19: 1024}.get(n, 32 if n < 17 else 4096)


def pieces_of_halves(n: int, blocked: Squares = frozenset()) -> int:
    return {19: 128, 20: 512}.get(n, 32 if n < 19 else 4096)


def suits_halves(n: int, blocked: Squares = frozenset()) -> bool:
    """Where it is faster than `vector`, and within its limits."""
    return 16 <= n <= 22 and not blocked


def smaller(n: int, blocked: Squares = frozenset()) -> Iterator[Instance]:
    for size in range(1, n):
        yield {"n": size, "blocked": blocked & boards.full(size, size)}


PUZZLE = Puzzle(
    name="queens",
    read=read,
    check=check,
    handwritten=(
        *rungs("queens", "generate_and_test pruning flags", predictable=True),
        *rungs("queens", "marking bitmask smallest_domain", predictable=True),
        *rungs("queens", "meet_in_the_middle", suits=lambda **_: False),
        *rungs("compiled.queens", "compiled"),
        *rungs("compiled.vector", "vector", counter=True, split=Split(pieces, "borders-1")),
        *rungs(
            "compiled.halves",
            "halves",
            counter=True,
            split=Split(pieces_of_halves, "deals-1", unique_parts=8),
            suits=suits_halves,
        ),
        *rungs("local_search", "min_conflicts", local=True),
    ),
    models=formulations("queens", "all_different boolean_grid pairwise"),
    canonical=canonical,
    symmetries=symmetries,
    draw=draw,
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=published,
    validate=validate,
    read_file=read_file,
    random=generator.random,
    edge_cases=[*({"n": n} for n in range(1, 5)), {"n": 1, "blocked": [(0, 0)]}],
    smaller=smaller,
    wording=Wording(
        about="place N queens so that none attacks another",
        usage="N [--place R,C]... [--block R,C]...",
        example="10",
        shape=SHAPE,
        title=title,
        write=lambda n, blocked=frozenset(): [str(n), *boards.blocks(blocked)],
    ),
    conventions=Conventions(
        console=CONSOLE,
        exploring=("pruning", "smallest_domain"),
        probes=[{"n": 5, "blocked": frozenset({(0, 0)})}, {"n": 5}, {"n": 4}, {"n": 8}],
        roughly=roughly,
        too_large=too_large,
        variants=("blocked",),
    ),
)
