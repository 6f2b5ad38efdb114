"""Plant each kind of fault, and see it caught."""

from dataclasses import replace

import pytest
from supplied_clock import SPEND

from bothways.core.puzzle import Case, Solver
from bothways.engine.compare import compare
from bothways.engine.plan import Request
from bothways.engine.problems import find_problem
from bothways.solvers.loading import InFile

PLANTED = (
    SPEND
    + """
import os, sys
from itertools import permutations

def right(n, blocked=()):
    for p in permutations(range(n)):
        if len({c + r for r, c in enumerate(p)}) == len({c - r for r, c in enumerate(p)}) == n:
            if not set(enumerate(p)) & set(blocked):
                yield p

def loses(n, blocked=()): return list(right(n, blocked))[1:]
def repeats(n): return [*right(n), next(right(n))]
def invalid(n): return [*right(n), tuple(range(n))]
def swaps_for_invalid(n): return [*loses(n), tuple(range(n))]
def swaps_for_repeat(n): return [*loses(n), loses(n)[0]]
def just_one(n): return list(next(right(n)))
def nothing(n): return []
def counts(n, blocked=()): return len(list(right(n, blocked)))
def miscounts(n, blocked=()): return counts(n, blocked) + 1
def undercounts(n, blocked=()): return counts(n, blocked) - 1

def right_then_hangs(n, blocked=()):
    yield from right(n, blocked)
    while True: pass

def wrong_then_hangs(n):
    yield from right(n)
    yield tuple(range(n))
    while True: pass

def just_in_time(n): spend(4.9); return right(n)
def late(n): spend(5.1); return right(n)

def endless(n):
    while True: yield next(right(n))

calls = []
def only_once(n):
    calls.append(n)
    return right(n) if len(calls) == 1 else loses(n)

def raises(n): return 1 // 0
def aborts(n): os.abort()
def exits(n): sys.exit(0)
def vanishes(n):
    yield from right(n)
    os._exit(0)
def reads(n): return input()
def returns_none(n): pass
def recurses(n): return recurses(n)

def greedy(n):
    hoard = []
    while len(hoard) < 100:
        hoard.append(b"x" * 10_000_000)
    threading.Event().wait()

def prints(n):
    print("noise" * 100_000)
    os.write(1, b"noise")
    os.write(2, b"noise" * 100_000)
    return right(n)

def model(n):
    from ortools.sat.python.cp_model import CpModel
    m = CpModel()
    cols = [m.new_int_var(0, n - 1, f"c{r}") for r in range(n)]
    for slope in (0, 1, -1):
        m.add_all_different(c + slope * r for r, c in enumerate(cols))
    return m, cols

def free_helper(n):
    m, cols = model(n)
    m.new_bool_var("spare")
    return m, cols

def empty_domain(n):
    m, cols = model(n)
    m.new_int_var(1, 0, "none")
    return m, cols

def divides(n):
    m, cols = model(n)
    m.add_division_equality(m.new_int_var(0, n, "half"), cols[0], 2)
    return m, cols
"""
)


@pytest.fixture
def planted(solve, write):
    path = write("planted.py", PLANTED)

    def planted(*names, options=None, solvers=("bitmask",), **request):
        user_solvers = [Solver(name, InFile(path, name)) for name in names]
        return solve("queens 6", options, user_solvers=user_solvers, solvers=solvers, **request)

    return planted


FIRST, SECOND, DIAGONAL = (1, 3, 5, 0, 2, 4), (2, 5, 1, 4, 0, 3), (0, 1, 2, 3, 4, 5)
UNPUBLISHED = {"block": ["0,0"]}


@pytest.mark.extras
@pytest.mark.parametrize("task", ["all", "count"])
@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("loses", [("missing", FIRST)]),
        ("repeats", [("duplicate", FIRST)]),
        ("invalid", [("invalid", DIAGONAL)]),
        ("swaps_for_invalid", [("invalid", DIAGONAL), ("missing", FIRST)]),
        ("swaps_for_repeat", [("duplicate", SECOND), ("missing", FIRST)]),
        ("miscounts", [("count", None)]),
    ],
)
def test_a_wrong_solver_is_blamed(planted, name, faults, task):
    report = planted(name, task=task)
    assert report.verdict == "disagree"
    assert [(f.solver, f.kind, f.solution) for f in report.faults] == [(name, *f) for f in faults]


@pytest.mark.parametrize("name", ["loses", "miscounts", "undercounts"])
def test_faults_are_found_without_a_published_count(planted, name):
    report = planted(name, "counts", options=UNPUBLISHED)
    assert (report.verdict, {fault.solver for fault in report.faults}) == ("disagree", {name})


def test_solvers_that_share_a_mistake_are_held_to_the_published_count(write, pool):
    path = write("planted.py", PLANTED)
    twins = [Solver(name, InFile(path, "loses"), "handwritten") for name in ("one", "two")]
    puzzle = replace(find_problem("queens"), handwritten=twins, models=())
    report = compare(puzzle, Case({"n": 6}), Request(), pool)
    assert [(fault.solver, fault.kind) for fault in report.faults] == [
        ("one", "count"),
        ("two", "count"),
    ]


def test_first_catches_a_false_claim_of_no_solution(planted):
    assert [fault.kind for fault in planted("nothing", task="first").faults] == ["missing"]
    assert planted("just_one", task="first").verdict == "agree"


def test_a_free_helper_variable_is_caught_on_every_backend(planted):
    report = planted("free_helper")
    assert [(run.count, run.raw_count) for run in report.runs] == [(4, 8), (4, 8), (4, 4)]
    assert {(fault.solver, fault.kind) for fault in report.faults} == {
        ("free_helper@cpsat", "duplicate"),
        ("free_helper@python-constraint", "duplicate"),
    }


@pytest.mark.extras
@pytest.mark.parametrize("name", ["right", "counts", "prints", "model", "divides"])
def test_a_right_solver_agrees(planted, name):
    report = planted(name)
    assert (report.verdict, report.count) == ("agree", 4)


def test_a_timeout_never_reads_as_agreement(planted):
    report = planted("right_then_hangs", solvers=["bitmask", "flags"], timeout=0.5)
    assert (report.verdict, report.runs[0].status) == ("inconclusive", "stopped")
    assert report.runs[0].count is None


@pytest.mark.parametrize(("name", "status"), [("just_in_time", "complete"), ("late", "stopped")])
def test_the_limit_is_on_cpu_time_however_soon_the_answer_comes(planted, clock, name, status):
    assert planted(name, timeout=5).runs[0].status == status


@pytest.mark.extras
def test_a_stopped_run_can_be_refuted_and_can_refute(planted):
    assert planted("wrong_then_hangs", timeout=1).faults[0].kind == "invalid"
    assert planted("endless", timeout=2).faults[0].kind == "duplicate"
    report = planted("right_then_hangs", "loses", options=UNPUBLISHED, timeout=1)
    assert [(fault.solver, fault.kind) for fault in report.faults] == [("loses", "missing")]


def test_every_repetition_is_checked(planted):
    (fault,) = planted("only_once", repeat=3).faults
    assert (fault.kind, fault.reason[:15]) == ("missing", "on repetition 2")


@pytest.mark.extras
@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("raises", "ZeroDivisionError"),
        ("aborts", "its process"),
        ("exits", "SystemExit"),
        ("vanishes", "exited with status 0"),
        ("reads", "cannot use input()"),
        ("returns_none", "(1, 3, 0, 2)"),
        ("recurses", "RecursionError"),
        ("empty_domain", "CP-SAT rejects the model"),
    ],
)
def test_a_crash_costs_one_row(planted, name, reason):
    report = planted(name, solvers=["bitmask", "flags"], backends=["cpsat"])
    assert report.verdict == "inconclusive"
    assert [run.status for run in report.runs] == ["error", "complete", "complete"]
    assert reason in report.runs[0].reason


@pytest.mark.extras
def test_eating_memory_costs_one_row(cli, write):
    write("planted.py", PLANTED)
    result = cli("queens 6 --with planted.py:greedy --solvers bitmask --memory 0.3 --json")
    assert result.status == 3
    assert "memory" in result.run("planted.py:greedy")["reason"]
    assert result.run("bitmask")["count"] == 4


def test_a_solver_that_lacks_a_parameter_is_unsupported(planted):
    report = planted("repeats", options=UNPUBLISHED)
    assert (report.verdict, report.runs[0].status) == ("inconclusive", "unsupported")


def test_a_disagreement_is_drawn(cli, write):
    write("planted.py", PLANTED)
    result = cli("queens 4 --with planted.py:swaps_for_invalid --solvers bitmask")
    assert result.status == 1
    assert "(0, 0) and (1, 1) attack each other along a diagonal" in result.prose
    assert "misses 1 solution" in result.prose
    assert ". Q . .\n  . . . Q\n  Q . . .\n  . . Q ." in result.out


def test_what_a_solver_prints_stays_out_of_the_json(program, write):
    write("planted.py", PLANTED)
    result = program("queens 4 --with planted.py:prints --solvers bitmask --json")
    assert (result.json["verdict"], result.err) == ("agree", "")
