"""Capture the model, read the plan in its terms, and have a worker judge it."""

from collections.abc import Iterable

from bothways.commands.why.options import Options
from bothways.commands.why.resolving import Variables, constraints_at
from bothways.commands.why.result import Named, Why
from bothways.core.judgement import Judgement
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.runs import Unfinished
from bothways.engine.capturing import capture_for_proof
from bothways.engine.frozen import Frozen
from bothways.engine.pool import Pool
from bothways.model.inspection import Inspection
from bothways.model.jobs import judge_plan
from bothways.model.messages import JudgedSoFar
from bothways.process.messages import Message
from bothways.process.worker import LARGEST_MODEL


def run(options: Options, progress: Progress) -> Why:
    reference, request = options.model.origin, options.request
    judgement, failure, seconds = Judgement(), "", request.timeout or LIMITS.model

    def listen(message: Message | None) -> None:
        nonlocal judgement
        judgement = message.judgement if isinstance(message, JudgedSoFar) else judgement
        progress.running("solving" if judgement.allowed is not False else "explaining")

    with Pool(request.memory) as pool:
        progress.running(f"running {reference.name}")
        captured = capture_for_proof(reference, options.case, request, pool)
        model = Inspection(captured)
        plan = _plan(options, Variables(model))
        kept = constraints_at(options.keep, model, options.keep_label)
        try:
            judgement = pool.worker(Frozen("")).call(
                judge_plan,
                *(captured, reference.name, plan, kept, seconds, options.expected),
                limit=seconds + LIMITS.grace,
                setup_limit=seconds + LIMITS.grace,
                listen=listen,
                most_bytes=LARGEST_MODEL,
            )
        except Unfinished as why:
            failure = str(why)
    return Why(
        model=reference.name,
        instance=captured.instance,
        solve=captured.solve,
        plan=dict(_named(model, plan.items())),
        variables=len(model.every()),
        outside=_named(model, ((v, plan[v]) for v in model.outside_domains(plan))),
        keeps_lines=bool(kept),
        slips=captured.origins.slips,
        judgement=judgement,
        solution=None if judgement.values is None else _solution(model, judgement.values),
        failure=failure,
    )


def _plan(options: Options, variables: Variables) -> dict[int, int]:
    entries = options.file.entries(variables.is_name, variables.is_value) if options.file else []
    return variables.values(entries) | variables.values(options.settings)


def _named(model: Inspection, values: Iterable[tuple[int, int]]) -> Named:
    return tuple(
        (model.names[v], labels[value] if (labels := model.labels_of(v)) else value)
        for v, value in values
    )


def _solution(model: Inspection, values: tuple[int, ...]) -> Named:
    labels = model.captured.labels
    return tuple(
        (each.name, labels[each.value(values)] if labels else each.value(values))
        for each in model.shown(())
    )
