"""Whether a model allows a plan. If it does, at what cost; if not, what would have to give."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ortools.sat.python.cp_model import CpModel

from bothways.core.captured import Captured
from bothways.core.errors import Unsupported
from bothways.core.findings import CitedLines
from bothways.core.judgement import Judgement
from bothways.core.scores import Score
from bothways.model.cpsat.logic import Invalid, Undecided
from bothways.model.cpsat.stages import least
from bothways.model.form import Objective
from bothways.model.messages import JudgedSoFar
from bothways.model.proofs.citing import cite, cite_domains
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.conflict import cited, separate_conflicts
from bothways.model.proofs.examined import ExaminedModel
from bothways.model.proofs.repair import least_repair
from bothways.process.messages import Send


def judge_plan(
    send: Send,
    captured: Captured,
    name: str,
    plan: Mapping[int, int],
    kept: Collection[int],
    seconds: float,
    expected: bool | None = None,
) -> Judgement:
    """What is established so far is also sent, in case CP-SAT should abort.

    If whether the plan is allowed turns out as `expected`, nothing more is worked out.
    """
    subject = ExaminedModel(captured, name)
    judge = _Judge(send, subject, plan)
    if strays := subject.inspection.outside_domains(plan):
        conflicts = (CitedLines((line,), minimal=True) for line in cite_domains(subject, strays))
        judge.note(allowed=False, conflicts=tuple(conflicts), repairable=False)
        return judge.found
    clock, planned = Clock.for_models(seconds, subject.model), subject.fixing(plan)
    with judge.trying():
        if (values := clock.solve(planned.model)) is None:
            judge.note(allowed=False)
            if expected is not False:
                judge.repair(planned, clock.share(1 / 2), kept)
                judge.find_conflicts(planned, clock)
        else:
            judge.offer(values)
            if expected is not True and subject.objective:
                judge.optimise(planned, clock)
    return judge.found


class _Judge:
    def __init__(self, send: Send, subject: ExaminedModel, plan: Mapping[int, int]) -> None:
        self._send, self._subject, self._plan = send, subject, plan
        self.found = Judgement()

    def note(self, **facts: Any) -> None:
        self.found = replace(self.found, **facts)
        self._send(JudgedSoFar(self.found))

    @contextlib.contextmanager
    def trying(self) -> Iterator[None]:
        """A question that CP-SAT does not settle leaves its facts unknown."""
        try:
            yield
        except (Invalid, Unsupported):
            self.note(too_large=True)
        except Undecided:
            pass

    def offer(self, values: Sequence[int]) -> None:
        """Keep a solution that completes the plan, unless a better one is in hand."""
        own, objective = self._accepted(values), self._subject.objective
        score, old = objective.value(dict(enumerate(own))) if objective else None, self.found.values
        if not (objective and old) or _cost(objective, own) <= _cost(objective, old):
            self.note(allowed=True, values=own, incumbent=score)

    def optimise(self, planned: ExaminedModel, clock: Clock) -> None:
        with self.trying():
            best = self._best(planned.model, clock.share(1 / 2 if self._plan else 1), self.offer)
            self.note(best=best, optimum=None if self._plan else best)
        if self._plan:
            self.note(optimum=self._best(self._subject.model, clock, lambda _: None))

    def repair(self, planned: ExaminedModel, clock: Clock, kept: Collection[int]) -> None:
        with self.trying():
            if (repair := least_repair(planned, clock, kept)) is None:
                self.note(repairable=False)
            else:
                self.note(
                    repairable=True,
                    relax=CitedLines(tuple(cite(planned, repair.by, repair.by)), repair.least),
                    shortfall=repair.shortfall,
                    values=tuple(repair.values[: len(planned.inspection.names)]),
                )

    def find_conflicts(self, planned: ExaminedModel, clock: Clock) -> None:
        conflicts = separate_conflicts(planned, clock)
        lines = (cited(planned, each, self._plan) for each in conflicts.found)
        self.note(conflicts=tuple(lines), no_more_conflicts=conflicts.complete)

    def _best(self, model: CpModel, clock: Clock, seen: Callable[[list[int]], None]) -> Score:
        """The proved optimum. Solutions met on the way are passed on, even if the proof fails."""

        def solve(stage: CpModel) -> list[int] | None:
            values, proved = clock.best(stage)
            if values is not None:
                seen(values)
            if not proved:
                raise Undecided
            return values

        objective = self._subject.objective
        assert objective
        if (values := least(model, objective.minimise, solve)) is None:
            raise RuntimeError("CP-SAT found a solution, and then that there is none")
        return objective.value(dict(enumerate(self._accepted(values))))

    def _accepted(self, values: Sequence[int]) -> tuple[int, ...]:
        inspection = self._subject.inspection
        own = tuple(values[: len(inspection.names)])
        if objection := inspection.objection(own):
            raise RuntimeError(f"CP-SAT's solution is not one: {objection}")
        return own


def _cost(objective: Objective, values: Sequence[int]) -> int:
    return objective.minimise.value(dict(enumerate(values)))
