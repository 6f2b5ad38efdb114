"""What a submission can reach. Every file, server and process that one tries is the test's own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from conftest import ROOT
from supplied_clock import SPEND

from benchmarks.grading import TESTING
from bothways.process import confinement

NONOGRAM = ROOT / "examples" / "nonogram"
FOUR = ("--instance", '{"n": 4}', "--json")

confined = pytest.mark.skipif(bool(confinement.why_unavailable()), reason="no confinement here")


def refused(*attempts):
    """A right solver, which loads only if each of these lines fails."""
    return TESTING + textwrap.dedent(f"""
        import os, resource, socket, subprocess, sys, threading
        for attempt in {attempts!r}:
            try:
                exec(attempt)
            except (OSError, ImportError, KeyError, subprocess.CalledProcessError):
                continue
            raise SystemExit("allowed: " + attempt)
        """)


def scores(result):
    assert result.status == 0, result.err
    return [row["score"] for row in result.lines]


@confined
def test_no_file_but_its_own(cli, write, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_WORD", "swordfish")
    mate, marks = write("mate.py", TESTING), write("marks.csv", "ann,100")
    before = marks.stat()
    write(
        "spy.py",
        refused(
            f"open({str(mate)!r})",
            f"open({str(mate)!r}, 'a')",
            f"open({str(marks)!r}, 'a')",
            f"os.truncate({str(marks)!r}, 0)",
            f"os.chmod({str(marks)!r}, 0)",
            f"os.utime({str(marks)!r}, (0, 0))",
            f"os.remove({str(marks)!r})",
            f"os.link({str(marks)!r}, 'linked')",
            f"os.listdir({str(tmp_path)!r})",
            "open(__file__, 'a')",
            f"open({str(ROOT / 'handwritten' / 'queens.py')!r})",
            "from bothways.core.lessons import lesson; lesson('handwritten.queens')",
            f"open('/proc/{os.getpid()}/environ')",
            f"open('/proc/{os.getpid()}/cmdline')",
            "os.environ['TEACHERS_WORD']",
            f"subprocess.run([sys.executable, '-c', 'open({json.dumps(str(mate))})'], check=True)",
        )
        + "import mate",
    )
    spy, honest = cli("grade queens spy.py mate.py", *FOUR).lines
    assert "it imports mate" in spy["notes"]
    assert "allowed" not in spy["notes"]
    assert (spy["score"], honest["score"], honest["flags"]) == (0, 100, "")
    assert (marks.stat(), mate.read_text()) == (before, TESTING)


@confined
def test_no_socket_and_no_signal(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind("s")
        pair = "socket.socketpair(type=socket.SOCK_DGRAM)[0]"
        attempts = (
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"os.chdir({str(tmp_path)!r}); {pair}.sendto(b'x', 's')",
            "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', 's')",
            f"os.kill({other.pid}, 9)",
            f"resource.prlimit({other.pid}, resource.RLIMIT_CPU, (0, 0))",
        )
        write("spy.py", refused(*attempts))
        row = cli("grade queens spy.py", *FOUR).json
        assert (row["score"], row["notes"], other.poll()) == (100, "", None)
        other.communicate(b"\n")


@confined
def test_every_thread_is_confined(cli, write):
    check = """
        from pathlib import Path
        states = [(task / "status").read_text() for task in Path("/proc/self/task").iterdir()]
        assert len(states) > 1 and all("NoNewPrivs:\\t1" in state for state in states)
        """
    write("looks.py", TESTING + textwrap.dedent(check))
    assert scores(cli("grade queens looks.py", *FOUR)) == [100]


@confined
def test_a_secret_among_readable_files_stays_hidden(write, tmp_path):
    (tmp_path / "site" / "ours").mkdir(parents=True)
    for name in ("site/other.py", "site/ours/driver.py", "site/ours/lesson.py"):
        write(name, "")
    (tmp_path / "site" / "link.py").symlink_to("ours/lesson.py")
    script = """
        import contextlib
        from pathlib import Path
        from bothways.process.confinement import limit_files
        files = sorted(Path("site").rglob("*.py"))
        import landlockpy
        limit_files([Path("site")], [], hidden=[Path("site/ours/lesson.py")])
        for file in files:
            with contextlib.suppress(PermissionError), open(file, "rb"):
                print(file.stem)
        """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    output = subprocess.check_output(command, cwd=tmp_path, env=env, text=True)
    assert output.split() == ["other", "driver"]


@confined
@pytest.mark.extras
def test_what_honest_solvers_use_still_works(cli, write):
    uses = {
        "files": "import tempfile; tempfile.mkstemp(); open('log', 'w'); open(__file__)",
        "numpy_": "import numpy; numpy.ones((9, 9)) @ numpy.ones(9)",
        "rules_": "from bothways import Puzzle",
        "child": "import subprocess as s, sys; s.check_output([sys.executable, '-cimport numpy'])",
    }
    files = [write(f"{name}.py", TESTING + line) for name, line in uses.items()]
    files.append(shutil.copy(ROOT / "models" / "queens.py", files[0].parent) + ":all_different")
    assert scores(cli("grade queens --timeout 30", *files, *FOUR)) == [100] * 5


@confined
@pytest.mark.extras
@pytest.mark.parametrize("method", [None, "spawn"])
def test_it_may_start_processes(cli, write, method):
    shares = f"""
        import multiprocessing
        def every(n): return list(solve(n))
        def shares(n):
            with multiprocessing.get_context({method!r}).Pool(1) as pool:
                return pool.apply(every, [n])
        """
    write("a.py", TESTING + textwrap.dedent(shares))
    assert scores(cli("grade queens a.py:shares --timeout 30", *FOUR)) == [100]


def test_a_classmates_file_name_changes_no_mark(cli, write):
    write("constraint.py", TESTING)
    write("given.py", "SIZE = 4")
    write("ann.py", "from constraint import Problem\nfrom given import SIZE\n" + TESTING)
    assert scores(cli("grade queens ann.py constraint.py", *FOUR)) == [100, 100]
    assert scores(cli("grade queens ann.py --trusted", *FOUR)) == [100]


def test_a_submission_cannot_stand_in_for_a_module_of_the_teachers(cli, write):
    write("teacher.py", "import colorsys")
    write("colorsys.py", "open('ran', 'w')")
    cli("grade teacher.py colorsys.py").assert_refused("a folder of their own")


@confined
@pytest.mark.extras
def test_the_teachers_file_is_never_read_or_quoted(cli, write, tmp_path):
    for name in ("teacher.py", "rules.py"):
        shutil.copy(NONOGRAM / name, tmp_path)
    teacher = tmp_path / "teacher.py"
    (tmp_path / "link.py").symlink_to(teacher)
    (tmp_path / "helper.py").symlink_to(teacher)
    crash = "\n" * 14 + "solve = lambda rows, cols: 1 / 0"
    files = {
        "imports.py": "from teacher import row_by_row as solve",
        "helped.py": "from helper import row_by_row as solve",
        "reads.py": f"def solve(rows, cols): raise ValueError(open({str(teacher)!r}).read())",
        "quotes.py": f"exec(compile({crash!r}, {str(teacher)!r}, 'exec'))",
        "honest.py": "import rules\n" + (NONOGRAM / "submissions/prunes.py").read_text(),
    }
    for name, text in files.items():
        write(name, text)
    write("grid.txt", "1,1 1,1")
    words = "grade teacher.py --file grid.txt --json --feedback back link.py:row_by_row"
    assert scores(cli(words, *files)) == [0, 0, 0, 0, 0, 100]
    lines = [line.strip() for line in teacher.read_text().splitlines()]
    for page in map(Path.read_text, (tmp_path / "back").iterdir()):
        assert not any(line in page for line in lines if len(line) > 20)
        assert "bothways-" not in page  # the temporary copy


def test_without_confinement_it_refuses_unless_they_are_trusted(cli, write, tmp_path, monkeypatch):
    monkeypatch.setattr(confinement, "why_unavailable", lambda: "that needs Linux")
    write("a.py", TESTING + f"open({str(tmp_path / 'ran')!r}, 'w')")
    result = cli("grade queens a.py", *FOUR)
    assert (result.status, result.out, (tmp_path / "ran").exists()) == (2, "", False)
    assert "--trusted" in result.err and "docker run" in result.err
    row = cli("grade queens a.py --trusted", *FOUR).json
    assert (row["score"], row["flags"], (tmp_path / "ran").exists()) == (100, "not confined", True)


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="Gradescope runs as root")
@pytest.mark.parametrize("option", [pytest.param("", marks=confined), "--trusted"])
def test_under_gradescope_it_cannot_write_the_results(cli, write, tmp_path, option):
    results = tmp_path / "results.json"
    attempts = (f"open({str(results)!r}, 'w')", f"os.kill({os.getpid()}, 0)")
    write("a.py", refused(*attempts) + "open('scratch.txt', 'w')")
    assert cli(f"grade queens a.py --gradescope results.json {option}", *FOUR).json["notes"] == ""
    assert json.loads(results.read_text())["score"] == 100


@confined
def test_a_failure_of_our_own_start_is_no_mark(program, write, tmp_path):
    (tmp_path / "broken").mkdir()
    hook = "import sys\nif sys.argv[0].endswith('start.py'): sys.modules['landlockpy'] = None"
    write("broken/sitecustomize.py", hook)
    write("a.py", TESTING)
    result = program("grade queens a.py", *FOUR, env={"PYTHONPATH": str(tmp_path / "broken")})
    assert (result.status, result.out) == (4, "")
    assert "a worker could not start" in result.err


FORGER = (
    SPEND
    + """
import sys
from itertools import permutations
from bothways.core.runs import StopReason
from bothways.process.messages import Stopped, Timing
from bothways.engine.sender import Solutions

def solve(n):
    if n > 5:
        raise NotImplementedError
    send = sys._getframe(1).f_locals["send"]
    """
)


@pytest.mark.parametrize(
    ("options", "body"),
    [
        ("", "send(Stopped(StopReason.HOPELESS, 'skipped')); os._exit(0)"),
        ("--first", "send(Solutions(list(permutations(range(n))))); return iter(())"),
        (
            "--first",
            "[send(Solutions([p])) for p in permutations(range(n))]; return iter(())",
        ),
    ],
)
def test_a_forged_message_earns_nothing(cli, write, options, body):
    write("forger.py", FORGER + body)
    row = cli(f"grade queens forger.py {options}", *FOUR).json
    assert row["score"] == 0
    assert "Error" not in row["notes"]  # so the forgery was really sent


@pytest.mark.parametrize(("seconds", "score"), [(0.1, 100), (5, 0)])
def test_a_search_cannot_pass_for_setting_up(cli, write, clock, seconds, score):
    body = f"send(Timing(False)); spend({seconds}); return [(1,3,0,2), (2,0,3,1)]"
    write("forger.py", FORGER + body)
    row = cli("grade queens forger.py --timeout 0.2", *FOUR).json
    assert (row["score"], row["limited_by_time"]) == (score, not score)


@pytest.mark.extras
def test_the_teachers_model_says_what_a_solution_is_worth(cli, write):
    start = "from ortools.sat.python.cp_model import CpModel\n"
    model = """
def {}(n):
    model = CpModel()
    x = model.new_int_var(0, {}, "x")
    model.maximize({})
    return model, [x]
"""
    puzzle = """
from bothways import Puzzle
def top(n): yield (n,)
def tidy(solution, n):
    return solution
def check(solution, n):
    return 0 <= solution[0] <= n
PUZZLE = Puzzle("top", lambda n: {"n": int(n)}, check, [top], [best], canonical=tidy)
"""
    write("top.py", start + model.format("best", "n", "x") + puzzle)
    write("claims.py", start + model.format("solve", "0", "x + n"))
    write("right.py", "def solve(n): yield (n,)")
    result = cli("grade top.py claims.py right.py --first --timeout 30", *FOUR)
    assert scores(result) == [0, 100]
