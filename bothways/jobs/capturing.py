"""From a model reference to a captured model, and to rules that any comparison can use."""

import contextlib
from dataclasses import replace
from functools import cache
from typing import Any

from bothways.core.captured import Captured, ModelReference
from bothways.core.errors import BadInput
from bothways.core.plain import Instance
from bothways.core.puzzle import Puzzle
from bothways.core.runs import Halt, Unfinished
from bothways.model.inspection import Inspection
from bothways.model.rules import ModelRules
from bothways.puzzles.common.references import WORDS
from bothways.running.plan import Request
from bothways.running.workers import LARGEST_MODEL, Pool
from bothways.worker import model_jobs
from bothways.worker.frozen import Frozen, completed
from bothways.worker.messages import Message

SECONDS = 60.0  # for the user's code to reach its call to solve, unless the time limit is longer


class _InHand(Exception):
    """The script has served its purpose."""


def capture(
    reference: ModelReference, instance: Instance, request: Request, pool: Pool
) -> Captured:
    seconds, found = max(SECONDS, request.timeout or 0), []
    named = {key: value for key, value in instance.items() if key != WORDS}
    if named and not reference.function:
        advice = "; a script's own arguments go after --" * bool(reference.script)
        raise BadInput(f"{reference.name} is not a function, so it takes no instance{advice}")

    def listen(message: Message | None) -> None:
        if isinstance(message, model_jobs.ModelTaken):
            found.append(message.captured)
            raise _InHand

    job = (model_jobs.capture, reference, words := instance.get(WORDS, ()), named)
    try:
        with contextlib.suppress(_InHand):
            found.append(
                pool.worker(reference).call(
                    *job, limit=seconds, listen=listen, most_bytes=LARGEST_MODEL
                )
            )
    except Unfinished as why:
        advice = "; a longer --timeout gives it more" * (why.halt is Halt.TIME)
        problem = f"{reference.name} did not get as far as solving: {why}{advice}"
        raise BadInput(problem, why.traceback) from None
    captured: Captured = found[0]
    rest = {captured.rest: tuple(words[len(captured.positional) :])} if captured.rest else {}
    return replace(captured, instance=dict(zip(captured.positional, words)) | rest | named)


def model_rules(
    puzzle: Puzzle, reference: ModelReference, instance: Instance, request: Request, pool: Pool
) -> ModelRules:
    model = Inspection(captured := capture(reference, instance, request, pool))
    source = Frozen(captured.text)

    @cache
    def complete(values: tuple[int, ...]) -> Any:
        try:
            return pool.worker(source).call(
                completed, source, rules.shown, values, limit=SECONDS, setup_limit=SECONDS
            )
        except Unfinished as why:
            raise BadInput(
                f"cannot tell whether {reference.name} allows an answer: {why}"
            ) from None

    title = " ".join([puzzle.name, *map(str, instance.get(WORDS, ()) if reference.script else ())])
    frozen = replace(puzzle, name=title, models=[replace(puzzle.solvers[0], source=source)])
    rules = ModelRules(frozen, model, reference.patterns, complete)
    return rules
