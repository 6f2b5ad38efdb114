"""A refusal of ours is raised inside the user's code, which may catch it and carry on."""

import contextlib
from collections.abc import Callable, Iterator

_listeners: list[Callable[[Exception], None]] = []


@contextlib.contextmanager
def heard_by(listener: Callable[[Exception], None]) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def announced(refusal: Exception) -> Exception:
    """Tell the listeners, and return the refusal for the caller to raise."""
    for listener in _listeners:
        listener(refusal)
    return refusal
