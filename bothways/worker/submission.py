"""A student's file, and the sandbox that its worker enters before it does anything else."""

import json
import multiprocessing
import os
import random
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bothways.core.sources import Function, InFile

# With "nobody" it only gives up root, and with "none" it has all the rights of the teacher.
Confinement = Literal["full", "nobody", "none"]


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


def enter_sandbox(description: str) -> None:
    """`description` is JSON with a `confinement`, a `scratch` folder, `readable` and `hidden`."""
    sandbox = json.loads(description)
    scratch = Path(sandbox["scratch"])
    os.chdir(scratch)
    sys.dont_write_bytecode = True
    if sandbox["confinement"] == "none":
        return
    from bothways.worker.confinement import become_nobody, confine

    # Not before now, or Python would start by running what an earlier worker had left in its home.
    os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "NUMBA_CACHE_DIR"), str(scratch)))
    if sandbox["confinement"] == "nobody":
        become_nobody(scratch)
    else:
        confine(map(Path, sandbox["readable"]), map(Path, sandbox["hidden"]), scratch)
        if sys.version_info >= (3, 14):  # whose default, a fork server, needs a socket
            multiprocessing.set_start_method("fork")


def ready(send: object) -> None:
    """A first job, which shows that the worker has started before any student's code is in it."""
    import bothways.worker.solve  # noqa: F401
