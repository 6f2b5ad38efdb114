"""`why`, as a modeller meets it."""

import json
from fractions import Fraction
from itertools import product

import pytest
from conftest import inspected
from ortools.sat.python.cp_model import CpModel

import bothways
from bothways.commands.why.report import WhyReport
from bothways.commands.why.result import Why
from bothways.core.faults import CitedLine, Line
from bothways.core.findings import CitedLines
from bothways.core.judgement import Judgement
from bothways.model.proofs.judging import judge_plan

pytestmark = pytest.mark.usefixtures("warm")

SHOP = """\
    from ortools.sat.python.cp_model import CpModel
    def shop(orders=(4, 9, 7)):
        model = CpModel()
        made = [model.new_int_var(0, 20, f"made[{day}]") for day in range(3)]
        for day, order in enumerate(orders):
            model.add(made[day] >= order)
            model.add(made[day] <= 6)
        model.minimize(sum(made))
        return model, made
"""
EASY = "--instance", '{"orders": [1, 2, 3]}'


def numbers(lines):
    return [each["line"] for each in lines]


def small():
    model = CpModel()
    x, y = model.new_int_var(0, 3, "x"), model.new_int_var(0, 3, "y")
    model.add(x + 2 * y <= 6)
    model.add(x != y)
    model.maximize(0.1 * x + 0.3 * y)
    return model, x


def test_an_infeasible_model_gets_every_conflict_and_a_repair_that_keeps_a_line(cli, write):
    write("shop.py", SHOP)
    result = cli("why shop.py:shop --json --keep shop.py:6")
    found = result.json
    assert (result.status, found["verdict"], found["shortfall"]) == (1, "rejected", 3 + 1)
    assert [*map(numbers, found["conflicts"])] == [[6, 7], [6, 7]]
    assert [(each["line"], each["by"]) for each in found["relax"]] == [(7, 4)]
    assert (found["solution"]["made[1]"], found["solution"]["made[2]"]) == (9, 7)


def test_every_plan_is_judged_as_brute_force_judges_it():
    captured = inspected(small()[0]).captured
    scores = {
        (x, y): Fraction(x + 3 * y, 10)
        for x, y in product(range(4), repeat=2)
        if x + 2 * y <= 6 and x != y
    }
    for values in product([None, 0, 2, 3, 10**30], repeat=2):
        plan = {v: value for v, value in enumerate(values) if value is not None}
        fitting = [s for each, s in scores.items() if all(each[v] == plan[v] for v in plan)]
        found = judge_plan(lambda _: None, captured, "model", plan, (), 60)
        assert (found.allowed, bool(found.conflicts)) == (bool(fitting), not fitting), plan
        assert found.best == max(fitting, default=None)
        assert found.optimum == (max(scores.values()) if fitting else None)


def test_the_assertions_carry_the_explanation():
    model, x = small()
    with pytest.raises(AssertionError, match=r"(?s)REJECTED.*x \+ 2\*y <= 6"):
        bothways.assert_allows(model, {x: 1, "y": 3})
    with pytest.raises(AssertionError, match=r"(?s)ALLOWED.*scores 0.7, which is 0.2 from"):
        bothways.assert_rejects(model, {"x": 1})


@pytest.mark.extras
def test_the_assertions_pass_and_a_mistyped_name_passes_neither():
    model, _ = small()
    bothways.assert_allows(model, {"x": 1})
    bothways.assert_rejects(model, {"x": 2, "y": 2})
    with pytest.raises(bothways.BadInput, match="did you mean x"):
        bothways.assert_rejects(model, {"X": 2})


@pytest.mark.extras
def test_set_overrides_the_file_and_python_gets_the_same_json(cli, write):
    path, plan = write("shop.py", SHOP), write("plan.csv", "name;value\nmade[0];9\nmade[1];5\n")
    result = cli("why --json", f"{path}:shop", *EASY, "--plan", plan, "--set", "made[0]=2")
    assert (result.status, result.json["best"], result.json["optimum"]) == (0, 2 + 5 + 3, 6)
    report = bothways.why(f"{path}:shop", {"made[0]": 2, "made[1]": 5}, json.loads(EASY[1]))
    assert report and report.to_dict() == result.json


@pytest.mark.extras
def test_where_there_can_be_no_repair(cli, write):
    write("shop.py", SHOP)
    result = cli("why shop.py:shop --set made[1]=21")
    assert result.status == 1 and "made[1] = 21 is outside its domain" in result.prose
    assert "shop.py, line 4" in result.out and "made[1] in 0..20" in result.out
    found = cli("why shop.py:shop --keep 6,7 --json").json
    assert (found["repairable"], found["relax"], len(found["conflicts"])) == (False, None, 2)


@pytest.mark.extras
def test_a_script_that_solves_twice_needs_solve(cli, write):
    script = """\
        from ortools.sat.python.cp_model import CpModel, CpSolver
        model = CpModel()
        x = model.new_int_var(0, 9, "x")
        CpSolver().solve(model)
        model.add(x <= 3)
        CpSolver().solve(model)
    """
    write("twice.py", script)
    cli("why twice.py --set x=5").assert_refused("--solve")
    assert cli("why twice.py --set x=5 --solve 2").status == 1
    cli("why twice.py --solve 2 --keep 4").assert_refused("adds no constraint; the nearest is 5")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "why needs a model"),
        ("queens", "queens is a puzzle"),
        ("shop.py:shop --set x", "--set needs NAME=VALUE"),
        ("shop.py:shop --keep top", "--keep needs a line"),
        ("shop.py:shop --plan none.csv", "none.csv: no such file"),
    ],
)
def test_bad_input(cli, write, words, message):
    write("shop.py", SHOP)
    cli(f"why {words}").assert_refused(message)


def reported(**facts):
    about = {"model": "m", "instance": {}, "solve": None, "plan": {"x": 1}, "variables": 2}
    rest = {"outside": (), "keeps_lines": False, "solution": None}
    report = WhyReport(Why(**about, **rest, judgement=Judgement(**facts)))
    return report, " ".join(str(report).split())


def test_nothing_unproved_is_claimed():
    report, words = reported()
    assert (report.exit_status, bool(report)) == (3, False) and "time ran out" in words
    report, words = reported(allowed=True, incumbent=4, best=4)
    assert report.optimum is None and "The optimum is not known" in words
    report, words = reported(allowed=True, incumbent=4)
    assert report.best is None and "scores 4. Whether another is better is not known" in words
    some = CitedLines((CitedLine(Line("m.py", 3, "model.add(x > 1)")),), minimal=False)
    report, words = reported(allowed=False, conflicts=(some,), relax=some, shortfall=2)
    assert "least" not in words and "A smaller one was not ruled out" in words
    assert "some may have no part" in words and "there may be more conflicts" in words
    found = report.to_dict()
    assert (found["conflicts_minimal"], found["relax_least"]) == ([False], False)
