"""One run, with all that the driver knows of how it went."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bothways import backends
from bothways.core.lessons import Lesson
from bothways.core.runs import Run
from bothways.core.scores import Score
from bothways.engine.collector import Collector
from bothways.engine.forecast import Pace
from bothways.engine.history import History
from bothways.engine.plan import Choice
from bothways.engine.preloading import Need
from bothways.solvers.spec import RunSpec


@dataclass(eq=False)
class Attempt:
    """A run, with what lies behind it."""

    choice: Choice
    spec: RunSpec
    run: Run
    collector: Collector
    history: History
    portable: bool = False  # it has returned a CpModel, which any backend can run
    optimum: Score | None = None  # by a model's own objective
    unscored: bool = False  # its solution has no value by the objective that counts
    reruns: list["Attempt"] = field(default_factory=list)  # the later repetitions
    forecast: float = 0.0  # seconds, if it was skipped as hopeless
    pace: Pace | None = None  # which it must keep

    @property
    def need(self) -> Need:
        """What its worker can import in advance. A user's own file is loaded in her run."""
        source = self.spec.source
        is_model = self.choice.solver.side == "model"
        return source if isinstance(
            source, Lesson
        ) else None, self.spec.backend if is_model else None

    @property
    def plugins(self) -> Mapping[str, str]:
        """The user's functions that are plugged into its backend, by role."""
        return backends.capabilities(self.run.backend).plugins if self.run.backend else {}

    @property
    def found_nothing(self) -> bool:
        """Whether a backend has shown that its model has no solution."""
        is_empty = self.run.status == "complete" and not self.collector.received
        return self.portable and is_empty and "infer" not in self.plugins

    def as_model(self, backend: str) -> None:
        """A user's function shows that it is a model only when it is called."""
        name = f"{self.choice.solver.name}@{backend}"
        height = backends.capabilities(backend).height
        self.run = replace(self.run, solver=name, side="model", backend=backend, height=height)
