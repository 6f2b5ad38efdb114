"""Batches pass only what matches our rung, and lose nothing that a full comparison would find."""

import pytest
from supplied_clock import SPEND

import bothways
from bothways import puzzles
from bothways.commands.check.batches import MOST, in_batches
from bothways.commands.check.functions import FunctionSubject, last_probe
from bothways.commands.check.result import Failure, Trial
from bothways.commands.check.scope import Scope
from bothways.core.paths import LESSONS
from bothways.core.puzzle import Solver
from bothways.engine.compare import adapted
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.problems import find_problem
from bothways.solvers.loading import InFile

pytestmark = pytest.mark.usefixtures("warm")

QUEENS = """
from itertools import permutations

def boards(n, blocked=()):
    lines = lambda p, slope: len({c + slope * r for r, c in enumerate(p)})
    free = (p for p in permutations(range(n)) if not {*enumerate(p)} & {*blocked})
    return [p for p in free if lines(p, 1) == lines(p, -1) == n]

calls = []
def solve(n, blocked=()):
    found = boards(n, blocked)
    calls.append(n)
    return %s if n == 6 and calls.count(6) == 1 else found
"""


def trials_of(puzzle, path, name, instances, task="all"):
    scope = Scope(puzzle := find_problem(puzzle))
    request = Request(
        user_solvers=[Solver(name, InFile(path, name))], solvers=puzzle.references, task=task
    )
    with Pool(request.memory) as pool:
        subject = FunctionSubject(scope, adapted(puzzle, last_probe(scope), request, pool), pool)
        return subject.in_batches()(instances, 3)


def sixth_gives(write, answer, task="all"):
    """The solver gives this answer for n = 6, and only the first time that it is asked."""
    path = write("once.py", SPEND + QUEENS % answer)
    return trials_of("queens", path, "solve", [{"n": n} for n in (4, 3, 6, 5)], task)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.extras)


@pytest.mark.parametrize(
    ("answer", "task", "kind"),
    [
        ("found[1:]", "all", "missing"),
        ("1 / 0", "all", "crash"),
        slow("found[:3] + found[:1]", "all", "duplicate"),
        slow("os._exit(1)", "all", "crash"),
        slow("[tuple(range(6))]", "first", "invalid"),
        slow("[]", "first", "missing"),
    ],
)
def test_a_fault_counts_even_if_a_second_call_would_hide_it(write, answer, task, kind):
    _, passed, failed = sixth_gives(write, answer, task)
    assert passed.matched == 0 and kind in {fault.kind for fault in failed.faults}
    assert {run.side for run in failed.comparisons[0].runs} == {"handwritten", "model"}


@pytest.mark.parametrize(
    ("answer", "task", "matched"),
    [
        ("[{*enumerate(p)} for p in found[::-1]]", "all", [None, 0, 4, 10]),
        slow("len(found)", "count", [None, 0, 4, 10]),
        slow("found[::-1]", "first", [None, 0, 1, 1]),
    ],
)
def test_any_order_and_form_passes_without_the_model(write, answer, task, matched):
    assert [trial.matched for trial in sixth_gives(write, answer, task)] == matched


@pytest.mark.extras
def test_a_run_that_overruns_is_left_for_a_limit_of_its_own(write, clock):
    path = write("once.py", SPEND + QUEENS % "hang()")
    asked = ([{"n": n} for n in sizes] for sizes in ((4, 3, 6, 5), (6, 5)))
    first, second = (trials_of("queens", path, "solve", each) for each in asked)
    assert len(first) <= 2 and not any(trial.failure for trial in first)
    assert [trial.failure for trial in second] == [Failure.LATE]


@pytest.mark.extras
@pytest.mark.parametrize("name", puzzles.classics())
def test_each_best_rung_matches_itself(name):
    instances = [last_probe(Scope(find_problem(name))).instance] * 3
    path, rung = LESSONS / "handwritten" / f"{name}.py", find_problem(name).references[0]
    sample, *rest = trials_of(name, path, rung, instances)
    assert [(t.matched is None, t.solvable) for t in rest] == [(False, sample.solvable)] * 2


@pytest.mark.extras
def test_the_report_says_how_many_the_model_confirmed(clock, write):
    lesson = (LESSONS / "handwritten" / "sudoku.py").read_text()
    costing = "def solve(grid):\n    spend(0.01)\n    return two_rules(grid)\n"
    report = bothways.check("sudoku", str(write("mine.py", SPEND + lesson + costing)), budget=0.6)
    alone, words = report.to_dict()["by_one_half"], " ".join(str(report).split())
    assert alone > 0
    assert f"from singles, and all_different confirmed {report.tried - alone:,} of" in words


@pytest.mark.parametrize("threads", [1, 2])
def test_inputs_that_a_batch_leaves_over_are_tried_later(threads):
    inputs = ((k % 3, k) for k in range(100))
    batches = in_batches(lambda values: [Trial()] * min(len(values), 7), inputs, bool, threads)
    assert sorted(t.value for batch in batches for t in batch) == [k for k in range(100) if k % 3]


@pytest.mark.parametrize(("comparisons", "largest"), [((), MOST), (("full",), 4)])
def test_batches_grow_only_while_they_need_no_full_comparisons(comparisons, largest):
    def attempt(values):
        return [Trial(comparisons=comparisons)] * len(values)

    assert max(map(len, in_batches(attempt, ((1, k) for k in range(3000)), bool, 1))) == largest
