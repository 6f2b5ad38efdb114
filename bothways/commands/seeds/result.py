"""One instance, searched under many seeds."""

from dataclasses import dataclass

from bothways.commands.common.sampling.result import Samples


@dataclass(frozen=True)
class Seeds:
    title: str  # of the instance
    samples: Samples
