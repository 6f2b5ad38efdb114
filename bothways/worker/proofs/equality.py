"""Compare two models: their solutions in each direction, then their optima."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from bothways.core.faults import Line
from bothways.core.findings import Citation, Citations, Findings, Proof, Witness
from bothways.core.plain import Solution
from bothways.model.form import Linear
from bothways.model.logic import Undecided
from bothways.worker.messages import Send
from bothways.worker.model_jobs import FoundSoFar, Side
from bothways.worker.proofs.clock import Clock
from bothways.worker.proofs.conflict import conflict_in
from bothways.worker.proofs.inclusion import only_in
from bothways.worker.proofs.subject import Subject

FEW = 1000  # assignments; a model with no more is simply listed
MANY = 5_000_000  # values in all the assignments, if the proof fails
SECONDS_FOR_LINES = 10.0


def compare_models(
    send: Send, old: Side, new: Side, seconds: float, listing: bool = True
) -> Findings:
    """What is established so far is also sent, in case CP-SAT should abort."""
    pair = _Pair(old, new, listing)
    clock = Clock.for_models(seconds, *(subject.model for subject in pair.subjects))
    findings = Findings()
    for at, part in enumerate((1 / 3, 1 / 2)):
        findings = findings.with_direction(at, pair.direction(at, clock.share(part)))
        send(FoundSoFar(findings))
    if not any(pair.objectives):
        return findings
    findings = replace(findings, optimising=(bool(pair.objectives[0]), bool(pair.objectives[1])))
    equal = findings.directions == (Proof(), Proof())
    if equal and pair.objectives_match():
        findings = replace(findings, same_objective=True)
        clock = clock.share(1, most=SECONDS_FOR_LINES)  # the optimum is now only for the record
    send(FoundSoFar(findings))
    with contextlib.suppress(Undecided):
        best = [pair.optimum(at, clock.share(part)) for at, part in enumerate((1 / 3, 1 / 2))]
        values = [
            o.value(dict(enumerate(b))) if o and b else None for o, b in zip(pair.objectives, best)
        ]
        exact = all(objective.exact for objective in pair.objectives if objective)
        findings = replace(findings, best=(values[0], values[1]), exact=exact)
        send(FoundSoFar(findings))
        if equal and exact and not findings.same_objective and findings.same_optimum and all(best):
            # Two objectives may reach one value at different solutions.
            pair.keep_optimal(best)
            findings = replace(findings, among_optimal=True)
            for at, part in enumerate((1 / 2, 1)):
                findings = findings.with_direction(at, pair.direction(at, clock.share(part)))
    return findings


class _Pair:
    def __init__(self, old: Side, new: Side, listing: bool) -> None:
        self.subjects = [Subject(captured, name) for captured, name, _ in (old, new)]
        self._labels = tuple(dict.fromkeys([*(old[0].labels or ()), *(new[0].labels or ())]))
        for subject, (_, _, shown) in zip(self.subjects, (old, new)):
            subject.show(shown, self._labels)
        self.objectives = [
            s.objective if s.objective and s.objective.minimise.terms else None
            for s in self.subjects
        ]
        self._listing, self._optimal = listing, False
        self._lists: dict[int, dict[tuple[int, ...], Sequence[int]]] = {}

    def direction(self, at: int, clock: Clock) -> Witness | Proof | None:
        """A solution that only this side has, or the proof that there is none, or neither."""
        ours, theirs = self.subjects[at], self.subjects[1 - at]
        try:
            try:
                found = self._by_listing(at, clock.share(1 / 8, most=0.5), FEW)
            except Undecided:
                try:
                    found = only_in(ours, theirs, clock.share(3 / 4 if self._listing else 1))
                except Undecided:
                    found = self._by_listing(at, clock, MANY // len(ours.form.domains))
            return Proof() if found is None else self._confirmed(ours, theirs, found)
        except Undecided:
            return None

    def objectives_match(self) -> bool:
        def in_shown(subject: Subject) -> object:
            assert subject.objective
            place = {v: at for at, v in enumerate(subject.shown)}
            terms = sorted((place.get(v, -1), c) for v, c in subject.objective.minimise.terms)
            return (
                replace(subject.objective, minimise=Linear(tuple(terms)))
                if terms[0][0] >= 0
                else subject
            )

        return all(self.objectives) and in_shown(self.subjects[0]) == in_shown(self.subjects[1])

    def optimum(self, at: int, clock: Clock) -> list[int] | None:
        subject, objective = self.subjects[at], self.objectives[at]
        if not objective:
            return None
        model = subject.model.clone()
        model.proto.objective.vars.extend([v for v, _ in objective.minimise.terms])
        model.proto.objective.coeffs.extend([c for _, c in objective.minimise.terms])
        return clock.solve(model)

    def keep_optimal(self, best: Sequence[list[int] | None]) -> None:
        self._lists, self._optimal = {}, True
        for subject, values in zip(self.subjects, best):
            subject.keep_optimal(values or ())

    def _by_listing(self, at: int, clock: Clock, most: int) -> Sequence[int] | None:
        for side, subject in enumerate(self.subjects):
            if side not in self._lists:
                if not self._listing:
                    raise Undecided
                found = clock.every(subject.model, most)
                self._lists[side] = {tuple(each[v] for v in subject.shown): each for each in found}
        extra = self._lists[at].keys() - self._lists[1 - at].keys()
        return self._lists[at][min(extra)] if extra else None

    def _confirmed(self, ours: Subject, theirs: Subject, whole: Sequence[int]) -> Witness:
        """Our evaluator must accept it on one side, and CP-SAT must refuse it on the other."""
        clock = Clock.for_models(SECONDS_FOR_LINES, theirs.model)
        values = [whole[v] for v in ours.shown]
        evaluator, own = ours.inspection.evaluator, whole[: len(ours.inspection.names)]
        accepted = evaluator.stray(own) is None and evaluator.broken(own) is None
        if not accepted or clock.solve(theirs.pinned(values)) is not None:
            raise Undecided
        solution: Solution = tuple(self._labels[v] if self._labels else v for v in values)
        if not self._optimal:
            return Witness(solution, conflict_in(theirs, clock, values))
        line = theirs.inspection.captured.origins.objective or Line(theirs.name, 0, "the objective")
        return Witness(solution, Citations((Citation(line),), minimal=True))
