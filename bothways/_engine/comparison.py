"""Run the chosen solvers on an instance, and put the report together."""

import math
from contextlib import closing
from dataclasses import replace

from bothways._engine.attempt import Attempt, Bench
from bothways._engine.diagnosis import diagnosed
from bothways._engine.faults import Evidence
from bothways._engine.ledger import Ledger
from bothways._engine.plan import BRIEF_SECONDS, Request, entrants
from bothways._engine.progress import Progress
from bothways._engine.verdict import verdict
from bothways._engine.workers import Pool
from bothways._errors import BadInput
from bothways._record import Answer, Case, Record
from bothways._results import Report, sound_runs

SAMPLE = 100  # a report keeps this few solutions unasked, to draw conclusions from


def compare(
    record: Record, case: Case, request: Request, pool: Pool, progress: Progress | None = None
) -> Report:
    """On Ctrl-C this still returns a report, of what had finished, marked as interrupted."""
    if record.objective and not record.objective.applies(**case.instance):
        record = replace(record, objective=None)
    published = record.published(**case.instance) if record.published else None
    expected = published.count if published else None
    if published and request.unique:
        published = published.up_to_symmetry()
    attempts: list[Attempt] = []
    with closing(Ledger()) as ledger:
        bench = Bench(
            record, case.instance, request, pool, ledger, progress or Progress(), expected
        )
        interrupted = False
        try:
            _run_all(bench, attempts)
        except KeyboardInterrupt:
            interrupted = True
        _require_working_checker(record, attempts)
        evidence = Evidence(attempts, ledger, request.task, record.objective, published)
        faults = evidence.faults()
        if faults and request.diagnose and not interrupted:
            try:
                faults = diagnosed(bench, attempts, faults, evidence.best or 0)
            except KeyboardInterrupt:
                interrupted = True
        outcome, doubt = verdict([(a.entrant, a.run) for a in attempts], faults)
        if interrupted and outcome != "disagree":
            outcome, doubt = "inconclusive", "interrupted"
        sound = sound_runs((attempt.run for attempt in attempts), faults)
        counts = {run.count for run in sound}
        # Under --first each run may have found another solution, and one is what was asked for.
        most = min(evidence.known, 1) if request.task == "first" else evidence.known
        wanted = min(most, max(request.show or 0, SAMPLE if most <= SAMPLE else 0))
        sample = tuple(ledger.least(int(wanted), evidence.best or 0)) if wanted else ()
        shown = None if request.show is None else sample[: int(min(request.show, len(sample)))]
    count, best = counts.pop() if len(counts) == 1 else None, evidence.best if sound else None
    notes = case.notes
    # A checked solution proves something even if no run finished, unless it has to be optimal.
    witnessed = outcome == "inconclusive" and evidence.known and not record.objective
    if record.conclude and (witnessed or outcome in ("agree", "solved")):
        exact = not witnessed and not (request.unique and count)  # families are not solutions
        answer = Answer(count if exact else None, sample, best, evidence.known)
        notes = (record.conclude(answer, **case.instance), *notes)
    return Report(
        verdict=outcome,
        task=request.task,
        unique=request.unique,
        count=count,
        best=best,
        runs=tuple(attempt.run for attempt in attempts),
        faults=tuple(faults),
        notes=tuple(filter(None, notes)),
        solutions=shown,
        _record=record,
        _case=case,
        _published=published,
        _doubt=doubt,
        _sample=sample,
        _interrupted=interrupted,
    )


def _run_all(bench: Bench, attempts: list[Attempt]) -> None:
    """Fill `attempts` in place, so that the caller has them even after Ctrl-C."""
    request = bench.request
    for entrant in entrants(bench.record, request):
        on = entrant.backends if entrant.solver.side == "model" else entrant.backends[:1]
        attempts += [bench.pending(entrant, backend) for backend in on]

    # No probe can tell how long a first solution will take. So each solver gets a short turn, and
    # the full limit is spent only on a half that has no answer yet.
    hurried = request.timeout is None and (request.task == "first" or request.brief)
    for at, attempt in enumerate(attempts):
        entrant, side = attempt.entrant, attempt.run.side
        short = BRIEF_SECONDS if hurried and not entrant.named else math.inf
        bench.perform(attempt, min(short, entrant.limit))
        if attempt.portable and side != "model":  # a user's function has turned out to be a model
            entrant = replace(entrant, solver=replace(entrant.solver, side="model"))
            attempts[at + 1 : at + 1] = [bench.pending(entrant, b) for b in entrant.backends[1:]]
    if hurried:
        _try_again(bench, [a for a in reversed(attempts) if a.run.side == "handwritten"])
        _try_again(bench, [a for a in attempts if a.run.side == "model"])
    for attempt in attempts:
        bench.count_nodes(attempt)


def _try_again(bench: Bench, half: list[Attempt]) -> None:
    """Give the full time limit to one half's solvers, strongest first, until one finishes."""
    for attempt in half:
        if any(other.run.status == "complete" for other in half):
            return
        refuted = attempt.tally.invalid or attempt.tally.repeated or attempt.tally.aliased
        if attempt.run.status == "stopped" and not attempt.entrant.named and not refuted:
            attempt.tally = bench.new_tally()
            bench.perform(attempt, attempt.entrant.limit)


def _require_working_checker(record: Record, attempts: list[Attempt]) -> None:
    """If it raises an exception on all that the puzzle's own solvers find, it is to blame."""
    tallies = [a.tally for a in attempts if a.entrant.solver in record.solvers and a.tally.received]
    if tallies and all(tally.unreadable == tally.received for tally in tallies):
        raise BadInput(f"{record.name}'s check fails on every solution: {tallies[0].checker_error}")
