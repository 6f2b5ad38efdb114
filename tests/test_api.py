"""The Python API, and users' own puzzles."""

import linecache
import os
import subprocess
import sys
import threading
from itertools import pairwise, product

import pytest
from conftest import ROOT

import bothways
from bothways import BadInput, Puzzle

pytestmark = pytest.mark.usefixtures("warm")

LATIN = ROOT / "examples" / "latin.py"


def test_compare():
    report = bothways.compare("queens", {"n": 6, "blocked": [[0, 1]]}, solvers="flags,pairwise")
    assert (report.verdict, report.count, report.best, report.faults) == ("agree", 3, None, ())
    assert [run.status for run in report.runs] == ["complete"] * 3
    assert report.to_dict()["instance"] == {"n": 6, "blocked": [[0, 1]]}
    assert "AGREE" in str(report)


def test_a_notebook_gets_a_table_in_which_text_stays_text():
    def solver(n):
        raise ValueError("<script>")

    html = bothways.compare("queens", {"n": 4}, solvers=["flags", solver])._repr_html_()
    assert "<table>" in html and "&lt;script&gt;" in html and "<script>" not in html


def test_the_assertion():
    bothways.assert_agrees("factors", lambda x: [(7, 13)], {"x": 91})
    with pytest.raises(AssertionError, match="misses 1 solution"):
        bothways.assert_agrees("factors", lambda x: [])
    with pytest.raises(AssertionError, match="INCONCLUSIVE"):
        bothways.assert_agrees("factors", lambda x: 1 // 0, {"x": 4})


@pytest.mark.parametrize(
    ("arguments", "options", "phrase"),
    [
        (("queens", {"n": 0}), {}, "at least 1"),
        (("queens", {"size": 4}), {}, "keys n, blocked"),
        (("queens", {"n": 4}), {"solvers": 4}, "must be a function"),
        (("queens", {"n": 4}), {"solvers": "flags", "backends": 4}, "backend"),
        (("queens", 4), {}, "is a dict"),
        (("queens", {"n": 4}), {"task": "cuont"}, "did you mean count"),
        (("queens", {"n": 4}), {"solvers": [[(1, 3, 0, 2)]]}, "without calling it"),
        (("queens", {"n": 4}), {"solvers": lambda n, lock=threading.Lock(): 2}, "cannot be sent"),  # noqa: B008
    ],
)
def test_bad_arguments(arguments, options, phrase):
    with pytest.raises(BadInput, match=phrase):
        bothways.compare(*arguments, **options)


def test_none_means_the_default_but_is_no_solver_to_assert_on():
    assert bothways.compare("factors", {"x": 91}, solvers=None, backends=None).count == 1
    with pytest.raises(BadInput, match="not None"):
        bothways.assert_agrees("factors", None, {"x": 91})


@pytest.mark.extras
def test_a_script_with_no_main_guard(write):
    script = """
        import functools, bothways
        print("once")

        @functools.cache
        def factorial(k):
            return k * factorial(k - 1) if k else 1

        def count(items):
            return factorial(len(items))

        report = bothways.compare("permutations", {"items": [1, 2]}, solvers=[count, "swapping"])
        print(report.verdict)
    """
    path, env = write("script.py", script), os.environ | {"PYTHONPATH": str(ROOT)}
    for source in ([path], ["-c", path.read_text()]):  # with no file, as in a notebook
        assert subprocess.check_output([sys.executable, *source], env=env).split() == [
            b"once",
            b"agree",
        ]


def test_a_puzzle_in_hand():
    def check(bits, n):
        return len(bits) == n and not any(a and b for a, b in pairwise(bits))

    def brute(n):
        best = [bits for bits in product((0, 1), repeat=n) if check(bits, n)]
        return [bits for bits in best if sum(bits) == (n + 1) // 2]

    apart = Puzzle("apart", lambda n: {"n": n}, check, [brute, brute], maximise=sum)
    report = bothways.compare(apart, {"n": 4})
    assert (report.verdict, report.count, report.best) == ("agree", 3, 2)
    with pytest.raises(BadInput, match="`random`"):
        bothways.check(apart, brute)


@pytest.mark.extras
def test_a_puzzle_in_a_file(cli, write):
    report = cli("", LATIN, 3, "--json").json
    assert (report["puzzle"], report["verdict"], report["count"]) == ("latin", "agree", 12)
    assert "cell_by_cell Give each cell a value" in cli("list", LATIN).prose
    write("mine.py", "def count(n): return n")
    assert cli("check --json", LATIN, "mine.py:count").json["counterexample"] == {
        "instance": {"n": 3}
    }
    cli("", LATIN, "x").assert_refused("n must be a whole number")
    cli("", LATIN, "0").assert_refused("n must be at least 1")


@pytest.mark.parametrize(
    ("source", "phrase"),
    [
        ("print('hello')", "should contain PUZZLE"),
        ("from bothways import Puzzle\nPUZZLE = 1 // 0", "ZeroDivisionError"),
        ("from bothways import Puzzle\nPUZZLE = Puzzle('p', dict, print)", "a solver"),
    ],
)
def test_a_broken_puzzle_file(cli, write, source, phrase):
    write("p.py", source)
    cli("./p.py 3").assert_refused(phrase)


@pytest.mark.extras
def test_a_backend_that_is_not_installed_says_what_to_install(cli, write, tmp_path):
    write("sitecustomize.py", "import sys; sys.modules['cpmpy'] = None")
    env = {"PYTHONPATH": str(tmp_path), "PATH": str(tmp_path)}
    cli("queens 4 --backend z3", env=env).assert_refused("[solvers]")
    assert len(cli("queens 4 --backend all --solvers pairwise --json", env=env).json["runs"]) == 2


@pytest.mark.extras
def test_all_backends_run_the_same_models(solve):
    for line in ("queens 5", "snake 2x3", "game 3 4", "factors 12"):
        report = solve(line, backends=["all"], timeout=60)
        assert (report.verdict, {run.status for run in report.runs}) == ("agree", {"complete"})


def toy(check=lambda bits, n: None, solvers=([(1, 0)], [(0, 1)]), **options):
    functions = [lambda n, found=found: found for found in solvers]
    return Puzzle("toy", lambda n: {"n": n}, check, functions, **options)


def test_a_numpy_objective_of_zero_hides_nothing():
    import numpy as np

    report = bothways.compare(toy(maximise=lambda bits: np.int64(0)), {"n": 2})
    assert (report.verdict, {fault.kind for fault in report.faults}) == ("disagree", {"missing"})


def test_a_symmetry_may_return_a_list():
    puzzle = toy(symmetries=lambda n: [list, lambda bits: list(bits[::-1])])
    assert bothways.compare(puzzle, {"n": 2}, unique=True).count == 1


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ({"check": lambda bits, n: True if bits[0] else None}, "True for some solutions"),
        ({"check": lambda bits, n: 1 // 0}, "check fails on every solution: ZeroDivisionError"),
        ({"maximise": lambda bits: 0.5}, "must be a whole number"),
    ],
)
def test_a_fault_in_the_puzzle_is_not_blamed_on_its_solvers(options, phrase):
    with pytest.raises(BadInput, match=phrase):
        bothways.compare(toy(**options), {"n": 2})


def wrong(n):
    yield from ()


@pytest.mark.extras
def test_a_report_is_false_unless_it_passes():
    assert bothways.compare("factors", {"x": 6}, solvers="square_root")
    assert not bothways.compare("queens", {"n": 4}, solvers=["flags", wrong])
    assert not bothways.compare("queens", {"n": 4}, solvers=["flags", lambda n: 1 // 0])
    assert not bothways.check("queens", wrong)


@pytest.mark.parametrize("solvers", [[], (), iter([]), wrong(4)])
def test_no_solver_is_an_error(solvers):
    with pytest.raises(BadInput, match="no solver"):
        bothways.compare("queens", {"n": 4}, solvers=solvers)
    with pytest.raises(BadInput, match="no solver"):
        bothways.assert_agrees("queens", solvers, {"n": 4})


CELL = """
def model(n):
    from ortools.sat.python.cp_model import CpModel
    m = CpModel()
    col = m.new_int_var(0, 0, "col")
    m.add(col > 0)
    return m, [col]

def crashes(n):
    return n // 0
"""


def test_source_lines_survive_from_a_notebook_and_from_pytest():
    linecache.cache["<cell 1>"] = (len(CELL), None, CELL.splitlines(True), "<cell 1>")
    exec(compile(CELL, "<cell 1>", "exec"), cell := {"__name__": "__main__"})

    def here(n):
        return [][n]

    solvers = ["flags", cell["model"], cell["crashes"], here]
    text = str(bothways.compare("queens", {"n": 1}, solvers=solvers, backends="cpsat"))
    assert "<cell 1>, line 6: m.add(col > 0)" in text and "return n // 0" in text
    assert "test_api.py" in text and "return [][n]" in text and "dynamic-code" not in text


def test_a_models_solutions_come_by_name_unasked(warm):
    from ortools.sat.python.cp_model import CpModel

    model = CpModel()
    model.add(model.new_int_var(0, 19, "x") < model.new_int_var(0, 19, "y"))
    expected = tuple({"x": x, "y": y} for x in range(20) for y in range(x + 1, 20))
    assert bothways.compare(model, backends="cpsat").named_solutions == expected
    assert bothways.compare(model, backends="cpsat", show=2).named_solutions == expected[:2]
