"""Looking at a script changes no file, and the script sees its own changes."""

import os
import shutil
import sqlite3
import subprocess
import sys

import pytest

from bothways.process import confinement

pytestmark = pytest.mark.usefixtures("warm")

SOLVE = """
from ortools.sat.python.cp_model import CpModel, CpSolver
model = CpModel()
model.new_int_var(1, 3, "x")
{}
CpSolver().solve(model)
"""
BUSY = """
import glob, gzip, logging, os, shelve, shutil, sqlite3, tarfile, tempfile
from pathlib import Path
import numpy, pandas

def text(name): return Path(name).read_text()

log = open("result.csv", "w")
print("new", file=log, flush=True)
assert text(os.path.abspath("result.csv")) == "new\\n"
logging.basicConfig(filename="run.log", format="%(message)s")
logging.error("more")
assert text("run.log") == "oldmore\\n"
os.close(os.open("a", os.O_WRONLY | os.O_TRUNC))
os.truncate("b", 1)
assert (os.path.getsize("a"), text("b")) == (0, "o")
Path("c").unlink()
os.rename("d", "e")
assert not os.path.exists("c") and not Path("d").exists() and text("e") == "old"
shutil.copy2("b", "out")
assert sorted(os.listdir("out")) == ["b", "deep"] == sorted(p.name for p in Path("out").glob("*"))
shutil.move("out", "moved")
assert text("moved/b") + text("moved/deep/f") == "oold"
shutil.rmtree("data")
os.makedirs("data/new")
assert glob.glob("data/*") == [os.path.join("data", "new")]
os.chdir("data/new")
assert text("../../kept") == "old"
os.chdir("../..")
with tempfile.NamedTemporaryFile("w", dir=".", delete=False) as draft:
    draft.write("whole")
os.replace(draft.name, "a")
assert text("a") == "whole"
with tempfile.TemporaryDirectory() as folder, tarfile.open("b", "w") as archive:
    archive.add(folder)
with sqlite3.connect("runs.db") as base:
    base.execute("insert into runs values (2)")
again = sqlite3.connect("file:runs.db?mode=ro", uri=True)
assert again.execute("select sum(n) from runs").fetchone() == (3,)
with shelve.open("shelf") as shelf:
    shelf["n"] = 1
with shelve.open("shelf") as shelf:
    assert shelf["n"] == 1 and b"kept" in os.listdir(b".")
pandas.DataFrame({"n": [4]}).to_csv("e")
numpy.save("a.npy", [5])
assert pandas.read_csv("e").n[0] + numpy.load("a.npy")[0] == 9
model.export_to_file("model.txt")
assert "variables" in text("model.txt")
Path("made.py").write_text("N = 7")
import made
"""


@pytest.fixture
def unchanged(tmp_path):
    """Fills the folder, and gives a function that runs a command and checks the files after it."""
    for name in [
        "result.csv",
        "run.log",
        "a",
        "b",
        "c",
        "d",
        "e",
        "kept",
        "model.txt",
        "out/deep/f",
        "data/deep/f",
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("old")
    base = sqlite3.connect(tmp_path / "runs.db")
    base.executescript("create table runs (n); insert into runs values (1)")
    base.close()

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def run(command, *words):
        before, result = contents(), command(*words)
        assert contents() == before
        return result

    return run


def test_a_script_sees_its_changes_and_no_one_else_does(cli, write, unchanged, tmp_path_factory):
    script = write("s.py", SOLVE.format(BUSY))
    result = unchanged(cli, "s.py --backend cpsat --json")
    assert result.err == "" and result.json["count"] == 3
    copy = shutil.copytree(script.parent, tmp_path_factory.mktemp("plain") / "copy")
    subprocess.run([sys.executable, "s.py"], cwd=copy, check=True)  # its assertions really hold


@pytest.mark.extras
@pytest.mark.parametrize(
    "command", ["s.py:build", "diff s.py s.py:build", "s.py --with s.py:by_hand"]
)
def test_every_way_to_run_the_file(cli, write, unchanged, command):
    source = """
import bothways
PUZZLE = [[1]]
open("result.csv", "w")
def build(): return model
def by_hand(): return [[1], [2], [3]]
"""
    write("s.py", SOLVE.format(source))
    assert unchanged(cli, command).status == 0


def test_nothing_has_to_be_put_back(cli, write, unchanged):
    write("s.py", "import os\nopen('result.csv', 'w')\nos.remove('a')\nos._exit(1)")
    assert unchanged(cli, "s.py").status == 2


@pytest.mark.extras
@pytest.mark.parametrize(
    ("step", "why"),
    [
        ("os.system('echo new > a')", "starts another process"),
        ("subprocess.run('echo new > a', shell=True)", "starts another process"),
        ("multiprocessing.get_context('spawn').Pool(1)", "starts another process"),
        ("io.FileIO('a', 'w')", "cannot be redirected"),
        ("open('a', 'w'); io.FileIO('a')", "cannot be redirected"),
    ],
)
def test_what_cannot_be_redirected_is_refused(cli, write, unchanged, step, why):
    caught = f"import io, multiprocessing, os, subprocess\ntry: {step}\nexcept OSError: pass"
    write("s.py", SOLVE.format(caught))
    result = unchanged(cli, "s.py")
    assert result.status == 2 and why in result.err and "line 6" in result.err


@pytest.mark.extras
def test_linux_stops_compiled_code(cli, write, unchanged):
    if lack := confinement.why_unavailable():
        pytest.skip(lack)
    write("s.py", SOLVE.format(f"import ctypes\nctypes.CDLL(None).open(b'a', {os.O_TRUNC | 1})"))
    assert unchanged(cli, "s.py --backend cpsat").status == 0
