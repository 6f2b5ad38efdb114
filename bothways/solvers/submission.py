"""A student's file, as a solver that runs in a scratch folder of its own."""

import random
import shutil
from dataclasses import dataclass
from pathlib import Path

from bothways.core.sources import Function
from bothways.solvers.loading import InFile


@dataclass(frozen=True)
class Submitted(InFile):
    scratch: Path

    @property
    def family(self) -> object:
        return self.scratch

    def enter(self) -> None:
        random.seed(0)  # so that a solver that shuffles gets the same mark twice

    def forget(self) -> None:
        """Empty its scratch folder too, which is the rest of what a call can leave behind."""
        super().forget()
        for entry in self.scratch.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry, ignore_errors=True)
            else:
                entry.unlink(missing_ok=True)

    def load(self) -> Function:
        self.enter()
        return super().load()
