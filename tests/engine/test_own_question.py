"""On the command line, a standalone model's own question comes before the list."""

import pytest

from bothways.core.limits import LIMITS
from bothways.core.runs import StopReason
from bothways.engine.runner import Runner

COINS = """
from ortools.sat.python.cp_model import CpModel, CpSolver

model, solver = CpModel(), CpSolver()
coins = [model.new_bool_var(f"coin[{{k}}]") for k in range({coins})]
{more}
solver.solve(model)
"""
RULER = """
marks = [model.new_int_var(0, 40, f"mark[{k}]") for k in range(6)]
model.add_all_different(b - a for at, a in enumerate(marks) for b in marks[at + 1 :])
for before, after in zip(marks, marks[1:]):
    model.add(before < after)
model.minimize(marks[-1])
solver.parameters.num_workers = 1
"""


@pytest.fixture
def script(write):
    return lambda coins, more="": write("coins.py", COINS.format(coins=coins, more=more))


@pytest.fixture
def limits(monkeypatch):
    """The task, backend and seconds of each run."""
    given, perform = [], Runner.perform

    def noted(runner, attempt, limit):
        given.append((attempt.spec.task, attempt.spec.backend, limit))
        perform(runner, attempt, limit)

    monkeypatch.setattr(Runner, "perform", noted)
    return given


def test_one_solution_comes_ahead_of_the_report_and_is_drawn_once(cli, script):
    script(3, "model.maximize(coins[0] + 4 * coins[1])")
    result = cli("coins.py")
    assert result.out.startswith("coins@cpsat found an optimal solution, with the value 5:\n")
    assert "2 solvers found the same 2 optimal solutions" in result.prose
    assert result.out.count("coin[") == 1


def test_a_list_that_does_not_finish_leaves_the_verdict_on_one_solution(cli, script, monkeypatch):
    monkeypatch.setattr("bothways.engine.own_question.time_to_list", lambda *_: 0.2)
    script(60)
    result = cli("coins.py --json")
    found = result.json
    assert (result.status, found["verdict"], found["task"]) == (0, "agree", "first")
    assert found["count"] is None


@pytest.mark.parametrize(
    ("words", "more"),
    [
        ("--all", ""),
        ("--count", ""),
        ("--show all", ""),
        ("", "solver.parameters.enumerate_all_solutions = True"),
    ],
)
def test_a_list_that_is_asked_for_gets_the_whole_limit(cli, script, limits, words, more):
    script(3, more)
    assert cli(f"coins.py --json {words}").json["count"] == 8
    assert next(limit for task, _, limit in limits if task != "first") == LIMITS.run


@pytest.mark.parametrize(
    ("more", "seconds"),
    [("", LIMITS.model), ("solver.parameters.max_time_in_seconds = 300", 300 + LIMITS.run)],
)
@pytest.mark.extras
def test_only_the_first_backend_gets_the_script_s_time(cli, script, limits, more, seconds):
    script(3, more)
    assert cli("coins.py --json").json["task"] == "all"
    assert limits[0] == ("first", "cpsat", seconds)
    assert len(limits) == 4 and all(limit <= LIMITS.time_slice for *_, limit in limits[1:])


@pytest.mark.extras
def test_no_solution_is_a_whole_list(cli, script, limits):
    script(2, "model.add(sum(coins) == 3)")
    found = cli("coins.py --json").json
    assert (found["verdict"], found["task"], found["count"]) == ("agree", "all", 0)
    assert [task for task, *_ in limits] == ["first", "first"]


@pytest.mark.extras
def test_a_script_s_gap_limit_proves_no_optimum(cli, script):
    script(0, RULER + "solver.parameters.absolute_gap_limit = 1000")
    result = cli("coins.py --backend cpsat --json")
    run = result.json["runs"][0]
    assert (result.status, result.json["best"], run["status"]) == (3, None, "stopped")
    assert run["incumbent"] >= 17 > run["bound"]
    assert cli("coins.py --backend cpsat --all --json").json["best"] == 17


@pytest.mark.extras
def test_a_function_that_loses_a_solution_is_still_caught(cli, script, write):
    script(2)
    write("mine.py", "def solve():\n    yield from [(0, 0), (0, 1), (1, 0)]\n")
    assert cli("coins.py --with mine.py:solve --json").json["verdict"] == "disagree"


@pytest.mark.extras
def test_first_gets_as_long_as_the_default_unless_it_is_a_race(cli, script, limits):
    script(3)
    cli("coins.py --first")
    cli("coins.py --first --backend cpsat")
    assert [limit for _, backend, limit in limits if backend == "cpsat"] == [
        LIMITS.model,
        LIMITS.run,
    ]


@pytest.mark.extras
def test_a_named_backend_gets_its_whole_limit_once_another_has_listed(cli, script, monkeypatch):
    perform = Runner.perform

    def too_slow_for_a_slice(runner, attempt, limit):
        if attempt.spec.backend == "cpsat" and limit <= LIMITS.time_slice:
            attempt.run = attempt.run.stopped(StopReason.TIME, "time limit")
        else:
            perform(runner, attempt, limit)

    monkeypatch.setattr(Runner, "perform", too_slow_for_a_slice)
    script(3)
    found = cli("coins.py --backend cpsat,python-constraint --json").json
    assert (found["verdict"], found["task"]) == ("agree", "all")
    assert [run["count"] for run in found["runs"]] == [8, 8]
