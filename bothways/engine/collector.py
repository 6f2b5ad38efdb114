"""Check one run's solutions as they arrive, and keep what the verdict will need."""

import copy
from collections.abc import Sequence

from bothways.core.errors import Misshapen, brief
from bothways.core.faults import EXAMPLES, SameSolution
from bothways.core.plain import Solution, in_order
from bothways.core.rules import CheckerFailed, Rules
from bothways.core.scores import Score
from bothways.engine.store import Store
from bothways.problem.calls import quietly
from bothways.solvers.adapter import validity

MOST_FORMS = 10_000  # solutions whose first form is kept, to explain a repeat
MOST_HASHES = 50_000
MOST_KEPT = 1000


class Collector:
    def __init__(self, rules: Rules, store: Store) -> None:
        self.rules, self._store = rules, store
        self.page = store.new_page()
        self.received = self.repeated = 0
        self.rejected = 0  # by the checker, for a broken rule or for their shape
        self.misshapen = 0
        self.undecided = 0  # the checker raised an exception
        self.problem = ""  # with an answer that was misshapen or undecided
        self.error = ""  # the checker's exception
        self.by_value: dict[Score, Solution] = {}
        self.invalid_examples: list[tuple[Solution, str]] = []
        self.repeated_examples: list[Solution] = []
        self.earliest: list[Solution] = []  # as they were given
        self.aliased: list[Solution] = []  # a solution that the solver changed after yielding it
        self.same: SameSolution | None = None
        self._first_forms: dict[Solution, Solution] = {}
        self._hashes: set[int] = set()  # of valid answers as they were given

    def moved_to(self, store: Store) -> "Collector":
        """A finished collector, for a store that has started with the contents of its own."""
        moved = copy.copy(self)
        vars(moved).update(_store=store)
        return moved

    @property
    def never_verbatim(self) -> bool:
        """Every answer is known to be valid, and to be written unlike all the others."""
        return len(self._hashes) == self.received

    @property
    def distinct(self) -> int:
        """Distinct solutions that obey the rules; under --unique, their families."""
        if self.rules.unique:
            return self._store.size(self.page)
        return self.received - self.rejected - self.undecided - self.repeated

    @property
    def unreadable(self) -> bool:
        """Whether the checker failed on an answer, or every answer was misshapen."""
        return bool(self.undecided or 0 < self.misshapen == self.received)

    @property
    def invalid(self) -> int:
        return 0 if self.misshapen == self.received else self.rejected

    def add(self, batch: Sequence[Solution]) -> None:
        rules, valid, as_given = self.rules, [], []
        self.earliest += batch[: MOST_KEPT - len(self.earliest)]
        with quietly():
            for given in batch:
                try:
                    solution, broken = rules.examine(given)
                except Misshapen as why:
                    solution, broken = given, str(why)
                    self.misshapen += 1
                    self.problem = self.problem or f"cannot read its answer {brief(given)}: {why}"
                except CheckerFailed as why:
                    self.undecided, self.error = self.undecided + 1, str(why)
                    self.problem = f"the checker fails on its answer {brief(given)}: {why}"
                    continue
                if not broken:
                    valid.append(solution)
                    as_given.append(given)
                    if rules.has_many_forms:
                        self._note_form(solution, given)
                    continue
                self.rejected += 1
                if len(self.invalid_examples) < EXAMPLES:
                    self.invalid_examples.append((solution, broken))
        values = rules.values(valid, as_given)
        least = [in_order(family)[0] for family in rules.families(valid)] if rules.unique else None
        repeats = self._store.enter(self.page, valid, least, values)
        self.received += len(batch)
        if rules.ignores_repeats:
            self.received, repeats = self.received - len(repeats), []
        self.repeated += len(repeats)
        for value, solution in zip(values, valid) if rules.sense else ():
            self.by_value.setdefault(value, solution)
        for solution in repeats:
            if len(self.repeated_examples) < EXAMPLES and solution not in self.repeated_examples:
                self.repeated_examples.append(solution)

    def accepts(self, solution: Solution) -> bool:
        return self.rules.checked and validity(self.rules, solution) == "valid"

    def _note_form(self, solution: Solution, given: Solution) -> None:
        if len(self._hashes) < MOST_HASHES:
            self._hashes.add(hash(given))
        if not self.same and len(self._first_forms) < MOST_FORMS:
            first = self._first_forms.setdefault(solution, given)
            self.same = SameSolution(first, given) if first != given else None
