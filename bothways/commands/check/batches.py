"""A fast filter: run the user's function and our best rung on many instances in one job each.

It can only pass an answer, and only one that matches the rung's. Any other is left to a full
comparison with both halves, so nobody is blamed on one half's word.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bothways.commands.check.result import Trial
from bothways.core.errors import Misshapen
from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Puzzle, Solver
from bothways.core.rules import CheckerFailed, Rules
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.recording import Outcome, Recording, record
from bothways.problem.calls import quietly
from bothways.problem.rules import PuzzleRules
from bothways.solvers.adapter import Adapter, Returns
from bothways.solvers.spec import spec_for


def trusted_rung(puzzle: Puzzle, request: Request) -> Solver | None:
    """The rung whose word is enough for a pass. The rungs of a user's puzzle are untested."""
    adapter = request.adapters[request.user_solvers[0].source]
    if request.unique or adapter.returns in (Returns.MODEL, Returns.OWN_MODEL):
        return None
    references = (solver for solver in puzzle.solvers if solver.name in puzzle.references)
    rungs = (solver for solver in references if solver.side == "handwritten")
    return next((rung for rung in rungs if isinstance(rung.source, Lesson)), None)


def screen(
    puzzle: Puzzle, rung: Solver, instances: Sequence[Instance], request: Request, pool: Pool
) -> list[Trial | Outcome]:
    """For each of the first few instances, a pass, or else what the user's function gave."""
    rules = [PuzzleRules(puzzle, instance) for instance in instances]

    def outcomes(solver: Solver, many: int, limit: float) -> list[Outcome]:
        adapter = request.adapters.get(solver.source, Adapter())
        specs = [spec_for(solver.source, each, adapter) for each in rules[:many]]
        specs = [replace(spec, task=request.task) for spec in specs]
        return record(pool.worker(solver.source), specs, limit) if specs else []

    def screened(rules: Rules, theirs: Outcome, ours: Outcome | None) -> Trial | Outcome:
        if not (isinstance(theirs, Recording) and isinstance(ours, Recording)):
            return theirs
        right = _solutions(rules, ours)
        if ours.count is None and _matches(rules, theirs, right, request.task == "first"):
            return Trial(seconds=theirs.seconds, matched=len(right))
        return theirs

    limit = min(request.user_timeout or LIMITS.instance, LIMITS.short_slice)
    theirs = outcomes(request.user_solvers[0], len(rules), limit)
    ours = outcomes(rung, len(theirs), LIMITS.time_slice)
    return [screened(each, *pair) for each, pair in zip(rules, zip_longest(theirs, ours))]


def _solutions(rules: Rules, recording: Recording) -> list[Solution]:
    return recording.solutions or rules.ask(rules.problem.conventions.silence, "conventions")


def _matches(rules: Rules, theirs: Recording, right: list[Solution], only_first: bool) -> bool:
    if theirs.count is not None:
        return theirs.count == len(right)
    given = _solutions(rules, theirs)
    if given == right or Counter(given) == Counter(right):
        return True
    if len(given) != len(right) or (forms := _canonical_if_valid(rules, given)) is None:
        return False
    if only_first:  # any solution will do, if it is as good as ours
        return rules.checked and rules.values(forms, given) == rules.values(right, right)
    return {*forms} == {*right} or {*forms} == {*(_canonical_if_valid(rules, right) or ())}


def _canonical_if_valid(rules: Rules, solutions: list[Solution]) -> list[Solution] | None:
    try:
        with quietly():
            examined = [rules.examine(solution) for solution in solutions]
    except (Misshapen, CheckerFailed):
        return None
    return None if any(broken for _, broken in examined) else [form for form, _ in examined]
