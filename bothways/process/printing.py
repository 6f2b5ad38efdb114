"""A worker's standard output. What a solver prints is thrown away, but we know that it printed."""

import io
import os
import sys
from typing import Any


class _Sink(io.FileIO):
    used = False

    def write(self, data: Any) -> int:
        _Sink.used = True
        return len(data)


def discard_prints() -> None:
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Sink(os.devnull, "w")), errors="replace")


def has_printed() -> bool:
    """Since this was last asked."""
    if sys.stdout and not sys.stdout.closed:
        sys.stdout.flush()
    used, _Sink.used = _Sink.used, False
    return used
