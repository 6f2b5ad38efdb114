"""The verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from bothways.core.faults import Fault
from bothways.core.results import Inconclusive, MissingEvidence, Verdict, sound_runs
from bothways.core.runs import StopReason
from bothways.core.scores import rounded
from bothways.engine.verdict.evidence import Demand, Evidence, Standard
from bothways.engine.verdict.faults import find_faults


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    faults: tuple[Fault, ...]
    inconclusive: Inconclusive | None
    count: int | None  # what the complete runs without a fault found
    best: float | None


def decide(evidence: Sequence[Evidence], standard: Standard, interrupted: bool = False) -> Decision:
    faults = tuple(find_faults(evidence, standard))
    firsts = [each for each in evidence if each.repetition == 1]
    sound = sound_runs((each.run for each in firsts), faults)
    inconclusive = None if faults else _inconclusive(firsts, interrupted)
    verdict: Verdict = "agree" if len(sound) > 1 else "solved"
    counts, optima = {run.count for run in sound}, {run.best for run in sound}
    own_optimum = optima.pop() if len(optima) == 1 else None
    return Decision(
        "disagree" if faults else "inconclusive" if inconclusive else verdict,
        faults,
        inconclusive,
        count=counts.pop() if len(counts) == 1 else None,
        best=rounded(standard.best) if sound and standard.sense else own_optimum,
    )


def _inconclusive(evidence: Sequence[Evidence], interrupted: bool) -> Inconclusive | None:
    if interrupted:
        return Inconclusive(StopReason.INTERRUPTED)
    runs = [each.run for each in evidence]
    if crashed := tuple(run.solver for run in runs if run.status == "error"):
        return Inconclusive(MissingEvidence.FAILED, crashed)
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
        return Inconclusive(
            StopReason.GAVE_UP if gave_up else MissingEvidence.UNFINISHED, unfinished
        )
    if not complete:
        return Inconclusive(MissingEvidence.NONE_FINISHED)
    if idle := {run.side for run in runs} - {run.side for run in complete}:
        return Inconclusive(
            MissingEvidence.NO_MODEL if "model" in idle else MissingEvidence.NO_HANDWRITTEN
        )
    if len(complete) == 1 and len({run.function for run in runs}) > 1:
        return Inconclusive(MissingEvidence.ALONE, (complete[0].solver,))
    if all(each.needs_witness for each in evidence if each.run.status == "complete"):
        return Inconclusive(MissingEvidence.ALONE, tuple(run.solver for run in complete))
    unscored = tuple(each.run.solver for each in evidence if each.unscored)
    return Inconclusive(MissingEvidence.UNSCORED, unscored) if unscored else None
