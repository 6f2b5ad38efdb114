"""A standalone model: scripts, functions, saved models and python-constraint problems."""

import csv
from itertools import permutations, product

import pytest
from ortools.sat.python import cp_model

import bothways
from bothways import BadInput
from bothways.text.variables import layout

pytestmark = pytest.mark.usefixtures("warm")

PAIRS = """
import sys
from ortools.sat.python import cp_model

def build(n=3, weights=None):
    model = cp_model.CpModel()
    x = [model.NewIntVar(0, n - 1, f"x[{k}]") for k in range(2)]
    model.Add(x[0] < x[1])
    if weights:
        model.Maximize(weights["first"] * x[0] + 10)
    return model, x

def with_spare(n):
    model, x = build(n)
    model.new_bool_var("spare")
    return model

def solves(n):
    cp_model.CpSolver().solve(build(n)[0])
    raise AssertionError("the capture ends here")

def by_hand(n=3, **_):
    return [{"x[0]": a, "x[1]": b} for b in range(n) for a in range(b)]

def sloppy(n=3):
    return [[a, b] for b in range(n) for a in range(b + 1)]

if __name__ == "__main__":
    print("noise")
    PUZZLE = [[1, 2], [3, 4]]
    solver, n = cp_model.CpSolver(), int(sys.argv[1]) if sys.argv[1:] else 3
    try:
        assert solver.Solve(build(n)[0]) == cp_model.OPTIMAL
        solver.SolveWithSolutionCallback(build(n + 1)[0], None)
    except:
        while True:
            pass
"""


@pytest.fixture
def pairs(write):
    return write("pairs.py", PAIRS)


def test_a_script_as_it_is(program, pairs):
    result = program("pairs.py --json --show all")
    assert (result.json["verdict"], result.err) == ("agree", "")
    assert result.json["variables"] == ["x[0]", "x[1]"]
    assert result.json["solutions"] == [[0, 1], [0, 2], [1, 2]]


def test_a_later_solve_and_the_scripts_own_arguments(cli, pairs):
    result = cli("pairs.py --solve 2 --repeat 2 -- 4")
    assert "found the same 10 solutions" in result.prose and "noise" not in result.out
    assert "2 variables and 1 constraint: 1 linear" in result.prose
    assert "doesn't show that it is the model you meant" in result.prose


def test_a_long_file_name_is_left_to_the_heading(cli, write):
    write("pairs_with_a_very_long_name.py", PAIRS)
    out = cli("pairs_with_a_very_long_name.py --all --backend cpsat").out
    assert out.startswith("pairs_with_a_very_long_name.py") and "\nmodel@cpsat " in out


@pytest.mark.extras
def test_functions(cli, pairs):
    assert cli("pairs.py:solves --count --json --instance", '{"n":4}').json["count"] == 6
    best = cli("pairs.py:build 4 --json --instance", '{"weights":{"first":-2}}')
    best.assert_refused("give nothing else")
    report = cli("pairs.py:build --json --instance", '{"n":4,"weights":{"first":-2}}').json
    assert (report["best"], report["count"]) == (10, 3)
    rows = csv.DictReader(cli("sweep pairs.py:build n=2..4 --backend cpsat --csv").out.splitlines())
    assert [row["count"] for row in rows] == ["1", "3", "6"]
    assert cli("explore pairs.py:build -o p.html").out.startswith("build@python-constraint: ")


@pytest.mark.extras
def test_vars_choose_what_a_solution_is(cli, pairs):
    reports = cli("sweep pairs.py:with_spare --json --instance", '{"n": "3..3"}').lines
    assert [report["count"] for report in reports] == [6]
    report = cli("pairs.py:with_spare 3 --json --vars x[1]").json
    assert (report["verdict"], report["count"], report["variables"]) == ("agree", 2, ["x[1]"])
    cli("pairs.py:with_spare 3 --vars spar").assert_refused("did you mean spare?")


@pytest.mark.extras
def test_a_hand_written_solver_is_held_to_the_model(cli, pairs):
    assert cli("pairs.py:with_spare 3 --vars x --with pairs.py:by_hand").status == 0
    faults = cli("pairs.py:build --with pairs.py:sloppy --json").json["faults"]
    assert {(f["solver"], f["kind"]) for f in faults} == {("pairs.py:sloppy", "invalid")}
    assert "pairs.py, line 8: x[0] - x[1] <= -1" in faults[0]["reason"]


@pytest.mark.extras
@pytest.mark.parametrize("ending", ["pb", "pbtxt"])
def test_export_and_saved_models(cli, write, tmp_path, ending):
    assert cli(f"export queens 5 --solvers pairwise -o q.{ending}").status == 0
    report = cli(f"q.{ending} --json").json
    assert (report["count"], report["constraints"]) == (10, {"linear": 30})
    write(f"cut.{ending}", (tmp_path / f"q.{ending}").read_bytes()[:-9])
    cli(f"cut.{ending}").assert_refused(f"cut.{ending}", "export_to_file")


@pytest.mark.extras
@pytest.mark.parametrize(
    ("source", "first", "below"),
    [
        ("print('hello')", "never solves a model", ""),
        ("from ortools.linear_solver import pywraplp", "pywraplp, which is another solver", ""),
        ("import constraint; constraint.Problem().getSolution()", "has no variables", ""),
        ("n = 0\n1 // n", "fails before it solves: ZeroDivisionError", "1 // n"),
        ("import sys\nsys.stdin.read()", "waits for input", "sys.stdin.read()"),
        ("import sys\nsys.argv[1]", "put them after --", "IndexError"),
        (
            "import argparse as a; p = a.ArgumentParser(); p.add_argument('n'); p.parse_args()",
            "after --",
            "required: n",
        ),
    ],
)
def test_a_script_that_gives_no_model(cli, write, source, first, below):
    write("s.py", source)
    result = cli("s.py")
    headline, _, details = result.err.partition("\n")
    assert (result.status, result.out) == (2, "")
    assert first in headline and below in details and "bothways/" not in details


def test_a_script_that_rejects_its_arguments(cli, pairs):
    assert "; check the arguments after --" in cli("pairs.py -- three").err


def three(objective):
    model = cp_model.CpModel()
    x = [model.new_bool_var(f"x{k}") for k in range(3)]
    model.add(x[0] + x[1] + 2 * x[2] <= 2)
    model.maximize(sum(c * v for c, v in zip(objective, x)) + 1)
    return model


@pytest.mark.extras
@pytest.mark.parametrize(
    ("objective", "task", "best", "count"),
    [
        ((1, 2, 3), "all", 4, 2),
        ((0.1, 0.2, 0.3), "all", 1.3, 2),
        ((2**0.5, 1, 2), "first", 2 + 2**0.5, None),
    ],
)
def test_a_live_model_and_its_own_objective(objective, task, best, count):
    report = bothways.compare(three(objective), task=task)
    assert (report.verdict, report.best, report.count) == ("agree", pytest.approx(best), count)


@pytest.mark.extras
def test_the_optimum_is_given_when_the_ties_are_too_many():
    def wide(n):
        model = cp_model.CpModel()
        x = [model.new_bool_var(f"x{k}") for k in range(n)]
        model.minimize(5 - x[0])
        return model

    report = bothways.compare(wide, {"n": 60}, backends="cpsat", timeout=0.5)
    assert (report.verdict, report.best, report.count) == ("inconclusive", 4, None)
    assert "The optimum is 4" in str(report) and "--first" in str(report)


def test_a_backend_that_breaks_the_model_is_blamed(monkeypatch):
    from bothways.engine import capturing

    loose = three((1, 2, 3))
    loose.proto.constraints.clear()
    frozen = capturing.Frozen
    monkeypatch.setattr(capturing, "Frozen", lambda text: frozen(str(loose.proto)))
    report = bothways.compare(three((1, 2, 3)), backends="cpsat")
    assert [(fault.solver, fault.kind) for fault in report.faults] == [("model@cpsat", "invalid")]
    assert "in the backend, and not in your model" in " ".join(str(report).split())


def problem(kind):
    import constraint as c

    p = c.Problem()
    p.addVariables("abc", ["red", "green", 7] if kind == "labels" else range(-1, 4))
    if kind == "labels":
        p.addConstraint(c.AllDifferentConstraint())
        p.addConstraint(c.NotInSetConstraint([7]), "a")
    elif kind == "mixed":
        p.addConstraint(c.MaxSumConstraint(4, [2, 1]), "ab")
        p.addConstraint(lambda b, c: b * b != c, "bc")
        p.addConstraint("a != -c")
    else:
        p.addVariables(range(10), range(10))
        p.addConstraint(lambda *row: True, range(10))
    return p.getSolutions()


@pytest.mark.extras
def test_python_constraint_problems():
    expected = [
        (a, b, c)
        for a, b, c in product(range(-1, 4), repeat=3)
        if 2 * a + b <= 4 and -a != c != b * b
    ]
    report = bothways.compare(problem, {"kind": "mixed"}, show="all")
    assert (report.verdict, list(report.solutions)) == ("agree", expected)
    report = bothways.compare(problem, {"kind": "labels"}, show="all")
    assert set(report.solutions) == {p for p in permutations(["red", "green", 7]) if p[0] != 7}
    with pytest.raises(BadInput, match=r"test_models.py, line \d+: .* the limit is 2,000,000"):
        bothways.compare(problem, {"kind": "huge"})


def test_the_old_way_to_read_a_domain():
    def copies():
        model = cp_model.CpModel()
        x = model.NewIntVar(0, 2, "x")
        for k in range(3):
            model.NewIntVar(*x.Proto().domain, f"copy[{k}]")
        return model

    assert bothways.compare(copies, backends="cpsat").count == 81


@pytest.mark.extras
def test_a_hand_written_solver_may_use_the_problems_own_keys(cli, write):
    source = """
import constraint
def by_hand():
    return [{(0, 1): a, 7: 1 - a} for a in (0, 1)]
if __name__ == "__main__":
    p = constraint.Problem()
    p.addVariables([7, (0, 1)], [0, 1])
    p.addConstraint(constraint.AllDifferentConstraint())
    p.getSolutions()
"""
    write("s.py", source)
    assert cli("s.py --backend cpsat --with s.py:by_hand --json").json["verdict"] == "agree"


@pytest.mark.extras
def test_counts_and_decimal_sums_need_no_table():
    import constraint as c

    def desks():
        p = c.Problem()
        p.addVariables(range(24), ["pen", "ink"])
        p.addConstraint(c.SomeInSetConstraint(["pen"], 2, exact=True))
        p.addConstraint(c.SomeNotInSetConstraint(["ink"]), [0, 1])
        return p

    def change():
        p = c.Problem()
        p.addVariables("abc", range(200))
        p.addConstraint(c.ExactSumConstraint(0.7, [0.1, 0.2, 0.25]))
        return p

    report = bothways.compare(desks, backends="cpsat", show="all")
    assert (report.count, {len(each) for each in report.solutions}) == (45, {24})
    assert bothways.compare(change, backends="cpsat").count == 6


@pytest.mark.parametrize(
    ("names", "lines"),
    [
        ("n y", ["n = 0   y = 1"]),
        ("x_0_0 x_0_1 x_1_0 x_1_1", ["x_i_j", "i\\j | 0 1", "----+----", "  0 | 0 1", "  1 | 2 3"]),
        ("q[10] q[9] end", ["end = 2", "", "q[i]", "i |  9 10", "--+------", "  |  1  0"]),
        (
            "w[Al,Mo] w[Bo,Tu]",
            ["w[i,j]", "i\\j | Mo Tu", "----+------", " Al |  0  .", " Bo |  .  1"],
        ),
        ("b b {}", ["{} = 2", "", "b #i", "i | 1 2", "--+----", "  | 0 1"]),
        ("x1 x2", ["x{i}", "i | 1 2", "--+----", "  | 0 1"]),
        ("0.05 0.10 the_end the_rest", ["0.05 = 0   0.10 = 1   the_end = 2   the_rest = 3"]),
        (
            "is_on_Al_Mo is_on_Al_Tu is_on_Bo_Mo is_on_Bo_Tu",
            ["is_on_i_j", "i\\j | Mo Tu", "----+------", " Al |  0  1", " Bo |  2  3"],
        ),
    ],
)
def test_layout(names, lines):
    assert layout(names.split(), range(9)).split("\n") == lines


def test_a_long_family_of_zeros_lists_its_ones():
    names = [f"arc_{i}_{j}" for i, j in product(range(30), repeat=2)]
    shown = layout(names, [int(name in ("arc_0_7", "arc_7_0")) for name in names])
    assert shown == "arc_i_j is 0, except that these are 1:\narc_0_7   arc_7_0"
