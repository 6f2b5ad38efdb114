"""The jobs that need OR-Tools. Only a worker pays for importing it, and not the driver."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from bothways.core.captured import Captured, ModelReference
from bothways.core.findings import CitedLines, Findings
from bothways.core.judgement import Judgement
from bothways.core.plain import Instance
from bothways.model.messages import ComparedModel
from bothways.process.messages import Send


def protect(send: Send, scratch: str, is_model: bool) -> None:
    from bothways.model.capture import read_only

    read_only.protect(scratch, is_model)


def capture(
    send: Send, reference: ModelReference, words: Sequence[Any], instance: Instance
) -> Captured:
    from bothways.model.capture import user_code

    return user_code.capture(send, reference, words, instance)


def compare_models(
    send: Send, old: ComparedModel, new: ComparedModel, seconds: float, allow_tighter: bool
) -> Findings:
    from bothways.model.proofs import equality

    return equality.compare_models(send, old, new, seconds, allow_tighter=allow_tighter)


def find_conflict(send: Send, captured: Captured, name: str, seconds: float) -> CitedLines | None:
    from bothways.model.proofs import conflict

    return conflict.find_conflict(send, captured, name, seconds)


def judge_plan(
    send: Send,
    captured: Captured,
    name: str,
    plan: Mapping[int, int],
    kept: Collection[int],
    seconds: float,
    expected: bool | None,
) -> Judgement:
    from bothways.model.proofs import judging

    return judging.judge_plan(send, captured, name, plan, kept, seconds, expected)


def find_redundant(send: Send, captured: Captured, name: str, seconds: float) -> CitedLines:
    from bothways.model.proofs import redundancy

    return redundancy.find_redundant(send, captured, name, seconds)
