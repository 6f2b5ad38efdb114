import io
import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
from hypothesis import HealthCheck, settings
from supplied_clock import SuppliedClock

from bothways import Report
from bothways.cli import OUR_FAULT, main
from bothways.core.captured import ModelReference
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.engine.compare import compare
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.problems import find_problem
from bothways.formats.instances import from_lines, from_words
from bothways.formats.lines import Lines
from bothways.model.capture.user_code import capture
from bothways.model.inspection import Inspection
from bothways.solvers.loading import user_module

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, str(ROOT / "compare.py")]

# The commands that we print start with `python` only where that is this interpreter.
os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = ["browsers"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"samples", "address", "driver"} & set(item.fixturenames):
            item.add_marker("extras")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def ended(pid):
    try:
        return psutil.Process(pid).status() == "zombie"
    except psutil.NoSuchProcess:
        return True


def inspected(model):
    reference = ModelReference(name="model", text=str(model.proto))
    return Inspection(capture(None, reference, (), {}))


def read_file(puzzle, content):
    data = content.encode() if isinstance(content, str) else content
    found = from_lines(find_problem(puzzle), Lines("f", io.BytesIO(data)), {})
    return [str(item) if isinstance(item, BadInput) else dict(item.instance) for item in found]


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def prose(self):
        """The output without its line wrapping."""
        return " ".join(self.out.split())

    def run(self, name):
        return next(run for run in self.json["runs"] if run["solver"] == name)

    def assert_refused(self, *phrases):
        assert (self.status, self.out) == (2, "")
        assert len(self.err.splitlines()) == 1, self.err
        for phrase in phrases:
            assert phrase in self.err


@pytest.fixture
def program(tmp_path):
    """Run compare.py as a user would, in an empty folder. A string is split at spaces."""

    def run(line, *more, stdin=b"", env=None):
        done = subprocess.run(
            [*COMMAND, *line.split(), *map(str, more)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            timeout=240,
        )
        result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
        assert "Traceback" not in result.err, result.err
        return result

    return run


@pytest.fixture
def cli(tmp_path, program, warm):
    """The same in this process, which is much quicker, unless it needs an environment."""

    def run(line, *more, stdin=b"", env=None):
        if env:
            return program(line, *more, stdin=stdin, env=env)
        out, err, data = (
            io.StringIO(),
            io.StringIO(),
            stdin.encode() if isinstance(stdin, str) else stdin,
        )
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(tmp_path)
            patch.setattr(signal, "signal", lambda *_: None)
            streams = {"stdin": io.TextIOWrapper(io.BytesIO(data)), "stdout": out, "stderr": err}
            for name, value in {"argv": ["compare.py"], "path": sys.path[:], **streams}.items():
                patch.setattr(sys, name, value)
            user_module.cache_clear()
            try:
                status = main([*line.split(), *map(str, more)])
            except SystemExit as done:
                status = done.code
        assert status != OUR_FAULT, err.getvalue()
        return Result(status, out.getvalue(), err.getvalue())

    return run


@pytest.fixture
def warm(pool):
    """Importing OR-Tools and Numba takes seconds, so the session lends out its own workers."""
    with pool.lending():
        yield


@pytest.fixture
def clock(tmp_path, monkeypatch):
    """Every limit goes by this clock. A solver moves it with `supplied_clock.SPEND`."""
    supplied = SuppliedClock(tmp_path)
    monkeypatch.chdir(tmp_path)
    for reading in ("now", "own_cpu", "cpu_of"):
        monkeypatch.setattr(LIMITS.clock, reading, getattr(supplied, reading))
    return supplied


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def pool():
    with Pool(Request.memory) as pool:
        yield pool


@pytest.fixture(scope="session")
def solve(pool):
    """Compare in this process, on shared workers: solve("queens 6", task="count")."""

    def solve(line, options=None, **request):
        name, *words = line.split()
        puzzle = find_problem(name)
        case = from_words(puzzle, words, options or {})
        with Pool(Request.memory, lender=pool) as own:
            return Report(compare(puzzle, case, Request(**{"node_seconds": 0} | request), own))

    return solve


@pytest.fixture(scope="session")
def samples():
    """Public test files, which are not part of the project."""
    folder = os.environ.get("BOTHWAYS_SAMPLES")
    if not folder:
        pytest.skip("BOTHWAYS_SAMPLES is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def holds(solve):
    """Every solver, on both backends and in all three tasks, gives this answer."""

    def holds(line, options, expected, best=None):
        for task in ("all", "count", "first"):
            report = solve(line, options, solvers=["all"], task=task, show=10_000)
            assert {run.status for run in report.runs} == {"complete"}
            assert (report.verdict, report.best) == ("agree", best)
            if task == "first":
                assert len(report.solutions) == min(1, len(expected))
                assert set(report.solutions) <= set(expected)
            else:
                assert (report.count, list(report.solutions)) == (len(expected), sorted(expected))

    return holds
