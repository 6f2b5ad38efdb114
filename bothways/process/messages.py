"""The messages from a worker to the driver. A job's own kinds are subclasses of `Message` too."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bothways.core.runs import StopReason
from bothways.process.wire import Malformed, built, unpacked


class Message:
    """A frozen dataclass, whose annotations say what the driver will accept in each field."""


Send = Callable[[Message], None]


@dataclass(frozen=True)
class Timing(Message):
    """Whether the time from now on counts against the job's limit, or is only for setting up."""

    counts: bool = True


@dataclass(frozen=True)
class Whereabouts(Message):
    traceback: str


@dataclass(frozen=True)
class Returned(Message):
    value: Any  # as plain data, until the job's return type has been built from it


@dataclass(frozen=True)
class Stopped(Message):
    stop_reason: StopReason
    reason: str
    traceback: str | None = None


@dataclass(frozen=True)
class Refused(Message):
    """The job raised BadInput."""

    reason: str
    details: str | None
    unloadable: bool


Ending = Returned | Stopped | Refused  # a job's last message


def decoded(body: bytes) -> Message:
    data = unpacked(body)
    for kind in Message.__subclasses__():
        if type(data) is tuple and data[:1] == (kind.__name__,):
            message: Message = built(kind, data)
            return message
    raise Malformed("it is of no known kind")
