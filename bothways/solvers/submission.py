"""A student's file, as a solver that runs in a scratch folder of its own."""

import random
from dataclasses import dataclass
from pathlib import Path

from bothways.core.sources import Function
from bothways.solvers.loading import InFile

# With "nobody" it only gives up root, and with "none" it has all the rights of the teacher.


@dataclass(frozen=True)
class Submitted(InFile):
    scratch: Path

    @property
    def family(self) -> object:
        return self.scratch

    def enter(self) -> None:
        random.seed(0)  # so that a solver that shuffles gets the same mark twice

    def load(self) -> Function:
        self.enter()
        return super().load()
