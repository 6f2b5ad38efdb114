"""What differs on Windows and macOS, as far as it can be shown on any system."""

import errno
import io
import os
import subprocess
import sys
import tomllib

import psutil
import pytest
from conftest import ROOT, ended, wait_for
from packaging.requirements import Requirement

from bothways import cli as main
from bothways import puzzles
from bothways.process.programs import run_program
from bothways.process.supervisor import Supervisor
from bothways.text import terminal


@pytest.fixture
def run():
    supervisor = Supervisor(memory=1)
    yield lambda code: run_program(supervisor, [sys.executable, "-c", code], "", 99, 1000)
    supervisor.close()


@pytest.mark.parametrize(
    "windows, file, status", [(True, None, 141), (True, "a?b", 2), (False, None, 2)]
)
def test_windows_calls_a_closed_pipe_an_invalid_argument(cli, monkeypatch, windows, file, status):
    def fail(words):
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(main, "WINDOWS", windows)
    monkeypatch.setattr(main, "_dispatch", fail)
    result = cli("list")
    assert (result.status, bool(result.err)) == (status, status == 2)


def test_a_programs_line_ends_are_not_shown(run):
    output = run(r"import os; os.write(1, b'1\r\n2\r\n'); os.write(2, b'note\r\n')")
    assert (output.stdout, output.stderr) == ("1\n2\n", "note\n")


def test_a_program_that_has_ended_before_we_look(run, monkeypatch):
    def gone(self, pid=None):
        raise psutil.NoSuchProcess(pid)

    with monkeypatch.context() as patch:
        patch.setattr(psutil.Process, "__init__", gone)
        assert run("print(92)").stdout == "92\n"


def test_a_script_is_not_a_program(cli, write):
    write("mine.py", "print(1)")
    cli("check boj9663 -- mine.py").assert_refused("write python mine.py")


def test_an_old_windows_console_gets_no_escape_sequences(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    for old in (False, True):
        screen = io.StringIO()
        screen.isatty = lambda: True
        monkeypatch.setattr("rich.console.detect_legacy_windows", lambda old=old: old)
        terminal.show(terminal.text("AGREE", "green"), file=screen)
        assert (screen.getvalue() == "AGREE\n") == old


@pytest.mark.parametrize("prefix, steps", [(sys.base_prefix, 3), ("env", 2)])
def test_the_install_hint_has_a_command_on_each_line(cli, monkeypatch, prefix, steps):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setattr(sys, "prefix", prefix)
    _, *lines = cli("queens 4").err.splitlines()
    assert len(lines) == steps and lines[-2].endswith(" -m pip install -e .")


DRIVER = """
import os, sys
from bothways.process import supervisor

supervisor.ENDS_WITH_DRIVER = False
watcher = supervisor.Supervisor(memory=1)
child = watcher.start([sys.executable, "-c", "import time; time.sleep(200)"], os.environ, False)
print(child.process.pid, flush=True)
input()
"""


def test_our_own_workers_end_with_a_killed_driver_without_the_kernels_help():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", DRIVER], cwd=ROOT, **pipes) as driver:
        worker = int(driver.stdout.readline())
        assert not ended(worker)
        driver.kill()
    wait_for(lambda: ended(worker))


def test_without_numba_the_compiled_rungs_are_unsupported(cli, write, tmp_path):
    write("sitecustomize.py", "import sys; sys.modules['numba'] = None")
    env = {"PYTHONPATH": str(tmp_path) + os.pathsep + os.environ.get("PYTHONPATH", "")}
    result = cli("queens 4 --count --solvers handwritten --json", env=env)
    assert (result.json["verdict"], result.json["count"]) == ("agree", 2)
    for run in map(result.run, ("compiled", "vector")):
        assert run["status"] == "unsupported" and "Numba" in run["reason"]


@pytest.mark.parametrize("name, best", [("boj9663", "vector"), ("a160", "compiled")])
def test_without_numba_a_judge_falls_back(monkeypatch, name, best):
    judge = puzzles.find_format(name)
    assert judge.best([{"n": 13}]) == best
    monkeypatch.setitem(sys.modules, "numba", None)
    assert judge.best([{"n": 13}]) == "bitmask"


@pytest.mark.parametrize(
    "system, machine, python, expected",
    [
        ("linux", "x86_64", "3.11", "landlockpy numba pyseccomp exact pychoco"),
        ("linux", "aarch64", "3.13", "landlockpy numba pyseccomp"),
        ("win32", "AMD64", "3.13", "numba exact pychoco"),
        ("win32", "ARM64", "3.14", "numba pychoco"),  # what the x64 Python reports there
        ("darwin", "arm64", "3.13", "numba pychoco"),
        ("darwin", "x86_64", "3.13", "numba"),
        ("darwin", "x86_64", "3.14", ""),
    ],
)
def test_nothing_is_required_where_it_has_no_wheel(system, machine, python, expected):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    every = map(Requirement, project["dependencies"] + project["optional-dependencies"]["solvers"])
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    chosen = [each for each in every if each.marker and each.marker.evaluate(place)]
    assert [each.name for each in chosen] == expected.split()
    if chosen:
        assert ("0.63" in chosen[0].specifier) == ((system, machine) != ("darwin", "x86_64"))
