"""A fast filter: run the user's function and our best rung on many instances in one job each.

It can only pass an answer, and only one that matches the rung's. Any other is left to a full
comparison with both halves, so nobody is blamed on one half's word.
"""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, repeat, takewhile
from time import process_time

from bothways.commands.check.result import Trial
from bothways.core.errors import Misshapen
from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance, Solution, all_plain
from bothways.core.puzzle import Gives, Puzzle
from bothways.core.rules import CheckerFailed, Rules
from bothways.core.runs import Unfinished
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.recording import Outcome, Recording, record
from bothways.problem.calls import quietly
from bothways.problem.rules import PuzzleRules
from bothways.process.messages import Send, Timing
from bothways.solvers.adapter import Returns
from bothways.solvers.answers import listing
from bothways.solvers.spec import spec_for


def trusted_rung(puzzle: Puzzle, request: Request) -> Lesson | None:
    """The rung whose word is enough for a pass. The rungs of a user's puzzle are untested."""
    adapter = request.adapters[request.user_solvers[0].source]
    if request.unique or adapter.returns in (Returns.MODEL, Returns.OWN_MODEL):
        return None
    references = (solver for solver in puzzle.solvers if solver.name in puzzle.references)
    rungs = (s.source for s in references if s.side == "handwritten" and not s.counter)
    return next((rung for rung in rungs if isinstance(rung, Lesson)), None)


def screen(
    puzzle: Puzzle, rung: Lesson, instances: Sequence[Instance], request: Request, pool: Pool
) -> Iterator[Trial | Outcome]:
    """For each of the first few instances, a pass, or else what the user's function gave."""
    if not instances:
        return
    source, only_first = request.user_solvers[0].source, request.task == "first"
    rules = [PuzzleRules(puzzle, instance) for instance in instances]
    specs = [
        replace(spec_for(source, r, request.adapters[source]), task=request.task) for r in rules
    ]
    limit = min(request.user_timeout or LIMITS.instance, LIMITS.screening)
    outcomes = record(pool.worker(source), specs, limit)
    answers: list[list[Solution]] = []
    with contextlib.suppress(Unfinished):  # then each gets a full comparison
        job = (
            solutions_of_each,
            rung,
            puzzle.conventions.gives,
            instances[: len(outcomes)],
            only_first,
        )
        answers = pool.worker(rung).call(*job, limit=LIMITS.instance, stoppable=True)
    for each, theirs, ours in zip(rules, outcomes, chain(answers, repeat(None))):
        if ours is not None and isinstance(theirs, Recording):
            right = _or_silence(each, ours)
            if _matches(each, theirs, right, only_first):
                yield Trial(seconds=theirs.seconds, matched=len(right))
                continue
        yield theirs


def solutions_of_each(
    send: Send, rung: Lesson, gives: Gives, instances: Sequence[Instance], only_first: bool
) -> list[list[Solution]]:
    """The rung's job. It ends early, with fewer answers, if they are slow to come."""
    send(Timing())
    function, deadline = listing(rung.load(), gives), process_time() + LIMITS.screening
    in_time = takewhile(lambda _: process_time() < deadline, instances)
    return [all_plain([*islice(function(**each), 1 if only_first else None)]) for each in in_time]


def _or_silence(rules: Rules, solutions: list[Solution]) -> list[Solution]:
    return solutions or rules.ask(rules.problem.conventions.silence, "conventions")


def _matches(rules: Rules, theirs: Recording, right: list[Solution], only_first: bool) -> bool:
    if theirs.count is not None:
        return theirs.count == len(right)
    given = _or_silence(rules, theirs.solutions)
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
