"""The puzzle's own solvers solve an instance once, and their runs serve the whole class."""

from dataclasses import dataclass, replace

from bothways.commands.check.shrinking import spelled
from bothways.core.plain import Instance
from bothways.core.puzzle import Case, Puzzle
from bothways.core.results import Comparison
from bothways.engine.attempt import Attempt
from bothways.engine.compare import adapted, judged, running
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.schedule import run_all
from bothways.engine.store import Contents


@dataclass(frozen=True)
class Worked:
    comparison: Comparison
    attempts: list[Attempt]
    solutions: Contents


class ReferenceAnswers:
    def __init__(self, puzzle: Puzzle, request: Request, pool: Pool) -> None:
        """The pool is for the puzzle's own solvers, and no submission ever runs in it."""
        self.puzzle, self._pool = puzzle, pool
        self._request = replace(
            request, solvers=puzzle.references, backends=["cpsat"], node_seconds=0, diagnose=False
        )
        self._worked: dict[str, Worked] = {}

    def worked(self, instance: Instance, seconds: float | None) -> Worked:
        if (name := spelled(instance)) not in self._worked:
            case = Case(instance)
            self._request = adapted(self.puzzle, case, self._request, self._pool)
            request = replace(self._request, timeout=seconds)
            with running(self.puzzle, case, request, self._pool) as runner:
                run_all(runner, attempts := list[Attempt]())
                found = judged(runner, case, attempts)
                self._worked[name] = Worked(found, attempts, runner.store.contents())
        return self._worked[name]

    def compare(self, instance: Instance, request: Request, pool: Pool) -> Comparison:
        """What comparing the submission with the references would give, though only it runs."""
        case, worked = Case(instance), self.worked(instance, request.timeout)
        request = replace(request, solvers=(), only_user_solvers=True)
        with running(self.puzzle, case, request, pool) as runner:
            runner.store.start_with(worked.solutions)
            run_all(runner, attempts := list[Attempt]())
            ours = [
                replace(a, collector=a.collector.moved_to(runner.store)) for a in worked.attempts
            ]
            return judged(runner, case, [*attempts, *ours])
