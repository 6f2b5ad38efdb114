"""When what the user gave cannot be completed, find a minimal part that is already to blame."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bothways.core.limits import LIMITS
from bothways.core.puzzle import Case
from bothways.core.results import Comparison, GivensConflict
from bothways.core.subsets import minimal
from bothways.engine.compare import compare
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.process.meter import Budget


def with_givens_conflict(report: Comparison, pool: Pool) -> Comparison:
    problem, givens = report.rules.problem, report.case.givens
    if not givens or report.verdict not in ("agree", "solved") or report.solvable:
        return report
    budget, certain = Budget(LIMITS.diagnosis), True

    def impossible(subset: Sequence[Any]) -> bool:
        nonlocal certain
        for name, seconds in zip(problem.references, (LIMITS.short_slice, LIMITS.probe)):
            if budget.left <= 0:
                break
            request = Request(
                task="first", solvers=[name], backends=["cpsat"], timeout=seconds, node_seconds=0
            )
            trial = compare(problem, Case(givens.instance_with(subset)), request, pool).whole()
            if trial.verdict == "solved":
                return not trial.sample
        certain = False
        return False

    try:
        core = minimal(givens.items, impossible)
        if len(core) == len(givens.items) and not impossible(core):  # a smaller one was confirmed
            return report
    except KeyboardInterrupt:
        return replace(report, interrupted=True)
    return replace(report, givens_conflict=GivensConflict(givens.noun, tuple(core), certain))
