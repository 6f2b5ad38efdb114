"""Whether two models have the same solutions, at one size or at each of a range."""

from dataclasses import replace

from bothways.commands.diff.matching import matched
from bothways.commands.diff.options import Options, takes_instance
from bothways.commands.diff.result import Diff
from bothways.commands.diff.verdict import verdict_on
from bothways.core.findings import Findings
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.puzzle import Case
from bothways.core.runs import Unfinished
from bothways.engine.capturing import capture_for_proof
from bothways.engine.frozen import Frozen
from bothways.engine.pool import Pool
from bothways.model.inspection import Inspection
from bothways.model.jobs import compare_models
from bothways.model.messages import FoundSoFar
from bothways.process.messages import Message


def run(options: Options, progress: Progress) -> Diff:
    """The result is for the smallest size at which the models differ."""
    cases = options.cases
    agreed: list[int] = []
    undecided: list[Diff] = []
    with Pool(options.request.memory) as pool:
        for done, (size, case) in enumerate(cases.items()):
            if size is not None:
                progress.instances(done, len(cases))
            found = replace(_at_one_size(options, case, pool, progress), size=size)
            if verdict_on(found) == "disagree":
                break
            if verdict_on(found) == "inconclusive":
                undecided.append(found)
            elif size is not None:
                agreed.append(size)
        else:
            found = undecided[0] if undecided else found
    unproved = tuple(each.size for each in undecided if each.size is not None)
    return replace(found, agreed=tuple(agreed), unproved=unproved)


def _at_one_size(options: Options, case: Case, pool: Pool, progress: Progress) -> Diff:
    problems, request = options.models, options.request
    references, models = [each.origin for each in problems], []
    for reference in references:
        progress.running(f"running {reference.name}")
        # Against a function, a script or a saved model takes no arguments.
        takes_it = reference.function or (
            reference.script and not any(map(takes_instance, problems))
        )
        captured = capture_for_proof(reference, case if takes_it else Case({}), request, pool)
        models.append(Inspection(captured))
    names = [reference.name for reference in references]
    shown = matched(models, names, references[0].patterns)
    findings, failure = Findings(allow_tighter=options.allow_tighter), ""
    seconds = request.timeout or LIMITS.model

    def listen(message: Message | None) -> None:
        nonlocal findings
        findings = message.findings if isinstance(message, FoundSoFar) else findings
        progress.running("proving")

    sides = [(model.captured, name, own) for model, name, own in zip(models, names, shown)]
    try:
        findings = pool.worker(Frozen("")).call(
            compare_models,
            *sides,
            seconds,
            options.allow_tighter,
            limit=seconds + LIMITS.grace,
            setup_limit=seconds + LIMITS.grace,
            listen=listen,
        )
    except Unfinished as why:
        failure = str(why)
    others = [len(model.every()) for model in models]
    return Diff(
        old=names[0],
        new=names[1],
        instance=models[0].captured.instance or models[1].captured.instance,
        names=(tuple(each.name for each in shown[0]), tuple(each.name for each in shown[1])),
        others=(max(others[0] - len(shown[0]), 0), max(others[1] - len(shown[1]), 0)),
        findings=findings,
        solves=(models[0].captured.solve, models[1].captured.solve),
        failure=failure,
    )
