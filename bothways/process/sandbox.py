"""The sandbox that a worker may enter before it does anything else."""

import json
import multiprocessing
import os
import sys
from pathlib import Path
from typing import Literal

Confinement = Literal["full", "nobody", "none"]


def enter_sandbox(description: str) -> None:
    """`description` is JSON with a `confinement`, a `scratch` folder, `readable` and `hidden`."""
    sandbox = json.loads(description)
    scratch = Path(sandbox["scratch"])
    os.chdir(scratch)
    sys.dont_write_bytecode = True
    if sandbox["confinement"] == "none":
        return
    from bothways.process.confinement import become_nobody, confine

    # Not before now, or Python would start by running what an earlier worker had left in its home.
    os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "NUMBA_CACHE_DIR"), str(scratch)))
    if sandbox["confinement"] == "nobody":
        become_nobody(scratch)
    else:
        confine(map(Path, sandbox["readable"]), map(Path, sandbox["hidden"]), scratch)
        if sys.version_info >= (3, 14):  # whose default, a fork server, needs a socket
            multiprocessing.set_start_method("fork")
