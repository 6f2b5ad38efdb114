"""Run a puzzle's code so that what it prints is discarded, and what it raises becomes a message."""

import contextlib
import io
from collections.abc import Callable, Iterator

from bothways.core.errors import BadInput
from bothways.core.tracebacks import describe


def quietly() -> contextlib.AbstractContextManager[object]:
    return contextlib.redirect_stdout(io.StringIO())


@contextlib.contextmanager
def guarded(what: str | Callable[[], str]) -> Iterator[None]:
    """`what` starts the message. If it is a function, it is asked when the trouble comes."""
    try:
        with quietly():
            yield
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"{what() if callable(what) else what}: {describe(error)[0]}") from None
