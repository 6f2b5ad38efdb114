"""Bishops, snake, permutations, factors and the game, each against brute force."""

import shlex
from itertools import combinations, permutations, product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bothways import puzzles
from bothways.core.puzzle import Solver
from bothways.engine.problems import find_problem
from bothways.solvers.loading import InFile

CELLS = set(product(range(3), repeat=2))
boards = st.sets(st.sampled_from(sorted(CELLS)))


def longest(candidates):
    best = max(map(len, candidates))
    return [candidate for candidate in candidates if len(candidate) == best], best


@pytest.mark.extras
@given(boards)
@example(set())
@example(CELLS)
def test_bishops(holds, blocked):
    placements = [
        placement
        for k in range(6)
        for placement in combinations(sorted(CELLS - blocked), k)
        if all(abs(a - c) != abs(b - d) for (a, b), (c, d) in combinations(placement, 2))
    ]
    holds("bishops 3", {"block": blocked}, *longest(placements))


def snakes(squares):
    paths, layer = [()], [((0, 0),)] if (0, 0) in squares else []
    while layer:
        paths += layer
        layer = [
            (*path, (r, c))
            for path in layer
            for r, c in squares - set(path)
            if abs(r - path[-1][0]) + abs(c - path[-1][1]) == 1
        ]
    return longest(paths)


@pytest.mark.extras
@given(boards)
@example(set())
@example(CELLS)
@example({(0, 0)})
@example({(0, 1), (1, 0)})
def test_snake(holds, blocked):
    holds("snake 3", {"block": blocked}, *snakes(CELLS - blocked))


@pytest.mark.extras
@given(st.sets(st.sampled_from(list(product(range(5), repeat=2))[1:]), min_size=2, max_size=8))
def test_bounds_lose_nothing_on_larger_boards(solve, blocked):
    for line, solvers in (
        ("snake 5", "depth_first in_reach by_colour dead_ends hugging_walls bounded"),
        ("bishops 6", "by_colour by_diagonal"),
    ):
        assert solve(line, {"block": blocked}, solvers=solvers.split()).verdict == "agree"


@pytest.mark.extras
@given(st.lists(st.integers(-1, 3), min_size=1, max_size=4), st.integers(0, 5))
@example([1, 2, 3], 0)
@example([1, 2], 3)
@example([2, 2, 2, 1], 3)
def test_permutations(holds, items, m):
    holds(f"permutations {','.join(map(str, items))}, {m}", {}, set(permutations(items, m)))


def test_permutations_of_words_and_of_nothing(holds):
    holds("permutations b,a,b", {}, [("a", "b", "b"), ("b", "a", "b"), ("b", "b", "a")])
    holds("permutations 0", {}, [()])
    holds("permutations 0 1", {}, [])


@pytest.mark.extras
@given(st.integers(1, 200))
@example(1)
@example(2)
@example(4)
@example(49)
@example(169)
def test_factors(holds, x):
    holds(f"factors {x}", {}, [(a, b) for b in range(2, x) for a in range(2, b + 1) if a * b == x])


def winner(order, target, reaching_wins):
    """Who wins if the numbers are taken in this order: 0, 1 or nobody."""
    for turn in range(len(order)):
        if sum(order[: turn + 1]) >= target:
            return turn % 2 if reaching_wins else 1 - turn % 2
    return None if reaching_wins else 1 - len(order) % 2


@pytest.mark.extras
@given(st.lists(st.integers(1, 6), min_size=1, max_size=5), st.integers(0, 22), st.booleans())
@example([3, 3, 3], 7, False)
@example([1, 2], 9, True)
@example([1, 2, 4], 9, False)
def test_game(holds, numbers, target, reaching_wins):
    # Fold every complete order of play back, a turn at a time, to the first move.
    first_wins = {o: winner(o, target, reaching_wins) == 0 for o in permutations(numbers)}
    for turn in range(len(numbers) - 1, 0, -1):
        choose = all if turn % 2 else any
        first_wins = {
            start: choose(win for order, win in first_wins.items() if order[:turn] == start)
            for start in {order[:turn] for order in first_wins}
        }
    options = {"reaching": "wins" if reaching_wins else "loses"}
    moves = [move for move, wins in first_wins.items() if wins]
    holds(f"game {','.join(map(str, numbers))}, {target}", options, moves)


@pytest.mark.parametrize(
    ("line", "options", "sentence"),
    [
        ("factors 1", {}, "1 is neither prime nor composite."),
        ("factors 97", {}, "97 is prime."),
        ("factors 91", {}, "91 is composite."),
        ("game 3 3", {}, "The first player wins, by taking 1 or 2."),
        ("game 10 11", {"reaching": "wins"}, "The second player wins, whatever the first move."),
        ("game 30 999", {"reaching": "wins"}, "Nobody wins"),
    ],
)
def test_the_report_says_what_it_means(solve, line, options, sentence):
    assert solve(line, options, solvers=["handwritten"]).notes[0].startswith(sentence)


@pytest.mark.extras
def test_limits_of_the_models(solve):
    report = solve("game 17 100", solvers=["memoised", "positions@cpsat"], task="first")
    assert (report.verdict, report.runs[1].status) == ("inconclusive", "unsupported")
    report = solve("factors 999999999989", solvers=["square_root", "product"])
    assert [run.status for run in report.runs] == ["complete", "complete", "unsupported"]


@pytest.mark.extras
@pytest.mark.parametrize("name", puzzles.names())
def test_each_example_agrees(cli, name):
    report = cli(f"{name} --json", *shlex.split(find_problem(name).wording.example)).json
    assert report["verdict"] == "agree"


MISTAKES = """
def up_to_x(x):
    return [(a, x // a) for a in range(2, x + 1) if x % a == 0]

def careless_snake(squares):
    return [((0, 0), (0, 1))]

def settles(squares):
    return [((0, 0),)]

def silent(squares):
    return []

def as_grids(squares):
    return [[[1, 1, 1]]]

def the_value(squares):
    return 4

def needs_m(items, m):
    from itertools import permutations
    return permutations(items, m)
"""


@pytest.mark.extras
@pytest.mark.parametrize(
    ("line", "options", "name", "kinds"),
    [
        ("factors 7", {}, "up_to_x", ["invalid"]),
        ("snake 1x2", {"block": ["0,0"]}, "careless_snake", ["invalid", "missing"]),
        ("snake 1x2", {"block": ["0,0"]}, "silent", []),
        ("snake 1x2", {}, "silent", ["missing"]),
        ("bishops 2", {}, "settles", ["best"]),
        ("bishops 1x3", {}, "as_grids", []),
        ("bishops 1", {"block": ["0,0"]}, "silent", []),
        ("bishops 3", {}, "the_value", ["count"]),
        ("permutations 3", {}, "needs_m", []),
    ],
)
def test_common_mistakes(solve, write, line, options, name, kinds):
    user_solver = Solver(name, InFile(write("mistakes.py", MISTAKES), name))
    report = solve(line, options, user_solvers=[user_solver], solvers=["handwritten"])
    assert [(fault.solver, fault.kind) for fault in report.faults] == [(name, k) for k in kinds]
    assert report.verdict == ("disagree" if kinds else "agree")


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("bishops 41", "the limit is 40"),
        ("snake 3x0", "at least 1"),
        ("permutations 1,,2", "nothing in place 2"),
        ("permutations 3 -1", "at least 0"),
        ("factors 0", "at least 1"),
        ("game 40 400", "positions"),
        ("game 1,x 4", "'x'"),
        ("game 4 4 --reaching draws", "loses or wins"),
        ("factors --file x", "reads no files"),
    ],
)
def test_bad_arguments(cli, line, phrase):
    cli(line).assert_refused(phrase)
