"""Several instances at a time: the same answers, in the same order."""

import queue
import signal
import subprocess
import threading
from contextlib import closing, suppress

import psutil
import pytest
from conftest import COMMAND, ROOT, ended, wait_for

from bothways.core.limits import LIMITS
from bothways.process import threads
from bothways.process.supervisor import Supervisor
from bothways.process.worker import Worker


def test_results_come_in_order_although_the_first_ends_last():
    second_is_done = threading.Event()

    def work(item):
        if item == 0:
            with threads.waiting():
                assert second_is_done.wait(60)
        second_is_done.set()
        return item, threads.number()

    ours = threads.number()
    items, where, meanwhile = zip(
        *((*x, threads.number()) for x in threads.spread(work, range(9), 2))
    )
    assert items == tuple(range(9)) and len(set(where)) == 2
    assert ours in where and not set(meanwhile) & set(where) and threads.number() == ours


def test_a_thread_whose_result_is_not_wanted_stops_after_a_wait_that_timed_out():
    begun, waits = threading.Event(), []

    def work(item):
        while item == 1 and len(waits) < 100_000:
            begun.set()
            with suppress(queue.Empty), threads.waiting():
                waits.append(item)
                queue.Queue().get(timeout=0.001)
        with threads.waiting():
            assert begun.wait(60)

    with closing(threads.spread(work, [0, 1], 2)) as results:
        next(results)
    assert 0 < len(waits) < 100_000


def test_no_thread_runs_ahead_at_first():
    taken = []
    items = (taken.append(item) for item in range(20))
    in_hand = [len(taken) - k for k, _ in enumerate(threads.spread(str, items, 2, 4, after=3))]
    assert in_hand[:5] == [2, 2, 2, 8, 8]


def test_a_worker_is_not_lent_out_once_the_thread_that_started_it_has_ended():
    """The kernel is about to end it, and that would look like a crash of the next solver."""
    with closing(Supervisor(1)) as supervisor:
        (worker,) = threads.spread(lambda _: Worker(supervisor, theirs=False), [0], 2)
        assert not worker.alive


def test_an_error_comes_in_its_place_and_ends_the_threads():
    def work(item):
        while item > 2:
            with threads.waiting():
                pass
        return 2 // (2 - item)

    before = threading.active_count()
    with closing(threads.spread(work, range(9), 3)) as results:
        assert [next(results), next(results)] == [1, 2]
        with pytest.raises(ZeroDivisionError):
            next(results)
    assert threading.active_count() <= before


def test_a_child_is_not_charged_for_the_time_that_its_thread_is_held_up(clock, monkeypatch):
    """As when the output goes to a pager, and the driver waits there with the lock in hand."""
    has_begun, may_go_on, is_held_up = (threading.Event() for _ in range(3))

    def now():
        reading = clock.wall
        if may_go_on.is_set() and threads.is_inside():
            is_held_up.set()
        return reading

    def work(item):
        if item == 0:
            with threads.waiting():
                return has_begun.wait(60)
        start = threads.clock()
        with threads.waiting():
            has_begun.set()
            assert may_go_on.wait(60)
        return threads.clock() - start

    monkeypatch.setattr(LIMITS.clock, "now", now)
    with closing(threads.spread(work, range(2), 2)) as results:
        next(results)
        may_go_on.set()
        assert is_held_up.wait(60)
        clock.wall += 3600
        assert next(results) == 0


def test_a_file_gives_the_same_lines_with_workers(cli, write):
    write("list.txt", "1.3...2..1..4...\n1234............\nnonsense\n11..............\n" * 2)
    alone, shared = (
        cli(f"sudoku --file list.txt --solvers handwritten --json {more}")
        for more in ("", "--workers 2")
    )
    facts = [[(e["origin"], e["count"], e["verdict"]) for e in r.lines] for r in (alone, shared)]
    assert facts[0] == facts[1] and [count for _, count, _ in facts[0]][1:3] == [12, 0]
    assert alone.status == shared.status and "shared the machine" in shared.err


def test_the_summary_of_an_interrupted_file_says_so(cli, write, monkeypatch):
    def first_only(work, items, *_):
        yield work(next(items))
        raise KeyboardInterrupt

    monkeypatch.setattr(threads, "spread", first_only)
    write("list.txt", "1234............\n" * 3)
    result = cli("sudoku --file list.txt --solvers singles --workers 2")
    assert result.status == 130 and "Interrupted" in result.out.partition("Summary of 1 ")[2]


@pytest.mark.extras
@pytest.mark.parametrize(("name", "status"), [("wrong", 1), ("right", 0)])
def test_check_finds_the_same_with_workers(cli, name, status):
    solver = f"{ROOT}/examples/negative_index.py:{name}"
    result = cli("check queens --workers 2 --budget 0.3 --json", solver)
    assert result.status == status
    assert result.json["counterexample"] == ({"instance": {"n": 4}} if status else None)


@pytest.mark.extras
@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
def test_ctrl_c_ends_every_thread(write):
    path = write("list.txt", ("." * 81 + "\n") * 4)
    words = ["sudoku", "--file", path, "--solvers", "singles", "--workers", "2"]
    with subprocess.Popen(
        [*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        wait_for(lambda: len(psutil.Process(run.pid).children()) == 2)
        children = psutil.Process(run.pid).children()
        run.send_signal(signal.SIGINT)
        assert (run.communicate(timeout=60)[1], run.returncode) == (b"", 130)
    assert all(ended(child.pid) for child in children)
