"""Find the variables that a backtracker fails to put back, by putting them back for it."""

from contextlib import suppress
from itertools import combinations
from time import perf_counter

from bothways.core.faults import Change
from bothways.core.limits import LIMITS
from bothways.core.rules import Rules
from bothways.core.runs import Unfinished
from bothways.engine.attempt import Attempt
from bothways.engine.runner import Runner
from bothways.problem.calls import quietly
from bothways.solvers.adapter import validity
from bothways.solvers.undoing import Rerun, rerun

MOST_TOGETHER = 3  # variables, as a queen's column and her two diagonals are
REPEATS = 3  # that must all go the same way, for a solver may be right by chance


def unrestored(runner: Runner, attempt: Attempt, total: int) -> tuple[Change, ...]:
    """The fewest variables with which put back it finds all `total` solutions, and nothing else."""
    deadline = perf_counter() + LIMITS.probe
    wanted = 1 if attempt.spec.task == "first" else total

    def run(*undone: str) -> Rerun | None:
        if (seconds := deadline - perf_counter()) <= 0:
            return None
        limit = 2 * LIMITS.probe
        job = (rerun, attempt.spec, [*undone], seconds)
        again: Rerun | None = runner.pool.worker(attempt.spec.source).call(
            *job, limit=limit, setup_limit=limit
        )
        return again

    with suppress(Unfinished):
        if not (as_written := run()) or _is_right(as_written, runner.rules, wanted):
            return ()
        suspects = [change.variable for change in as_written.changes]
        for size in range(1, MOST_TOGETHER + 1):
            for names in combinations(suspects, size):
                mended = run(*names)
                if mended and _is_right(mended, runner.rules, wanted):
                    steady = (run() == as_written and run(*names) == mended for _ in range(REPEATS))
                    return mended.changes if all(steady) else ()
    return ()


def _is_right(run: Rerun, rules: Rules, wanted: int) -> bool:
    if run.count is not None:
        return run.count == wanted
    if len(run.solutions) != wanted or any(validity(rules, s) != "valid" for s in run.solutions):
        return False
    with quietly():
        return len({rules.examine(solution)[0] for solution in run.solutions}) == wanted
