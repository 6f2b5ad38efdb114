"""How many instances `check` tries for its CPU time, against a bare loop on the same instances."""

from random import Random
from time import process_time

from benchmarks.harness import ROOT, reports, row
from bothways.commands.check.functions import FunctionSubject, last_probe
from bothways.commands.check.scope import Scope
from bothways.commands.check.search import CounterexampleSearch
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance
from bothways.core.progress import Progress
from bothways.core.puzzle import Puzzle, Solver
from bothways.engine.compare import adapted
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.problems import find_puzzle
from bothways.process.meter import Budget
from bothways.solvers.loading import InFile

Passed = list[tuple[int, Instance, float]]  # each with its size and its seconds


def check(puzzle: Puzzle, rung: str) -> tuple[Passed, float]:
    """The instances that a rung passes as a user's function, and all the processes' CPU time."""
    solver = Solver(rung, InFile(ROOT / "handwritten" / f"{puzzle.name}.py", rung))
    request, scope = Request(user_solvers=[solver], solvers=puzzle.references), Scope(puzzle)
    with Pool(request.memory) as pool:
        subject = FunctionSubject(scope, adapted(puzzle, last_probe(scope), request, pool), pool)
        subject.attempt(last_probe(scope).instance, LIMITS.instance)  # a bare loop has its imports
        search = CounterexampleSearch(subject, Progress(), None, 0, 1, subject.in_batches())
        meter = Budget(LIMITS.budget)
        assert search.look(LIMITS.budget).passes
        return search.passed, meter.seconds - meter.left


def bare_loop(puzzle: Puzzle, rung: str, passed: Passed) -> tuple[float, float]:
    """The CPU time to solve each instance twice, and to draw as many of the same sizes."""
    functions = {solver.name: solver.source for solver in puzzle.solvers}
    theirs, ours = functions[rung].load(), functions[puzzle.references[0]].load()
    start, rng = process_time(), Random(0)
    for _, instance, _ in passed:
        assert sorted(theirs(**instance)) == sorted(ours(**instance))
    solved = process_time()
    assert puzzle.random
    for size, _, _ in passed:
        puzzle.random(rng, max(size, 1))
    return solved - start, process_time() - solved


if __name__ == "__main__":
    for name, rung in (("queens", "pruning"), ("sudoku", "reading_order"), ("sudoku", "singles")):
        puzzle = find_puzzle(name, "check")
        passed, seconds = check(puzzle, rung)
        solving, drawing = bare_loop(puzzle, rung, passed)
        row(f"{name}, {rung}: thousands of instances in the budget", len(passed) / 1000, "")
        row("  rate against a bare loop", solving / seconds, "x", least=0.5)
        row("  against one that draws its instances too", (solving + drawing) / seconds, "x")
    for name, rung in (("queens", "pruning"), ("sudoku", "singles")):
        line = f"check {name} handwritten/{name}.py:{rung} --workers"
        one, two = (reports(f"{line} {workers}")[0]["tried"] for workers in (1, 2))
        row(f"{name}: instances in the budget with --workers 2", two / one, "x", least=1.7)
