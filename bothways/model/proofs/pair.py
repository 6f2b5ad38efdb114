"""The questions that can be asked about two models. Each raises Undecided if it has no answer."""

import contextlib
from collections.abc import Callable, Sequence
from typing import TypeVar

from bothways.core.errors import Unsupported
from bothways.core.findings import Proof, Rescored, Witness
from bothways.core.limits import LIMITS
from bothways.core.plain import Solution
from bothways.core.rules import Sense
from bothways.core.scores import Score
from bothways.model.cpsat.logic import Invalid, Undecided
from bothways.model.cpsat.stages import least
from bothways.model.form import Objective
from bothways.model.messages import ComparedModel
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.conflict import rejecting
from bothways.model.proofs.examined import ExaminedModel
from bothways.model.proofs.inclusion import only_in
from bothways.model.proofs.objectives import suspect, suspect_by_listing

FEW = 1000  # assignments; a model with no more is simply listed
MANY = 5_000_000  # values in all the assignments, if the proof fails

Found = TypeVar("Found")


class ModelPair:
    def __init__(self, old: ComparedModel, new: ComparedModel, listing: bool) -> None:
        self.subjects = [ExaminedModel(captured, name) for captured, name, _ in (old, new)]
        self._labels = tuple(dict.fromkeys([*(old[0].labels or ()), *(new[0].labels or ())]))
        for subject, (_, _, shown) in zip(self.subjects, (old, new)):
            subject.show(shown, self._labels)
        ours, theirs = self.subjects
        for subject, other in ((ours, theirs), (theirs, ours)):
            subject.objective = _beside(subject.objective, other.objective)
        self.senses = _sense(ours.objective), _sense(theirs.objective)
        self._try_few = self._try_many = listing
        self._optima: dict[int, list[int] | None] = {}
        self._lists: dict[int, dict[tuple[int, ...], Sequence[int]]] = {}

    def direction(self, at: int, clock: Clock) -> Witness | Proof:
        """A solution that only this side has, or the proof that there is none."""
        ours, theirs = self.subjects[at], self.subjects[1 - at]
        found = self._settled(
            lambda clock, most: self._by_listing(at, clock, most),
            lambda clock: only_in(ours, theirs, clock),
            clock,
        )
        return Proof() if found is None else self.confirmed(at, found)

    def scoring(self, clock: Clock) -> Rescored | Proof:
        """A solution that they judge differently, or the proof that there is none.

        The two must be known to have the same solutions.
        """
        old, new = self.subjects

        def checked(values: Sequence[int] | None, clock: Clock) -> Rescored | Proof:
            if values is None:
                return Proof()
            found = self._rescored(values, clock)
            if found.scores[0] == found.scores[1]:
                raise Undecided
            return found

        def by_proof(clock: Clock) -> Rescored | Proof:
            with contextlib.suppress(Undecided):
                return checked(suspect(old, new, clock.share(1 / 2), termwise=True), clock)
            return checked(suspect(old, new, clock, termwise=False), clock)

        if self.senses[0] != self.senses[1]:  # then they differ if there is any solution
            if (whole := clock.solve(old.model)) is None:
                return Proof()
            return self._rescored([whole[v] for v in old.shown], clock)
        return self._settled(
            lambda clock, most: checked(suspect_by_listing(old, new, clock, most), clock),
            by_proof,
            clock,
        )

    def optima(self, clock: Clock) -> list[list[int] | None]:
        """A best solution of each side, or None where it has no solution."""
        for at, part in enumerate((1 / 2, 1)):
            if at not in self._optima:
                self._optima[at] = self._best(at, clock.share(part))
        return [self._optima[0], self._optima[1]]

    def rescored_among(self, wholes: Sequence[list[int] | None], clock: Clock) -> Rescored | None:
        """Try one solution from each side."""
        found = (
            self._rescored([whole[v] for v in subject.shown], clock)
            for subject, whole in zip(self.subjects, wholes)
            if whole is not None
        )
        return next((each for each in found if each.scores[0] != each.scores[1]), None)

    def _best(self, at: int, clock: Clock, values: Sequence[int] = ()) -> list[int] | None:
        """Optimal values for one side's variables, perhaps for a given solution."""
        subject = self.subjects[at]
        if not subject.objective:
            return clock.solve(subject.pinned(values))
        try:
            return least(subject.pinned(values), subject.objective.minimise, clock.solve)
        except Unsupported:
            raise Invalid from None

    def score(self, at: int, whole: list[int] | None) -> Score | None:
        objective = self.subjects[at].objective
        return objective.value(dict(enumerate(whole))) if objective and whole is not None else None

    def _rescored(self, values: Sequence[int], clock: Clock) -> Rescored:
        ours, theirs = (self.score(at, self._best(at, clock, values)) for at in (0, 1))
        return Rescored(self._labelled(values), (ours, theirs))

    def _settled(
        self,
        by_listing: Callable[[Clock, int], Found],
        by_proof: Callable[[Clock], Found],
        clock: Clock,
    ) -> Found:
        """List small models, and prove it for the rest. If that fails, list as time allows."""
        if self._try_few:
            with contextlib.suppress(Undecided):
                return by_listing(clock.share(1 / 8, most=0.5), FEW)
            self._try_few = False
        if not self._try_many:
            return by_proof(clock)
        with contextlib.suppress(Undecided):
            return by_proof(clock.share(3 / 4))
        most, allowed = MANY // max(len(each.form.domains) for each in self.subjects), clock.left
        try:
            return by_listing(clock, most)
        except Undecided:
            self._try_many = clock.left < allowed / 10  # or else there were too many
            raise

    def _by_listing(self, at: int, clock: Clock, most: int) -> Sequence[int] | None:
        for side, subject in enumerate(self.subjects):
            if side not in self._lists:
                found = clock.every(subject.model, most)
                self._lists[side] = {tuple(each[v] for v in subject.shown): each for each in found}
        extra = self._lists[at].keys() - self._lists[1 - at].keys()
        return self._lists[at][min(extra)] if extra else None

    def confirmed(self, at: int, whole: Sequence[int]) -> Witness:
        """Our evaluator must accept it on one side, and CP-SAT must refuse it on the other."""
        ours, theirs = self.subjects[at], self.subjects[1 - at]
        clock = Clock.for_models(LIMITS.run, theirs.model)
        values = [whole[v] for v in ours.shown]
        evaluator, own = ours.inspection.evaluator, whole[: len(ours.inspection.names)]
        accepted = evaluator.stray(own) is None and evaluator.broken(own) is None
        if not accepted or clock.solve(theirs.pinned(values)) is not None:
            raise Undecided
        return Witness(self._labelled(values), rejecting(theirs, clock, values))

    def _labelled(self, values: Sequence[int]) -> Solution:
        return tuple(self._labels[v] if self._labels else v for v in values)


def _beside(own: Objective | None, other: Objective | None) -> Objective | None:
    """A constant objective prefers nothing, so it has the other's sense, or else is none at all."""
    if not own or own.minimise.terms:
        return own
    if not other:
        return None
    value = own.value({})
    return Objective(own.minimise, other.maximising, -value if other.maximising else value)


def _sense(objective: Objective | None) -> Sense | None:
    return None if objective is None else "max" if objective.maximising else "min"
