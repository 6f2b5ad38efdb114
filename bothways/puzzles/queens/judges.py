"""The judges' problems that are N queens."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from bothways.core.installed import can_compile
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Case
from bothways.core.results import Comparison
from bothways.formats.boards import marked
from bothways.formats.tokens import Tokens
from bothways.formats.values import Squares
from bothways.puzzles.common import inputs
from bothways.puzzles.common.boards import full
from bothways.puzzles.common.format import Format, NoAnswer, compact
from bothways.puzzles.common.inputs import Inputs, as_lines
from bothways.puzzles.queens import rules as queens

NONE: frozenset[tuple[int, int]] = frozenset()


def best(compiled: str, instances: Sequence[Instance]) -> str:
    """Loading Numba takes as long as about 700,000 nodes of the bitmask rung."""
    sizes = [instance["n"] for instance in instances]
    if max(sizes, default=0) > 29:  # too wide for the lanes, and only feasible if mostly blocked
        return "smallest_domain"
    worth_it = sum(2000 * 4.5 ** (n - 8) for n in sizes) > 700_000
    return compiled if worth_it and can_compile() else "bitmask"


def picture(solution: Solution, empty: str) -> list[str]:
    return [empty * col + "Q" + empty * (len(solution) - col - 1) for col in solution]


def read_size(tokens: Tokens) -> Iterator[Case]:
    yield queens.board(tokens.whole("n", 1, queens.LARGEST), NONE)


def sizes(tokens: Tokens) -> Iterator[int]:
    """Sizes up to a 0. Real test files sometimes end without it."""
    while n := tokens.whole("n", 0, queens.LARGEST):
        yield n
        if tokens.peek() is None:
            return


def read_blocked(tokens: Tokens, n: int) -> Case:
    return queens.board(n, marked(tokens.rows(n, ".*"), "*"))


def read_placed(tokens: Tokens) -> Iterator[Case]:
    k = tokens.whole("the number of queens", 0, 64)
    placed = {(tokens.whole("a row", 0, 7), tokens.whole("a column", 0, 7)) for _ in range(k)}
    yield queens.board(8, NONE, sorted(placed))


def write_completion(reports: Sequence[Comparison]) -> str:
    (report,) = reports
    if not report.solutions:
        raise NoAnswer("These queens cannot be completed.")
    return "\n".join(picture(report.solutions[0], ".")) + "\n"


def several_completions(reports: Sequence[Comparison]) -> str:
    count = reports[0].count or 0
    return f"there are {count} completions; this is the first in sorted order" if count > 1 else ""


def read_750(tokens: Tokens) -> Iterator[Case]:
    """This judge lists each column's row. Swapping the two makes that our encoding."""
    for _ in range(tokens.whole("the number of cases", 0)):
        row, col = tokens.whole("a row", 1, 8), tokens.whole("a column", 1, 8)
        yield queens.board(8, NONE, [(col - 1, row - 1)])


def write_750(reports: Sequence[Comparison]) -> str:
    def case(report: Comparison) -> Iterator[str]:
        yield "SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n\n"
        for number, solution in enumerate(report.solutions or (), 1):
            yield f"{number:2}      {' '.join(str(row + 1) for row in solution)}\n"

    return "\n".join("".join(case(report)) for report in reports)


def write_a160(reports: Sequence[Comparison]) -> str:
    def case(report: Comparison) -> str:
        boards = ("\n".join(picture(solution, "x")) + "\n\n" for solution in report.solutions or ())
        return f"{''.join(boards)}{report.count}\n"

    return "\n".join(map(case, reports))


def _placed(rng: Random, size: int) -> Squares:
    """Queens that do not attack each other. The judge's other promise is tested on the answer."""
    queens: list[tuple[int, int]] = []
    for row, col in rng.sample(sorted(full(8, 8)), 64):
        if all(r != row and c != col and abs(r - row) != abs(c - col) for r, c in queens):
            queens.append((row, col))
    return frozenset(queens if len(queens) == 8 and size > 5 else queens[: rng.randint(2, 4)])


COMPLETIONS = Inputs(
    random=_placed,
    repair=lambda queens: queens or None,
    text=lambda cases: as_lines(len(cases[0]), *(f"{r} {c}" for r, c in sorted(cases[0]))),
    promised=lambda reports: reports[0].count == 1,
)
ONE_QUEEN = Inputs(
    random=lambda rng, size: (rng.randint(1, 8), rng.randint(1, 8)),
    repair=lambda queen: queen if len(queen) == 2 and all(queen) else None,
    text=lambda cases: as_lines(len(cases), *(f"\n{r} {c}" for r, c in cases)),
    several=True,
)

counting = partial(
    Format,
    puzzle=queens.PUZZLE,
    task="count",
    best=partial(best, "vector"),
    write=lambda reports: f"{reports[0].count}\n",
)
listing = partial(
    Format, puzzle=queens.PUZZLE, task="all", best=partial(best, "compiled"), listing=True
)

UVA_11195 = counting(
    name="uva11195",
    inputs=inputs.boards(3, 8, ".*", several=True),
    about="UVa: count the queens' solutions on boards with blocked squares",
    read=lambda tokens: (read_blocked(tokens, n) for n in sizes(tokens)),
    write=lambda reports: "".join(f"Case {k}: {r.count}\n" for k, r in enumerate(reports, 1)),
)

FORMATS = (
    listing(
        name="alds1_13_a",
        inputs=COMPLETIONS,
        about="Aizu: complete eight queens",
        read=read_placed,
        write=write_completion,
        remark=several_completions,
    ),
    counting(
        name="boj9663",
        inputs=inputs.sizes(10),
        about="Baekjoon: count the solutions of N queens",
        read=read_size,
    ),
    UVA_11195,
    replace(UVA_11195, name="d757", about="ZeroJudge: the same as uva11195"),
    counting(
        name="cses1624",
        inputs=inputs.boards(8, 8, ".*"),
        about="CSES: count eight queens with blocked squares",
        read=lambda tokens: iter([read_blocked(tokens, 8)]),
    ),
    listing(
        name="uva750",
        inputs=ONE_QUEEN,
        about="UVa: list eight queens around a given one",
        read=read_750,
        write=write_750,
    ),
    listing(
        name="a160",
        inputs=inputs.sizes(8, several=True),
        about="ZeroJudge: draw every solution of N queens",
        read=lambda tokens: (queens.board(n, NONE) for n in sizes(tokens)),
        write=write_a160,
    ),
    listing(
        name="leetcode51",
        inputs=inputs.sizes(9),
        about="LeetCode: every solution of N queens",
        read=read_size,
        write=lambda reports: compact([picture(s, ".") for s in reports[0].solutions or ()]),
        leetcode=True,
    ),
    counting(
        name="leetcode52",
        inputs=inputs.sizes(9),
        about="LeetCode: count N queens",
        read=read_size,
        leetcode=True,
    ),
)
