"""How the rungs of a branch and bound improve with time, and the plot of it."""

import pytest

import bothways
from bothways.core.lessons import Lesson
from bothways.engine.history import History
from bothways.engine.problems import find_problem
from bothways.engine.runner import Runner
from bothways.problem.rules import PuzzleRules
from bothways.solvers.incumbents import BestNode, reporting


def watched(name, rung, instance):
    """A watched rung's answers, and its history."""
    puzzle = find_problem(name)
    history, nodes = History(PuzzleRules(puzzle, instance)), []
    function = Lesson(f"handwritten.{name}", rung).load()
    answers = list(reporting(function, puzzle.conventions.watched, nodes.append)(**instance))
    assert answers == list(function(**instance))
    steps = []
    for node in nodes:
        history.reached(node)
        steps.append((history.incumbent, history.bound))
    return list(dict.fromkeys(steps))


def test_a_ruler_with_too_few_marks_is_no_incumbent():
    steps = watched("golomb", "bounded", {"marks": 6})
    # The shortest rulers of 1 to 5 marks, and then the greedy ruler, 0 1 3 7 12 20.
    assert steps[:5] == [(None, 0), (None, 1), (None, 3), (None, 6), (20, 11)]
    assert steps[-1] == (17, 11)


@pytest.mark.parametrize("rung", ["every_plan", "by_job", "by_machine", "active"])
def test_a_shops_makespans_fall_to_the_least(rung):
    shop = find_problem("jobshop").read("0:1,1:1,2:4/1:4")  # a machine does best to wait
    assert watched("jobshop", rung, shop) == [(9, None), (6, None)]


def test_a_node_that_the_checker_rejects_does_not_count():
    history = History(PuzzleRules(find_problem("golomb"), {"marks": 4}))
    for ruler in ((0, 1, 3, 7), (0, 1, 2, 3)):
        history.reached(BestNode(0.1, ruler, {"shortest": (0, 1, 3)}))
    assert history.incumbent == 7


def test_the_time_of_a_finished_rung_is_that_of_the_lesson_itself(warm, monkeypatch):
    once, times = Runner.once, {}

    def noted(runner, attempt, limit):
        once(runner, attempt, limit)
        times[attempt.spec.watched is None] = attempt.run.seconds.search

    monkeypatch.setattr(Runner, "once", noted)
    (run,) = bothways.compare("golomb", {"marks": 6}, solvers="bounded", task="first").runs
    assert run.seconds.search == times[True] != times[False]
    assert run.history[-1][1:] == (17, 17) and 20 in [point.incumbent for point in run.history]


def test_a_stopped_rung_has_an_incumbent_and_no_optimum(cli, tmp_path):
    result = cli("jobshop 10x10 --first --solvers active --timeout 0.3 --json --plot race.svg")
    run = result.run("active")
    assert (result.status, run["best"], run["bound"]) == (3, None, None)
    assert run["incumbent"] == run["history"][-1][1] >= 72  # CP-SAT's optimum
    assert f"active: {run['incumbent']}" in (tmp_path / "race.svg").read_text("utf-8")


def test_there_is_no_race_without_an_objective(cli):
    cli("queens 6 --plot race.png").assert_refused("queens has none")
