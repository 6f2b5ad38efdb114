"""How many small bugs in the plain rungs does `check` find, in its default budget?

A long run first holds each mutant against the unchanged best rung, in a bare loop. Half of its
instances are made independently of the puzzle's generator. Only the mutants that it shows to be
wrong go on to `check`.
"""

import argparse
import contextlib
import signal
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NoReturn

import bothways
from benchmarks.harness import ROOT, row
from benchmarks.independent import INDEPENDENT
from benchmarks.mutants import Mutant, mutants
from bothways.core.plain import Instance, Solution
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.problems import find_puzzle
from bothways.formats.instances import from_python

Rung = Callable[..., Any]

LIMIT = 0.5  # CPU seconds for one instance of the long run
SLOWER = 50  # times the original's time, at which a mutant is taken to hang
DRAWS = 4000


class LongRun:
    """One puzzle's instances, and their right answers as far as they have been needed."""

    def __init__(self, name: str) -> None:
        self.puzzle = find_puzzle(name, "check")
        self.path = ROOT / "handwritten" / f"{name}.py"
        self.original = loaded(self.path.read_text("utf-8"))
        self.rungs = [
            solver.name
            for solver in self.puzzle.solvers
            if solver.side == "handwritten" and solver.name in self.original
        ]
        self._known: list[tuple[Instance, Counter[Solution]]] = []
        self._new = self._answered(name)

    def verdict(self, mutant: Mutant, seconds: float) -> tuple[str, int]:
        """Whether it is "wrong", "hangs" or seems the "same", and after how many instances."""
        spent, tried = 0.0, 0
        for instance, right in self._cases():
            start = time.process_time()
            try:
                if not tried:
                    changed = loaded(mutant.source())[mutant.rung]
                if self._answer(changed, instance, LIMIT) != right:
                    return "wrong", tried
                tried += 1
            except TimeoutError:
                with contextlib.suppress(TimeoutError):
                    self._answer(self.original[mutant.rung], instance, LIMIT / SLOWER)
                    return "hangs", tried
            except Exception:
                return "wrong", tried
            if (spent := spent + time.process_time() - start) > seconds:
                break
        return "same", tried

    def _cases(self) -> Iterator[tuple[Instance, Counter[Solution]]]:
        yield from self._known
        for case in self._new:
            self._known.append(case)
            yield case

    def _answered(self, name: str) -> Iterator[tuple[Instance, Counter[Solution]]]:
        assert self.puzzle.random
        rng, seen, best = Random("long run"), list[Instance](), self.puzzle.references[0]
        for draw in range(DRAWS):
            # Small sizes come first and most often, or a slow rung would get few instances.
            size = min(rng.randint(1, 10), rng.randint(1, 14), 1 + draw // 20)
            make = self.puzzle.random if draw % 2 else INDEPENDENT[name]
            if (instance := from_python(self.puzzle, make(rng, size))) not in seen:
                seen.append(instance)
                with contextlib.suppress(TimeoutError):
                    yield instance, self._answer(self.original[best], instance, LIMIT)

    def _answer(self, rung: Rung, instance: Instance, seconds: float) -> Counter[Solution]:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            found = list(rung(**instance)) or self.puzzle.conventions.silence(**instance)
            canonical = self.puzzle.canonical
            return Counter(canonical(each, **instance) if canonical else each for each in found)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def loaded(source: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "mutant"}
    exec(source, names)
    return names


def out_of_time(*_: object) -> NoReturn:
    raise TimeoutError


def outcomes(name: str, options: argparse.Namespace, folder: Path) -> Iterator[str]:
    run = LongRun(name)
    planted = [mutant for rung in run.rungs for mutant in mutants(run.path, rung)]
    Random(options.seed).shuffle(planted)
    for number, mutant in enumerate(planted[: options.mutants]):
        outcome, tried = run.verdict(mutant, options.long)
        if outcome == "wrong" or (outcome == "hangs" and options.hangs):
            (path := folder / f"{name}{number}.py").write_text(mutant.source(), "utf-8")
            report = bothways.check(name, f"{path}:{mutant.rung}")
            outcome, tried = report.verdict, report.tried
        print(f"{outcome:<13}{tried:>5} instances  {mutant}", flush=True)
        yield outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="*", default=list(INDEPENDENT))
    parser.add_argument("--mutants", type=int, default=10, help="of each puzzle (default: 10)")
    parser.add_argument("--long", type=float, default=3, help="CPU seconds of the long run (3)")
    parser.add_argument("--seed", type=int, default=0, help="for another sample of mutants")
    parser.add_argument("--hangs", action="store_true", help="also check those that hang: slow")
    options, total = parser.parse_args(), Counter[str]()
    signal.signal(signal.SIGPROF, out_of_time)
    with tempfile.TemporaryDirectory() as folder, Pool(Request.memory) as pool, pool.lending():
        for name in options.puzzles:
            total.update(outcomes(name, options, Path(folder)))
    found, wrong = total["disagree"], total["disagree"] + total["agree"] + total["inconclusive"]
    print(f"Set aside: {total['same']} that seem the same, and {total['hangs']} that hang.")
    print(f"Missed: {total['agree']} that pass, and {total['inconclusive']} that are inconclusive.")
    row(f"check fails {found} of {wrong} wrong mutants", 100 * found / max(wrong, 1), "%", least=99)


if __name__ == "__main__":
    main()
