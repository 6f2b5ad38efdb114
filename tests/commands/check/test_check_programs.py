"""`check FORMAT -- COMMAND`."""

import shutil
import subprocess
import sys
from random import Random

import pytest
from conftest import COMMAND, ROOT, ended, wait_for
from supplied_clock import SPEND

from bothways import puzzles
from bothways.commands.check.outputs import difference
from bothways.commands.check.shrinking import smaller
from bothways.formats.lines import from_text

FORMATS = puzzles.formats()
COUNT = "n = int(input()); answer = (1, 0, 0, 2, 10, 4, 40, 92, 352, 724)[n - 1]\n"


@pytest.fixture
def check(cli, write):
    def check(name, source, options=""):
        return cli(
            f"check {name} --json --budget 1 {options} --", sys.executable, write("p.py", source)
        )

    return check


@pytest.mark.extras
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_gallerys_c_program(cli, tmp_path):
    for name, flags in (("wrong", []), ("right", ["-DRIGHT"])):
        subprocess.run(
            ["cc", *flags, "-o", tmp_path / name, ROOT / "examples/stale_board.c"], check=True
        )
    result = cli("check uva11195 --json --budget 60 -- ./wrong")
    text = result.json["counterexample"]["input"]
    assert (result.status, text.count("*"), len(text.split())) == (1, 1, 10)
    assert cli("check uva11195 --budget 1 -- ./right").status == 0


@pytest.mark.extras
@pytest.mark.parametrize(
    ("source", "kind", "text"),
    [
        ("print(answer + (n == 3))", "answer", "3\n"),
        ("spend(0.2); print(answer + (n == 6))", "answer", "6\n"),
        ("print(answer, '')", "whitespace", "1\n"),
        ("print(answer + (n == 4), '')", "answer", "4\n"),
        ("print(answer // (n != 2))", "crash", "2\n"),
        ("if n == 2: hang()\nprint(answer)", "hang", "2\n"),
        ("while True: print('y' * 999)", "hang", "1\n"),
    ],
)
def test_kinds_of_failure(check, clock, source, kind, text):
    report = check("boj9663", SPEND + COUNT + source, "--timeout 2 --budget 30").json
    assert (report["faults"][0]["kind"], report["counterexample"]["input"]) == (kind, text)


def test_any_order_is_accepted(check):
    source = "import itertools as i\nprint([*map(list, i.permutations(eval(input())))][::-1])"
    assert check("leetcode46", source).status == 0


@pytest.mark.parametrize(
    ("expected", "actual", "as_json", "kind"),
    [
        ("a\nb\n", "a\r\nb", False, None),
        ("a\n\nb\n", "a\nb\n", False, "whitespace"),
        ("a\n", "", False, "answer"),
        ("[[1,2],[2,1]]\n", "[[1,2],[1,2]]", True, "answer"),
        ("[[1]]\n", "[[1],[1]]", True, "answer"),
        ("true\n", "1", True, "answer"),
        ("true\n", "True", True, "answer"),
    ],
)
def test_difference(expected, actual, as_json, kind):
    assert (difference(expected, actual, as_json) or [None])[0] == kind


def test_a_hanging_program_does_not_outlive_a_killed_driver(write, tmp_path):
    source = (
        "import os, time; print(os.getpid(), file=open('pid', 'w'), flush=True); time.sleep(200)"
    )
    words = ["check", "boj9663", "--timeout", "200", "--", sys.executable, write("p.py", source)]
    pid = tmp_path / "pid"
    with subprocess.Popen([*COMMAND, *words], cwd=tmp_path) as driver:
        wait_for(lambda: pid.exists() and pid.read_text().endswith("\n"))
        assert not ended(int(pid.read_text()))
        driver.kill()
    wait_for(lambda: ended(int(pid.read_text())))


@pytest.mark.skipif(sys.platform == "win32", reason="needs sessions")
def test_stray_children_are_ended(check, tmp_path):
    source = """
import subprocess as s
for detached in (False, True):
    child = s.Popen(["sleep", "99"], start_new_session=detached)
    print(child.pid, file=open("pids", "a"))
print(answer)"""
    assert check("boj9663", COUNT + source).status == 0
    wait_for(lambda: all(ended(int(pid)) for pid in (tmp_path / "pids").read_text().split()))


def test_no_shell_sees_the_command(cli, write, tmp_path):
    program = write("p.py", COUNT + "print(answer)")
    result = cli("check boj9663 --budget 0.2 --", sys.executable, program, "$(touch a)", ">", "b")
    assert result.status == 0 and [path.name for path in tmp_path.iterdir()] == ["p.py"]


@pytest.mark.parametrize("name", FORMATS)
def test_generated_and_shrunk_inputs_are_well_formed(name):
    judge, rng = FORMATS[name], Random(0)
    for case in [
        *judge.inputs.edge_cases,
        *(judge.inputs.random(rng, size) for size in (1, 4, 10)),
    ]:
        for each in (case, *map(judge.inputs.repair, list(smaller(case))[:40])):
            if each is not None:
                assert len(judge.cases(from_text(judge.inputs.text([each])))) == 1
