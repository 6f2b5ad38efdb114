"""Give a submission a copy of its files, and workers that can reach nothing else."""

import contextlib
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bothways.commands.grade.files import Files
from bothways.commands.grade.result import Submission
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.runs import Unfinished
from bothways.core.sources import Source
from bothways.engine.pool import Pool
from bothways.engine.preloading import ready
from bothways.process.sandbox import Confinement
from bothways.process.worker import Worker
from bothways.solvers.submission import Submitted

# The rest of the teacher's environment may hold her passwords.
_INHERITED = "PATH HOME LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH PYTHONHOME PYTHONPATH PYTHONUSERBASE"


class StartFailed(RuntimeError):
    """A worker failed before any of the submission had run, so this is no reason for a mark."""


def confinement_for(trusted: bool, shares_results: bool) -> Confinement:
    """`shares_results` says that a file of results will be read by a service such as Gradescope."""
    if trusted:
        return (
            "nobody" if shares_results and sys.platform == "linux" and not os.geteuid() else "none"
        )
    from bothways.process.confinement import why_unavailable

    if lack := why_unavailable():
        raise BadInput(
            f"nobody was marked, because submissions cannot be confined here: {lack}. If you trust "
            "them with your files, add --trusted. Otherwise add it inside a container that has "
            "bothways, no network and only a copy of the submissions, as docs/grading.md shows:",
            'docker run --rm --network none -v "$PWD/submissions:/submissions:ro" IMAGE \\\n'
            '    bothways grade queens "/submissions/*.py" --trusted --csv > marks.csv',
        )
    return "full"


class Sandbox(Pool):
    """One submission's workers. The puzzle's own solvers stay outside, in the pool `references`."""

    def __init__(
        self, memory: float, references: Pool, files: Files, confinement: Confinement
    ) -> None:
        super().__init__(memory)
        self._references, self._files, self._confinement = references, files, confinement

    def worker(self, source: Source) -> Worker:
        if isinstance(source, Submitted):
            return super().worker(source)
        return self._references.worker(source)

    def start(self, source: Source) -> Worker:
        assert isinstance(source, Submitted)
        source.scratch.mkdir(exist_ok=True)
        sandbox = {
            "confinement": self._confinement,
            "scratch": source.scratch,
            "readable": [*self._files.readable, source.path.parent],
            "hidden": self._files.hidden,
        }
        names = _INHERITED.split() if self._confinement == "full" else os.environ
        environment = {name: os.environ[name] for name in names if name in os.environ}
        arguments = [json.dumps(sandbox, default=str)]
        return started(Worker(self.supervisor, True, arguments, environment))


def started(worker: Worker) -> Worker:
    """The worker, once it has shown that it can take a job."""
    try:
        worker.call(ready, limit=LIMITS.startup)
    except Unfinished as why:
        last_line = (why.traceback or str(why)).splitlines()[-1]
        raise StartFailed(f"a worker could not start: {last_line}") from None
    return worker


@contextlib.contextmanager
def copied(submission: Submission, files: Files) -> Iterator[Submitted]:
    """The submission, in a temporary folder that holds only its own files."""
    with tempfile.TemporaryDirectory(prefix="bothways-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        folder.chmod(0o711)  # its worker may be another user's
        copies = {folder / "own" / name: code for name, code in files.copies(submission).items()}
        for copy, code in copies.items():
            with contextlib.suppress(
                FileExistsError, NotADirectoryError, IsADirectoryError
            ):  # a zip's a.py/b.py
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(code)
        yield Submitted(next(iter(copies)), submission.function, folder / "scratch")
