"""The ways of saying no: to the user's input, to a job, and to an answer that cannot be read."""

import difflib
from collections.abc import Iterable

from bothways.core.runs import StopReason


class BadInput(ValueError):
    """The user must change something. The message is one line, and names the cause and place."""

    def __init__(self, message: object, details: str | None = None) -> None:
        """`details` are the user's own code's last words, such as its traceback."""
        super().__init__(message)
        self.details = details
        if details:
            self.add_note(details)


class Unloadable(BadInput):
    """The user's file is not Python, or lacks the function. Even so, --json gives JSON."""


class Unsupported(Exception):
    """This solver or backend cannot take this instance. The message says what it lacks."""


class LacksParameter(Unsupported):
    """The function has no parameter for a feature of this instance, such as blocked squares."""


class Misshapen(Exception):
    """We cannot call this function, or cannot read its answer. That does not make it wrong."""

    def __init__(self, message: str, stop_reason: StopReason = StopReason.UNREADABLE) -> None:
        super().__init__(message)
        self.stop_reason = stop_reason


def unknown(kind: str, name: str, known: Iterable[str], most: int | None = None) -> BadInput:
    """The error for a mistyped name, with the nearest real one, or else up to `most` of them."""
    names = list(dict.fromkeys(known))
    near = [n for n in names if n.lower() == name.lower()] or difflib.get_close_matches(name, names)
    if near:
        advice = f"did you mean {near[0]}?"
    elif most and len(names) > most:
        advice = f"choose from {', '.join(names[:most])} and {len(names) - most:,} more"
    else:
        advice = f"choose from {', '.join(names)}" if names else "there are none to choose from"
    return BadInput(f"there is no {kind} called {brief(name)}; {advice}")


def brief(value: object, width: int = 60) -> str:
    """A user's value as it would be written in Python, cut to fit in a message."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "an enormous number"
    return text if len(text) <= width else text[: width - 3] + "..."
