"""The questions about a puzzle's model. Only a worker pays for importing OR-Tools."""

from bothways.core.faults import LeftFree, Rejected, Slips
from bothways.core.plain import Solution
from bothways.core.scores import Score
from bothways.core.sources import Source
from bothways.process.messages import Send
from bothways.solvers.spec import RunSpec


def rejected_by(
    send: Send, spec: RunSpec, family: list[Solution], canonical: Source | None
) -> Rejected | None:
    from bothways.engine import model_lines

    return model_lines.rejected_by(send, spec, family, canonical)


def slips_in(send: Send, spec: RunSpec, nothing: None, canonical: Source | None) -> Slips | None:
    from bothways.engine import model_lines

    return model_lines.slips_in(send, spec, nothing, canonical)


def left_free(
    send: Send, spec: RunSpec, repeated: Solution, canonical: Source | None
) -> LeftFree | None:
    from bothways.engine import model_lines

    return model_lines.left_free(send, spec, repeated, canonical)


def best_among(
    send: Send, spec: RunSpec, solutions: list[Solution], canonical: Source | None
) -> Score | None:
    from bothways.engine import model_lines

    return model_lines.best_among(send, spec, solutions, canonical)
