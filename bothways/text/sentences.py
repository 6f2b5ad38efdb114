"""A report in sentences. Each one is derived from the runs in hand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bothways.core.captured import Outline
from bothways.core.faults import Differs
from bothways.core.results import Comparison, GivensConflict, MissingEvidence
from bothways.core.runs import Run, StopReason
from bothways.core.scores import told_apart
from bothways.text import ladder, race
from bothways.text.phrases import counted, duration, listed, number, ratio


def heading(report: Comparison) -> str:
    kind = "optimal solution" if report.rules.sense else "solution"
    task = {"all": f"all {kind}s", "count": f"counting {kind}s", "first": f"one {kind}"}
    words = f"{report.rules.title}, {task[report.task]}"
    words += " up to symmetry" if report.rules.unique else ""
    return f"{report.case.origin}: {words}" if report.case.origin else words


def finding(report: Comparison) -> list[str]:
    """What goes beside the verdict."""
    complete = [run for run in report.runs if run.status == "complete"]
    if report.verdict == "disagree":
        return list(_disagreement(report))
    if report.verdict == "inconclusive":
        lines = [f"Nothing is proved: {why_inconclusive(report)}."]
        if report.inconclusive and report.inconclusive.cause is MissingEvidence.CONTRADICTED:
            return lines
        if complete:
            return [*lines, f"So far: {_result(report, complete)}"]
        if report.rules.is_own_checker:
            return list(_unlisted(report))
        return [*lines, *race.so_far(report), *_smaller_task(report)]
    lines = [_result(report, complete), *_assurance(report, complete)]
    models = {run.function if run.backend else None for run in complete}
    if report.rules.is_own_checker:
        agree = "The solvers agree on this model, which" if len(complete) > 1 else "That"
        lines.append(f"{agree} doesn't show that it is the model you meant.")
        if report.tried_to_list:
            least = counted(report.seen, "optimal solution" if report.rules.sense else "solution")
            lines.append(f"The list, of at least {least}, is unfinished; --all tries for longer.")
    elif len(complete) > 1 and len(models) == 1 and None not in models:
        lines.append("They share one model, so this tests the backends and not the model.")
    return lines


def why_inconclusive(report: Comparison) -> str:
    """Why the verdict is inconclusive."""
    if not report.inconclusive:
        return ""
    runs = listed(report.inconclusive.runs or [""])
    sought = "solution" if report.task == "first" else "further solution"
    sentences: dict[StopReason | MissingEvidence, str] = {
        StopReason.INTERRUPTED: "interrupted",
        MissingEvidence.FAILED: f"{runs} failed",
        MissingEvidence.UNFINISHED: f"{runs} did not finish",
        StopReason.GAVE_UP: f"{runs} gave up, which does not show that there is no {sought}",
        MissingEvidence.NONE_FINISHED: "no solver finished",
        MissingEvidence.NO_MODEL: "no model finished",
        MissingEvidence.NO_HANDWRITTEN: "no hand-written solver finished",
        MissingEvidence.ALONE: f"only {runs} finished, so there is nothing to compare it with",
        MissingEvidence.CONTRADICTED: (
            f"{runs} found no solution, but CP-SAT finds one; add --backend cpsat to compare them"
        ),
        MissingEvidence.UNSCORED: (
            f"the model's objective gives no value to the solution of {runs}, which may be better "
            "or worse; give the puzzle `maximise` or `minimise`"
        ),
    }
    return sentences[report.inconclusive.cause]


def notes(report: Comparison) -> tuple[str, ...]:
    """What the answer means, and what the reader of the instance noticed."""
    conclude, answer, meaning = report.rules.problem.wording.conclude, report.answer, ""
    if answer and conclude:
        meaning = str(report.rules.ask(conclude, "conclude", answer) or "")
    elif answer and answer.best is not None:
        meaning = f"The best value is {answer.best}."
    givens_conflict = _conflicting(report.givens_conflict) if report.givens_conflict else ""
    return tuple(filter(None, (meaning, *report.case.notes, givens_conflict)))


def _smaller_task(report: Comparison) -> Iterator[str]:
    """What to try when everything was too slow."""
    if report.task != "first" and all(
        run.stop_reason in (StopReason.HOPELESS, StopReason.TIME) for run in report.runs
    ):
        has_counter = any(solver.counter for solver in report.rules.problem.solvers)
        counting = ", or --count, which lists none" if has_counter and report.task == "all" else ""
        yield f"Try --first for one solution{counting}."


def _unlisted(report: Comparison) -> Iterator[str]:
    """What was learnt of a model on which no backend finished, and what to try next."""
    if not report.seen or report.task == "first":
        yield f"Nothing is proved: {why_inconclusive(report)}."
        yield from race.so_far(report)
        if not report.interrupted and any(run.status == "stopped" for run in report.runs):
            yield f"Try {'' if report.task == 'first' else '--first, or '}a longer --timeout."
        return
    found = counted(report.seen, "optimal solution" if report.rules.sense else "solution")
    optimum = "" if report.best is None else f"The optimum is {report.best}, and that is proved. "
    yield f"{optimum}No solver finished the list, which has at least {found}."
    yield "Try --first for just one, --vars for fewer variables, or a longer --timeout."


def first_answer(run: Run, has_solution: bool) -> str:
    """What one run says of a standalone model, before the others have had their say."""
    if not has_solution:
        return f"{run.solver} found that there is no solution."
    if run.status != "complete":
        return f"{run.solver} stopped without a proof. Its best has the value {run.incumbent}:"
    if run.best is None:
        return f"{run.solver} found a solution:"
    return f"{run.solver} found an optimal solution, with the value {run.best}:"


def which_solve(solve: int) -> str:
    return f"This is about solve {solve} alone; --solve chooses another."


def size(outline: Outline) -> str:
    total = counted(sum(outline.constraints.values()), "constraint")
    kinds = ", ".join(f"{number(n)} {kind}" for kind, n in outline.constraints.items())
    sentence = f"The model has {counted(outline.variables, 'variable')} and {total}"
    sentence += f": {kinds}." if kinds else "."
    if len(outline.names) < outline.variables:
        sentence += f" A solution is the values of {number(len(outline.names))} of the variables."
    if outline.solve:
        sentence += f" {which_solve(outline.solve)}"
    return sentence


def _conflicting(givens_conflict: GivensConflict) -> str:
    noun, items = givens_conflict.noun, givens_conflict.items
    if not items:
        return f"There is no solution even without the {noun}s."
    if len(items) == 1:
        return f"The {noun} at {items[0]} is enough to make it impossible."
    fewer = (
        ", and no fewer of them would" if givens_conflict.minimal else "; fewer of them might too"
    )
    return f"The {noun}s at {listed(items)} already make it impossible{fewer}."


def _disagreement(report: Comparison) -> Iterator[str]:
    if blamed := report.blamed:
        yield f"{listed(blamed)} {'is' if len(blamed) == 1 else 'are'} at fault."
        theirs = {fault.solver for fault in report.faults if fault.kind != "duplicate"}
        own = {solver.name for solver in report.rules.problem.solvers}
        if report.rules.is_own_checker and any(
            r.solver in theirs and r.function in own for r in report.runs
        ):
            yield "That is a fault in the backend, and not in your model."
        if (sound := report.sound) and report.count:
            who = sound[0].solver if len(sound) == 1 else f"The {len(sound)} others that finished"
            yield f"{who} found {counted(report.count, 'solution')}."
    if sides := [fault.cause for fault in report.faults if isinstance(fault.cause, Differs)]:
        figures = list(dict.fromkeys(side.own for side in sides))
        what = {"count": "counts", "optimum": "optima", "solutions": "solutions"}[sides[0].measure]
        are_optima = sides[0].measure == "optimum"
        shown = told_apart(figures) if are_optima else [number(int(each)) for each in figures]
        yield f"The {what} differ" + (f": {listed(shown)}." if len(figures) > 1 else ".")
        why = "" if report.rules.checked else " The puzzle has no checker."
        yield f"Nothing shows which is right, so nobody is blamed for that.{why}"


def _result(report: Comparison, complete: list[Run]) -> str:
    alone = len(complete) == 1
    who = complete[0].solver if alone else f"{len(complete)} solvers"
    kind = "optimal solution" if report.rules.sense else "solution"
    if report.count == 0 or (report.task == "first" and not report.sample):
        return f"{who} found that there is no solution."
    if report.task == "first":
        return f"{who} {'' if alone else 'each '}found {'an' if kind[0] == 'o' else 'a'} {kind}."
    amount = counted(report.count or 0, kind)
    if not all(run.listed for run in complete) or report.task == "count":
        return f"{who} {'' if alone else 'each '}counted {amount}."
    return (
        f"{who} found {'' if alone else 'the same '}{amount.removeprefix('' if alone else '1 ')}."
    )


def _assurance(report: Comparison, complete: list[Run]) -> Iterator[str]:
    counters = [run.solver for run in complete if not run.listed]
    claims = []
    if not report.rules.checked and not report.published and report.solvable:
        yield "There is no checker, so no solution was held to the rules."
    elif report.rules.checked and len(counters) < len(complete) and report.solvable:
        rules = "the model's constraints" if report.rules.is_own_checker else "the rules"
        claims.append(
            f"{'it' if (report.count or len(complete)) == 1 else 'each one'} obeys {rules}"
        )
    if published := report.published:
        if published.count is not None and report.count is not None:
            claims.append(f"the count matches {published.source}")
        elif published.best is not None and report.best is not None:
            claims.append(f"the best value matches {published.source}")
    if claims:
        sentence = ", and ".join(claims)
        yield f"{sentence[0].upper()}{sentence[1:]}."
    if partly := [run.solver for run in complete if run.partly_checked]:
        yield f"The solutions of {listed(partly)} were too many to check all of under --count."
    elif counters and report.task == "all":
        yield f"Only the count could be compared for {listed(counters)}."


def remarks(report: Comparison) -> Iterator[str]:
    """What the table teaches, and what it leaves out."""
    runs = report.sound
    trees = defaultdict(list)
    ladders = ladder.ladders(runs)
    for each in ladders:
        yield from ladder.steps(each)
    for run in runs:
        if run.nodes and not any(run in each for each in ladders):
            trees[run.nodes].append(run.solver)
    if len(trees) > 1 and max(trees) >= 1.5 * min(trees):
        saving = f"{ratio(max(trees) / min(trees))} as many nodes"
        yield f"{trees[max(trees)][0]} visits {saving} as {trees[min(trees)][-1]}."
    for nodes, solvers in trees.items():
        if nodes > 1 and len(solvers) > 1:
            yield f"{listed(solvers)} visit equally many nodes; only the cost of a node differs."
    yield from adapters(report.runs)
    for run in runs:
        if resumed := run.statistics.get("resumed"):
            yield f"{counted(resumed, 'piece')} came from the checkpoint; the time is for the rest."
    if slow := [run for run in runs if run.seconds.setup >= 0.1]:
        setups = (f"{run.solver} {duration(run.seconds.setup)}" for run in slow)
        yield f"Setup (imports and compiling) is timed apart: {', '.join(setups)}."


def adapters(runs: Iterable[Run]) -> Iterator[str]:
    """How each user's function was called and read."""
    for function, adapter in {run.function: run.adapter for run in runs if run.adapter}.items():
        yield f"Adapter for {function}: {adapter}."


def work(run: Run) -> str:
    """A run's own measure of work. The units differ, so they are never ranked."""
    measures = {"nodes": run.nodes} if run.nodes is not None else run.statistics
    return next((counted(n, unit.removesuffix("s")) for unit, n in measures.items()), "")


def ranked(report: Comparison) -> list[Run]:
    """Fastest first, then those that did not finish."""
    return sorted(
        report.runs, key=lambda r: (0, r.seconds.search) if r.status == "complete" else (1, 0)
    )
