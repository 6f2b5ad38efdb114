"""Who runs when, and for how long, with solvers whose speeds are made up."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bothways.core.progress import Progress
from bothways.core.runs import Seconds, StopReason
from bothways.engine import untimed
from bothways.engine.forecast import Pace
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.problems import find_problem
from bothways.engine.runner import Runner
from bothways.engine.schedule import run_all
from bothways.problem.rules import PuzzleRules

NEEDS = {"singles": 3, "two_rules": 2, "all_different@cpsat": 5}  # seconds; the others need 100


@pytest.fixture
def schedule(monkeypatch):
    monkeypatch.setattr(untimed, "load", lambda *_: None)
    monkeypatch.setattr(untimed, "count", lambda *_: None)

    def schedule(solutions, scale=1, **options):
        taken = []

        class Pretend(Runner):
            def perform(self, attempt, limit):
                needed = NEEDS.get(attempt.run.solver, 100) * scale
                late = attempt.pace and attempt.pace.missed(solutions / needed, 1)
                used = min(needed, 1 if late else limit)
                taken.append((attempt.run.solver, used))
                attempt.collector.received += int(solutions * used / needed)
                done = replace(
                    attempt.run,
                    status="complete",
                    stop_reason=None,
                    seconds=Seconds(0, 0, used),
                    used=used,
                )
                stop_reason = StopReason.HOPELESS if late else StopReason.TIME
                attempt.run = done if used == needed else done.stopped(stop_reason, "")

        rules = PuzzleRules(find_problem("sudoku"), {"grid": ((0,) * 4,) * 4})
        store = SimpleNamespace(new_page=int)
        with Pool(1) as pool:
            run_all(Pretend(rules, Request(**options), pool, store, Progress()), [])
        return taken

    return schedule


def test_only_a_solver_that_keeps_pace_gets_its_time(schedule):
    assert schedule(30_000) == [
        ("singles", 3),
        ("reading_order", 1),
        ("fewest_candidates", 1),
        ("two_rules", 2),
        ("all_different@cpsat", 5),
        ("all_different@python-constraint", 1),
    ]


@pytest.mark.parametrize(
    ("solutions", "options", "seconds"),
    [
        (1, {}, 10),
        (1, {"timeout": 7, "brief": True}, 7),
        (30_000, {"solvers": ["singles", "reading_order"]}, 100),
    ],
)
def test_otherwise_a_slow_solver_has_the_full_limit_once(schedule, solutions, options, seconds):
    taken = schedule(solutions, **options)
    assert len(dict(taken)) == len(taken) and dict(taken)["reading_order"] == seconds


def test_in_a_file_the_others_get_a_time_slice_after_both_halves(schedule):
    taken = schedule(1, scale=0.01, brief=True)
    assert [name for name, _ in taken[:2]] == ["singles", "all_different@cpsat"]
    assert dict(taken)["reading_order"] == 0.5
    assert sum(seconds for _, seconds in schedule(5000, brief=True)) <= 1.5 * (3 + 5)


def test_a_pace_needs_time_and_solutions_to_show():
    pace = Pace(solutions=10_000, seconds=10)
    assert pace.missed(500, 1).seconds == 20
    assert not (pace.missed(2000, 1) or pace.missed(50, 0.1) or pace.missed(0, 5))


def test_what_nothing_can_finish_is_skipped_with_advice(cli):
    result = cli("queens 30")
    assert result.status == 3 and "Try --first" in result.prose and "--count" in result.prose
    assert result.out.count("skipped") == 9 and max(map(len, result.out.splitlines())) <= 80


def test_rows_fit_with_the_ranges_of_repeated_runs(cli):
    result = cli(
        "queens 6 --repeat 2 --solvers all_different --backend forward-checking+mrv+degree"
    )
    assert "range" in result.out and max(map(len, result.out.splitlines())) <= 80


def test_a_lesson_that_is_stopped_leaves_its_worker_fit_for_more(solve, pool):
    source = find_problem("knight").solvers[0].source
    worker, name = pool.worker(source), source.function
    assert solve("knight 8", solvers=[name], task="first", timeout=0.05).runs[0].status == "stopped"
    assert solve("queens 6", solvers=["pruning"]).count == 4 and pool.worker(source) is worker


def test_a_solver_that_gives_up_midway_is_not_said_to_have_no_solution(cli, write):
    mine = write("mine.py", "def tires(n):\n    yield (1, 3, 0, 2)\n    raise TimeoutError\n")
    result = cli("queens 4 --solvers flags --with", f"{mine}:tires")
    assert result.status == 3 and "there is no further solution" in result.prose
