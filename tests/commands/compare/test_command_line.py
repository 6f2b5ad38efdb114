import csv
import os
import signal
import subprocess
import sys

import psutil
import pytest
from conftest import COMMAND, ROOT, wait_for

import bothways

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")


def test_the_main_job(program):
    result = program("queens 10")
    assert result.status == 0
    assert "AGREE 8 solvers found the same 724 solutions" in result.prose
    assert "all_different@python-constraint" in result.out and "35,539 nodes" in result.out
    assert max(map(len, result.out.splitlines())) <= 80
    assert "\x1b" not in result.out + result.err


def test_json_keeps_its_contract(cli):
    report = cli("queens 4 --solvers bitmask,all_different --show all --json").json
    assert (report["schema"], report["puzzle"], report["instance"]) == (1, "queens", {"n": 4})
    assert (report["task"], report["verdict"], report["faults"]) == ("all", "agree", [])
    assert (report["count"], report["best"]) == (2, None)
    assert report["solutions"] == [[1, 3, 0, 2], [2, 0, 3, 1]]
    fields = ("solver", "side", "backend", "status", "count", "best", "nodes")
    assert [[run[field] for field in fields] for run in report["runs"][:2]] == [
        ["bitmask", "handwritten", None, "complete", 2, None, 17],
        ["all_different@cpsat", "model", "cpsat", "complete", 2, None, None],
    ]
    assert list(report["runs"][1]["seconds"]) == ["setup", "build", "search"]


def test_first_has_no_count(cli):
    report = cli("queens 30 --first --solvers smallest_domain --json --show all").json
    assert (report["verdict"], report["count"], len(report["solutions"])) == ("solved", None, 1)


@pytest.mark.extras
def test_counting_past_the_checked_solutions(cli):
    assert cli("queens 14 --count --solvers compiled --json").json["count"] == 365_596


def test_repeat_gives_a_median_and_a_range(cli):
    run = cli("queens 6 --solvers flags --repeat 3 --json").run("flags")
    assert run["seconds"]["search"] == sorted(run["searches"])[1]
    assert "range" in cli("queens 6 --solvers flags --repeat 3").out


def test_a_users_text_stays_text(cli, write):
    write("=[red]|x.py", r"def f(n): raise ValueError('\x1b[2J<b>')")
    line = "queens 4 --solvers bitmask --with =[red]|x.py:f"
    rows = list(csv.DictReader(cli(line, "--csv").out.splitlines()))
    assert [(row["solver"], row["count"]) for row in rows] == [
        ("'=[red]|x.py:f", ""),
        ("bitmask", "2"),
    ]
    assert r"| =\[red\]\|x.py:f |" in cli(line, "--markdown").out
    out = cli(line).out
    assert "=[red]|x.py:f" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("queens 0", "at least 1"),
        ("queens -1", "at least 1"),
        ("queens ten", "'ten'"),
        ("queens 100000", "the limit is 200"),
        ("queens", "expected: queens N"),
        ("queens 4 5", "too many"),
        ("queens 4 --block 4,0", "off the board"),
        ("queens 4 --place -1,0", "off the board"),
        ("queens 4 --place 1", "ROW,COLUMN"),
        ("qeens 4", "did you mean queens?"),
        ("queens 4 --solvers bitmsk", "did you mean bitmask?"),
        ("queens 4 --backend cp-sat", "did you mean cpsat?"),
        ("queens 4 --cont", "did you mean --count?"),
        ("queens 4 --count --first", "not allowed"),
        ("queens 4 --timeout nan", "above 0"),
        ("queens 4 --repeat 0", "at least 1"),
        ("queens 4 --show some", "whole number"),
        ("queens 4 --with mine.py:", "mine.py:solve"),
        ("queens 4 --with absent.py:solve", "no such file"),
        ("queens 4 --with mine.py:slove", "did you mean solve?"),
        ("queens 4 --with broken.py:solve", "broken.py, line 2"),
    ],
)
def test_bad_arguments(cli, write, line, phrase):
    write("mine.py", "def solve(n): return 0")
    write("broken.py", "\ndef solve(n)")
    cli(line).assert_refused(phrase)


def test_list_help_and_version(cli):
    assert "fill the tightest row first" in cli("list queens").prose
    assert "python-constraint" in cli("list").out
    assert "--solvers" in cli("--help").out and "--place" in cli("queens --help").out
    assert cli("--version").out == f"bothways {bothways.__version__}\n"


def test_missing_dependencies_name_the_command():
    bare = [sys.executable, "-S", ROOT / "compare.py", "queens", "10"]
    done = subprocess.run(bare, capture_output=True, text=True)
    assert done.returncode == 2 and "pip install" in done.stderr


def test_a_console_that_is_not_utf8(cli):
    result = cli("queens 5 --solvers flags,bitmask", env={"PYTHONIOENCODING": "ascii"})
    assert result.status == 0 and "1x" in result.out


@posix
@pytest.mark.parametrize("style", ["--json", "--show=all"])
def test_a_closed_pipe_is_quiet(style):
    command = [*COMMAND, "queens", "8", "--solvers", "bitmask", style]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.extras
@posix
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_bar_and_colour_unless_told_not_to(write, tmp_path, no_color):
    os.mkfifo(gate := tmp_path / "gate")
    path = write("slow.py", f"def f(n): return 10 if n == 5 else int(open({str(gate)!r}).read())")
    ours, theirs = os.openpty()
    command = [
        *COMMAND,
        "queens",
        "4",
        "--solvers",
        "bitmask",
        "--with",
        f"{path}:f",
        "--timeout",
        "99",
    ]
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm", "COLUMNS": "200"}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        screen = b""
        while b"0:00:" not in screen:
            screen += os.read(ours, 65536)
        gate.write_text("2")  # lets the solver answer
        while b"Only the count" not in screen:
            screen += os.read(ours, 65536)
    os.close(ours)
    assert (b"32mAGREE" in screen) != bool(no_color)


@posix
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_driver(write, tmp_path, how):
    source = """
        def count(n): return {4: 2, 5: 10}[n]
        def hang(n):
            while n == 4:
                open("ready", "w")
            return count(n)
    """
    write("two.py", source)
    line = "queens 4 --with two.py:count --with two.py:hang --timeout 99"
    with subprocess.Popen(
        [*COMMAND, *line.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as driver:
        wait_for((tmp_path / "ready").exists)
        workers = psutil.Process(driver.pid).children(recursive=True)
        driver.send_signal(getattr(signal, how))
        out = driver.stdout.read()
    assert len(workers) == 6  # three for the lessons, two for these functions, and the guard
    wait_for(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    if how == "SIGINT":
        assert driver.returncode == 130
        assert "INCONCLUSIVE" in out and "2 solvers each counted 2 solutions" in " ".join(
            out.split()
        )
