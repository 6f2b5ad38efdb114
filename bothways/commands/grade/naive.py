"""Try naive solvers on an instance, to learn which mistakes it would catch.

They are the solver with no answer, the one that gives only its first answer, and the teacher's
model with each line left out. No clock has a say in whether one is caught.
"""

from collections.abc import Iterator

from bothways.commands.grade.reference_answers import Worked
from bothways.commands.grade.result import Naive, Question, Weakened
from bothways.core.errors import BadInput, Misshapen
from bothways.core.limits import LIMITS
from bothways.core.plain import Solution
from bothways.core.results import Comparison
from bothways.core.rules import CheckerFailed
from bothways.core.runs import Unfinished
from bothways.engine.attempt import Attempt
from bothways.engine.pool import Pool
from bothways.problem.calls import quietly
from bothways.process.messages import Send
from bothways.solvers.spec import RunSpec

MOST_LISTED = 20  # solutions of a weakened model, among which to look for a wrong one
TOTAL_EFFORT = 5.0  # for all the weakened models of a part, in CP-SAT's deterministic time

NO_ANSWER = Naive("a solver that never gives an answer")
FIRST_ONLY = Naive("a solver that stops at its first answer")


class NaiveSolvers:
    def __init__(self, pool: Pool) -> None:
        self._pool, self._effort = pool, 0.0
        self.tried: dict[Naive, None] = {}  # in the order in which they were met

    @property
    def is_spent(self) -> bool:
        """Whether the weakened models have had all the effort that they may."""
        return self._effort >= TOTAL_EFFORT

    def caught_by(self, question: Question, worked: Worked) -> frozenset[Naive]:
        found, verdicts = worked.comparison, {NO_ANSWER: question.needs_answer}
        if found.task != "first" and not found.rules.problem.conventions.has_one_answer:
            verdicts[FIRST_ONLY] = (found.count or 0) > 1
        if not self.is_spent and (model := next((a for a in worked.attempts if a.portable), None)):
            verdicts.update(self._weakened(model, found))
        self.tried.update(dict.fromkeys(verdicts))
        return frozenset(naive for naive, is_caught in verdicts.items() if is_caught)

    def _weakened(self, model: Attempt, reference: Comparison) -> Iterator[tuple[Naive, bool]]:
        right = model.run.raw_count or model.run.count or model.collector.received
        most = 1 if model.spec.task == "first" else min(right + 1, MOST_LISTED)
        worker = self._pool.worker(model.spec.source)
        try:
            found = worker.call(without_each_line, model.spec, most, limit=LIMITS.startup)
        except (Unfinished, BadInput) as why:
            found, self._effort = [], TOTAL_EFFORT
            yield Naive(f"the model without a line, which could not be tried ({why})"), False
        for each in found:
            self._effort += each.effort
            naive = Naive("the model", each.line, each.half)
            answers = each.solutions
            is_wrong = answers is None or len(answers) > right
            yield (
                naive,
                is_wrong or not all(_is_right(answer, reference) for answer in answers or ()),
            )


def without_each_line(send: Send, spec: RunSpec, most: int) -> list[Weakened]:
    from bothways.commands.grade.weakened import weakened

    return list(weakened(spec, most))


def _is_right(given: Solution, reference: Comparison) -> bool:
    """Whether it obeys the checker, and is as good as the best."""
    rules = reference.rules
    try:
        with quietly():
            solution, broken = rules.examine(given)
    except (Misshapen, CheckerFailed):
        return False
    return not broken and (not rules.sense or reference.best in rules.values([solution], [given]))
