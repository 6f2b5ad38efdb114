"""What the lessons claim for themselves, tested without the driver."""

import ast
import os
import runpy
import signal
import subprocess
import sys
from itertools import combinations, pairwise, permutations, product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from bothways.core.plain import plain
from handwritten import sudoku
from models import magic

ROOT = Path(__file__).parents[2]
FILES = [
    path for half in ("handwritten", "models") for path in sorted(ROOT.glob(f"{half}/[!_]*.py"))
]


def board(rows, cols):
    return set(product(range(rows), range(cols)))


def apart(a, b):
    return sorted([abs(a[0] - b[0]), abs(a[1] - b[1])])


def diagonal(a, b):
    return len(set(apart(a, b))) == 1


def is_walk(path, squares, step):
    steps = all(apart(a, b) == step for a, b in pairwise(path))
    return steps and path[0] == (0, 0) and len(set(path) & squares) == len(path)


def is_peaceful(pieces):
    return not any(diagonal(a, b) for a, b in combinations(pieces, 2))


def is_queens(cols):
    return sorted(cols) == list(range(8)) and is_peaceful(enumerate(cols))


def is_colouring(ring):
    """A ring of odd length needs three colours."""
    return (
        len(ring) == 5 and set(ring) == {0, 1, 2} and all(ring[k - 1] != ring[k] for k in range(5))
    )


def is_magic(rows):
    square = np.array(rows)
    sums = {*square.sum(0), *square.sum(1), square.trace(), square[::-1].trace()}
    return sorted(square.flat) == list(range(1, 10)) and sums == {15}


def is_tiling(letters):
    rows = ["UUPPV", "UPPPV", "UUVVV"]
    flips = product((1, -1), repeat=2)
    return "".join(letters) in {
        "".join(r[::across] for r in rows[::down]) for down, across in flips
    }


# Whether a solution is right for the instance that both of a puzzle's files solve.
RIGHT = {
    # The most bishops on n by n is 2n - 2.
    "bishops": lambda placed: len(set(placed) & board(4, 4)) == 6 and is_peaceful(placed),
    "colouring": is_colouring,
    # A and B need 0 and 2 between them.
    "exercises": lambda domains: domains == {"A": [0, 2], "B": [0, 2], "C": [1]},
    "knight": lambda tour: len(tour) == 25 and is_walk(tour, board(5, 5), [1, 2]),
    "local_search": is_queens,
    "magic": is_magic,
    "pentominoes": is_tiling,
    "queens": is_queens,
    # Only three of these squares have the other colour from the start's, so seven is the most.
    "snake": lambda path: len(path) == 7 and is_walk(path, board(3, 3) - {(0, 1)}, [0, 1]),
    "cryptarithm": lambda digits: (
        dict(zip("DEMNORSY", digits))
        == dict(zip("SENDMOREMONEY", map(int, f"{9567}{1085}{9567 + 1085}")))
    ),
    "sudoku": lambda rows: (
        list(map(list, rows)) == [[1, 3, 2, 4], [4, 2, 3, 1], [2, 4, 1, 3], [3, 1, 4, 2]]
    ),
}
# For these, the hand-written file lists every solution and the model shows one.
EVERY = {
    "factors": {(7, 13)},
    # After 3, a reply of 4 reaches 7, and 1 or 2 is met by the other, which makes 6.
    "game": {(3,)},
    "golomb": {
        ruler
        for ruler in ((0, *inner, 11) for inner in combinations(range(1, 11), 3))  # OEIS A003022
        if len({b - a for a, b in combinations(ruler, 2)}) == 10
    },
    # Machine 1 has 7 units of work. It never waits if it starts with job 1 while machine 0 does
    # the other two, and then takes those as they come.
    "jobshop": {((0, 2, 1), (1, 0, 2)), ((2, 0, 1), (1, 2, 0))},
    "permutations": set(permutations((1, 2, 3), 2)),
}


@pytest.fixture
def keep_ctrl_c():
    """With its default settings CP-SAT takes over Ctrl-C, and does not hand it back."""
    handler = signal.getsignal(signal.SIGINT)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_lesson_prints_a_right_answer_only_when_it_is_run(path, capsys, keep_ctrl_c):
    runpy.run_path(str(path))
    assert capsys.readouterr() == ("", "")
    runpy.run_path(str(path), run_name="__main__")
    shown = ast.literal_eval(capsys.readouterr().out)
    if path.stem in RIGHT:
        assert RIGHT[path.stem](shown)
    elif path.parent.name == "models":
        assert plain(shown) in EVERY[path.stem]
    else:
        assert sorted(shown) == sorted(EVERY[path.stem])


@pytest.mark.extras
@pytest.mark.parametrize(
    ("name", "right"),
    [("queens", is_queens), ("vector", lambda count: count == 14_200)],  # OEIS A000170, n = 12
    ids=["queens", "vector"],
)
def test_a_compiled_rung_runs_as_a_module(name, right):
    """Numba's cache records module names, so these must not share the driver's process or cache."""
    env = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-m", f"handwritten.compiled.{name}"]
    assert right(ast.literal_eval(subprocess.check_output(command, cwd=ROOT, env=env, text=True)))


def equations(model, cells):
    """A row for each linear equation: its coefficients, and then its right-hand side."""
    rows = []
    for constraint in model.proto.constraints:
        if constraint.has_linear():
            low, high = constraint.linear.domain
            assert low == high
            rows.append([0] * cells + [low])
            for variable, coefficient in zip(constraint.linear.vars, constraint.linear.coeffs):
                rows[-1][variable] += coefficient
    return rows


@pytest.mark.parametrize("formulation", [magic.implied, magic.corners_first])
@pytest.mark.parametrize("n", range(1, 21))
def test_implied_constraints_lose_no_magic_square(formulation, n):
    """Equations that leave the rank as it was are combinations of those that were there."""
    plain, more = equations(magic.sums(n)[0], n * n), equations(formulation(n)[0], n * n)
    assert len(plain) == 2 * n + 2 < len(more) and more[: len(plain)] == plain
    assert np.linalg.matrix_rank(more) == np.linalg.matrix_rank(plain)


def test_each_rule_of_sudoku_finds_its_own_kind_of_single():
    def domains(text):
        return sudoku.blanks(tuple(map(int, text.replace(" ", ""))), 4)

    last_in_its_row = domains("1230 0000 0000 0000")
    assert sudoku.naked(last_in_its_row) == (3, 4)
    one_place_in_its_box = domains("0000 0010 0100 0000")
    assert sudoku.naked(one_place_in_its_box) is None
    assert sudoku.hidden(one_place_in_its_box, 4) == (0, 1)
    assert sudoku.hidden(domains("0" * 16), 4) is None


def test_the_two_rules_lose_no_solution_of_a_full_size_sudoku():
    rng = Random(0)
    full = [[(3 * row + row // 3 + col) % 9 + 1 for col in range(9)] for row in range(9)]
    for _ in range(10):
        grid = tuple(tuple(digit * (rng.random() < 0.45) for digit in row) for row in full)
        assert sorted(sudoku.two_rules(grid)) == sorted(sudoku.reading_order(grid))
