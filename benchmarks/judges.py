"""The judges' time limits, on the hardest inputs that a short hill climb can find.

Set BOTHWAYS_SAMPLES to a folder with `csplib080/*.param` to time those boards too.
"""

import os
import random
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from benchmarks.harness import BOTHWAYS, output, reports, row, timed
from handwritten import bishops, game, snake

Squares = frozenset[tuple[int, int]]


def slowest_board(solve: Callable[[Squares], Iterator[object]], n: int, seconds: float) -> float:
    def cost(squares: Squares) -> float:
        return timed(lambda: next(solve(squares)))

    rng, cells = random.Random(0), list(product(range(n), range(n)))
    deadline, hardest = time.monotonic() + seconds, []
    while time.monotonic() < deadline:
        board = frozenset(cell for cell in cells if rng.random() < 0.85)
        spent = cost(board)
        for _ in range(100):
            changed = board ^ set(rng.sample(cells, rng.randint(1, 2)))
            spent, board = max((spent, board), (cost(changed), changed))
        hardest.append(board)
    return max(min(cost(board), cost(board)) for board in hardest)


def judge(name: str, text: str) -> float:
    return timed(lambda: output([*BOTHWAYS, "judge", name], text))


def game_time(target: int) -> float:
    return timed(lambda: next(game.memoised(tuple(range(1, 21)), target, True), None))


def blocked_board(n: int, rng: random.Random) -> str:
    lines = ("".join(rng.choices(".*", (50, 1), k=n)) for _ in range(n))
    return "\n".join([str(n), *lines, ""])


if __name__ == "__main__":
    row(
        "boj1799: search of the worst 10x10",
        slowest_board(bishops.by_diagonal, 10, 10),
        "s",
        most=0.1,
    )
    row("b554: search of the worst 6x6", slowest_board(snake.bounded, 6, 20), "s", most=0.5)
    worst = max(range(100, 211), key=game_time)
    row(
        f"leetcode464: 20 {worst}, the worst target",
        judge("leetcode464", f"20 {worst}"),
        "s",
        most=5,
    )
    rng = random.Random(0)
    large, small = (
        "".join(blocked_board(n, rng) for _ in range(k)) for n, k in ((14, 10), (6, 1000))
    )
    judge("uva11195", large)  # fill Numba's cache
    row("uva11195: ten 14x14 boards", judge("uva11195", large), "s", most=5)
    row("uva11195: 1,000 6x6 boards", judge("uva11195", small), "s")
    for path in sorted(Path(os.environ.get("BOTHWAYS_SAMPLES", "")).glob("csplib080/*.param")):
        solvers = "all_different@cpsat,compiled,smallest_domain"
        (report,) = reports(f"queens --first --repeat 3 --solvers {solvers} --file {path}")
        cpsat, *rungs = (run["seconds"]["search"] for run in report["runs"])
        row(f"{path.stem}: CP-SAT against the best rung", min(rungs) / cpsat, "x", least=1)
