"""Compare on one instance, or on each of a file's, several at a time if that was asked for."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain

from bothways.commands.compare.options import FileOptions, Options
from bothways.commands.compare.result import FileEntry, FileSummary
from bothways.commands.compare.times import FileTimes
from bothways.core.errors import BadInput
from bothways.core.problem import Problem, StandaloneModel
from bothways.core.progress import Progress
from bothways.core.puzzle import Case
from bothways.core.results import Comparison
from bothways.engine.compare import adapted, compare
from bothways.engine.givens import with_givens_conflict
from bothways.engine.own_question import first_then_list
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.process import threads

AHEAD = 50  # instances that a thread may finish while the output waits for a slow one
FEW = 20  # with more instances than this, each gets one line unless something is wrong


def run(options: Options, progress: Progress) -> Comparison:
    problem, case, request = options.problem, options.case, options.request
    with Pool(request.memory) as pool:
        if isinstance(problem, StandaloneModel):
            if options.first_then_list:
                return first_then_list(problem, case, request, pool, progress)
            request = replace(request, one_answer=request.task == "first")
        return _compared(problem, case, request, pool, progress)


def run_file(
    options: FileOptions, progress: Progress, each: Callable[[FileEntry], None]
) -> FileSummary:
    """`each` gets every instance's result as soon as it is ready, in the file's order."""
    instances, request, interrupted = options.instances, options.request, False
    with instances.in_file() as cases, closing(FileTimes()) as times:
        several, many = cases.peek(1) is not None, cases.peek(FEW) is not None
        if several and request.spread.checkpoint:
            raise BadInput(f"a checkpoint is for one count, and {instances.file} holds several")
        request = replace(request, brief=several, threads=request.threads if several else 1)
        if many:
            request = replace(request, node_seconds=0.02 if options.style else 0)
        total = instances.count() if several else 1
        try:
            with closing(_in_order(instances.problem, cases, request, progress)) as results:
                if several:
                    progress.instances(0, total)
                for done, found in enumerate(results, 1):
                    times.add(found)
                    each(FileEntry(found, terse=many and request.show is None))
                    if isinstance(found, Comparison):
                        found.whole()
                    if done != total:
                        progress.instances(done, total)
        except KeyboardInterrupt:
            interrupted = True
        rows = times.rows()
        curves = {row.solver: [*times.times(row.solver)] for row in rows} if options.plot else {}
        return FileSummary(
            times.verdicts, times.unreadable, rows, curves, several, request.threads, interrupted
        )


def _compared(
    problem: Problem, case: Case, request: Request, pool: Pool, progress: Progress
) -> Comparison:
    return with_givens_conflict(compare(problem, case, request, pool, progress), pool)


def _in_order(
    problem: Problem, cases: Iterator[Case | BadInput], request: Request, progress: Progress
) -> Generator[Comparison | BadInput, None, None]:
    """Compare on each instance. One that could not be read is passed on as it is."""

    def one(case: Case | BadInput) -> Comparison | BadInput:
        if isinstance(case, BadInput):
            return case
        watcher = Progress() if threads.is_inside() else progress
        return _compared(problem, case, request, pool, watcher)

    with Pool(request.memory) as pool:
        for case in cases:
            if isinstance(case, Case):
                request = adapted(problem, case, request, pool)
                cases = chain([case], cases)
                break
            yield case
        yield from threads.spread(one, cases, request.threads, AHEAD)
