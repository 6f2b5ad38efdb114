"""From a model reference to a captured model, and to rules that any comparison can use."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from bothways import backends
from bothways.core.captured import Captured, ModelReference
from bothways.core.errors import BadInput
from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.paths import existing
from bothways.core.problem import StandaloneModel
from bothways.core.puzzle import Case
from bothways.core.runs import StopReason, Unfinished
from bothways.engine.frozen import Frozen, completed
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.preloading import Need, load_ahead
from bothways.model import jobs
from bothways.model.inspection import Inspection
from bothways.model.messages import Abandoned, ModelTaken, Translating
from bothways.model.rules import ModelRules
from bothways.process.messages import Message
from bothways.process.worker import LARGEST_MODEL
from bothways.solvers.loading import InFile
from bothways.solvers.with_defaults import WithDefaults


class _InHand(Exception):
    """The script has served its purpose."""


def capture(reference: ModelReference, case: Case, request: Request, pool: Pool) -> Captured:
    """Run the user's code in a worker, as far as its call to solve."""
    seconds, found = max(LIMITS.model, request.timeout or 0), []
    words, named = case.arguments, dict(case.instance)
    if named and not reference.function:
        advice = "; a script's own arguments go after --" if reference.script else ""
        raise BadInput(f"{reference.name} is not a function, so it takes no instance{advice}")

    translating = not (reference.script or reference.function)  # no code of the user's runs

    def listen(message: Message | None) -> None:
        nonlocal translating
        translating |= isinstance(message, Translating)
        if isinstance(message, ModelTaken):
            found.append(message.captured)
            raise _InHand
        if isinstance(message, Abandoned):
            if message.is_our_fault:
                raise RuntimeError(f"cannot take the model of {reference.name}: {message.reason}")
            raise BadInput(message.reason, message.details)

    _make_read_only(reference, request, pool)
    if reference.function and reference.defaults is not None:
        reference = replace(
            reference, function=WithDefaults(reference.function, reference.defaults)
        )
    job = (jobs.capture, reference, words, named)
    try:
        with contextlib.suppress(_InHand):
            found.append(
                pool.worker(reference).call(
                    *job, limit=seconds, listen=listen, most_bytes=LARGEST_MODEL
                )
            )
    except Unfinished as why:
        raise _unfinished(reference, why, translating) from None
    captured: Captured = found[0]
    rest = {captured.rest: tuple(words[len(captured.positional) :])} if captured.rest else {}
    return replace(captured, instance=dict(zip(captured.positional, words)) | rest | named)


def capture_for_proof(
    reference: ModelReference, case: Case, request: Request, pool: Pool
) -> Captured:
    """The same, but where a script may solve several models the user must say which."""
    captured = capture(reference, case, request, pool)
    if captured.solve and not reference.solve:
        raise BadInput(
            f"{reference.name} may solve more than once, and a proof is about one model; "
            "say which with --solve, as in --solve 1"
        )
    return captured


def _make_read_only(reference: ModelReference, request: Request, pool: Pool) -> None:
    """To load a solver from the model's own file runs that file too."""
    function = reference.function
    if isinstance(function, Lesson) or not (function or reference.script):
        return
    file = existing(reference.script) if reference.script else getattr(function, "path", None)
    sources = (user_solver.source for user_solver in request.user_solvers)
    beside = [each for each in sources if isinstance(each, InFile) and each.path == file]
    pool.read_only |= {reference.family, *(each.family for each in beside)}


def _unfinished(reference: ModelReference, why: Unfinished, translating: bool) -> Exception:
    name = reference.name
    stage = "while translating the model" if translating else "before it solved"
    if option := {StopReason.TIME: "--timeout", StopReason.MEMORY: "--memory"}.get(why.stop_reason):
        problem = f"bothways stopped {name} {stage}, at its own {why}; {option} raises that"
        return BadInput(problem, None if translating else why.traceback)
    if translating or why.stop_reason is StopReason.LOADING:
        return RuntimeError(f"cannot take the model of {name}: {why}")
    return BadInput(f"{name} did not get as far as solving: {why}", why.traceback)


@contextlib.contextmanager
def _loading_backends(request: Request, pool: Pool) -> Iterator[None]:
    """The worker that will solve imports OR-Tools meanwhile, and not afterwards."""
    worker = pool.worker(Frozen(""))
    needs: list[Need] = [(None, name) for name in backends.choose(request.backends)]
    if needs := [need for need in needs if need not in worker.loaded]:
        worker.begin(load_ahead, needs)
    yield
    if needs:
        with contextlib.suppress(Unfinished):
            worker.loaded.update(zip(needs, worker.finish(limit=LIMITS.setup)))


def model_rules(problem: StandaloneModel, case: Case, request: Request, pool: Pool) -> ModelRules:
    reference = problem.origin
    with _loading_backends(request, pool):
        model = Inspection(captured := capture(reference, case, request, pool))
    source = Frozen(captured.text)

    @cache
    def complete(values: tuple[int, ...]) -> Any:
        try:
            return pool.worker(source).call(
                completed, source, rules.shown, values, limit=LIMITS.model, setup_limit=LIMITS.model
            )
        except Unfinished as why:
            raise BadInput(
                f"cannot tell whether {reference.name} allows an answer: {why}"
            ) from None

    name = " ".join([problem.name, *map(str, case.arguments if reference.script else ())])
    rules = ModelRules(replace(problem, name=name, captured=source), model, complete)
    return rules
