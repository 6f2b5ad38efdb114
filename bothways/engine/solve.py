"""The main job: run one solver on one instance, and time its setup, build and search apart."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from bothways import backends
from bothways.core.errors import Unsupported
from bothways.core.runs import Seconds
from bothways.core.scores import Score
from bothways.engine.improvements import Relay
from bothways.engine.sender import Sender
from bothways.process.messages import Message, Send, Timing
from bothways.solvers import shapes
from bothways.solvers.incumbents import reporting
from bothways.solvers.plugins import load_plugins
from bothways.solvers.spec import RunSpec


@dataclass(frozen=True)
class RunResult:
    """What a finished run has to say, besides its solutions."""

    seconds: Seconds
    unlisted: int | None = None  # solutions that were counted and not sent
    statistics: dict[str, int] = field(default_factory=dict)
    optimum: Score | None = None  # by a model's own objective
    nodes: int | None = None  # if they mean what a rung's do


@dataclass(frozen=True)
class ReturnedModel(Message):
    backend: str | None  # None for a CpModel, which any backend can run


class Stopwatch:
    """Adds up the time in each phase, and tells the driver when the time limit applies."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self.spent = {"setup": 0.0, "build": 0.0, "search": 0.0}

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        self._send(Timing(counts=name != "setup"))
        start = perf_counter()
        yield
        self.spent[name] += perf_counter() - start

    def read(self, overhead: float = 0.0) -> Seconds:
        return Seconds(**self.spent | {"search": max(self.spent["search"] - overhead, 1e-7)})


def solve(send: Send, spec: RunSpec) -> RunResult:
    watch = Stopwatch(send)
    with watch.phase("setup"):
        function, arguments = spec.bind()
        if spec.watched is not None:
            function = reporting(function, spec.watched, send)
    with watch.phase("search"):
        result = function(**arguments)
    if shapes.is_model(result):
        watch.spent["build"], watch.spent["search"] = watch.spent["search"], 0.0
        return _run_model(send, spec, result, watch)
    if shapes.is_problem(result):
        send(ReturnedModel("python-constraint"))
        watch.spent["build"], watch.spent["search"] = watch.spent["search"], 0.0
        result = shapes.solutions_of(result)
    if shapes.is_count(result):
        if spec.task == "first":
            raise Unsupported("it only counts, so it has no solution to show")
        if spec.unique and "unique" not in arguments:
            raise Unsupported("it only counts, and has no parameter called unique")
        return RunResult(watch.read(), unlisted=int(result))
    solutions = iter(spec.solutions(result, arguments))
    with Sender(send) as sender, watch.phase("search"):
        sender.take(solutions, 1 if spec.task == "first" else spec.most_listed)
        unlisted = sum(1 for _ in solutions) if spec.most_listed else 0
    return RunResult(watch.read(sender.overhead), unlisted or None)


def _parameters(spec: RunSpec, model: Any) -> str | None:
    """A function that solves its own model has left its parameters on it."""
    return None if spec.parameters is None else getattr(model, "own_parameters", spec.parameters)


def _run_model(send: Send, spec: RunSpec, result: Any, watch: Stopwatch) -> RunResult:
    send(ReturnedModel(None))
    with watch.phase("setup"):
        from bothways.model.cpsat.formulation import Formulation

        prepare = backends.load(
            spec.backend, _parameters(spec, result[0]), load_plugins(spec.backend)
        )
        if not gc.get_freeze_count():
            gc.freeze()  # or the collector would walk these large imports on the solver's time
    with watch.phase("build"):
        formulation = Formulation(result)
        search = prepare(formulation.model, formulation.reported, spec.task == "first")
    with Sender(send, formulation.decode) as sender, watch.phase("search"):
        if formulation.objective:
            relay = Relay(send, formulation, sender)
            statistics = search(relay.emit, relay)
        else:
            statistics = search(sender.put)
    nodes = statistics.pop("nodes") if backends.capabilities(spec.backend).counts_nodes else None
    return RunResult(watch.read(sender.overhead), None, statistics, formulation.optimum, nodes)
