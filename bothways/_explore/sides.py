"""Choose the two solvers, run them, and turn each run into the data for one side of the page."""

from dataclasses import replace
from typing import Any

from bothways._engine.attempt import order_for
from bothways._engine.comparison import compare
from bothways._engine.plan import Entrant, Request, entrants
from bothways._engine.workers import Pool, Unfinished
from bothways._errors import BadInput, Unsupported
from bothways._record import Case, Record, Solution, Solver
from bothways._sources import Lesson
from bothways._words import counted, duration
from bothways._worker.recording import Trace
from bothways._worker.recording import record as record_search

Side = dict[str, Any]

MOST_PICTURES = 300
SECONDS = 20.0  # for recording one side
WATCHABLE = "python-constraint"


def choose(record: Record, request: Request) -> list[tuple[Solver, str]]:
    """Two solvers, each with the backend for it if it is a model."""

    def runs(request: Request) -> list[tuple[Solver, str]]:
        chosen: list[Entrant] = entrants(
            record, replace(request, backends=request.backends or [WATCHABLE])
        )
        return [
            (e.solver, b)
            for e in chosen
            for b in (e.backends if e.solver.side == "model" else e.backends[:1])
        ]

    ladder = [solver.name for solver in record.solvers if solver.side == "handwritten"]
    usual = record.exploring or list(dict.fromkeys([*ladder[:1], *record.references]))
    chosen = (
        runs(request)
        if request.solvers
        else [(g, (*request.backends, WATCHABLE)[0]) for g in request.guests]
    )
    if len(chosen) > 2:
        raise BadInput(f"the page has room for two solvers, and these are {len(chosen)}")
    spare = [run for run in runs(replace(request, solvers=usual, guests=())) if run not in chosen]
    if len(chosen) == 1 and (request.guests or chosen[0][0].name == usual[0]):
        return [*chosen, *spare[:2][-1:]]  # against the clever one
    return [*spare[: 2 - len(chosen)], *chosen]


def run_side(
    record: Record,
    case: Case,
    solver: Solver,
    backend: str,
    request: Request,
    most: int,
    pool: Pool,
) -> Side:
    seconds = request.timeout or SECONDS
    order = order_for(record, case.instance, solver, request, backend)
    idea = solver.source.idea() if isinstance(solver.source, Lesson) else ""
    try:
        worker = pool.worker(solver.source.family)
        trace = worker.call(record_search, order, most, seconds, limit=seconds + 5)
    except Unsupported:
        return statistics(record, case, solver, backend, request, pool) | {"idea": idea}
    except Unfinished as why:
        raise BadInput(f"{solver.name} could not be recorded: {why}") from None
    if not trace.parents:
        return statistics(record, case, solver, backend, request, pool) | {
            "idea": idea,
            "why": "It settled this before its first node.",
        }
    name = solver.name if trace.variables is None else f"{solver.name}@{backend}"
    return {"name": name, "idea": idea, **_tree(record, case, trace)}


def statistics(
    record: Record, case: Case, solver: Solver, backend: str, request: Request, pool: Pool
) -> Side:
    """A side with no tree: what the solver says of its own run."""
    alone = replace(request, solvers=(), guests=[solver], backends=[backend], node_seconds=0)
    report = compare(replace(record, solvers=()), case, alone, pool)
    if report._interrupted:
        raise KeyboardInterrupt
    (run,) = report.runs
    facts = [f"{run.status}: {run.reason}"]
    if run.status == "complete":
        facts = [] if run.count is None else [counted(run.count, "solution")]
        facts += [f"{n:,} {unit}" for unit, n in run.statistics.items()]
        facts.append(f"{duration(run.seconds.search)} of search")
    why = "It does not recurse through a Python function called extend, so there is no tree."
    if run.backend:
        engine = "CP-SAT" if run.backend == "cpsat" else run.backend
        why = f"{engine} offers no way to watch this search, so there is no tree."
    facts += [f"At fault: {fault.reason}" for fault in report.faults[:1]]
    return {"name": run.solver, "facts": facts, "why": why if run.status == "complete" else ""}


def _tree(record: Record, case: Case, trace: Trace) -> Side:
    instance = case.instance

    def tidied(solution: Solution) -> Solution:
        return record.tidy(solution, **instance) if record.tidy else solution

    # An optimising solver reports its solutions late, so find the nodes at which it met them.
    reported = {tidied(solution) for _, solution in trace.solutions}
    meets = {node: s for node, offer in trace.offers.items() if (s := tidied(offer)) in reported}
    first_met = {solution: node for node, solution in sorted(meets.items(), reverse=True)}
    broken = {s: rule for s in reported if (rule := _broken(record, case, s))}
    pictures = {}
    for node, solution in list(meets.items())[:MOST_PICTURES]:
        if record.draw and solution not in broken:
            pictures[node] = record.draw(solution, **instance)
    return {
        "parents": trace.parents,
        "changes": trace.changes,
        "entries": list(trace.entries),
        "variables": trace.variables,
        "foundAt": sorted(max(first_met.get(tidied(s), node), 0) for node, s in trace.solutions),
        "solutions": sorted(meets),
        "complete": sorted(trace.yielded - meets.keys()),
        "invalid": {node: broken[s] for node, s in meets.items() if s in broken},
        "remarks": trace.remarks,
        "pictures": pictures,
        "cutOff": trace.cut_off,
    }


def _broken(record: Record, case: Case, solution: Solution) -> str | None:
    try:
        return record.check(solution, **case.instance)
    except BadInput:
        raise
    except Exception:
        return f"expected {record.shape}"
