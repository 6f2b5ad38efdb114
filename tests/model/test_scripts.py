"""What is claimed of a user's script: which solve, its parameters, and whose limit stopped it."""

import inspect
import sys
import textwrap

import pytest

import bothways
from bothways import BadInput
from bothways.core.limits import Limits
from bothways.model.capture.lookahead import may_call_again

pytestmark = pytest.mark.usefixtures("warm")

MODEL = """
from ortools.sat.python.cp_model import CpModel, CpSolver
model, solver = CpModel(), CpSolver()
x, y = model.new_int_var(0, 5, "x"), model.new_int_var(0, 5, "y")
model.add(x + y <= 5)
"""
TWO_STAGES = """
model.maximize(x + y)
solver.solve(model)
model.add(x + y == int(solver.objective_value))
model.{}(x)
solver.solve(model)
"""
STAGE = "def stage(*_):\n    return s.solve() or 0\n"
CLASS = """
class Plan:
    def __init__(self): self.done = []
    def run(self): s.solve()
    def show(self): print(self.done)
"""
ONCE = [
    "s.solve()\nfor k in range(3): print(k)",
    "print(s.solve(), s)",
    "for answer in [s.solve()]: print(answer)",
    "if s: s.solve()\nelse: s.solve()",
    "with memoryview(b''):\n    s.solve()\nprint(1)",
    "try: s.solve()\nexcept ValueError: pass\nfinally: print(1)",
    "for k in range(3):\n    s.solve()\n    break",
    "def solve(): return s.solve()\ndef main(): print(solve())\nmain()",
    STAGE + "def unused(): stage()\nstage()\nimport json",
    STAGE + "def timed(f): return lambda: f()\ntimed(stage)()",
    STAGE + "import contextlib\ncontextlib.contextmanager(lambda: (yield))()(stage)()",
    CLASS + "plan = Plan()\nplan.run()\nplan.show()",
    "class Plan:\n    def __init__(self): s.solve()\nplan = Plan()\nprint(plan)",
]
AGAIN = [
    "s.solve()\ns.solve()",
    "for k in range(2): s.solve()",
    "while s.solve(): pass",
    "[s.solve() for k in range(2)]",
    "if not s.solve(): s.solve()",
    "try: s.solve()\nexcept ValueError: s.solve()",
    "run = s.solve\nrun()\nrun()",
    "s.solve()\ngetattr(s, 'solve')()",
    "s.solve()\nexec('s.solve()')",
    "s.solve()\ndef later(): s.solve()\nlater()",
    "list(map(s.solve, [1, 2]))",
    "s.solve()\nimport neighbour",
    STAGE + "stage()\nstage()",
    STAGE + "stage(stage())",
    STAGE + "other = stage\nstage()\nother()",
    STAGE + "steps = {'last': stage}\nstage()\nsteps['last']()",
    STAGE + "def both(): stage()\nstage()\nboth()",
    STAGE + "min([1, 2], key=stage)",
    STAGE + "import timeit\ntimeit.timeit(stage, number=2)",
    STAGE + "import functools\nlater = functools.partial(stage)\nstage()\nlater()",
    STAGE + "def twice(f): f(); f()\ntwice(stage)",
    "def down(n):\n    s.solve()\n    if n: down(n - 1)\ndown(1)",
    "def steps():\n    yield\n    s.solve()\ng = steps()\nnext(g)\ns.solve()\nlist(g)",
    CLASS + "plan = Plan()\nplan.run()\nplan.run()",
    "class Plan:\n    def __init__(self): s.solve()\nPlan()\nPlan()",
]


@pytest.mark.parametrize("source", ONCE + AGAIN)
def test_whether_code_may_solve_again(source, write, tmp_path, monkeypatch):
    """The solver stands in a file of ours, as the real interceptor does."""
    write("neighbour.py", "")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "neighbour", raising=False)
    answers = []
    ours = {"answers": answers, "ask": may_call_again, "entry": inspect.currentframe()}
    solver = "class Solver:\n    def solve(self, *_): answers.append(ask({'solve'}, entry))"
    exec(compile(solver, bothways.__file__, "exec"), ours)
    exec(compile(source, "script.py", "exec"), {"s": ours["Solver"](), "__name__": "__main__"})
    assert answers[0] == (source in AGAIN)


def test_diff_asks_which_solve_and_says_which(cli, write):
    write("a.py", MODEL + TWO_STAGES.format("minimize"))
    write("b.py", MODEL + TWO_STAGES.format("maximize"))
    cli("diff a.py b.py").assert_refused("a.py may solve more than once", "--solve")
    first = cli("diff a.py b.py --solve 1")
    assert first.status == 0 and "a.py (solve 1) against b.py (solve 1)" in first.out
    second = cli("diff a.py b.py --solve 2 --json").json
    assert (second["verdict"], second["solve"]) == ("disagree", 2)


def test_a_script_that_solves_once_needs_no_option(cli, write):
    write(
        "a.py",
        MODEL + "def main(_): print(solver.Solve(model), solver.Value(x))\n"
        "from absl import app\napp.run(main)",
    )
    report = cli("diff a.py a.py --json").json
    assert report["verdict"] == "agree" and "solve" not in report


@pytest.mark.extras
def test_every_report_says_which_solve(cli, write, tmp_path):
    script = write("a.py", MODEL + TWO_STAGES.format("minimize"))
    report = bothways.compare(script, backends="cpsat")
    assert (report.solve, report.to_dict()["solve"], report.count) == (1, 1, 6)
    assert "solve 1" in str(report) and "solve 1" in repr(report)
    for command in ("a.py --csv", "export a.py -o a.mzn", "explore a.py -o a.html", "seeds a.py"):
        assert "solve 2" in cli(command, "--solve", 2).prose, command
    for written in ("a.mzn", "a.html"):
        assert "solve 2" in (tmp_path / written).read_text(encoding="utf-8")


def test_a_function_that_solves_and_then_returns_a_model(cli, write):
    body = MODEL + "solver.solve(model)\nmodel.add(x == 0)\nreturn model"
    write("a.py", "def build():" + textwrap.indent(body, "    "))
    cli("diff a.py:build a.py:build").assert_refused("--solve")
    report = cli("a.py:build --solve 2 --backend cpsat --json").json
    assert (report["solve"], report["count"]) == (2, 6)


def test_hints_that_fix_their_variables(cli, write):
    fixing = "solver.parameters.fix_variables_to_their_hinted_value = True\n"
    write("a.py", MODEL + "model.add_hint(x, 3)\n" + fixing + "solver.solve(model)")
    assert cli("a.py --json --show all").json["solutions"] == [[3, 0], [3, 1], [3, 2]]


def test_partial_solutions_are_refused_even_if_the_script_catches_everything(cli, write):
    partial = "solver.parameters.instantiate_all_variables = False\n"
    write("a.py", MODEL + partial + "try: solver.solve(model)\nexcept: raise SystemExit(1)")
    cli("a.py").assert_refused("instantiate_all_variables")


def test_our_time_limit_is_called_ours(cli, write, monkeypatch):
    monkeypatch.setattr("bothways.engine.capturing.LIMITS", Limits(model=0.1))
    write("a.py", "while True: pass")
    assert "bothways stopped a.py before it solved, at its own time limit" in cli("a.py").err


def test_our_size_limit_is_called_ours_even_if_the_script_catches_it(cli, write):
    source = """
from bothways.model.capture import origins
origins.LARGEST = 3
try: model.add(x < y)
except ValueError: raise SystemExit("bad data")
"""
    write("a.py", MODEL + source)
    result = cli("a.py")
    assert result.status == 2 and "bothways takes a model of at most 3 " in result.err


def test_a_fault_in_our_translation_is_called_ours():
    def build():
        from constraint import Problem

        from bothways.model.capture import python_constraint as problems

        problems.as_model = None
        return Problem().getSolutions()

    with pytest.raises(RuntimeError, match="cannot take the model of build: TypeError"):
        bothways.compare(build)


def test_our_surroundings_do_not_break_a_script(cli, write):
    source = """
import faulthandler, sys
faulthandler.enable()
sys.stderr.reconfigure(line_buffering=True)
sys.setrecursionlimit(60)
def down(n): return down(n - 1) if n else solver.solve(model)
down(50)
"""
    write("a.py", MODEL + source)
    assert cli("a.py --backend cpsat --json").json["count"] == 21


def problem_over(values, rule):
    from constraint import Problem

    problem = Problem()
    problem.addVariables("ab", values)
    problem.addConstraint(rule, "ab")
    return problem


@pytest.mark.extras
@pytest.mark.parametrize(
    ("values", "rule", "count"),
    [
        ([[0, 1], [1, 0]], lambda a, b: a[0] != b[0], 2),
        ([{1}, {2}, {1, 2}, {1}], lambda a, b: a < b, 2),
        ([{"n": 1}, [0, 1], (0, 1)], lambda a, b: a != b, 6),
    ],
)
def test_values_need_not_be_hashable(values, rule, count):
    report = bothways.compare(lambda: problem_over(values, rule), backends="cpsat")
    assert (report.verdict, report.count) == ("solved", count)


def test_a_combination_that_only_we_try_is_not_held_against_the_script():
    def build():
        problem = problem_over([0, 1, 2], lambda a, b: [0, 1][a] == b)
        problem.addConstraint(lambda a: a < 2, "a")
        return problem

    with pytest.raises(
        BadInput, match=r"bothways tries .* \{'a': 2, 'b': 0\} it raises IndexError"
    ):
        bothways.compare(build)
