"""Count in pieces: on several cores or a cluster, with progress, and perhaps a checkpoint."""

import math

from bothways.core.plain import Instance, jsonable
from bothways.core.problem import Problem
from bothways.core.progress import Progress
from bothways.core.puzzle import Solver
from bothways.core.runs import Seconds, StopReason, Unfinished
from bothways.engine.checkpoint import Checkpoint, begun_by
from bothways.engine.pieces import PieceCounted, on_cluster, on_cores
from bothways.engine.plan import Request, Spread
from bothways.engine.solve import RunResult
from bothways.process import threads
from bothways.process.messages import Message, Timing
from bothways.process.worker import Worker
from bothways.solvers.spec import RunSpec

FEW_PIECES = 32  # a count with no more is over before a progress bar would appear


def passed_over(problem: Problem, instance: Instance, request: Request) -> set[str]:
    """The solvers that don't suit the instance, and in a long count every counter but one.

    That one is the user's choice, or else the checkpoint's, or else the highest rung that suits.
    """
    unsuited = {s.name for s in problem.solvers if s.suits and not s.suits(**instance)}
    counters = [solver.name for solver in problem.solvers if solver.split]
    if request.spread == Spread() or not counters:
        return unsuited
    path = request.spread.checkpoint
    named = [name for name in counters if name in request.solvers]
    candidates = named or (path and begun_by(path, counters)) or counters
    best = max(reversed(candidates), key=lambda name: name not in unsuited)
    return {*unsuited, *counters} - {best}


def is_long(solver: Solver, spec: RunSpec, spread: Spread) -> bool:
    if not solver.split or spec.task == "first":
        return False
    return spread != Spread() or solver.split.pieces(**spec.instance) > FEW_PIECES


def count_in_pieces(
    puzzle: str,
    solver: Solver,
    spec: RunSpec,
    spread: Spread,
    worker: Worker,
    limit: float,
    progress: Progress,
) -> RunResult:
    assert solver.split
    pieces, checkpoint = solver.split.pieces(**spec.instance), None
    if spread.checkpoint:
        what = {"puzzle": puzzle, "instance": jsonable(spec.instance), "unique": spec.unique}
        how = {"solver": solver.name, "splitting": solver.split.scheme, "pieces": pieces}
        checkpoint = Checkpoint(spread.checkpoint, what | how)
    counts = dict(checkpoint.pieces) if checkpoint else {}  # by piece, so none is counted twice
    resumed, deadline = len(counts), math.inf

    def listen(message: Message | None) -> None:
        nonlocal deadline
        if isinstance(message, Timing) and message.counts:
            deadline = min(deadline, threads.clock() + limit)
        if isinstance(message, PieceCounted):
            counts[message.piece] = message.count
            if checkpoint:
                checkpoint.record(message.piece, message.count)
        if threads.clock() > deadline:  # a cluster's CPU time cannot be measured from here
            raise Unfinished(StopReason.TIME, f"time limit of {limit:g} s")
        progress.running(f"{solver.name}: pieces", len(counts), pieces)

    seconds = Seconds(search=1e-7)
    if todo := [piece for piece in range(pieces) if piece not in counts]:
        job, where = (
            (on_cluster, spread.cluster) if spread.cluster else (on_cores, spread.workers or 1)
        )
        seconds = worker.call(job, spec, todo, pieces, where, limit=limit, listen=listen)
    statistics = {"pieces": pieces} | ({"resumed": resumed} if resumed else {})
    total = sum(counts[piece] for piece in range(pieces))
    return RunResult(
        seconds, total // solver.split.unique_parts if spec.unique else total, statistics
    )
