"""What the driver and the backends cost, against scripts that do without them."""

import contextlib
import subprocess
import sys
import time
from itertools import combinations

import constraint
import psutil

from benchmarks.harness import BOTHWAYS, ROOT, in_turns, output, reports, row, search, timed

PLAIN = [sys.executable, str(ROOT / "benchmarks" / "plain_cpsat.py"), "10"]


def idiomatic(n: int) -> None:
    problem = constraint.Problem(constraint.BacktrackingSolver())
    problem.addVariables(range(n), range(n))
    for a, b in combinations(range(n), 2):
        problem.addConstraint(lambda x, y, gap=b - a: x != y and abs(x - y) != gap, (a, b))
    problem.getSolutions()


def peak_megabytes(line: str) -> float:
    """The most that any one process held at any moment."""
    peak = 0
    with subprocess.Popen([*BOTHWAYS, *line.split()], stdout=subprocess.DEVNULL) as process:
        driver = psutil.Process(process.pid)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, *(p.memory_info().rss for p in (driver, *driver.children())))
            time.sleep(0.02)
    assert process.returncode == 0
    return peak / 1e6


if __name__ == "__main__":
    reports("queens 4")  # fill Numba's cache
    ours, plain = in_turns(
        lambda: timed(lambda: output([*BOTHWAYS, "queens", "10"])),
        lambda: timed(lambda: output(PLAIN)),
    )
    row("queens 10, start to finish", ours, "s")
    row("  against a plain CP-SAT script", ours / plain, "x", most=6)
    ours, plain = in_turns(
        lambda: search("queens 10 --solvers all_different@cpsat"),
        lambda: float(output(PLAIN).split()[1]),
    )
    row("speed of the cpsat search against the default settings", plain / ours, "x", least=3)
    ours, plain = in_turns(
        lambda: search("queens 10 --solvers all_different@python-constraint"),
        lambda: timed(lambda: idiomatic(10)),
    )
    row("time of the translated model against an idiomatic one", ours / plain, "x", most=1.5)
    peak = peak_megabytes("queens 15 --solvers compiled")
    row("largest process while checking 2,279,184 solutions", peak, "MB", most=400)
    row("queens 50 --first, to its agreement", timed(lambda: reports("queens 50 --first")), "s")
