"""How far each search for an optimum got: its best checked value, its bound, and the gap."""

from collections.abc import Iterator

from bothways.core.results import Comparison
from bothways.core.runs import Run
from bothways.text.phrases import duration, gap, score

COLUMNS = ("solver", "first after", "best", "bound", "gap", "proof after")
UNKNOWN = "-"


def rows(report: Comparison) -> list[list[str]]:
    """The table's text, headers first, and best first. It is empty if it would add nothing."""
    runs = [run for run in report.runs if run.history or run.status == "stopped"]
    if not (report.is_race and len(runs) > 1 and any(run.history for run in runs)):
        runs = [run for run in runs if run.history and run.status != "complete"]
    sign = -1 if report.rules.sense == "max" else 1

    def rank(run: Run) -> tuple[bool, float, bool, float]:
        proof = _proved_after(run)
        return run.incumbent is None, sign * (run.incumbent or 0), proof is None, proof or 0

    return [list(COLUMNS), *map(_cells, sorted(runs, key=rank))] if runs else []


def _cells(run: Run) -> list[str]:
    first = next((at for at, value, _ in run.history if value is not None), None)
    proof = _proved_after(run)
    if first == proof:  # it said nothing until its end, so its first solution was not seen
        first = None
    return [
        run.solver,
        UNKNOWN if first is None else duration(first),
        *(UNKNOWN if value is None else score(value) for value in (run.incumbent, run.bound)),
        gap(run.incumbent, run.bound) or UNKNOWN,
        UNKNOWN if proof is None else duration(proof),
    ]


def _proved_after(run: Run) -> float | None:
    return next((at for at, value, bound in run.history if value == bound), None)


def so_far(report: Comparison) -> Iterator[str]:
    """What the runs show between them, where none has proved an optimum."""
    if report.best is not None or report.faults:
        return
    found, choose = report.incumbent, min if report.rules.sense == "max" else max
    bounds = [run.bound for run in report.runs if run.bound is not None]
    if found:  # a bound that it beats, with nobody to blame, is on a scale of the model's own
        bounds = [bound for bound in bounds if choose(bound, found.value) == found.value]
        yield f"The best solution found has the value {score(found.value)}, from {found.solver}."
    if bounds:
        bound = choose(bounds)
        who = next(run.solver for run in report.runs if run.bound == bound)
        apart = f", which leaves a gap of {gap(found.value, bound)}" if found else ""
        yield f"By the bound of {who}, none is better than {score(bound)}{apart}."
