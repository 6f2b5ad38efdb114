"""Answer a judge's questions with the chosen solvers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bothways.commands.judge.options import Options
from bothways.commands.judge.result import Answers
from bothways.core.errors import BadInput
from bothways.core.progress import Progress
from bothways.core.puzzle import Case
from bothways.core.results import Comparison
from bothways.engine.compare import adapted, compare
from bothways.engine.givens import with_givens_conflict
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.puzzles.common.format import Format


def run(options: Options, progress: Progress) -> Answers:
    settled: list[Comparison] = []
    request = options.request
    with Pool(request.memory) as pool:
        for found in answers(options.judge, options.cases, request, options.verify, pool, progress):
            if found.interrupted or found.verdict not in ("agree", "solved"):
                return Answers(settled, trouble=found)
            settled.append(with_givens_conflict(found, pool))
    return Answers(settled)


def answers(
    judge: Format,
    cases: Sequence[Case],
    request: Request,
    verify: bool,
    pool: Pool,
    progress: Progress,
) -> Iterator[Comparison]:
    puzzle, solvers = judge.puzzle, list(request.solvers)
    ours = judge.best([case.instance for case in cases])
    request = replace(
        request,
        task=judge.task,
        backends=request.backends or ["cpsat"],
        timeout=request.timeout or math.inf,
        show=math.inf if judge.listing else None,
        node_seconds=0,
        only_user_solvers=True,
    )
    if verify:
        chosen = {
            s.side for s in puzzle.solvers for word in solvers if word.partition("@")[0] == s.name
        }
        model = next(solver.name for solver in puzzle.solvers if solver.side == "model")
        halves = {"handwritten": ours, "model": model}
        solvers += [name for side, name in halves.items() if side not in chosen]
    elif not solvers and not request.user_solvers:
        # The plain answer is wanted quickly, and checking a game means playing it all over again.
        solvers, puzzle = [ours], replace(puzzle, check=None)
        request = replace(request, checked_when_counting=1)
    for done, case in enumerate(cases):
        if len(cases) > 1:
            progress.instances(done, len(cases))
        request = adapted(puzzle, case, replace(request, solvers=solvers), pool)
        report = compare(puzzle, case, request, pool, progress)
        if judge.listing and (counter := next((r for r in report.runs if not r.listed), None)):
            raise BadInput(f"{counter.solver} only counts, and {judge.name} asks for the solutions")
        yield report
