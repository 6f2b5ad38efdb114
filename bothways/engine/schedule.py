"""Who runs when, and for how long.

The best rung runs first. Solvers that the user has not named may get only a time slice: under
`--first`, in a file, and on an instance far beyond the best rung. Under `--first` and in a file, a
half that is left with no answer then gets the full limit.

The imports come before the first search, and the nodes are counted after the last, so that nothing
else of ours is busy while a search is timed.
"""

import math
from dataclasses import replace

from bothways.core.limits import LIMITS
from bothways.core.runs import StopReason
from bothways.engine import untimed
from bothways.engine.attempt import Attempt
from bothways.engine.collector import Collector
from bothways.engine.forecast import Pace, by_solutions
from bothways.engine.frozen import Frozen
from bothways.engine.plan import choices
from bothways.engine.runner import Runner
from bothways.engine.verdict.evidence import Demand

PLENTY = 100  # solutions; listing so many again and again would be most of a file's time
MANY = 1000  # solutions; so many come steadily enough to show a pace
VERY_MANY = 10_000
FAR_BEHIND = 10  # times as long as the first backend took to find a solution
OUT_OF_REACH = 1000  # times the limit: if the best rung needs this long, no solver will finish


def run_all(runner: Runner, attempts: list[Attempt]) -> None:
    """Fill `attempts` in place, so that the caller has them even after Ctrl-C."""
    request, expected = runner.request, runner.expected
    for choice in choices(runner.rules.problem, request):
        on = choice.backends if choice.solver.side == "model" else choice.backends[:1]
        attempts += [runner.pending(choice, backend) for backend in on]
    possible = (a for a in attempts if not by_solutions(a.choice, a.spec, expected))
    untimed.load(runner, [a for a in possible if a.run.solver not in request.dropped])
    leaders = _leaders(runner, attempts)
    queue = [*leaders, *(attempt for attempt in attempts if attempt not in leaders)]
    for at, attempt in enumerate(queue):
        choice, side = attempt.choice, attempt.run.side
        attempt.pace = _pace(runner, attempt, attempts)
        runner.perform(attempt, min(_time_slice(runner, attempt, attempts, leaders), choice.limit))
        runner.progress.finished(attempt.run)
        if request.one_answer:
            _announce(runner, attempt)
        if attempt.portable and side != "model":  # a user's function has turned out to be a model
            choice = replace(choice, solver=replace(choice.solver, side="model"))
            more, row = (
                [runner.pending(choice, b) for b in choice.backends[1:]],
                attempts.index(attempt),
            )
            queue[at + 1 : at + 1] = attempts[row + 1 : row + 1] = more
    has_had_its_time = request.one_answer and not request.backends
    if (
        request.timeout is None
        and (request.task == "first" or request.brief)
        and not has_had_its_time
    ):
        _try_again(runner, [a for a in reversed(attempts) if a.run.side == "handwritten"])
        _try_again(runner, [a for a in attempts if a.run.side == "model"])
    untimed.count(runner, attempts)


def _announce(runner: Runner, attempt: Attempt) -> None:
    """Pass on what a backend has found, once it has been checked."""
    run, collector, rules = attempt.run, attempt.collector, runner.rules
    is_doubtful = collector.rejected or "infer" in attempt.plugins
    if not isinstance(attempt.spec.source, Frozen) or is_doubtful:
        return
    if run.status == "complete":
        found = list(runner.store.on_page(collector.page))
        runner.progress.answered(run, rules.picture(found[0]) if found else None)
    elif run.incumbent is not None:
        runner.progress.answered(run, rules.picture(attempt.history.solution))


def _leaders(runner: Runner, attempts: list[Attempt]) -> list[Attempt]:
    """The best rung goes first, and in a file the default model too. So does a standalone one."""
    best = runner.rules.problem.references
    model_leads = runner.request.brief or runner.request.one_answer
    sides = ("handwritten", "model") if model_leads else ("handwritten",)
    ours = [attempt for attempt in attempts if attempt.choice.solver.name in best]
    return [first for side in sides for first in [a for a in ours if a.run.side == side][:1]]


def _time_slice(
    runner: Runner, attempt: Attempt, attempts: list[Attempt], leaders: list[Attempt]
) -> float:
    """How long it gets, if that is less than its limit."""
    request = runner.request
    if request.one_answer and not (request.backends and request.timeout):
        return _time_to_find(attempt, attempts)
    if not _is_optional(attempt):
        return math.inf
    # Once a model by itself is known to be infeasible, the user is waiting to hear why.
    if runner.rules.is_own_checker and any(each.found_nothing for each in attempts):
        return LIMITS.time_slice
    if request.timeout is not None:
        return math.inf
    finished = [each for each in attempts if each.run.status == "complete"]
    if request.brief and len({each.run.side for each in finished}) == 2:
        needed = sum(each.run.seconds.search for each in leaders or finished)
        if _known(runner, attempts) >= PLENTY:
            return round(max(needed / 10, LIMITS.least_slice), 2)
        return round(min(max(2 * needed, LIMITS.short_slice), LIMITS.time_slice), 1)
    # No probe can tell how long a first solution will take. So each solver gets a time slice, and
    # the full limit is spent only on a half that has no answer yet.
    if request.task == "first" or (request.brief and attempt not in leaders):
        return LIMITS.time_slice
    is_futile = any(each.forecast > OUT_OF_REACH * each.choice.limit for each in leaders)
    return LIMITS.short_slice if is_futile and not attempt.choice.solver.counter else math.inf


def _time_to_find(attempt: Attempt, attempts: list[Attempt]) -> float:
    """A model's first backend gets the whole limit, and the others a slice unless named."""
    before = _on_other_backends(attempt, attempts)
    if not before or attempt.choice.demand(attempt.run.backend) is Demand.THIS_RUN:
        return math.inf
    needed = min(
        (each.run.used for each in before if each.run.status == "complete"), default=math.inf
    )
    return round(min(max(FAR_BEHIND * needed, LIMITS.short_slice), LIMITS.time_slice), 1)


def time_to_list(attempt: Attempt, before: list[Attempt], in_full: bool) -> float:
    """For a standalone model's list that the user has not asked for, unless `in_full`."""
    finished = [each for each in before if each.run.status == "complete"]
    if not finished:
        is_too_long = any(each.run.status == "stopped" for each in before)
        return math.inf if in_full else LIMITS.short_slice if is_too_long else LIMITS.time_slice
    # The list is within reach, so whatever the user has named is worth waiting for.
    is_named = attempt.choice.demand(attempt.run.backend) is Demand.THIS_RUN
    if is_named or not _on_other_backends(attempt, finished):
        return math.inf
    return round(max(2 * finished[0].run.used, LIMITS.time_slice), 1)


def _on_other_backends(attempt: Attempt, attempts: list[Attempt]) -> list[Attempt]:
    """The runs of the same model that have had their time."""
    same = (each for each in attempts if each.spec.source == attempt.spec.source)
    return [each for each in same if each.run.status in ("complete", "stopped")]


def _pace(runner: Runner, attempt: Attempt, attempts: list[Attempt]) -> Pace | None:
    """A pace seldom holds, so a half that has no answer yet gets the benefit of the doubt."""
    rules, known, limit = runner.rules, _known(runner, attempts), attempt.choice.limit
    is_listing = runner.request.task != "first" and not (rules.sense or rules.is_own_checker)
    if not (is_listing and _is_optional(attempt)) or known < MANY or limit <= LIMITS.time_slice:
        return None
    if not any(a.run.status == "complete" and a.run.side == attempt.run.side for a in attempts):
        return Pace(known, 2 * limit)
    is_tedious = known >= VERY_MANY and not rules.published and runner.request.timeout is None
    return Pace(known, limit / 3 if is_tedious else limit)


def _known(runner: Runner, attempts: list[Attempt]) -> int:
    """There are at least this many solutions."""
    published = runner.rules.published
    seen = (a.collector.received - a.collector.rejected - a.collector.repeated for a in attempts)
    return max((published and published.count) or 0, *seen)


def _is_optional(attempt: Attempt) -> bool:
    return attempt.choice.demand(attempt.run.backend) is Demand.NOTHING


def _try_again(runner: Runner, half: list[Attempt]) -> None:
    """Give the full time limit to one half's solvers, strongest first, until one finishes."""
    for attempt in half:
        if any(other.run.status == "complete" for other in half):
            return
        if _is_optional(attempt):
            rerun_if_cut_short(runner, attempt)


def rerun_if_cut_short(runner: Runner, attempt: Attempt) -> None:
    """Give its full time limit to a run that has had only a slice, unless that refuted it."""
    refuted = attempt.collector.invalid or attempt.collector.repeated or attempt.collector.aliased
    was_cut_short = attempt.run.used < attempt.choice.limit
    if attempt.run.stop_reason is StopReason.TIME and was_cut_short and not refuted:
        attempt.collector = Collector(runner.rules, runner.store)
        runner.perform(attempt, attempt.choice.limit)
        runner.progress.finished(attempt.run)
