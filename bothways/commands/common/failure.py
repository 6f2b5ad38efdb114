"""How a command says that it failed. This works even where our dependencies are missing."""

import contextlib
import sys
import textwrap

from bothways.text.phrases import printable

BAD_INPUT, OUR_FAULT, INTERRUPTED = 2, 4, 130  # exit statuses, beside those of the verdicts


def complain(message: object, details: str | None = None) -> None:
    """Print one line on stderr, with any details under it."""
    with contextlib.suppress(OSError):
        print("bothways:", printable(str(message)).replace("\n", "\\n"), file=sys.stderr)
        if details:
            print(textwrap.indent(printable(details), "  "), file=sys.stderr)
