"""The `minizinc` program: which solvers it has, and how to run a model's text on one."""

import json
import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import IO

from bothways.core.errors import BadInput, brief
from bothways.core.limits import LIMITS

PROGRAM = "minizinc"
ADVICE = "run `apt install minizinc`, or get it from https://www.minizinc.org"

_GECODE = "org.gecode.gecode"
_STATISTICS = (b"%%%mzn-stat: nodes=", b"%%%mzn-stat: failures=")


@dataclass(frozen=True)
class MiniZincSolver:
    id: str
    flags: frozenset[str]
    executable: str | None

    @property
    def name(self) -> str:
        return self.id.rpartition(".")[2]

    @property
    def is_gecode(self) -> bool:
        return self.id == _GECODE

    @property
    def largest(self) -> int:
        """No solver declares its range. For the others, this is exact even in single floats."""
        return 2**31 - 2 if self.is_gecode else 2**24

    @property
    def largest_product(self) -> int:
        """Of those that the solver makes up itself. Gecode has 64 bits for them, and others 32."""
        return 2**62 if self.is_gecode else 2**30


def find_solver(name: str) -> MiniZincSolver:
    for solver in _solvers():
        if name.lower() in (solver.id.lower(), solver.name.lower()):
            return solver
    there = ", ".join(dict.fromkeys(solver.name for solver in _solvers())) or "none"
    raise BadInput(f"{PROGRAM} has no solver called {brief(name)}; it has {there}")


@cache
def _solvers() -> tuple[MiniZincSolver, ...]:
    """Not those that open a window, nor the stubs of commercial ones whose library is missing."""
    try:
        command = [PROGRAM, "--solvers-json"]
        done = subprocess.run(
            command, input=b"", capture_output=True, check=True, timeout=LIMITS.model
        )
        entries = json.loads(done.stdout)
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        raise BadInput(f"`{PROGRAM} --solvers-json` did not list its solvers; {ADVICE}") from error
    return tuple(
        MiniZincSolver(
            each["id"],
            frozenset(each.get("stdFlags", ())),
            each.get("extraInfo", {}).get("executable"),
        )
        for each in entries
        if not each.get("isGUIApplication") and not each.get("requiredFlags")
    )


def solve(
    solver: MiniZincSolver, text: str, array: str, goal: str, found: Callable[[list[int]], None]
) -> Counter[str]:
    """Pass on each solution's `array` as it comes, and return the statistics.

    The goal is "all", "best" or "any". Anything short of reaching it is an error.
    """
    wished = ["-s"] if goal == "any" else ["-a", "-s"]  # for "best", -a gives each improvement
    flags = [flag for flag in wished if flag in solver.flags]
    work: Counter[str] = Counter()
    prefix, finished = f"{array} = ".encode(), False
    values: list[int] = []
    with _started(solver, text.encode(), flags) as lines:
        for line in lines:
            if line.startswith(prefix):
                values = json.loads(line[line.index(b"[") : line.rindex(b"]") + 1])
            elif line.startswith(b"----------"):
                found(values)
                finished = goal == "any"
            elif line.startswith((b"==========", b"=====UNSATISFIABLE=====")):
                finished = True
            elif line.startswith(_STATISTICS):
                unit, _, count = line.split()[1].decode().partition("=")
                work[unit] = int(count)
    if not finished:
        raise RuntimeError(f"MiniZinc's solver {solver.name} stopped before its search was over")
    return work


@contextmanager
def _started(solver: MiniZincSolver, text: bytes, flags: Sequence[str]) -> Iterator[IO[bytes]]:
    """Left to itself, `minizinc` runs a solver in a new process group, on a file in /tmp.

    Killing us would leave that file behind. Gecode reads stdin, so there `minizinc` only compiles.
    """
    command = [PROGRAM, "--solver", solver.id, "--input-from-stdin"]
    if solver.is_gecode and solver.executable and os.path.isfile(solver.executable):
        compiling = [*command, "--compile", "--output-fzn-to-stdout", "--no-output-ozn"]
        with _running(compiling, text) as flat:
            text = flat.read()
        command, flags = [solver.executable], [*flags, "-"]
    with _running([*command, *flags], text) as lines:
        yield lines


@contextmanager
def _running(command: Sequence[str], stdin: bytes) -> Iterator[IO[bytes]]:
    """Its stdout. The other two streams are files with no name, which never fill or linger."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(stdin)
        given.seek(0)
        with subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE, stderr=errors) as child:
            assert child.stdout
            try:
                yield child.stdout
            except BaseException:
                child.terminate()  # not kill: `minizinc` must end its solver and remove its file
                raise
        if child.returncode:
            errors.seek(0)
            said = errors.read().decode(errors="replace").splitlines()
            why = " ".join(line.strip() for line in said if line and not line.startswith("Warning"))
            name = os.path.basename(command[0])
            raise RuntimeError(f"{name} ended with status {child.returncode}: {why[:500]}")
