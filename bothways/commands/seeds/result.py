"""One instance, searched under many seeds."""

from dataclasses import dataclass

from bothways.commands.common.sampling.result import Samples
from bothways.core.rules import Sense


@dataclass(frozen=True)
class Seeds:
    title: str  # of the instance
    samples: Samples
    sense: Sense | None
    is_textbook: bool
    timeout: float  # for each run
