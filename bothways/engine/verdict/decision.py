"""The verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from bothways.core.faults import Fault
from bothways.core.results import Doubt, Gap, Verdict, sound_runs
from bothways.core.runs import StopReason
from bothways.core.scores import rounded
from bothways.engine.verdict.evidence import Demand, Evidence, Standard
from bothways.engine.verdict.faults import find_faults


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    faults: tuple[Fault, ...]
    doubt: Doubt | None
    count: int | None  # what the complete runs without a fault found
    best: float | None


def decide(evidence: Sequence[Evidence], standard: Standard, interrupted: bool = False) -> Decision:
    faults = tuple(find_faults(evidence, standard))
    firsts = [each for each in evidence if each.repetition == 1]
    sound = sound_runs((each.run for each in firsts), faults)
    doubt = None if faults else Doubt(Gap.INTERRUPTED) if interrupted else _doubt(firsts)
    verdict: Verdict = "agree" if len(sound) > 1 else "solved"
    counts, optima = {run.count for run in sound}, {run.best for run in sound}
    own_optimum = optima.pop() if len(optima) == 1 else None
    return Decision(
        "disagree" if faults else "inconclusive" if doubt else verdict,
        faults,
        doubt,
        count=counts.pop() if len(counts) == 1 else None,
        best=rounded(standard.best) if sound and standard.sense else own_optimum,
    )


def _doubt(evidence: Sequence[Evidence]) -> Doubt | None:
    runs = [each.run for each in evidence]
    if crashed := tuple(run.solver for run in runs if run.status == "error"):
        return Doubt(Gap.FAILED, crashed)
    complete = [run for run in runs if run.status == "complete"]
    finishers = {run.function for run in complete}
    if unfinished := tuple(
        each.run.solver
        for each in evidence
        if each.run.status != "complete"
        and each.demand is not Demand.NOTHING
        and (each.demand is Demand.THIS_RUN or each.run.function not in finishers)
    ):
        gave_up = all(
            run.stop_reason is StopReason.GAVE_UP for run in runs if run.solver in unfinished
        )
        return Doubt(Gap.GAVE_UP if gave_up else Gap.UNFINISHED, unfinished)
    if not complete:
        return Doubt(Gap.NONE_FINISHED)
    if idle := {run.side for run in runs} - {run.side for run in complete}:
        return Doubt(Gap.NO_MODEL if "model" in idle else Gap.NO_HANDWRITTEN)
    if len(complete) == 1 and len({run.function for run in runs}) > 1:
        return Doubt(Gap.ALONE, (complete[0].solver,))
    unscored = tuple(each.run.solver for each in evidence if each.unscored)
    return Doubt(Gap.UNSCORED, unscored) if unscored else None
