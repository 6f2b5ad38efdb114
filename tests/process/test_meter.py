"""What counts against a limit."""

import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from bothways.core.runs import StopReason
from bothways.process.meter import Budget, Meter
from bothways.process.programs import run_program
from bothways.process.supervisor import Supervisor


@pytest.fixture
def job(clock):
    """A job with a limit of 3 s, and a way to let time pass for it."""

    def job(strict=True):
        child = SimpleNamespace()
        meter = Meter(child, 3, 10, strict)
        meter.is_setting_up = False

        def after(wall, cpu):
            clock.wall += wall
            child.new_cpu_seconds = lambda: cpu
            meter.read()
            return meter.overrun()

        return meter, after

    return job


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize("slowdown", [1, 4, 12])
def test_a_busy_machine_stops_nothing_early(job, strict, slowdown):
    meter, after = job(strict)
    assert after(2.9 * slowdown, cpu=2.9) is None and meter.used == 2.9
    assert after(0.2 * slowdown, cpu=0.2) == ""


def test_threads_add_up_for_a_users_solver_and_not_for_our_jobs(job):
    assert job(strict=True)[1](1, cpu=8) == ""
    _, after = job(strict=False)
    assert after(2.9, cpu=23) is None and after(0.2, cpu=1) == ""


def test_a_solver_may_sleep_for_as_long_as_its_limit(job):
    meter, after = job()
    assert [after(2.9, cpu=0), after(1, cpu=1), after(2.9, cpu=0.001)] == [None] * 3
    assert "asleep" in after(0.2, cpu=0) and meter.used == 3


def test_one_that_dozes_is_stopped_at_the_backstop(job):
    _, after = job()
    assert [after(1, cpu=0.05) for _ in range(41)] == [None] * 40 + [", after 41 s on the clock"]


def test_setting_up_has_a_limit_of_its_own(job):
    meter, after = job()
    meter.is_setting_up = True
    assert after(9, cpu=9) is None and meter.used == 0
    assert after(2, cpu=2) == ""


def test_checking_its_answers_counts(job, clock):
    meter, after = job()
    with meter.checking():
        clock.own += 2
    assert after(2, cpu=1.5) == ""


@pytest.mark.parametrize(("threads", "left"), [(1, 2), (2, 6), (8, 8)])
def test_a_budget_is_the_cpu_time_of_each_thread(job, clock, threads, left):
    budget = Budget(10, threads)
    clock.own += 2
    for _ in range(2):
        job()[1](10, cpu=3)
    assert budget.left == pytest.approx(left)
    clock.wall += 100
    assert budget.left <= 0


BURN = "import time\nwhile time.process_time() < 0.05: pass"


@pytest.mark.parametrize("at_once", [False, True])
def test_the_real_clock_counts_a_programs_children(at_once):
    """Whether or not they have ended. However long this takes, only they can reach the limit."""
    child = "while True: pass" if at_once else BURN
    source = (
        f"import subprocess, sys\nwhile True: subprocess.run([sys.executable, '-c', {child!r}])"
    )
    with closing(Supervisor(1)) as supervisor:
        output = run_program(supervisor, [sys.executable, "-c", source], "", 0.4, 100)
    assert output.stop_reason is StopReason.TIME
    assert output.reason == "it was still running after 0.4 s"
