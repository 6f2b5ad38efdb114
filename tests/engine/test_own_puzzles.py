"""Users' puzzles: the optional parts of `Puzzle`, and no false pass or false blame on them."""

import os
import subprocess
import sys
from itertools import groupby, permutations, product

import pytest
from conftest import COMMAND, ROOT

import bothways
from bothways import BadInput, Puzzle

pytestmark = pytest.mark.usefixtures("warm")


def prose(report):
    return " ".join(str(report).split())


def unblamed(report):
    return report.verdict == "disagree" and not any(fault.blamed for fault in report.faults)


def up_to(top, sign=1):
    def model():
        from ortools.sat.python.cp_model import CpModel

        m = CpModel()
        x = m.new_int_var(0, top, "x")
        m.maximize(sign * x + 10)
        return m, [x]

    return model


def test_two_bare_counts_blame_nobody(cli, write):
    write("mine.py", "def ignores(n, blocked=()): return 92")
    line = "queens 8 --block 0,0 --count --solvers vector --with mine.py:ignores"
    report, result = cli(line, "--json").json, cli(line)
    assert [(f["solver"], f["blamed"]) for f in report["faults"]] == [
        ("mine.py:ignores", False),
        ("vector", False),
    ]
    assert (result.status, report["count"]) == (1, None) and "at fault" not in result.out
    assert "92 solutions 88 solutions mine.py:ignores vector" in result.prose


@pytest.mark.extras
@pytest.mark.parametrize("task", ["first", "all"])
def test_different_optima_never_agree(task):
    puzzle = Puzzle("top", dict, lambda s: None, models=[up_to(5), up_to(3)])
    report = bothways.compare(puzzle, {}, solvers="models", backends="cpsat", task=task)
    assert unblamed(report) and [run.best for run in report.runs] == [15, 13]


@pytest.mark.extras
@pytest.mark.parametrize("task", ["first", "all"])
@pytest.mark.parametrize(("gives", "top"), [(3, 5), (5, 3)])
@pytest.mark.parametrize("as_user_solvers", [False, True])
def test_a_backtracker_is_held_to_the_models_objective(task, gives, top, as_user_solvers):
    halves = [] if as_user_solvers else [[lambda: [(gives,)]], [up_to(top)]]
    user_solvers = [lambda: [(gives,)], up_to(top)] if as_user_solvers else None
    puzzle = Puzzle("top", dict, lambda s: None, *halves)
    report = bothways.compare(puzzle, {}, solvers=user_solvers, backends="cpsat", task=task)
    assert unblamed(report) and f"The optima differ: {gives + 10} and {top + 10}" in prose(report)


def test_a_models_own_optimum_is_held_to_a_published_one():
    puzzle = Puzzle(
        "top", dict, models=[up_to(3)], published=lambda: Puzzle.Published("x", best=15)
    )
    assert [fault.kind for fault in bothways.compare(puzzle, backends="cpsat").faults] == ["best"]


def test_a_backend_that_was_named_has_to_finish(solve):
    line, backends = "factors 999999999989", ["cpsat", "python-constraint"]
    options = {"solvers": ["square_root", "models"]}
    assert solve(line, **options).verdict == "agree"
    assert solve(line, backends=backends, **options).verdict == "inconclusive"


def arrangements(items):
    return permutations(items)


def test_everyone_gets_a_copy_of_the_instance():
    def check(solution, items):
        for item in solution:
            items.remove(item)

    def draw(solution, items):
        items.clear()

    puzzle = Puzzle("p", dict, check, [arrangements, arrangements], draw=draw)
    report = bothways.compare(puzzle, instance := {"items": [1, 2, 3]}, show=6)
    assert (report.verdict, report.count, bool(str(report))) == ("agree", 6, True)
    assert report.instance == instance == {"items": [1, 2, 3]}


@pytest.mark.parametrize(("sense", "best"), [("maximise", 10), ("minimise", -10)])
def test_an_objective_may_take_the_instance(sense, best):
    def value(taken, values, **_):
        return (1 if sense == "maximise" else -1) * sum(v * t for v, t in zip(values, taken))

    puzzle = Puzzle("knapsack", dict, None, [lambda **_: [(1, 0, 1)]], **{sense: value})
    assert bothways.compare(puzzle, {"values": [4, 5, 6], "room": 8}).best == best


def test_with_no_checker_nothing_is_called_right():
    puzzle = Puzzle("p", dict, handwritten=[arrangements, lambda items: [tuple(items)]])
    same = bothways.compare(puzzle, {"items": [1]})
    assert same and "no checker" in prose(same) and "obeys" not in prose(same)
    report = bothways.compare(puzzle, {"items": [1, 2]})
    assert unblamed(report) and (2, 1) in [fault.solution for fault in report.faults]
    assert " is right," not in prose(report).replace("which is right,", "")


def test_a_checker_that_fails_on_an_answer_blames_nobody():
    puzzle = Puzzle("p", dict, lambda s: s[1] > 0, [lambda: [(1, 2)]])
    report = bothways.compare(puzzle, {}, solvers=lambda: [(1, 2), (1,)])
    assert (report.verdict, report.faults) == ("inconclusive", ())
    assert "IndexError" in report.runs[0].reason


RULES = """
from bothways import Puzzle

def read(n: int): return {"n": n}
def validate(n):
    if n < 2:
        raise ValueError("n must be at least 2")
def read_file(lines):
    return (read(int(text)) for number, text in lines if text)
def check(pair, n):
    assert sum(pair) == n and min(pair) > 0, "wrong sum"

PUZZLE = Puzzle(
    "split", read, check, validate=validate, read_file=read_file,
    canonical=lambda pair, n: sorted(pair),
    published=lambda n: Puzzle.Published("a formula", n // 2) if n < 50 else None,
    random=lambda rng, size: {"n": 8 * size}, edge_cases=[{"n": 2}],
    smaller=lambda n: [{"n": n - 2}],
)
def right(n): return [(n - k, k) for k in range(1, n // 2 + 1)]
def lossy(n): return right(n)[: 3]
def zero(n): return [*right(n), (0, n)]
"""


def test_the_rules_alone(cli, write):
    write("rules.py", RULES)
    cli("rules.py 4").assert_refused("no solvers of its own", "--with")
    cli("rules.py 1 --with rules.py:right").assert_refused("at least 2")
    result = cli("rules.py --file - --with rules.py:right --show 1 --json", stdin="4\n1\n5\nx\n")
    assert [(r["verdict"], r["solutions"]) for r in result.lines] == [
        ("solved", [[1, 3]]),
        ("solved", [[1, 4]]),
    ]
    assert result.status == 2 and "line 2: " in result.err and "line 4: " in result.err
    lossy = cli("check rules.py rules.py:lossy --json").json
    assert lossy["counterexample"] == {"instance": {"n": 8}}
    assert "a formula gives 4" in lossy["faults"][0]["reason"]
    assert "would show a lost solution" in cli("check rules.py rules.py:right").prose


@pytest.mark.extras
def test_python_dash_o_leaves_a_checker_its_assertions(write, tmp_path):
    def run(*words):
        env = os.environ | {"PYTHONPATH": str(ROOT)}
        return subprocess.run(
            [sys.executable, "-O", *words], cwd=tmp_path, env=env, capture_output=True
        )

    write("rules.py", RULES)
    assert run(COMMAND[1], "rules.py", "60", "--with", "rules.py:zero").returncode == 1
    outer = "import rules, bothways\nALL = [rules.check]\n"
    outer += "PUZZLE = bothways.Puzzle('p', rules.read, lambda s, n: ALL[0](s, n))"
    write("outer.py", outer)
    refused = run(COMMAND[1], "outer.py", "60", "--with", "rules.py:zero")
    assert refused.returncode == 2 and b"python -O" in refused.stderr
    script = "import bothways, rules; bothways.compare(rules.PUZZLE, {'n': 60}, solvers=rules.zero)"
    assert b"BadInput: python -O" in run("-c", script).stderr


def runs(line):
    return tuple(len(list(group)) for filled, group in groupby(line) if filled)


def every_grid(rows, cols):
    lines = [[r for r in product((0, 1), repeat=len(cols)) if runs(r) == clue] for clue in rows]
    assert all(lines) and sum(map(sum, rows)) == sum(map(sum, cols)), "an illegal instance"
    return [grid for grid in product(*lines) if tuple(map(runs, zip(*grid))) == cols]


def random_nonogram(rng, size):
    grid = [[rng.random() < 0.55 for _ in range(size)] for _ in range(size)]
    return {"rows": tuple(map(runs, grid)), "cols": tuple(map(runs, zip(*grid)))}


def test_shrinking_keeps_to_the_instances_that_the_puzzle_makes():
    def check(grid, rows, cols):
        return (tuple(map(runs, grid)), tuple(map(runs, zip(*grid)))) == (rows, cols)

    puzzle = Puzzle("nonogram", dict, check, [every_grid], random=random_nonogram)
    report = bothways.check(puzzle, lambda rows, cols: every_grid(rows, cols)[:1])
    assert report.counterexample["instance"] == {"rows": ((1,), (1,)), "cols": ((1,), (1,))}


def test_a_failure_is_reported_although_smaller_instances_break_the_puzzle():
    def fragile(n):
        return [(n,)] if n > 5 else 1 // 0

    parts = {"random": lambda rng, size: {"n": 9}, "validate": lambda n: n >= 0}
    report = bothways.check(Puzzle("p", dict, lambda s, n: None, [fragile], **parts), lambda n: [])
    assert (report.verdict, report.counterexample) == ("disagree", {"instance": {"n": 6}})


@pytest.mark.parametrize(
    "parts",
    [
        {"maximise": sum, "minimise": sum},
        {"draw": 3},
        {"published": lambda: 3},
        {"models": 3},
        {"edge_cases": list},
        {"wording": {}},
        {"published": lambda: Puzzle.Published("x", "3")},
    ],
)
def test_a_misplaced_part_is_named(parts):
    with pytest.raises(BadInput, match=next(iter(parts))):
        bothways.compare(Puzzle("p", dict, None, [list], **parts), {})


@pytest.mark.extras
def test_a_diagnosis_covers_every_way_to_write_the_solution():
    def split(n, lossy=False):
        from ortools.sat.python.cp_model import CpModel

        m = CpModel()
        a, b = m.new_int_var(1, n, "a"), m.new_int_var(1, n, "b")
        m.add(a + b == n)
        if lossy:
            m.add(a >= b)
            m.add(a <= n - 2)
        return m, [a, b]

    hand = [lambda n: [(1, 3), (2, 2)]]
    puzzle = Puzzle("p", dict, lambda s, n: None, hand, canonical=lambda s, n: sorted(s))
    solvers = [split, lambda n: split(n, lossy=True)]
    both, lossy = bothways.compare(puzzle, {"n": 4}, solvers=solvers, backends="cpsat").faults
    assert "written in several ways" in both.diagnosis and "a <= n - 2" in lossy.diagnosis
