"""A captured model, as a solver that any backend can run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from bothways.core.captured import WHOLE, Shown
from bothways.core.sources import Function
from bothways.process.messages import Send


@dataclass(frozen=True)
class Frozen:
    """The user's code runs once, so every backend gets the very same model."""

    text: str = field(repr=False)

    @property
    def family(self) -> str:
        return "captured"

    def load(self) -> Function:
        model = _rebuilt(self.text)
        return lambda **_: (model, WHOLE)

    def idea(self) -> str:
        return ""


@lru_cache(maxsize=1)
def _rebuilt(text: str) -> Any:
    from bothways.model.cpsat.saved import from_text

    return from_text(text)


def completed(
    send: Send, source: Frozen, shown: Sequence[Shown], values: Sequence[int]
) -> list[int] | None:
    """The best values for all the variables, given those that a solution shows."""
    from bothways.backends.cpsat import prepare

    model = _rebuilt(source.text).clone()
    variable = model.get_int_var_from_proto_index
    for each, value in zip(shown, values):
        if abs(value) > 2**62:
            return None
        model.add(each.constant + sum(scale * variable(v) for v, scale in each.terms) == value)
    found: list[tuple[int, ...]] = []
    prepare(model, range(len(model.proto.variables)), True)(found.append)
    return list(found[0]) if found else None


def in_minizinc(send: Send, source: Frozen, shown: Sequence[int], title: str) -> str:
    from bothways.model.cpsat.readback import read_back
    from bothways.model.minizinc import as_minizinc

    return as_minizinc(read_back(_rebuilt(source.text)), shown, title)
