"""Notice, as an ordinary run does, a solver that goes on changing a solution that it has given."""

from collections.abc import Generator, Hashable, Iterable, Iterator
from itertools import chain
from typing import Any

from bothways.commands.explore.result import Trace
from bothways.core.plain import plain
from bothways.engine.sender import was_changed


def noting_changes(solutions: Iterable[Any], trace: Trace) -> Iterator[Any]:
    stored, end = not isinstance(solutions, Generator), object()
    last = snapshot = None
    for item in chain(solutions, [end]):
        if last is not None and was_changed(last, snapshot, item, stored):
            trace.aliased = trace.aliased or [snapshot]
            if stored:  # what is left in that one list is nothing that the search found
                trace.solutions.clear()
                return
        if item is not end:
            last, snapshot = (None, None) if isinstance(item, Hashable) else (item, plain(item))
            yield item
