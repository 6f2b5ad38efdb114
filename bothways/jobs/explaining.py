"""Name the lines that make a model infeasible, and those that it could do without."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from bothways.core.findings import Citations
from bothways.core.results import Comparison
from bothways.core.runs import Unfinished
from bothways.model.rules import ModelRules
from bothways.running.runner import Runner
from bothways.worker.model_jobs import find_conflict, find_redundant

SECONDS = 20.0  # unless the user sets a limit
GRACE = 30.0  # on top of that, for reading a large model


def with_lines(found: Comparison, runner: Runner) -> Comparison:
    rules, seconds = runner.rules, runner.request.timeout or SECONDS
    if not isinstance(rules, ModelRules) or found.interrupted:
        return found

    def ask(question: Callable[..., Citations], doing: str) -> Citations:
        worker = runner.pool.worker(rules.puzzle.solvers[0].source)
        job = (question, rules.model.captured, rules.puzzle.reference, seconds)
        with contextlib.suppress(Unfinished):
            lines: Citations = worker.call(
                *job,
                limit=seconds + GRACE,
                setup_limit=seconds + GRACE,
                listen=lambda *_: runner.progress.running(doing),
            )
            return lines
        return Citations((), minimal=False)

    try:
        if not found.seen and any(run.side == "model" and run.listed for run in found.sound):
            # Everything follows from a conflict, so no line is called redundant.
            conflict = ask(find_conflict, "finding the conflict")
            nothing = Citations((), minimal=True) if runner.request.redundant else None
            return replace(found, conflict=conflict, redundant=nothing)
        if runner.request.redundant:
            return replace(found, redundant=ask(find_redundant, "trying each line"))
    except KeyboardInterrupt:
        return replace(found, interrupted=True)
    return found
