"""In the driver: one run's incumbents, each of them checked, and its bounds."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from math import inf, nextafter

from bothways.core.errors import BadInput, Misshapen
from bothways.core.limits import LIMITS
from bothways.core.plain import Solution
from bothways.core.rules import CheckerFailed, Rules
from bothways.core.runs import Point, Run
from bothways.core.scores import Score, rounded
from bothways.engine.improvements import Bounded, Improved
from bothways.engine.verdict.evidence import beats, best_of
from bothways.problem.calls import quietly
from bothways.solvers.incumbents import BestNode

CHECKING_SHARE = 0.25  # of the time; past it, only the latest of a burst of solutions is checked
RESOLUTION = 1.01  # of several points within this ratio of time, the history keeps the last

Steps = list[tuple[float, Score]]  # seconds, and the value from then on


class History:
    """`exact` says that the run's objective is the problem's own, and not a restatement of it."""

    def __init__(self, rules: Rules, exact: bool = False) -> None:
        self.solution: Solution = None  # the incumbent's
        self.proved_at: float | None = None
        self.was_watched = False  # it comes from a copy of a rung
        self._rules, self._exact = rules, exact
        self._incumbents: Steps = []
        self._bounds: Steps = []  # by the model's own objective
        self._optimum: Score | None = None  # that the run claims
        self._matched: set[Score] = set()  # values on which its objective and the problem's agree
        self._has_flattered = False
        self._unchecked: Improved | None = None
        self._began = inf  # the search, by the driver's clock
        self._start, self._checking = LIMITS.clock.now(), 0.0

    @property
    def incumbent(self) -> Score | None:
        return self._incumbents[-1][1] if self._incumbents else None

    @property
    def bound(self) -> Score | None:
        if self._optimum is not None:
            return self._optimum
        return self._bounds[-1][1] if self._bounds and self._is_on_scale else None

    @property
    def refutable_bound(self) -> Score | None:
        """The bound, if its units are sure enough for blame. Two scales may meet at one value."""
        is_sure = self._exact or self._optimum is not None or len(self._matched) > 1
        return self.bound if is_sure else None

    def improved(self, message: Improved) -> None:
        self._heard_at(message.seconds)
        self._unchecked = message
        self.catch_up()

    def bounded(self, message: Bounded) -> None:
        self._heard_at(message.seconds)
        if self._rules.checked and message.sense == self._rules.sense:
            _extend(self._bounds, message.seconds, message.bound)

    def reached(self, node: BestNode) -> None:
        """A rung's node counts only if it stands for a solution that the checker accepts."""
        rules, conventions = self._rules, self._rules.problem.conventions
        assert conventions.incumbent and rules.sense
        self.was_watched = self._exact = True
        if (bound := rules.ask(conventions.bound, "conventions", node.watched)) is not None:
            self.bounded(Bounded(node.seconds, bound, rules.sense))
        solution = rules.ask(conventions.incumbent, "conventions", node.partial)
        self.improved(Improved(node.seconds, solution))

    def catch_up(self) -> None:
        """Check the latest solution, unless checking would hold up the reading of later ones."""
        allowed = LIMITS.batch + CHECKING_SHARE * (LIMITS.clock.now() - self._start)
        if self._checking <= allowed or not self._incumbents:
            self._check()

    def concluded(self, run: Run, answers: Mapping[Score, Solution]) -> Run:
        """The run with its history. `answers` has its valid answers, by their value."""
        self._check()
        best = best_of(answers, self._rules.sense) if self._rules.checked else None
        if best is not None:
            if self.proved_at is None and run.status == "complete":
                steps = (seconds for seconds, _ in (*self._incumbents, *self._bounds))
                self.proved_at = max([run.seconds.search, *steps])  # their clock began sooner
            seconds = run.seconds.search if self.proved_at is None else self.proved_at
            self._accept(seconds, best, answers[best])
            self._optimum = None if self.proved_at is None else best
        elif run.status == "complete":  # with no solution, any number would be a bound
            self._bounds = []
        incumbent, bound = _rounded(self.incumbent, self.bound)
        run = replace(run, elapsed=max(LIMITS.clock.now() - self._began, 0.0))
        return replace(run, incumbent=incumbent, bound=bound, history=self._points())

    def _heard_at(self, seconds: float) -> None:
        self._began = min(self._began, LIMITS.clock.now() - seconds)

    @property
    def _is_on_scale(self) -> bool:
        """Whether the model's bounds are in the problem's units, for a model may use any scale.

        Its objective must have given some incumbent its true value. It may undervalue others, as a
        makespan does that is later than the last task, but it may flatter none.
        """
        if self._exact:
            return True
        if self.incumbent is None or not self._matched or self._has_flattered:
            return False
        return not any(beats(self.incumbent, b, self._rules.sense) for _, b in self._bounds[-1:])

    def _check(self) -> None:
        rules, message, self._unchecked = self._rules, self._unchecked, None
        if not (message and rules.checked and rules.sense):
            return
        start = LIMITS.clock.now()
        try:
            with quietly():
                solution, broken = rules.examine(message.solution)
            values = [] if broken else rules.values([solution], [message.solution])
        except (Misshapen, CheckerFailed, BadInput):
            values = []  # this is no fault: a model need only be right at its optimum
        self._checking += LIMITS.clock.now() - start
        for value in values:
            self._accept(message.seconds, value, solution)
            if message.value is not None:
                self._matched |= {message.value} & {value}
                self._has_flattered |= beats(message.value, value, rules.sense)

    def _accept(self, seconds: float, value: Score, solution: Solution) -> None:
        if self.incumbent is None or beats(value, self.incumbent, self._rules.sense):
            self.solution = solution
            _extend(self._incumbents, seconds, value)

    def _points(self) -> tuple[Point, ...]:
        bounds = self._bounds if self._is_on_scale else []
        if self._optimum is not None and self.proved_at is not None:
            bounds = [*bounds, (self.proved_at, self._optimum)]
        changes = [(seconds, "incumbent", value) for seconds, value in self._incumbents]
        changes += [(seconds, "bound", value) for seconds, value in bounds]
        changes.sort(key=lambda change: change[0])
        now: dict[str, Score | None] = {"incumbent": None, "bound": None}
        points: list[Point] = []
        for seconds, together in groupby(changes, lambda change: change[0]):
            now |= {which: value for _, which, value in together}
            point = Point(seconds, *_rounded(**now))
            if not points or point[1:] != points[-1][1:]:
                points.append(point)
        return tuple(points)


def _rounded(incumbent: Score | None, bound: Score | None) -> tuple[float | None, float | None]:
    """The two are equal only where there is a proof, so rounding must not close the gap."""
    shown = rounded(incumbent), rounded(bound)
    if incumbent is None or bound is None or incumbent == bound or shown[0] != shown[1]:
        return shown
    return shown[0], nextafter(bound, inf if bound > incumbent else -inf)


def _extend(steps: Steps, seconds: float, value: Score) -> None:
    if len(steps) > 1 and steps[-1][0] < RESOLUTION * steps[-2][0]:
        steps.pop()
    steps.append((seconds, value))
