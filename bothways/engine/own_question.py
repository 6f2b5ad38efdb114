"""A standalone model's own question comes first: one solution, and only then the list."""

import math
from dataclasses import replace

from bothways.core.limits import LIMITS
from bothways.core.problem import StandaloneModel
from bothways.core.progress import Progress
from bothways.core.puzzle import Case
from bothways.core.results import Comparison
from bothways.core.runs import StopReason
from bothways.engine import untimed
from bothways.engine.attempt import Attempt
from bothways.engine.compare import judged, running
from bothways.engine.explaining import with_lines
from bothways.engine.plan import Request, choices
from bothways.engine.pool import Pool
from bothways.engine.runner import Runner
from bothways.engine.schedule import rerun_if_cut_short, run_all, time_to_list
from bothways.model.rules import ModelRules


def first_then_list(
    problem: StandaloneModel, case: Case, request: Request, pool: Pool, progress: Progress
) -> Comparison:
    """The comparison of the lists if they come quickly, and otherwise that of one solution."""
    with running(problem, case, request, pool, progress) as lister:
        assert isinstance(lister.rules, ModelRules)
        captured, attempts = lister.rules.model.captured, list[Attempt]()
        progress.slipped(captured.origins.slips)
        finder = replace(lister, request=replace(lister.request, task="first", one_answer=True))
        try:
            run_all(finder, attempts)
        except KeyboardInterrupt:
            return judged(finder, case, attempts, interrupted=True)
        first = judged(finder, case, attempts)
        if first.interrupted or not (captured.enumerates or any(map(_was_quick, attempts))):
            return with_lines(first, finder)
        attempts = [_for_listing(lister, attempt) for attempt in attempts]
        try:
            _list(lister, attempts, captured.enumerates)
        except KeyboardInterrupt:
            return replace(first, interrupted=True)
        listed = judged(lister, case, attempts)
        return with_lines(_chosen(first, listed, captured.enumerates), lister)


def _was_quick(attempt: Attempt) -> bool:
    """A list starts with the same search, so it cannot come sooner. An empty one is known."""
    is_quick = attempt.run.used < LIMITS.time_slice or attempt.found_nothing
    return attempt.portable and attempt.run.status == "complete" and is_quick


def _for_listing(lister: Runner, attempt: Attempt) -> Attempt:
    """A new attempt, unless the search for one solution has already shown how that would end."""
    if attempt.found_nothing:
        return replace(attempt, run=replace(attempt.run, count=0, raw_count=0))
    is_behind = attempt.run.stop_reason in (StopReason.TIME, StopReason.MEMORY)
    if is_behind:
        return attempt
    limits = {
        each.solver.name: each.limit for each in choices(lister.rules.problem, lister.request)
    }
    choice = replace(attempt.choice, limit=limits[attempt.choice.solver.name])
    return lister.pending(choice, attempt.spec.backend)


def _list(lister: Runner, attempts: list[Attempt], in_full: bool) -> None:
    due = [attempt for attempt in attempts if attempt.spec.task != "first"]
    empty = [attempt for attempt in attempts if attempt.found_nothing]  # lists that are finished
    # The model's own runs go first, for they show whether the list is worth waiting for.
    due.sort(key=lambda attempt: attempt.choice.solver not in lister.rules.problem.solvers)
    for at, attempt in enumerate(due):
        seconds = time_to_list(attempt, [*empty, *due[:at]], in_full)
        lister.perform(attempt, min(seconds, attempt.choice.limit))
        lister.progress.finished(attempt.run)
    for attempt in due:  # a later run may have shown that the list is worth waiting for
        if time_to_list(attempt, due, in_full) == math.inf:
            rerun_if_cut_short(lister, attempt)
    untimed.count(lister, due)


def _chosen(first: Comparison, listed: Comparison, in_full: bool) -> Comparison:
    """Whichever shows a fault, for none may be lost. Or else the list, if it finished."""
    if listed.faults or listed.interrupted:
        return listed
    if first.faults:
        return first
    has_crashed = any(run.stop_reason is StopReason.CRASH for run in listed.runs)
    has_finished = any(run.status == "complete" for run in listed.runs)
    if has_finished or in_full or has_crashed:
        return listed
    return replace(first, seen=listed.seen, solutions=listed.solutions, tried_to_list=True)
