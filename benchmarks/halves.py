"""`halves` against `vector`, and against a C sketch of its idea, which this builds with `cc`.

Times are CPU seconds on one core. A count that would take minutes is estimated from a sample of its
pieces, and its row says so. With `--full`, n = 19 and n = 20 are also counted in full.
"""

import json
import os
import resource
import sys
import tempfile
import time
from functools import partial
from unittest import mock

from benchmarks.harness import ROOT, in_turns, output, row
from bothways.core.lessons import lesson
from bothways.puzzles.queens.rules import TOTAL, UNIQUE

FLAGS = ["-O3", "-march=native", "-fno-strict-aliasing"]
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+popcnt"}
PORTABLE = {"NUMBA_CPU_NAME": "generic"}


def measure(name: str, n: int, pieces: int, unique: bool) -> tuple[float, float]:
    """Seconds for the whole count, going by one of so many pieces, and this process's megabytes."""
    module = lesson(f"handwritten.compiled.{name}")
    start = time.process_time()
    module.plan(*((n, frozenset()) if name == "vector" else (n,)))
    planned = time.process_time()
    share = {"piece": (pieces // 2, pieces)} if pieces > 1 else {}
    count = getattr(module, name)(n, unique=unique, **share)
    seconds = planned - start + pieces * (time.process_time() - planned)
    assert share or count == (UNIQUE if unique else TOTAL)[n]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def apart(
    name: str, n: int, pieces: int = 1, unique: bool = False, on: dict[str, str] | None = None
) -> list[float]:
    """`measure` in a new process, for Numba chooses its processor only once."""
    question = json.dumps([name, n, pieces, unique])
    with mock.patch.dict(os.environ, on or {}):
        return list(json.loads(output([sys.executable, "-m", "benchmarks.halves", question])))


def seconds(name: str, n: int, pieces: int = 1, on: dict[str, str] | None = None) -> float:
    return apart(name, n, pieces, on=on)[0]


def sketch(program: str, n: int) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert int(output([program, str(n)])) == TOTAL[n]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def against_the_sketch(program: str) -> None:
    for n in (16, 18):
        ours = (partial(seconds, "halves", n, on=on) for on in (None, AVX2, PORTABLE))
        c, native, avx2, portable = in_turns(partial(sketch, program, n), *ours)
        row(f"the C sketch, n = {n}", c, "s")
        row("  halves against it", c / native, "x", least=1)
        row("  kept to AVX2, as the sketch is", c / avx2, "x")
        row("  on the portable path", c / portable, "x")


def against_vector() -> None:
    # Prime numbers of pieces, so that a sample does not fall in step with the order of the work.
    for n, ours, theirs in (
        (15, 1, 1),
        (16, 1, 1),
        (17, 1, 1),
        (18, 1, 7),
        (19, 11, 53),
        (20, 31, 401),
    ):
        rivals = partial(seconds, "halves", n, ours), partial(seconds, "vector", n, theirs)
        fast, slow = in_turns(*rivals, rounds=3)
        row(f"halves, n = {n}{', sampled' if ours > 1 else ''}", fast, "s")
        row(
            f"  against vector{', sampled' if theirs > 1 else ''}",
            slow / fast,
            "x",
            least=2 * (n == 19),
        )
    for n, pieces in ((21, 211), (22, 1009)):
        estimate, megabytes = apart("halves", n, pieces)
        row(f"halves, n = {n}, sampled", estimate / 60, "min")
        row("  its peak memory", megabytes, "MB", most=1000)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = os.path.join(folder, "sketch")
        output(["cc", *FLAGS, "-o", program, str(ROOT / "benchmarks/halves_sketch.c")])
        against_the_sketch(program)
    against_vector()
    for n in (19, 20) if "--full" in sys.argv else ():
        for unique in (False, True):
            what = f"halves, n = {n}{', unique' if unique else ''}, in full and as published"
            row(what, apart("halves", n, unique=unique)[0], "s")


if __name__ == "__main__":
    if sys.argv[1:] in ([], ["--full"]):
        main()
    else:
        print(json.dumps(measure(*json.loads(sys.argv[1]))))
