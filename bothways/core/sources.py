"""Where a function lives, in a form that can be sent to a worker and loaded there."""

from collections.abc import Callable
from typing import Any, Protocol

Function = Callable[..., Any]


class Source(Protocol):
    @property
    def family(self) -> object:
        """Sources of one family may share a worker."""

    def load(self) -> Function: ...

    def idea(self) -> str:
        """The first line of the function's docstring."""


WRAPPER = "wrapper"  # the usual name for a function that adapts another
