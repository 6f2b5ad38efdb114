"""A node means the same in a report, a replay and a budget, however the search is written."""

import pytest

from bothways.commands.explore.recording import record
from bothways.core.lessons import Lesson
from bothways.core.runs import Budgeted
from bothways.solvers.loading import InFile
from bothways.solvers.nodes import against_budget, count_nodes
from bothways.solvers.spec import RunSpec

KNUTHS = {1: 2, 6: 153, 8: 2057}  # the nodes of n queens

HELPERS = """
import functools, itertools
def safe(cols, col):
    return all(c != col and abs(c - col) != len(cols) - r for r, c in enumerate(cols))
def children(n, cols):
    return [(*cols, c) for c in range(n) if safe(cols, c)]
def fib(k):
    return k if k < 2 else fib(k - 1) + fib(k - 2)
def down(k):
    return k and down(k - 1)
def logged(f):
    def wrapper(*args, **kwargs):
        return f(*args, **kwargs)
    return wrapper
def go(n, cols):
    return len(cols) == n or sum(go(n, more) for more in children(n, cols))
"""

SEARCHES = {
    "a helper called extend": """
def extend(cols, col): return (*cols, col)
def solve(n, cols=()):
    if len(cols) == n: yield cols
    for col in range(n):
        longer = extend(cols, col)
        if safe(cols, col): yield from solve(n, longer)
""",
    "a small recursion beside it": "def solve(n): return 0 * fib(5) + go(n, ()) + 0 * fib(4)",
    "a long chain beside it": "def solve(n): return down(200) + go(n, ())",
    "a chain around it": "def solve(n, again=True): return solve(n, False) if again else go(n, ())",
    "a recursion before it and within it": """
def place(n, cols):
    fib(4)
    return len(cols) == n or sum([place(n, more) for more in children(n, cols)])
def solve(n): return 0 * fib(12) + place(n, ())
""",
    "a method": """
class Board:
    def __init__(self, n): self.n = n
    def place(self, cols):
        return len(cols) == self.n or sum(self.place(more) for more in children(self.n, cols))
def solve(n): return Board(n).place(())
""",
    "a method of each child": """
class Board:
    def __init__(self, n, cols): self.n, self.cols = n, cols
    def count(self):
        boards = [Board(self.n, more) for more in children(self.n, self.cols)]
        return len(self.cols) == self.n or sum(board.count() for board in boards)
def solve(n): return Board(n, ()).count()
""",
    "a cache": """
@functools.cache
def solve(n, cols=()): return len(cols) == n or sum(solve(n, more) for more in children(n, cols))
""",
    "a decorator that others share": """
children = logged(children)
@logged
def place(n, cols): return len(cols) == n or sum(place(n, more) for more in children(n, cols))
def solve(n): return logged(lambda: place(n, ()))()
""",
    "a lambda": """
def solve(n):
    place = lambda cols: len(cols) == n or sum([place(more) for more in children(n, cols)])
    return place(())
""",
    "map": """
def solve(n, cols=()):
    return len(cols) == n or sum(map(lambda more: solve(n, more), children(n, cols)))
""",
    "a callback": """
def step(again, n, cols):
    return len(cols) == n or sum(again(again, n, more) for more in children(n, cols))
def solve(n): return step(step, n, ())
""",
    "its loop in another function": """
def solve(n, cols=()): return len(cols) == n or each(n, cols)
def each(n, cols): return sum([solve(n, more) for more in children(n, cols)])
""",
    "its loop's body in another function": """
def solve(n, cols=()): return len(cols) == n or sum(attempt(n, cols, c) for c in range(n))
def attempt(n, cols, col): return safe(cols, col) and solve(n, (*cols, col))
""",
    "two functions that take turns": """
def solve(n, cols=()): return len(cols) == n or sum([odd(n, more) for more in children(n, cols)])
def odd(n, rows): return len(rows) == n or sum(solve(n, more) for more in children(n, rows))
""",
}


def ignore(message):
    pass


def spec_for(source, n):
    return RunSpec(source, {"n": n}, {"blocked": frozenset()}, "a tuple", "all", "cpsat")


@pytest.fixture(autouse=True)
def no_solver_library(monkeypatch):
    """A submission has a process of its own, but other tests have imported CP-SAT into this one."""
    monkeypatch.setattr("bothways.solvers.nodes.uses_solver", lambda: False)


@pytest.fixture
def solver(write):
    return lambda text, n=6: spec_for(InFile(write("mine.py", HELPERS + text), "solve"), n)


def assert_nodes(spec, nodes):
    assert count_nodes(ignore, [spec], 60) == [nodes]
    assert len(record(ignore, spec, 10_000, 60, ()).parents) == nodes
    assert against_budget(ignore, spec, nodes) is Budgeted.WITHIN
    assert against_budget(ignore, spec, nodes - 1) is Budgeted.OVER


@pytest.mark.parametrize("n", KNUTHS)
def test_a_lesson_has_knuths_nodes(n):
    assert_nodes(spec_for(Lesson("handwritten.queens", "pruning"), n), KNUTHS[n])


@pytest.mark.parametrize("style", SEARCHES)
def test_one_search_has_the_same_nodes_however_it_is_written(solver, style):
    assert_nodes(solver(SEARCHES[style]), KNUTHS[6])


@pytest.mark.parametrize(
    "style", ["a recursion before it and within it", "a cache", "its loop in another function"]
)
def test_a_search_that_ends_at_its_root_has_one_node(solver, style):
    assert_nodes(solver(SEARCHES[style], n=0), 1)


@pytest.mark.parametrize(
    "body",
    [
        "return [p for p in itertools.product(range(n), repeat=n) if down(2)]",
        "return list(filter(lambda p: False, itertools.product(range(n), repeat=n)))",
        "k = 0\n    while k < n**n: k += 1",
        "for a in range(n * n):\n        for b in range(n * n): safe((a,), b)",
    ],
)
def test_loops_are_not_nodes(solver, body):
    spec = solver(f"def solve(n):\n    {body}", n=4)
    assert count_nodes(ignore, [spec], 60) == [None]
    assert against_budget(ignore, spec, 10) is Budgeted.NO_RECURSION


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("for _ in range(n): go(n - 1, ())", Budgeted.OVER),
        ("try: go(n + 1, ())\n    except BaseException: return []", Budgeted.OVER),
        ("import sys; sys.settrace(None); go(n + 1, ())", Budgeted.UNWATCHED),
    ],
)
def test_the_budget_cannot_be_dodged(solver, body, outcome):
    assert against_budget(ignore, solver(f"def solve(n):\n    {body}"), 200) is outcome


def test_a_count_that_takes_too_long_is_not_reported(solver):
    assert count_nodes(ignore, [solver("def solve(n): return go(n, ())")], 0) == [None]


def test_a_report_counts_the_search_and_not_a_helper_called_extend(cli, write):
    write("mine.py", HELPERS + SEARCHES["a helper called extend"])
    result = cli("queens 6 --json --solvers pruning --with mine.py:solve")
    assert [run["nodes"] for run in result.json["runs"]] == [153, 153]
