"""The job shop against brute force, and its chart and its files."""

import json
import re
from itertools import permutations, product
from random import Random

import pytest
from conftest import ROOT, read_file

from bothways.core.errors import Misshapen
from bothways.engine.problems import find_problem
from bothways.formats.instances import from_lines
from bothways.formats.lines import from_text, opened
from bothways.puzzles.jobshop import rules, shops
from handwritten import jobshop as ladder

PUZZLE = find_problem("jobshop")
CROSSING = (((0, 3), (1, 2)), ((1, 4), (0, 1)))
SHOPS = [
    *PUZZLE.edge_cases,
    *(shops.validate(**shops.random(Random(seed), 2 + seed % 6)) for seed in range(40)),
    *(shops.read("4x2", seed=str(seed)) for seed in range(3)),
]


def by_the_clock(orders, jobs):
    """Run the shop one unit of time after another. None if it comes to a standstill."""
    work, queues = [[list(step) for step in job] for job in jobs], list(map(list, orders))
    clock = 0
    while any(work):
        busy = [job for job, steps in enumerate(work) if steps and queues[steps[0][0]][0] == job]
        if not busy:
            return None
        for job in busy:
            work[job][0][1] -= 1
            if not work[job][0][1]:
                queues[work[job].pop(0)[0]].pop(0)
        clock += 1
    return clock


def brute_force(jobs):
    machines = range(1 + max(step[0] for job in jobs for step in job))
    visitors = [[j for j, job in enumerate(jobs) for on, _ in job if on == m] for m in machines]
    return {orders: by_the_clock(orders, jobs) for orders in product(*map(permutations, visitors))}


def optimal(jobs):
    spans = brute_force(jobs)
    best = min(filter(None, spans.values()))
    return sorted(orders for orders in spans if spans[orders] == best), best


def test_the_checker_judges_every_order_as_the_clock_does():
    deadlocks = 0
    for shop in SHOPS:
        for orders, span in brute_force(**shop).items():
            if span is None:
                deadlocks += 1
                assert "deadlocked" in rules.check(orders, **shop)
            else:
                assert (rules.check(orders, **shop), rules.makespan(orders, **shop)) == (None, span)
    assert deadlocks > 100


@pytest.mark.parametrize("rung", [rung.name for rung in PUZZLE.handwritten])
def test_each_rung_lists_the_optimal_orders_once(rung):
    for shop in SHOPS:
        assert sorted(getattr(ladder, rung)(**shop)) == optimal(**shop)[0]


@pytest.mark.extras
def test_the_model_lists_the_optimal_orders_once(solve):
    for shop in SHOPS:
        report = solve(f"jobshop {shops.write(**shop)[0]}", solvers=["intervals@cpsat"], show=999)
        assert (report.verdict, list(report.solutions), report.best) == ("solved", *optimal(**shop))


@pytest.mark.extras
def test_the_default_example(holds, solve):
    expected, best = optimal(**shops.read())
    holds("jobshop", {}, expected, best)
    report = solve("jobshop", solvers=["intervals"], backends=["textbook"])
    assert {(run.status, run.count) for run in report.runs} == {("complete", len(expected))}


def test_repeats_are_put_down_to_a_start_and_not_to_the_makespan(cli):
    sliding = ROOT / "docs/course/solutions/10-scheduling/sliding.py"
    result = cli("jobshop --solvers active --backend cpsat --with", f"{sliding}:model")
    assert "sliding.py, line 21: start =" in result.prose and "makespan =" not in result.prose


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        (((0, 1),), "it has orders for 1 machine, not 2"),
        (((0, 1), (1,)), "machine 1 must take jobs 0 and 1, once each"),
        (((0, 1, 1), (1, 0)), "machine 0 must take jobs 0 and 1, once each"),
        (((1, 0), (0, 1)), "job 0 on machine 0 waits for job 1 on machine 0, which waits for"),
    ],
)
def test_the_checker_names_the_broken_rule(orders, reason):
    assert reason in rules.check(orders, CROSSING)
    assert rules.draw(orders, CROSSING) == ""


def test_start_times_in_one_list_are_not_a_solution():
    with pytest.raises(Misshapen):
        rules.check((0, 4, 0, 4), CROSSING)


def test_the_chart_is_to_scale():
    assert rules.draw(((0, 1), (1, 0)), CROSSING).splitlines() == [
        "machine 0 0========...1==...",
        "machine 1 1===========0=====",
        "time      0     2     4     6",
    ]


@pytest.mark.parametrize("longest", [1, 99, 1_000_000])
def test_the_chart_shows_every_step_however_short(longest):
    jobs, order = (((0, longest),), *[((0, 1),)] * 11), tuple(range(12))
    row, axis = rules.draw((order,), jobs).splitlines()
    assert tuple(map(int, re.findall(r"\d+", row)[1:])) == order
    assert axis.split()[-1] == str(longest + 11)


@pytest.mark.parametrize(
    "text",
    [
        "2 2\n0 3 1 2\n1 4 0 1",
        "#++++\n# instance 7\n2 2 # size\n0  3  1  2\n# 1 2\n\n1  4  0  1\n",
        " instance x01\n ++++\n A 2 x 2 instance (Table 1)\n 2 2\n 0 3 1 2\n 1 4 0 1\n+++ EOF +++",
        "jobs,machines,,\r\n2,2,,\r\n0,3,1,2\r\n1.0,4.0,0.0,1.0\r\n,,,\r\n",
        "2\t2\n0\t3\t1\t2\n1\t4\t0\t1\n".encode("utf-16"),
        "0 3 1 2\n1 4 0 1\n",
    ],
)
def test_files(text):
    assert read_file("jobshop", text) == [{"jobs": CROSSING}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 2\n0 3 1 2\n", "line 2: line 1 gives 2 jobs, and this shop ends after 1"),
        ("1 2\n0 3 1 2\n1 4 0 1\n", "line 3: line 1 gives 1 job, and this would be one more"),
        ("1 2\n1 3 2 2\n", "line 2: machines count from 0 to 1, and job 0 has 2"),
        ("1 2\n0 3 1\n", "line 2: expected pairs of a machine and a duration"),
        ("1 2\n0 3 0 2\n", "line 2: job 0 visits machine 0 twice"),
        ("1 2\n0 3 1 2.5\n", "line 2: a machine or a duration in job 0 must be a whole number"),
        ("1 2\n0 3 1 2O\n", "line 2: a machine or a duration in job 0 must be a whole number"),
        ("1 2\n0 3 1 -2\n", "line 2: a machine or a duration in job 0 must be at least 0"),
        ("101 2\n0 3 1 2\n", "line 1: the number of jobs is 101, and the limit is 100"),
        ("1 2 1\n2 1 1 3 1 2 2\n", "line 1: expected the numbers of jobs and of machines"),
        ("0 3 1 2\n1 4\n", "line 2: with no line JOBS MACHINES above"),
    ],
)
def test_bad_files(text, message):
    (error,) = read_file("jobshop", text)
    assert f"f, {message}" in error


def test_a_broken_shop_does_not_spoil_the_next():
    good = "2 2\n0 3 1 2\n1 4 0 1\n"
    first, broken, last = read_file("jobshop", f"{good}3 2\n0 3 1 2\n{good}")
    assert first == last == {"jobs": CROSSING} and "line 6: line 4 gives 3 jobs" in broken


def test_what_is_unusual_in_a_file_is_noted():
    (case,) = from_lines(PUZZLE, from_text("2 2\n0 3 1 0\n1 4\n"), {})
    assert case.instance == {"jobs": (((0, 3),), ((1, 4),))}
    assert [re.search(r"line \d", note)[0] for note in case.notes] == ["line 3", "line 2"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ft06.txt", "expected --file SHOP.txt"),
        ("0:0", "a duration in job 0 must be at least 1"),
        ("3x21", "the limit is 20"),
        ("0:1 --seed 1", "--seed is for a random shop"),
    ],
)
def test_bad_arguments(cli, words, message):
    cli(f"jobshop {words}").assert_refused(message)


@pytest.mark.parametrize("name", ["ft06", "la01", "ft10"])
def test_published_optima(samples, cli, name):
    path = samples / "jobshop" / f"{name}.txt"
    best = json.loads((path.parent / "optima.json").read_text())[name]
    solvers = "intervals@cpsat" + (",active" if name != "ft10" else "")
    result = cli(f"jobshop --first --json --solvers {solvers} --file", path)
    assert (result.status, result.json["best"]) == (0, best)
    with opened(str(path)) as lines:
        (case,) = from_lines(PUZZLE, lines, {})
    jobs = case.instance["jobs"]
    assert PUZZLE.published(jobs).best == PUZZLE.published(jobs[::-1]).best == best
    assert PUZZLE.published(jobs[1:]) is None
