"""Name the lines that make a model infeasible, and those that it could do without."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from bothways.core.findings import CitedLines
from bothways.core.limits import LIMITS
from bothways.core.results import Comparison, Inconclusive, MissingEvidence
from bothways.core.runs import Unfinished
from bothways.engine.runner import Runner
from bothways.model.jobs import find_conflict, find_redundant
from bothways.model.rules import ModelRules


def with_lines(found: Comparison, runner: Runner) -> Comparison:
    rules, seconds = runner.rules, runner.request.timeout or LIMITS.diagnosis
    found = replace(found, slips=rules.origins.slips if rules.origins else ())
    if not isinstance(rules, ModelRules) or found.interrupted:
        return found

    def ask(question: Callable[..., CitedLines | None], doing: str) -> CitedLines | None:
        worker = runner.pool.worker(rules.problem.solvers[0].source)
        job = (question, rules.model.captured, rules.problem.reference, seconds)
        with contextlib.suppress(Unfinished):
            lines: CitedLines | None = worker.call(
                *job,
                limit=seconds + LIMITS.grace,
                setup_limit=seconds + LIMITS.grace,
                listen=lambda *_: runner.progress.running(doing),
            )
            return lines
        return CitedLines((), minimal=False)

    try:
        if not found.seen and any(run.side == "model" and run.listed for run in found.sound):
            if (conflict := ask(find_conflict, "finding the conflict")) is None:
                return _refuted(found)
            # Everything follows from a conflict, so no line is called redundant.
            nothing = CitedLines((), minimal=True) if runner.request.redundant else None
            return replace(found, conflict=conflict, redundant=nothing)
        if runner.request.redundant:
            return replace(found, redundant=ask(find_redundant, "trying each line"))
    except KeyboardInterrupt:
        return replace(found, interrupted=True)
    return found


def _refuted(found: Comparison) -> Comparison:
    """The runs found no solution, and the search for a conflict found one."""
    if found.verdict == "disagree":
        return found
    why = Inconclusive(MissingEvidence.CONTRADICTED, tuple(run.solver for run in found.sound))
    return replace(found, verdict="inconclusive", inconclusive=why, count=None, answer=None)
