"""The jobs that need OR-Tools. Only a worker pays for importing it, and not the driver."""

from collections.abc import Sequence
from typing import Any

from bothways.core.captured import Captured, ModelReference
from bothways.core.faults import LeftFree, Rejected
from bothways.core.findings import Citations, Findings
from bothways.core.plain import Instance, Solution
from bothways.core.scores import Score
from bothways.core.sources import Source
from bothways.worker.messages import Send
from bothways.worker.model_messages import Side
from bothways.worker.solve import Order


def protect(send: Send, scratch: str) -> None:
    from bothways.worker import protection

    protection.protect(scratch)


def capture(
    send: Send, reference: ModelReference, words: Sequence[Any], instance: Instance
) -> Captured:
    from bothways.worker import capture

    return capture.capture(send, reference, words, instance)


def compare_models(send: Send, old: Side, new: Side, seconds: float) -> Findings:
    from bothways.worker.proofs import equality

    return equality.compare_models(send, old, new, seconds)


def find_conflict(send: Send, captured: Captured, name: str, seconds: float) -> Citations | None:
    from bothways.worker.proofs import conflict

    return conflict.find_conflict(send, captured, name, seconds)


def find_redundant(send: Send, captured: Captured, name: str, seconds: float) -> Citations:
    from bothways.worker.proofs import redundancy

    return redundancy.find_redundant(send, captured, name, seconds)


def rejected_by(
    send: Send, order: Order, family: list[Solution], canonical: Source | None
) -> Rejected | None:
    from bothways.worker import model_lines

    return model_lines.rejected_by(send, order, family, canonical)


def left_free(
    send: Send, order: Order, repeated: Solution, canonical: Source | None
) -> LeftFree | None:
    from bothways.worker import model_lines

    return model_lines.left_free(send, order, repeated, canonical)


def best_among(
    send: Send, order: Order, solutions: list[Solution], canonical: Source | None
) -> Score | None:
    from bothways.worker import model_lines

    return model_lines.best_among(send, order, solutions, canonical)
