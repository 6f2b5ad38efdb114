"""What is done before and after the searches. It is not timed, so the workers do it together."""

import contextlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.runs import Unfinished
from bothways.core.sources import Source
from bothways.engine.attempt import Attempt
from bothways.engine.preloading import Compiling, load_ahead
from bothways.engine.runner import Runner
from bothways.process.messages import Message
from bothways.process.worker import Worker
from bothways.solvers.nodes import count_nodes


def load(runner: Runner, attempts: Sequence[Attempt]) -> None:
    """Start every worker, and wait until each has imported what it needs."""
    needs: dict[Worker, dict[Any, None]] = defaultdict(dict)
    for attempt in attempts:
        worker = runner.worker_for(attempt)
        if attempt.need not in worker.loaded:
            needs[worker][attempt.need] = None
    for worker, wanted in needs.items():
        worker.begin(load_ahead, list(wanted))
    label = "loading"

    def listen(message: Message | None) -> None:
        nonlocal label
        label = "compiling, on this first run only" if message == Compiling() else label
        runner.progress.running(label)

    for worker, wanted in needs.items():
        with contextlib.suppress(Unfinished):
            worker.loaded.update(zip(wanted, worker.finish(limit=LIMITS.setup, listen=listen)))


def count(runner: Runner, attempts: Sequence[Attempt]) -> None:
    """Count the nodes of the hand-written solvers that were quick enough to run again."""
    budget = runner.request.node_seconds
    done = [attempt for attempt in attempts if attempt.run.status == "complete"]
    due = [a for a in done if a.run.side == "handwritten" and a.run.seconds.search <= budget]
    models = [a.spec.source for a in done if a.run.side == "model"]
    spare = [source for source in models if isinstance(source, Lesson)][:1]
    shares: dict[Worker, list[Attempt]] = defaultdict(list)
    for attempt in sorted(due, key=lambda each: -each.run.seconds.search):
        homes: list[Source] = [source := attempt.spec.source]
        if source.family == "handwritten" and attempt.run.seconds.search > LIMITS.least_slice:
            homes += spare  # the models' worker has nothing more to do
        workers = map(runner.pool.worker, homes)
        shares[min(workers, key=lambda worker: _seconds(shares.get(worker, [])))].append(attempt)
    patience = {
        w: min(LIMITS.warm_up + 2 * budget, share[0].choice.limit) for w, share in shares.items()
    }
    for worker, share in shares.items():
        runner.progress.running("counting nodes")
        worker.begin(count_nodes, [attempt.spec for attempt in share], patience[worker])
    for worker, share in shares.items():
        with contextlib.suppress(Unfinished):
            limit = patience[worker] * len(share) + LIMITS.setup
            for attempt, nodes in zip(share, worker.finish(limit, setup_limit=limit)):
                attempt.run = replace(attempt.run, nodes=nodes)


def _seconds(attempts: Sequence[Attempt]) -> float:
    return sum(attempt.run.seconds.search for attempt in attempts)
