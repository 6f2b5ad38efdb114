"""The random instances reach each puzzle's extremes, and include those that break just one rule."""

from itertools import combinations, islice, product
from random import Random

import pytest

from bothways.engine.problems import find_problem
from bothways.formats.instances import from_python
from bothways.puzzles.sudoku.rules import clashes
from handwritten import colouring, cryptarithm, factors, game, permutations, queens, sudoku


def drawn(name, size, many=100):
    puzzle, rng = find_problem(name), Random(0)
    return (from_python(puzzle, puzzle.random(rng, size)) for _ in range(many))


def grids(size, many=100):
    return [instance["grid"] for instance in drawn("sudoku", size, many)]


@pytest.mark.parametrize("size", [5, 10])
@pytest.mark.parametrize(
    ("name", "solve"),
    [
        ("colouring", colouring.dsatur),
        ("cryptarithm", cryptarithm.by_column),
        ("factors", factors.square_root),
        ("game", game.memoised),
        ("permutations", permutations.swapping),
        ("queens", queens.bitmask),
        ("sudoku", sudoku.fewest_candidates),
    ],
)
def test_there_are_instances_with_no_solution_with_one_and_with_more(name, solve, size):
    counts = set()
    for instance in drawn(name, size, 200):
        counts.add(len(list(islice(solve(**instance), 2))))
        if len(counts) == 3:
            break
    assert counts == {0, 1, 2}


@pytest.mark.parametrize(("size", "most"), [(5, 16), (6, 30), (10, 50)])
def test_sudokus_run_from_full_to_as_empty_as_can_be_listed(size, most):
    blanks = {sum(grid, ()).count(0) for grid in grids(size)}
    assert {0, 1} < blanks and max(blanks) == most


def test_full_sudokus_are_not_shuffles_of_one_grid():
    def rectangles(grid):  # of two digits. No shuffle changes how many there are
        pairs = list(combinations(range(9), 2))
        return sum(
            grid[r][c] == grid[s][d] and grid[r][d] == grid[s][c]
            for (r, s), (c, d) in product(pairs, pairs)
        )

    assert len({rectangles(grid) for grid in grids(6) if all(map(all, grid))}) > 3


def test_the_givens_of_a_sudoku_may_clash_in_just_one_kind_of_unit():
    found = {clash.split()[7] for grid in grids(6, 200) for clash in clashes(grid)}
    assert found == {"row,", "column,", "box,"}
    assert all(len(list(clashes(grid))) <= 1 for grid in grids(3))


def test_some_sudokus_have_no_solution_only_because_of_the_boxes():
    def has_latin_square(rows):
        for r, c in product(range(9), repeat=2):
            if not rows[r][c]:
                digits = set(range(1, 10)) - {*rows[r], *(row[c] for row in rows)}
                filled = ((*rows[r][:c], digit, *rows[r][c + 1 :]) for digit in digits)
                return any(has_latin_square((*rows[:r], row, *rows[r + 1 :])) for row in filled)
        return True

    legal = (grid for grid in grids(6) if not any(clashes(grid)))
    assert any(has_latin_square(g) for g in legal if not any(sudoku.fewest_candidates(g)))


def test_queens_boards_run_from_open_to_blocked_and_some_fail_by_one_pair():
    boards = [
        set(product(range(8), repeat=2)) - i.get("blocked", set()) for i in drawn("queens", 8, 300)
    ]
    assert {0, 8, 64} < set(map(len, boards))
    attacks = {
        sum(c == d or abs(c - d) == abs(r - s) for (r, c), (s, d) in combinations(board, 2))
        for board in boards
        if len(board) == 8
    }
    assert attacks == {0, 1}


def test_the_largest_boards_include_long_ones_and_sparse_ones():
    boards = [instance["squares"] for instance in drawn("bishops", 10)]
    assert {max(map(max, board), default=0) for board in boards} >= {4, 6}
    assert min(map(len, boards)) == 1 and max(map(len, boards)) == 25


def test_graphs_run_from_empty_to_complete():
    assert {0, 27, 28} < {len(instance["edges"]) for instance in drawn("colouring", 8)}


def test_only_the_largest_sums_use_all_ten_digits():
    def most_letters(size):
        return max(len(set(i["total"]).union(*i["terms"])) for i in drawn("cryptarithm", size))

    assert most_letters(8) < most_letters(10) == 10
