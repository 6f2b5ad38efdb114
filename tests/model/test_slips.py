"""A slip is reported with its line, and only where it is established."""

import runpy
import textwrap

import pytest

from bothways import BadInput
from bothways.core.faults import DecidedByPython
from bothways.model.capture import python_constraint
from bothways.model.capture.origins import watching_models
from bothways.model.capture.recording import recorded
from bothways.text.slips import sentence

CP_SAT = """from ortools.sat.python.cp_model import CpModel
m = CpModel(); x, y, crew = (m.new_int_var(0, 4, name) for name in ("x", "y", "crew"))
"""
PROBLEM = """from constraint import Problem
m = Problem(); m.addVariables("ab", range(4))
"""


@pytest.fixture
def captured(tmp_path):
    def capture(start, rest):
        (path := tmp_path / "m.py").write_text(start + textwrap.dedent(rest).strip() + "\n")
        with watching_models(), python_constraint.watching():
            return recorded(runpy.run_path(str(path))["m"])

    return capture


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("m.add_modulo_equality(x, y, crew)", "the divisor is declared with crew in 0..4"),
        ("m.add_division_equality(x, y, crew - 1)", "the divisor is declared with crew in 0..4"),
        ("m.new_int_var(3, 2, 'late')", "late has no domain"),
        ("m.add(2**61 * x + 2**61 * y <= 4)", "overflow in constraint; it is on x in 0..4, y"),
        ("m.minimize(2**61 * x + 2**61 * y)", "overflow in objective; it is on x in 0..4, y"),
        (
            "m.add_cumulative([], [], 3); m.add_automaton([y], 0, [1], [(0, 1, 1), (0, 1, 2)])",
            "y in",
        ),
    ],
)
def test_an_invalid_model_is_refused_with_its_line_and_variables(captured, line, words):
    with pytest.raises(BadInput, match=r"^m\.py, line 4: CP-SAT rejects") as refusal:
        captured(CP_SAT, f"m.add(crew >= 1)\n{line}\nm.add(x != y)")
    assert words in str(refusal.value) and "vars:" not in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ("m.add(x == y == 0)", 2),
        ("m.Add(x != y != crew)", 2),
        ("for k in range(3): m.add(x == y == crew == k)", 3),
        ("m.add(x != y and y != crew)", 0),
        ("m.add(x == y or x == 3)", 0),
        ("m.add(not x == y)", 0),
    ],
)
def test_a_comparison_that_python_decides_is_a_slip(captured, line, links):
    (slip,) = captured(CP_SAT, line).origins.slips
    assert (type(slip), slip.line.number, slip.links) == (DecidedByPython, 3, links)


@pytest.mark.parametrize(
    "line",
    [
        "m.add(0 < 1 < x)",
        "m.add(x == x == 0)",
        "m.add(x not in [y, crew] and x <= 3)",
        "m.add(x <= (1 if x == y else 2))",
        "set().add(bool(x == y) or 1)\nm.add(x <= 3)",
        "set().add(x == y or 1)\nm.add(x <= 3)",
        "if x != y and y != crew: m.add(x <= 3)",
    ],
)
def test_other_tests_of_truth_are_not(captured, line):
    assert captured(CP_SAT, line).origins.slips == ()


def test_functions_that_share_a_loops_variable_are_one_constraint(captured):
    model = captured(PROBLEM, "for k in range(3):\n    m.addConstraint(lambda a, b: a + b != k)")
    (slip,) = model.origins.slips
    assert (slip.line.number, model.text.count("table")) == (4, 1)
    assert "the same constraint three times" in sentence(slip) and "k = 2" in sentence(slip)


def test_on_different_variables_they_are_not_called_the_same(captured):
    source = """
        def build():
            for name in "ab":
                gap = ord(name)
                m.addConstraint(lambda v: any(v != gap for _ in "x"), name)
        build()
    """
    (slip,) = captured(PROBLEM, source).origins.slips
    assert (slip.times, slip.variables, slip.identical) == (2, (("gap", "98"),), False)


@pytest.mark.parametrize(
    ("source", "tables"),
    [
        ("for k in range(3): m.addConstraint(lambda a, b, k=k: a + b != k)", 3),
        ("def no(k): return lambda a: a != k\nfor k in range(3): m.addConstraint(no(k), 'a')", 3),
        ("k = 0\nfor name in 'ab': m.addConstraint(lambda v: v != k, name)\nk = 1", 2),
        ("for n in 'ab': k = [1]; m.addConstraint(lambda v: v not in k, n)", 2),
    ],
)
def test_functions_that_keep_their_own_values_are_no_slip(captured, source, tables):
    model = captured(PROBLEM, source)
    assert (model.origins.slips, model.text.count("table")) == ((), tables)


@pytest.mark.usefixtures("warm")
def test_a_slip_is_told_once_and_changes_no_verdict(cli, write):
    write("m.py", CP_SAT + "def build():\n    m.add(x == y == 0)\n    return m\n")
    result = cli("m.py:build --backend cpsat")
    assert (result.status, result.prose.count("Only half of this chained comparison")) == (0, 1)
    (slip,) = cli("m.py:build --backend cpsat --json").json["slips"]
    assert (slip["kind"], slip["line"]) == ("evaluated_comparison", 4)


@pytest.mark.extras
def test_a_puzzles_model_is_told_of_its_slip_too(cli, write):
    source = """
        from ortools.sat.python.cp_model import CpModel
        def solve(n):
            m = CpModel()
            q = [m.new_int_var(0, n - 1, f"q{r}") for r in range(n)]
            m.add_all_different(q[r] + r for r in range(n))
            m.add_all_different(q[r] - r for r in range(n))
            m.add(q[0] != q[1] != q[2])
            return m, q
    """
    write("mine.py", source)
    assert "Only half of this chained comparison" in cli("queens 4 --with mine.py").prose
