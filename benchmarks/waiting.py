"""How much longer a command takes than the searches in it, and what --workers gains."""

import json
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.harness import BOTHWAYS, in_turns, output, row, timed
from benchmarks.main_job import PLAIN
from bothways import puzzles
from bothways.engine.problems import find_problem
from bothways.puzzles.sudoku.rules import EXAMPLE

SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"


def run(line: str) -> tuple[float, list[dict[str, Any]]]:
    """The seconds from start to finish, and the reports."""
    found: list[bytes] = []
    command = [*BOTHWAYS, *line.split(), "--json"]
    seconds = timed(lambda: found.append(subprocess.run(command, capture_output=True).stdout))
    return seconds, [json.loads(each) for each in found[0].splitlines()]


def seconds_for(line: str) -> float:
    return run(line)[0]


def share_of_allowance(line: str) -> float:
    """The allowance is 1.5 times the searches, plus twice the plain script."""
    seconds, (report,) = run(line)
    searches = sum(each["seconds"]["search"] for each in report["runs"])
    return float(seconds / (1.5 * searches + 2 * timed(lambda: output(PLAIN))))


def sudokus(many: int, givens: int) -> list[str]:
    kept = (Random(seed).sample(range(81), givens) for seed in range(many))
    return ["".join(SOLVED[at] if at in cells else "." for at in range(81)) for cells in kept]


if __name__ == "__main__":
    examples = [f"{name} {find_problem(name).wording.example}" for name in puzzles.classics()]
    shares = {line: share_of_allowance(line) for line in [*examples, "queens 4", "queens 12"]}
    worst = max(shares, key=shares.__getitem__)
    row(f"most of its allowance, which `{worst[:20]}` takes", shares[worst], "x", most=1)
    row("queens 30, to say that nothing can finish", seconds_for("queens 30"), "s", most=5)
    with tempfile.TemporaryDirectory() as folder:
        loose, plain = Path(folder, "loose.txt"), Path(folder, "plain.txt")
        loose.write_text("\n".join([EXAMPLE] * 20 + sudokus(10, 25)))
        plain.write_text("\n".join(sudokus(200, 33)))
        line = f"sudoku --file {loose}"
        counts = sorted(report["count"] for report in run(line)[1])
        rivals = line, f"{line} --solvers singles,all_different@cpsat"
        every, best = in_turns(*(partial(seconds_for, each) for each in rivals), rounds=3)
        what = f"sudokus with up to {counts[-1]:,} solutions, against the best two"
        row(what, every / best, "x", most=2)
        rivals = f"sudoku --file {plain}", f"sudoku --file {plain} --workers 2"
        one, two = in_turns(*(partial(seconds_for, each) for each in rivals), rounds=3)
        row("speed of a file with --workers 2", one / two, "x", least=1.7)
