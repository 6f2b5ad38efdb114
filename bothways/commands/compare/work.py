"""Compare on each instance of a file, several at a time if that was asked for."""

from collections.abc import Generator, Iterator

from bothways.core.errors import BadInput
from bothways.core.progress import Progress
from bothways.core.puzzle import Case, Puzzle
from bothways.core.results import Comparison
from bothways.engine.compare import compare
from bothways.engine.givens import with_givens_conflict
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.process import threads

AHEAD = 50  # instances that a thread may finish while the output waits for a slow one


def compare_each(
    puzzle: Puzzle, cases: Iterator[Case | BadInput], request: Request, progress: Progress
) -> Generator[Comparison | BadInput, None, None]:
    """In the file's order. An instance that could not be read is passed on as it is."""

    def one(case: Case | BadInput) -> Comparison | BadInput:
        if isinstance(case, BadInput):
            return case
        watcher = Progress() if threads.is_inside() else progress
        return with_givens_conflict(compare(puzzle, case, request, pool, watcher), pool)

    with Pool(request.memory) as pool:
        # How a user's function wants to be called is learnt once, and not by two threads at a time.
        while pool.is_learning(request.user_solvers) and (case := next(cases, None)):
            yield one(case)
        yield from threads.spread(one, cases, request.threads, AHEAD)
