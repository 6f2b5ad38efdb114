"""Run the pieces of a count, and report each one as it finishes."""

import pickle
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from typing import Any

from bothways.core.errors import BadInput
from bothways.core.lessons import edition
from bothways.core.limits import LIMITS
from bothways.core.runs import Seconds
from bothways.engine.solve import Stopwatch
from bothways.process.messages import Message, Send
from bothways.solvers.spec import RunSpec


@dataclass(frozen=True)
class PieceCounted(Message):
    piece: int
    count: int


def count_piece(spec: RunSpec, piece: int, pieces: int) -> tuple[int, int]:
    function, arguments = spec.bind()
    return piece, int(function(**arguments, piece=(piece, pieces)))


def on_cores(send: Send, spec: RunSpec, todo: Sequence[int], pieces: int, cores: int) -> Seconds:
    """Threads are enough, because the kernel runs without the interpreter lock."""
    watch = Stopwatch(send)
    with watch.phase("setup"):
        spec.bind()
    with watch.phase("search"), ThreadPoolExecutor(cores) as threads:
        for future in as_completed([threads.submit(count_piece, spec, k, pieces) for k in todo]):
            send(PieceCounted(*future.result()))
    return watch.read()


def on_cluster(
    send: Send, spec: RunSpec, todo: Sequence[int], pieces: int, address: str
) -> Seconds:
    watch = Stopwatch(send)
    with watch.phase("setup"):
        import distributed

        try:
            client = distributed.Client(address, timeout=LIMITS.probe, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        with watch.phase("setup"):
            try:
                client.wait_for_workers(1, timeout=LIMITS.cluster)
            except TimeoutError:
                raise BadInput(f"the cluster at {address} has no workers; start one") from None
            task = _task(pickle.dumps(spec), pieces)
            for worker, problem in client.run(task, None, on_error="return").items():
                if isinstance(problem, str):
                    raise BadInput(f"the cluster's worker {worker} {problem}")
        with watch.phase("search"):
            futures = distributed.as_completed(
                client.map(task, todo, pure=False), loop=client.loop, with_results=True
            )
            for _, result in futures:
                if isinstance(result, str):
                    raise BadInput(f"a worker that joined the cluster {result}")
                send(PieceCounted(*result))
    return watch.read()


def _task(spec: bytes, pieces: int) -> Callable[[int | None], Any]:
    """An inner function travels whole, so it can report on a worker that has no bothways at all."""
    ours = edition()

    def task(piece: int | None) -> tuple[int, int] | str | None:
        try:
            theirs = __import__("bothways").__version__
        except ImportError:
            return "does not have bothways installed"
        if theirs == ours.split()[0]:
            from bothways.core.lessons import edition

            theirs = edition()
        if theirs != ours:
            return f"has another version of bothways: {theirs}, where this is {ours}"

        return None if piece is None else count_piece(pickle.loads(spec), piece, pieces)

    return task
