"""Why a solver lost or repeated a solution. This is advice, and never changes the verdict."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bothways.core.errors import BadInput
from bothways.core.faults import (
    BreaksRule,
    Contradicts,
    Diagnosis,
    Discarded,
    FalseBound,
    Fault,
    LostBranch,
    NoAnswer,
    Reading,
    Unrestored,
    Unsteady,
)
from bothways.core.limits import LIMITS
from bothways.core.plain import in_order
from bothways.core.runs import Unfinished
from bothways.core.scores import Score
from bothways.core.sources import Function
from bothways.engine.attempt import Attempt
from bothways.engine.diagnosis_jobs import left_free, rejected_by, slips_in
from bothways.engine.discarded import discarded_by_plugin
from bothways.engine.problems import source_of
from bothways.engine.rereading import other_reading
from bothways.engine.runner import Runner
from bothways.engine.store import Store
from bothways.engine.unrestored import unrestored
from bothways.model.rules import ModelRules
from bothways.problem.calls import quietly
from bothways.solvers.loading import InFile
from bothways.solvers.lost_branch import last_reached
from bothways.solvers.submission import Submitted

MOST_LOST = 1000  # solutions to look through for the shortest prefix
FRESH_STARTS = 4  # that must all go the same way, before an earlier call is blamed


def diagnosed(
    runner: Runner, attempts: Sequence[Attempt], faults: Sequence[Fault], best: Score
) -> tuple[Fault, ...]:
    """The faults, with a diagnosis on the first of each kind where there is one to give."""
    by_run = {attempt.run.solver: attempt for attempt in attempts}
    seen, result, reread, repeating = set(), [], set[str](), set[str]()
    for fault in faults:
        attempt = by_run[fault.solver]
        # A model's is the same on any backend, unless a user's inference has a part in it.
        subject = (attempt.run.function, fault.kind, attempt.plugins.get("infer"))
        complete, same = attempt.run.status == "complete", attempt.collector.same
        if (
            fault.kind == "duplicate"
            and fault.repetition == 1
            and same
            and not runner.rules.is_own_checker
        ):
            alone = all(f.kind == "duplicate" for f in faults if f.solver == fault.solver)
            same = replace(same, only_fault=alone and complete and attempt.collector.never_verbatim)
            fault = fault if fault.solver in repeating else replace(fault, diagnosis=same)
            repeating.add(fault.solver)
        elif subject not in seen and fault.blamed and (complete or _is_false_bound(fault)):
            seen.add(subject)
            runner.progress.running(f"{fault.solver}: finding out why")
            found = None if fault.solver in reread else _diagnosis(runner, attempt, fault, best)
            found = found or _in_inference(runner, attempt, fault)
            reread |= {fault.solver} if isinstance(found, Reading) else set()
            fault = replace(fault, diagnosis=found or fault.diagnosis)
        result.append(fault)
    return tuple(result)


def ask_model(runner: Runner, attempt: Attempt, question: Function, subject: Any) -> Any:
    """What a job says of the attempt's model, or None if it cannot say in time."""
    worker, puzzle = runner.pool.worker(attempt.spec.source), runner.rules.problem
    canonical = source_of(puzzle, "canonical") if puzzle.canonical else None
    if isinstance(attempt.spec.source, Submitted) and isinstance(canonical, InFile):
        return None  # the teacher's file must never be in a submission's process
    arguments = (attempt.spec, subject, canonical)
    with contextlib.suppress(Unfinished, BadInput):  # such as a table that is too large
        return worker.call(
            question, *arguments, limit=LIMITS.diagnosis, setup_limit=LIMITS.diagnosis
        )


def _diagnosis(runner: Runner, attempt: Attempt, fault: Fault, best: Score) -> Diagnosis | None:
    if fault.repetition > 1:
        return Unsteady(_is_repeatable(runner, attempt, fault.repetition))
    if (
        isinstance(runner.rules, ModelRules)
        and attempt.choice.solver in runner.rules.problem.solvers
    ):
        same = attempt.collector.same if fault.kind == "duplicate" else None
        return same and runner.rules.left_free(same)  # any other fault is the backend's
    found: Diagnosis | None = None
    is_model = attempt.run.side == "model"
    if runner.rules.problem.conventions.has_one_answer and not is_model:
        found = NoAnswer() if fault.kind == "missing" else None
    elif isinstance(fault.cause, BreaksRule) and not runner.rules.is_own_checker:
        whole = runner.request.task == "first" or attempt.run.raw_count == runner.store.total(best)
        if whole and (not runner.rules.sense or runner.request.task != "first"):
            found = other_reading(attempt.collector.earliest, attempt.collector.accepts)
        if is_model and not found:
            found = ask_model(runner, attempt, slips_in, None)
    elif fault.kind == "duplicate" and attempt.portable:
        found = ask_model(runner, attempt, left_free, fault.solution)
    elif fault.kind in ("missing", "best") and fault.solution is not None and is_model:
        is_lost = fault.kind == "missing" or _is_false_bound(fault)
        lost = fault.solution if is_lost else runner.store.least(1, best)[0]
        family = in_order(runner.rules.families([lost])[0])
        found = ask_model(runner, attempt, rejected_by, family)
    elif attempt.run.side == "handwritten" and not runner.rules.unique:
        found = _in_backtracker(runner, attempt, fault, best)
    return found


def _in_inference(runner: Runner, attempt: Attempt, fault: Fault) -> Discarded | None:
    """Her function is named only if it is seen to rule out a solution that the checker accepts."""
    if "infer" not in attempt.plugins or fault.kind not in ("missing", "best", "count"):
        return None
    with contextlib.suppress(Unfinished, BadInput):
        found: Discarded | None = runner.worker_for(attempt).call(
            discarded_by_plugin, attempt.spec, limit=LIMITS.diagnosis, setup_limit=LIMITS.diagnosis
        )
        if found and attempt.collector.accepts(found.solution):
            with quietly():
                return replace(found, solution=runner.rules.examine(found.solution)[0])
    return None


def _in_backtracker(
    runner: Runner, attempt: Attempt, fault: Fault, best: Score
) -> LostBranch | Unrestored | None:
    branch, total = None, 0
    if fault.kind == "missing":
        branch, total = _lost_branch(runner, attempt, best), runner.store.total(best)
    elif isinstance(fault.cause, Contradicts) and (fault.cause.own or 0) < fault.cause.right:
        total = int(fault.cause.right)
    # Under an objective, to put back the best value so far would switch off a wrong bound.
    can_tell = total and runner.rules.checked and not runner.rules.sense
    changes = unrestored(runner, attempt, total) if can_tell else ()
    return Unrestored(changes, branch) if changes else branch


def _is_false_bound(fault: Fault) -> bool:
    return isinstance(fault.cause, FalseBound)


def _is_repeatable(runner: Runner, attempt: Attempt, calls: int) -> bool:
    """A solver that uses random numbers is also right once and wrong later, but not on cue."""

    def summary(each: Attempt) -> tuple[object, ...]:
        return each.run.count, each.run.raw_count, each.run.best, each.collector.distinct

    originals = [attempt, *attempt.reruns][:calls]
    if sum(each.run.seconds.search for each in originals) * FRESH_STARTS > LIMITS.diagnosis:
        return False
    with contextlib.closing(Store()) as scratch:
        aside = replace(runner, store=scratch)
        for _ in range(FRESH_STARTS):
            runner.pool.retire(attempt.spec.source, attempt.run.backend or "")
            for original in originals:
                aside.once(
                    again := aside.pending(original.choice, original.spec.backend), LIMITS.diagnosis
                )
                if summary(again) != summary(original):
                    return False
    return True


def _lost_branch(runner: Runner, attempt: Attempt, best: Score) -> LostBranch | None:
    page = attempt.collector.page
    lost = [s for s in runner.store.lacking(page, MOST_LOST, best) if isinstance(s, tuple) and s]
    if not lost:
        return None
    unreached = {solution[:k] for solution in lost for k in range(1, len(solution) + 1)}
    for found in runner.store.on_page(page):
        if isinstance(found, tuple):
            unreached.difference_update(found[:k] for k in range(1, len(found) + 1))
    pairs = ((s[:k], s) for s in lost for k in range(1, len(s) + 1) if s[:k] in unreached)
    prefix, solution = min(pairs, key=lambda pair: len(pair[0] or ()), default=(None, lost[0]))
    reached = None
    with contextlib.suppress(Unfinished):
        worker = runner.pool.worker(attempt.spec.source)
        reached = worker.call(
            last_reached, attempt.spec, solution, 3, limit=LIMITS.probe, setup_limit=LIMITS.probe
        )
    return None if prefix is None and reached is None else LostBranch(solution, prefix, reached)
