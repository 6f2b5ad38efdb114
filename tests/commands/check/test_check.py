"""`check` on users' functions: the gallery, the diagnoses, and the shapes that we accept."""

import importlib
import shlex
from random import Random

import pytest
from conftest import ROOT
from supplied_clock import SPEND

import bothways
from bothways import puzzles
from bothways.commands.compare.options import from_words
from bothways.core.puzzle import Solver
from bothways.engine.problems import find_problem
from bothways.formats.instances import as_words, from_python
from bothways.solvers.loading import InFile

pytestmark = pytest.mark.usefixtures("warm")

EXAMPLES = ROOT / "examples"

GALLERY = [
    ("queens", "forgotten_diagonal", {"n": 2}, "along a diagonal"),
    ("queens", "missing_undo", {"n": 4}, "Nothing that starts (1,) is found"),
    ("queens", "negative_index", {"n": 4}, "last partial solution that it reaches is (1, 3, 0)"),
    ("queens", "aliased_list", {"n": 4}, "yields one list and goes on changing it"),
    ("queens", "tight_symmetry", {"n": 1}, "line 23: model.add(cols[0] < n // 2)"),
    ("queens", "one_way_implication", {"n": 1}, "nothing fixes the value of in_corner"),
    ("bishops", "absolute_diagonal", {"squares": {(1, 0), (1, 2)}}, "has one of value 2"),
]


def prose(report):
    return " ".join(str(report).split())


@pytest.mark.extras
@pytest.mark.parametrize(("puzzle", "name", "smallest", "diagnosis"), GALLERY)
def test_the_gallery(puzzle, name, smallest, diagnosis):
    report = bothways.check(puzzle, f"{EXAMPLES / name}.py:wrong")
    assert (report.verdict, report.counterexample["instance"]) == ("disagree", smallest)
    assert diagnosis in prose(report)
    twin = bothways.check(puzzle, f"{EXAMPLES / name}.py:right", budget=0.5)
    assert (twin.verdict, twin.counterexample) == ("agree", None)
    assert twin.tried > twin.without_solution


def test_the_command_that_it_prints_fails_too(cli):
    result = cli("check bishops --json --seed 3", f"{EXAMPLES}/absolute_diagonal.py:wrong")
    assert (result.status, len(result.json["counterexample"]["instance"]["squares"])) == (1, 2)
    assert cli("", *shlex.split(result.json["reproduce"])[2:]).status == 1


def test_the_explore_command_that_it_prints_replays_the_fault(cli, tmp_path):
    result = cli("check queens --json", f"{EXAMPLES}/missing_undo.py:wrong")
    assert cli("", *shlex.split(result.json["explore"])[2:]).status == 0
    assert "came back changed" in (tmp_path / "search.html").read_text(encoding="utf-8")


def test_a_function_with_no_search_gets_no_explore_command(cli, write):
    file = write("flat.py", "def solve(n):\n    return [tuple(range(n))]\n")
    result = cli("check queens --json", f"{file}:solve")
    assert (result.status, result.json["explore"]) == (1, None)


def test_a_solver_that_is_wrong_on_most_small_sizes_is_not_taken_for_one_of_a_fixed_size(tmp_path):
    short = "[(a, x // a) for a in range(2, int(x**0.5)) if x % a == 0]"  # right on 10, 14 and 15
    (tmp_path / "mine.py").write_text(f"def solve(x): return {short}")
    report = bothways.check("factors", f"{tmp_path}/mine.py")
    assert (report.verdict, report.counterexample["instance"]) == ("disagree", {"x": 4})


def test_a_proper_symmetry_break_passes_under_unique(cli):
    result = cli("check queens --unique --budget 1", f"{EXAMPLES}/tight_symmetry.py:halved")
    assert result.status == 0 and "had no solution" in result.prose


@pytest.mark.extras
@pytest.mark.parametrize("name", puzzles.classics())
def test_the_bottom_rung_is_slow_but_passes(name):
    rung = find_problem(name).solvers[0]
    report = bothways.check(name, f"{ROOT / 'handwritten' / name}.py:{rung.name}", budget=1)
    assert report.verdict == "agree" and not any("left out" in note for note in report.notes)
    assert report.notes[0].startswith("Among the largest tried: ")
    if name == "magic":  # its instances stop growing, and more time would not help
        assert report.notes == ("Among the largest tried: magic squares of order 3.",)


@pytest.mark.parametrize("name", puzzles.names())
def test_every_instance_can_be_written_as_a_command(name):
    puzzle, rng = find_problem(name), Random(0)
    for made in [*puzzle.edge_cases, *(puzzle.random(rng, size) for size in range(1, 11))]:
        instance = from_python(puzzle, made)
        assert from_words([name, *as_words(puzzle, instance)]).case.instance == instance


MINE = """
import os
import numpy as np
from neighbour import boards

def lists(n): return [list(b) for b in boards(n)]
def arrays(n): return np.array(boards(n))
def numpy_tuples(n): return (tuple(np.array(b)) for b in boards(n))
def numpy_count(n): return np.int64(len(boards(n)))
def squares(n): return [set(enumerate(b)) for b in boards(n)]
def grids(n): return [[[int(c == q) for c in range(n)] for q in b] for b in boards(n)]
def flags(n): return [{(r, c): c == b[r] for r in range(n) for c in range(n)} for b in boards(n)]
def renamed(size): return boards(size)

class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        return [["." * q + "Q" + "." * (n - q - 1) for q in b] for b in boards(n)]

def problem(n):
    from constraint import Problem
    p = Problem()
    p.addVariables(range(n), range(n))
    p.addConstraint(lambda *b: b in boards(n), range(n))
    return p

def stub(n):
    if n > 1:
        raise NotImplementedError
    return boards(n)

def words(n): return ["yes"]
def state(board, row): return row == len(board)

def crashes(n):
    return boards(n) if n < 5 else [][n]

def aborts(n):
    return boards(n) if n < 3 else os.abort()

def hangs(n):
    while n == 3:
        pass
    return boards(n)

found = []
def remembers(n):
    found.extend(boards(n))
    return found

def in_place(n):
    cols, result = [0] * n, []
    def place(row):
        if row == n:
            return result.append(tuple(cols))
        for col in range(n - (row == 1)):
            if all(c != col and abs(c - col) != row - r for r, c in enumerate(cols[:row])):
                cols[row] = col
                place(row + 1)
    place(0)
    return result
"""
NEIGHBOUR = """
from functools import cache
from itertools import permutations

@cache
def boards(n):
    lines = lambda p, slope: len({c + slope * r for r, c in enumerate(p)})
    return [p for p in permutations(range(n)) if lines(p, 1) == lines(p, -1) == n]
"""


@pytest.fixture
def mine(write):
    write("neighbour.py", NEIGHBOUR)
    return write("mine.py", MINE)


def test_shapes_that_people_use(solve, mine):
    names = "lists arrays numpy_tuples numpy_count squares grids flags renamed"
    names += " Solution.solveNQueens problem"
    user_solvers = [Solver(name, InFile(mine, name)) for name in names.split()]
    report = solve("queens 5", user_solvers=user_solvers, solvers=["bitmask"])
    assert (report.verdict, [run.count for run in report.runs]) == ("agree", [10] * 11)
    assert report.runs[-2].solver == "problem@python-constraint"


@pytest.mark.extras
@pytest.mark.parametrize(
    ("name", "n", "kind", "phrase"),
    [
        ("crashes", 5, "crash", "in crashes return boards(n) if n < 5 else [][n]"),
        ("aborts", 3, "crash", "in aborts"),
        ("hangs", 3, "hang", "in hangs"),
        ("remembers", 1, "duplicate", "its result depends on an earlier call"),
        ("remembers", 1, "duplicate", "Came back 1 solution, on the first of two calls"),
        ("in_place", 4, "missing", "the last partial solution that it reaches is (1,)"),
    ],
)
def test_failures_are_explained(mine, name, n, kind, phrase):
    report = bothways.check("queens", f"{mine}:{name}", timeout=1.5 if kind == "hang" else 30)
    assert (report.counterexample, report.faults[0].kind) == ({"instance": {"n": n}}, kind)
    assert phrase in prose(report) and "bothways/" not in prose(report)


def test_instances_that_it_cannot_take_do_not_count_as_a_size_reached():
    def greedy(n, edges):
        colours = []
        for v in range(n):
            used = {colours[min(edge)] for edge in edges if max(edge) == v}
            colours.append(min(set(range(n)) - used))
        return colours

    found = bothways.check("colouring", greedy, task="first", budget=0.001).to_dict()
    assert found["verdict"] == "disagree" or found["largest_size"] >= 4


def test_declining_nearly_everything_is_no_pass(mine):
    report = bothways.check("queens", f"{mine}:stub", budget=0.5)
    assert (report.verdict, report.tried) == ("inconclusive", 1)
    assert "it declined" in prose(report)


@pytest.mark.extras
def test_a_slow_backend_shows_no_stack_of_ours(solve):
    user_solver = Solver("mine", InFile(ROOT / "models/magic.py", "sums"))
    options = {"solvers": ["sums"], "backends": ["python-constraint"], "timeout": 0.5}
    report = solve("magic 6", user_solvers=[user_solver], **options)
    assert [(run.status, run.traceback) for run in report.runs] == [("stopped", None)] * 2


MODELS = """
from ortools.sat.python.cp_model import CpModel

def base(n, least=0):
    model = CpModel()
    cols = [model.new_int_var(least, n - 1, f"c{r}") for r in range(n)]
    for slope in (0, 1, -1):
        model.add_all_different(c + slope * r for r, c in enumerate(cols))
    return model, cols

def together(n):
    model, cols = base(n)
    flag = model.new_bool_var("flag")
    model.add(cols[0] != 1).only_enforce_if(flag)
    model.add(cols[0] + cols[1] >= 0)
    model.add(flag == 1)
    return model, cols

def narrow(n):
    model, cols = base(n)
    total = model.new_int_var(0, 2, "total")
    model.add(total == cols[0] + cols[1])
    return model, cols

def domain(n):
    return base(n, 1)

def objective(n):
    model, cols = base(n)
    model.maximize(cols[0])
    return model, cols

def decoded(n):
    model, cols = base(n)
    model.add(cols[0] > cols[1])
    return model, cols[::-1], lambda values: values[::-1]

def both(n):
    model, cols = base(n)
    model.add(cols[0] != 1)
    model.add(cols[0] != 2)
    return model, cols
"""


@pytest.mark.extras
@pytest.mark.parametrize(
    ("name", "lines", "missed_by"),
    [
        ("together", [14, 16], None),
        ("narrow", [21, 22], 2),  # 1 + 3, against a total of at most 2
        ("domain", [6], None),
        ("objective", [30], None),
        ("decoded", [35], 3),  # 1 > 3
    ],
)
def test_a_lost_solution_is_traced_to_lines_of_the_model(solve, write, name, lines, missed_by):
    user_solver = Solver(name, InFile(write("model.py", MODELS), name))
    report = solve("queens 4", user_solvers=[user_solver], solvers=["bitmask"], backends=["cpsat"])
    source = MODELS.split("\n")
    expected = [f"  model.py, line {number}: {source[number - 1].strip()}" for number in lines]
    expected += [f"      missed by {missed_by}"] if missed_by else []
    assert report.faults[0].diagnosis.split("\n")[1:] == expected


def test_a_minimal_set_of_placed_queens_is_named(cli):
    line = "queens 8 --solvers bitmask --place 0,0 --place 1,2 --place 6,1 --json"
    assert "at (0, 0) and (1, 2) already make it impossible" in cli(line).json["notes"][0]
    assert "even without" in cli("queens 3 --solvers bitmask --place 0,0").out


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("check queens", "expected: check PUZZLE"),
        ("check bishops -- ./a.out", "judge's format"),
        ("check queens -- ./a.out", "cannot run ./a.out"),
        ("check boj9663 mine.py:f", "expected: check boj9663 -- COMMAND"),
        ("check boj9663 -- ./absent", "cannot run ./absent"),
        ("check queens mine.py:Solution", "Solution.solveNQueens"),
        ("check queens mine.py:lists --budget 0", "above 0"),
    ],
)
def test_bad_arguments(cli, mine, line, phrase):
    cli(line).assert_refused(phrase)


@pytest.fixture
def costing(write, clock):
    """A solver that takes `seconds` on the supplied clock, and returns `answer`."""

    def costing(parameter, seconds, answer):
        source = f"def f({parameter}):\n    spend({seconds})\n    return {answer}"
        return f"{write('slow.py', SPEND + source)}:f"

    return costing


def test_slow_is_no_hang_where_the_plainest_rung_is_slow_too(costing):
    solver = costing("n", "4 * (n == 7)", "(1, 0, 0, 2, 10, 4, 40)[n - 1]")
    assert bothways.check("queens", solver, budget=3).verdict == "agree"


@pytest.mark.extras
@pytest.mark.parametrize(
    ("name", "phrase"), [("words", "expected a tuple"), ("state", "takes board and row")]
)
def test_what_cannot_be_called_or_read_is_not_wrong(mine, name, phrase):
    report = bothways.check("queens", f"{mine}:{name}")
    assert (report.verdict, report.faults, report.counterexample) == ("inconclusive", (), None)
    assert phrase in prose(report)


def test_a_solver_that_grows_slow_passes_on_what_it_reaches(costing):
    pairs = "[(a, x // a) for a in range(2, x) if x % a == 0 and a * a <= x]"
    steep = costing("x", "0 if x < 6 else 0.05 if x < 30 else 99", pairs)
    report = bothways.check("factors", steep, timeout=0.5, budget=1)
    assert (report.verdict, report.to_dict()["limited_by_time"]) == ("agree", True)
    assert "Time allowed only small instances" in prose(report).partition("Among")[0]


@pytest.mark.extras
def test_slow_does_not_hide_wrong(costing):
    pairs = "[(a, x // a) for a in range(2, x) if x % a == 0 and a * a <= x != 16]"
    steep = costing("x", "0 if x < 6 else 0.02 if x < 17 else 99", pairs)
    report = bothways.check("factors", steep, timeout=0.5, seed=1)
    assert report.counterexample == {"instance": {"x": 16}}


def test_chance_is_not_taken_for_an_earlier_call(solve, write, tmp_path):
    source = f"""
    import os
    def once(n):
        marker = {str(tmp_path / "marker")!r} + str(n)
        seen = os.path.exists(marker)
        open(marker, "w").close()
        return 3 if seen else 2
    """
    user_solver = Solver("once", InFile(write("once.py", source), "once"))
    (fault,) = solve("queens 4", user_solvers=[user_solver], solvers=["flags"], repeat=2).faults
    assert "does not always give the same answer" in fault.diagnosis


def test_a_renaming_is_named_only_when_there_is_one(solve, write):
    source = (
        "def same(n, edges): return [(5, 7)] * 2\ndef renamed(n, edges): return [(5, 7), (7, 5)]"
    )
    user_solvers = [
        Solver(name, InFile(write("c.py", source), name)) for name in ("same", "renamed")
    ]
    same, renamed = solve("colouring 0-1", user_solvers=user_solvers, solvers=["dsatur"]).faults
    assert same.diagnosis is None and "(5, 7) and (7, 5)" in renamed.diagnosis


def test_the_lines_blamed_for_a_lost_family_reject_all_of_it(solve, write):
    user_solver = Solver("both", InFile(write("model.py", MODELS), "both"))
    report = solve(
        "queens 4", user_solvers=[user_solver], solvers=["bitmask"], backends=["cpsat"], unique=True
    )
    lines = report.faults[0].diagnosis.split("\n")[1:]
    assert [line.rpartition(": ")[2] for line in lines] == [
        "model.add(cols[0] != 1)",
        "model.add(cols[0] != 2)",
    ]


@pytest.mark.extras
@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("magic 3", [[2, 7, 6], [9, 5, 1], [4, 3, 8]]),
        ("magic 3", [[[2, 7, 6], [9, 5, 1], [4, 3, 8]]]),
        ("queens 4", [".Q..", "...Q", "Q...", "..Q."]),
        ("queens 4", {(0, 1), (1, 3), (2, 0), (3, 2)}),
        ("game 3 3", [1, 2]),
        ("cryptarithm A+A=B", {"A": 1, "B": 2}),
    ],
)
def test_one_solution_of_any_shape_is_one_solution(solve, write, line, answer):
    user_solver = Solver("one", InFile(write("one.py", f"def one(**_): return {answer!r}"), "one"))
    report = solve(line, user_solvers=[user_solver], only_user_solvers=True, task="first")
    assert report.verdict == "solved"


def test_a_named_backend_that_declines_is_no_pass(cli, write):
    huge = "\ndef huge(n):\n    model, cols = base(n)\n    x = model.new_int_var(0, 10**9, 'x')\n"
    write(
        "model.py",
        MODELS + huge + "    model.add_modulo_equality(0, x, 10**9 + 7)\n    return model, cols",
    )
    result = cli("check queens model.py:huge --backend cpsat,python-constraint --budget 0.1")
    assert result.status == 3 and "on python-constraint" in result.prose


def test_a_leap_in_cost_is_not_taken_for_a_hang(costing):
    every_grid = costing("n", "99 * (n > 2)", "[((1,),)] * (n == 1)")
    report = bothways.check("magic", every_grid, timeout=0.3, budget=0.1)
    assert (report.verdict, report.faults) == ("inconclusive", ())


@pytest.mark.extras
def test_a_slow_solver_is_tried_on_larger_sizes_while_there_is_budget(costing):
    wrong_from_seven = costing("n", "0.1 * (n > 4)", "(1, 0, 0, 2, 10, 4, 41, 92, 352, 724)[n - 1]")
    report = bothways.check("queens", wrong_from_seven, budget=60)
    assert report.counterexample == {"instance": {"n": 7}}


SPAWNS = """
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor
    from itertools import permutations

    def starting(n, first):
        boards = (p for p in permutations(range(n)) if p[0] == first)
        lines = lambda p, slope: len({c + slope * r for r, c in enumerate(p)})
        return [p for p in boards if lines(p, 1) == lines(p, -1) == n]

    def solve(n):
        with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
            return sum(pool.map(starting, [n] * n, range(n)), [])
"""


@pytest.mark.extras
@pytest.mark.parametrize("in_hand", [False, True])
def test_a_solver_may_spawn_processes(write, monkeypatch, in_hand):
    path = write("spawning.py", SPAWNS)
    monkeypatch.syspath_prepend(path.parent)
    solver = importlib.import_module("spawning").solve if in_hand else f"{path}:solve"
    report = bothways.compare("queens", {"n": 5}, solvers=["pruning", solver])
    assert (report.verdict, report.count) == ("agree", 10)
