"""Trouble of our own gets one message, and never the status of a verdict."""

import subprocess
import sys

import pytest
from conftest import COMMAND, ended, wait_for

from bothways import cli as main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and limits")


def shell(script, cwd=None):
    done = subprocess.run(["sh", "-c", script, "sh", *COMMAND], capture_output=True, cwd=cwd)
    return done.returncode, done.stderr.decode().splitlines()


@pytest.mark.extras
@pytest.mark.parametrize("redirect", ["> /dev/full", ">&-"])
@pytest.mark.parametrize("words", ["factors 6 --solvers square_root", "--version", "check --help"])
def test_a_stdout_that_takes_nothing(words, redirect):
    status, lines = shell(f'"$@" {words} {redirect}')
    assert (status, len(lines)) == (2, 1), lines


@pytest.mark.extras
def test_no_room_for_solutions(write, tmp_path):
    write("big.py", "def big(n): return ((k, 'x' * 100_000) for k in range(2000))")
    write("p.py", "from bothways import Puzzle\nPUZZLE = Puzzle('p', lambda: {'n': 1})")
    status, lines = shell('ulimit -f 64; "$@" p.py --with big.py:big', tmp_path)
    assert (status, len(lines)) == (2, 1) and "temporary folder" in lines[0]


def test_json_nested_too_deeply(cli):
    cli("queens --instance", '{"n": %s}' % ("[" * 500 + "]" * 500)).assert_refused("nested")


def test_a_bug_of_ours(monkeypatch, capsys):
    monkeypatch.setattr(main.puzzles, "names", lambda: 1 // 0)
    monkeypatch.setattr(main.signal, "signal", lambda *_: None)
    assert main.main(["list"]) == 4
    assert capsys.readouterr().err.count("\n") == 1


@pytest.mark.extras
def test_numba_compiles_with_no_folder_for_its_cache(cli):
    env = {
        "NUMBA_CACHE_DIR": "/dev/null/x",
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    assert cli("queens 6 --solvers compiled --json", env=env).json["count"] == 4


def test_an_output_never_replaces_an_input(cli, write, tmp_path):
    board, mine = write("board.html", "....\n" * 4), write("mine.py", "def f(n): return 2")
    (tmp_path / "link.svg").symlink_to(mine)
    cli("explore queens --file board.html -o ./board.html").assert_refused("also an input")
    cli("sweep queens 4..5 --with mine.py:f --plot link.svg").assert_refused("also an input")
    assert (board.read_text(), mine.read_text()) == ("....\n" * 4, "def f(n): return 2")


def test_an_output_is_written_through_a_symlink(cli, write, tmp_path):
    (tmp_path / "link.html").symlink_to(real := write("real.html", "old"))
    assert cli("explore queens 4 --solvers pruning,flags -o link.html").status == 0
    assert (tmp_path / "link.html").is_symlink() and "<html" in real.read_text()


PARENT = """
import subprocess, sys, time

def spawn(code):
    child = subprocess.Popen([sys.executable, "-c", code], start_new_session=True)
    print(child.pid, file=open("pid", "w"), flush=True)
    time.sleep(200)

def greedy(n): spawn("import time; x = b'x' * 500_000_000; time.sleep(200)")
def idle(n): spawn("import time; time.sleep(200)")
"""


@pytest.mark.extras
def test_a_solvers_children_count_towards_its_memory_and_end_with_it(cli, write, tmp_path):
    write("p.py", PARENT)
    result = cli("queens 4 --with p.py:greedy --solvers flags --memory 0.3 --timeout 99 --json")
    assert "memory" in result.run("p.py:greedy")["reason"]
    wait_for(lambda: ended(int((tmp_path / "pid").read_text())))


def test_a_solvers_children_end_with_a_killed_driver(write, tmp_path):
    write("p.py", PARENT)
    pid, words = tmp_path / "pid", ["queens", "4", "--with", "p.py:idle", "--timeout", "99"]
    with subprocess.Popen([*COMMAND, *words], cwd=tmp_path) as driver:
        wait_for(lambda: pid.exists() and pid.read_text().endswith("\n"))
        assert not ended(int(pid.read_text()))
        driver.kill()
    wait_for(lambda: ended(int(pid.read_text())))
