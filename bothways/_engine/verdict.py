"""The verdict, as a pure function of the runs and their faults."""

from collections.abc import Sequence

from bothways._engine.plan import Entrant
from bothways._results import Fault, Run, Verdict
from bothways._words import listed


def verdict(runs: Sequence[tuple[Entrant, Run]], faults: Sequence[Fault]) -> tuple[Verdict, str]:
    """The verdict and, if it is inconclusive, the reason."""
    if faults:
        return "disagree", ""
    if doubt := _doubt(runs):
        return "inconclusive", doubt
    return ("agree" if sum(run.status == "complete" for _, run in runs) > 1 else "solved"), ""


def _doubt(runs: Sequence[tuple[Entrant, Run]]) -> str:
    if crashed := [run.solver for _, run in runs if run.status == "error"]:
        return f"{listed(crashed)} failed"
    complete = [(entrant, run) for entrant, run in runs if run.status == "complete"]
    finishers = {entrant.solver.name for entrant, _ in complete}
    if unfinished := [
        run.solver
        for entrant, run in runs
        if entrant.named
        and run.status != "complete"
        and (entrant.backends_named or entrant.solver.name not in finishers)
    ]:
        return f"{listed(unfinished)} did not finish"
    if not complete:
        return "no solver finished"
    if idle := {run.side for _, run in runs} - {run.side for _, run in complete}:
        return "no model finished" if "model" in idle else "no hand-written solver finished"
    if len(complete) == 1 and len({entrant.solver.name for entrant, _ in runs}) > 1:
        return f"only {complete[0][1].solver} finished, so there is nothing to compare it with"
    return ""
