"""What a search for an optimum reports when it is stopped, and what that can refute."""

import io
from fractions import Fraction

import pytest

from bothways.core.faults import FalseBound, Lacks
from bothways.core.runs import Run, StopReason
from bothways.engine.collector import Collector
from bothways.engine.history import History
from bothways.engine.improvements import Bounded, Improved
from bothways.engine.problems import find_problem
from bothways.engine.runner import Runner
from bothways.engine.verdict.decision import decide
from bothways.engine.verdict.evidence import Evidence, Standard
from bothways.problem.rules import PuzzleRules
from bothways.text import race, terminal
from bothways.text.phrases import gap
from bothways.text.report import figures

# CP-SAT's gap limit stops it at its first solution, whatever the machine's speed.
HASTY = "--first --backend cpsat+num_workers=1+absolute_gap_limit=1000"
SMALL = """
from ortools.sat.python.cp_model import CpModel

def loose(least=3):
    model = CpModel()
    x = model.new_int_var(0, 9, "x")
    model.add(x >= least)
    model.minimize(x)
    return model, [x]

def tight():
    return loose(5)
"""


def stopped(name, value=None, bound=None):
    run = Run(solver=name, side="model").stopped(StopReason.TIME, "time limit")
    incumbent = None if value is None else (value, f"worth {value}")
    return Evidence(run=run, incumbent=incumbent, bound=bound)


@pytest.mark.parametrize(
    ("sense", "bound", "value", "is_refuted"),
    [
        ("min", 10, 9, True),
        ("min", 10, 10, False),
        ("min", 10, 11, False),
        ("max", 10, 11, True),
        ("max", 10, 9, False),
        ("min", 1, 1 - Fraction(1, 10**30), True),
    ],
)
def test_a_solution_refutes_a_bound_that_it_beats(sense, bound, value, is_refuted):
    decision = decide([stopped("a", bound=bound), stopped("b", value)], Standard(sense=sense))
    assert (decision.verdict, decision.best) == ("disagree" if is_refuted else "inconclusive", None)
    expected = [("a", FalseBound(bound, value, "b"), f"worth {value}")] if is_refuted else []
    assert [(fault.solver, fault.cause, fault.solution) for fault in decision.faults] == expected


def test_an_incumbent_refutes_a_run_that_finds_no_solution():
    empty = Evidence(run=Run(solver="a", side="model"))
    (fault,) = decide([empty, stopped("b", 7)], Standard(task="first", sense="min")).faults
    assert (fault.solver, fault.cause, fault.solution) == ("a", Lacks(0, 1, True), "worth 7")


def test_a_models_bound_draws_blame_only_once_its_scale_is_known():
    history = History(PuzzleRules(find_problem("golomb"), {"marks": 4}))
    history.bounded(Bounded(0.1, 7, "min"))
    history.improved(Improved(0.2, (0, 1, 3, 9), 9))
    assert (history.bound, history.refutable_bound) == (7, None)
    history.improved(Improved(0.3, (0, 1, 3, 8), 8))
    history.concluded(Run(solver="a", side="model", status="stopped"), {})
    assert history.refutable_bound == 7


def test_rounding_never_closes_a_gap():
    history = History(PuzzleRules(find_problem("golomb"), {"marks": 4}), exact=True)
    history.improved(Improved(0.1, (0, 1, 3, 7)))
    history.bounded(Bounded(0.2, 7 - Fraction(1, 10**30), "min"))
    run = history.concluded(Run(solver="a", side="model", status="stopped"), {})
    assert run.bound < run.incumbent == 7 and run.history[-1][1:] == (7, run.bound)


def test_a_gap_is_a_share_of_the_incumbent():
    pairs = [(114, 109), (-50, -60), (5, 5), (10**6, 10**6 - 1), (0, -3), (5, None)]
    assert [gap(*pair) for pair in pairs] == ["4.4%", "20%", "0%", "<0.1%", ">1,000%", ""]


def test_the_report_gives_the_best_the_bound_and_the_gap(cli):
    line = f"golomb 8 --solvers distances {HASTY}"
    data = cli(f"{line} --json").json
    (run,), found = data["runs"], data["incumbent"]
    best, bound = run["incumbent"], run["bound"]
    assert bound < 34 < best == found["value"] == found["solution"][-1]  # OEIS A003022
    assert (data["verdict"], data["best"], run["best"]) == ("inconclusive", None, None)
    prose = cli(line).prose
    assert f"The best solution found has the value {best}," in prose
    assert f"none is better than {bound}, which leaves a gap of {gap(best, bound)}." in prose
    assert f" {best} {bound} {gap(best, bound)} -" in prose
    assert str(tuple(found["solution"])) in prose and "shortest" not in prose


def test_a_race_shows_each_runs_time_to_a_proof(cli):
    result = cli("golomb 5 --first --solvers distances --backend cpsat,python-constraint")
    rows = result.out.partition("proof after\n")[2].splitlines()[:2]
    assert [row.split()[-5:-2] for row in rows] == [["11", "11", "0%"]] * 2
    assert "proof after" not in cli("golomb 5 --first --solvers bounded,distances@cpsat").out


def test_ctrl_c_keeps_the_incumbent(cli, monkeypatch):
    def interrupt(self, incumbent, bound):
        if incumbent is not None:
            raise KeyboardInterrupt

    monkeypatch.setattr(terminal.Bars, "improving", interrupt)
    data = cli("jobshop 10x10 --first --solvers active --json").json
    assert (data["reason"], data["best"]) == ("interrupted", None)
    assert data["incumbent"]["value"] == data["runs"][0]["incumbent"] >= 72  # CP-SAT's optimum


@pytest.mark.extras
def test_an_incumbent_refutes_a_model_that_is_too_tight(cli, write, monkeypatch):
    def stop_at_the_optimum(runner, attempt, result):
        if attempt.run.function == "loose":
            attempt.collector = Collector(runner.rules, runner.store)
            attempt.history.proved_at = None
            runner.end(attempt, attempt.run.stopped(StopReason.TIME, "time limit"))
        else:
            complete(runner, attempt, result)

    complete = Runner.complete
    monkeypatch.setattr(Runner, "complete", stop_at_the_optimum)
    write("small.py", SMALL)
    result = cli("small.py:loose --with small.py:tight --first --backend cpsat")
    assert result.status == 1
    assert "it claims that no solution beats 5, but loose@cpsat has one of value 3" in result.prose
    assert "model.add(x >= least)" in result.prose


def test_the_terminal_shows_them_as_they_improve(monkeypatch):
    screen = io.StringIO()
    monkeypatch.setattr(screen, "isatty", lambda: True)
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(terminal, "monotonic", iter(range(99)).__next__)
    with terminal.Bars() as bars:
        bars.running("intervals@cpsat")
        bars.improving(1235, 1075)
    assert "best 1,235, bound 1,075, gap 13%" in screen.getvalue()


def test_a_long_name_folds_and_the_figures_stay_whole():
    cells = [list(race.COLUMNS), ["m@cpsat+" + "x" * 60, "1.5 s", *["1,234,567"] * 2, "0%", "2 s"]]
    lines = terminal.as_text([figures(cells, words_last=False)]).splitlines()
    assert max(map(len, lines)) <= 80 and lines[1].split()[3:5] == ["1,234,567"] * 2
