"""One run, with all that the driver knows of how it went."""

from dataclasses import dataclass, field, replace

from bothways.core.lessons import Lesson
from bothways.core.plain import plain
from bothways.core.runs import NEVER_CALLED, UNUSABLE, Run, StopReason
from bothways.core.scores import Score
from bothways.engine.answers import Excuse
from bothways.engine.collector import Collector
from bothways.engine.forecast import Pace
from bothways.engine.habits import Habit, Manner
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
    portable: bool = False  # it has returned a CpModel, which any backend can run
    optimum: Score | None = None  # by a model's own objective
    unscored: bool = False  # its solution has no value by the objective that counts
    excuse: Excuse | None = None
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
    def has_answered(self) -> bool:
        """Whether it gave a valid solution, other than its own argument, or a count above 0."""
        collector, argument = self.collector, plain(next(iter(self.spec.instance.values()), None))
        if collector.distinct:
            return collector.distinct > 1 or collector.first_valid != argument
        return bool(self.run.count and not self.run.listed)

    @property
    def is_misfit(self) -> bool:
        return (self.run.reason or "").startswith(("TypeError", "AttributeError"))

    def is_settled(self, habit: Habit) -> bool:
        """It was called in a way that works, so there is no need to prepare any other."""
        is_plain = self.run.status == "complete" and not self.excuse
        return is_plain and (habit.has_answered or self.has_answered)

    def might_prefer(self, manner: Manner, habit: Habit) -> bool:
        run = self.run
        if run.status not in ("complete", "error") or run.stop_reason in NEVER_CALLED:
            return run.stop_reason is StopReason.REFUTED and not habit.has_answered
        if manner.solves_itself:
            unusable = bool(self.excuse) or run.stop_reason in UNUSABLE
            return habit.uses_solver and unusable and run.side != "model"
        misfit = self.is_misfit and not manner.is_guess
        return misfit or not (habit.has_answered or self.has_answered)

    def improves_on(self, earlier: "Attempt", manner: Manner) -> bool:
        if self.has_answered:
            return True
        if manner.solves_itself:  # a model with no solution says the same of any variables
            return self.run.status == "complete" and not self.collector.received
        misfits = [each.is_misfit for each in (earlier, self)]
        return not manner.is_guess and misfits == [True, False]

    def as_model(self, backend: str) -> None:
        """A user's function shows that it is a model only when it is called."""
        name = f"{self.choice.solver.name}@{backend}"
        self.run = replace(self.run, solver=name, side="model", backend=backend)
