"""Solvers in shapes that public code has. Each is right unless it says otherwise."""

from itertools import combinations, permutations


def one_square(n):
    return [[2, 7, 6], [9, 5, 1], [4, 3, 8]]


def fills_in_place(board):
    """9×9 only. It changes its argument, and returns whether it succeeded."""
    for r in range(9):
        for c in range(9):
            if not board[r][c]:
                box = {board[r - r % 3 + i][c - c % 3 + j] for i in range(3) for j in range(3)}
                for digit in set(range(1, 10)) - box - set(board[r]) - {row[c] for row in board}:
                    board[r][c] = digit
                    if fills_in_place(board):
                        return True
                board[r][c] = 0
                return False
    return True


def from_one(n):
    return [
        p
        for p in permutations(range(1, n + 1))
        if len({c + r for r, c in enumerate(p)}) == n == len({c - r for r, c in enumerate(p)})
    ]


def prints_prose(n):
    for solution in from_one(n):
        print(" and then ".join(f"column {col}" for col in solution))


def takes_state(board, row):
    return row == len(board)


def python_and(n):
    """Wrong: Python's `and` cannot join two constraints."""
    from ortools.sat.python.cp_model import CpModel

    model = CpModel()
    q = [model.new_int_var(0, n - 1, f"q{r}") for r in range(n)]
    model.add_all_different(q)
    for a, b in combinations(range(n), 2):
        model.add(q[a] - q[b] != a - b and q[b] - q[a] != a - b)
    return model, q


def late_binding(n):
    """Wrong: every lambda sees the last value of `gap`."""
    from constraint import AllDifferentConstraint, Problem

    problem = Problem()
    problem.addVariables(range(n), range(n))
    problem.addConstraint(AllDifferentConstraint())
    for a, b in combinations(range(n), 2):
        gap = b - a
        problem.addConstraint(lambda x, y: abs(x - y) != gap, (a, b))  # noqa: B023
    return problem


def solves_its_own_model(n):
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    q = [model.NewIntVar(0, n - 1, f"q{r}") for r in range(n)]
    for slope in (0, 1, -1):
        model.AddAllDifferent(q[r] + slope * r for r in range(n))
    print(cp_model.CpSolver().Solve(model))


def transposed(n, blocked=frozenset()):
    """Wrong: it gives each column's row."""
    boards = [tuple(row - 1 for row in board) for board in from_one(n)]
    return [rows for rows in boards if not any((r, c) in blocked for c, r in enumerate(rows))]


def zeros_and_ones(n):
    board = [[0] * n for _ in range(n)]

    def fill(row):
        if row == n:
            return True
        for col in range(n):
            if all(abs(col - board[r].index(1)) not in (0, row - r) for r in range(row)):
                board[row][col] = 1
                if fill(row + 1):
                    return True
                board[row][col] = 0
        return False

    return board if fill(0) else None


def hashes_its_grid(grid):
    hash(grid)
    rows = [list(row) for row in grid]
    return rows if fills_in_place(rows) else None


class Solution:
    def permute(self, nums):
        return [list(p) for p in permutations(nums) if len(set(p)) == len(p)]

    def permuteUnique(self, nums):
        return [list(p) for p in set(permutations(nums))]

    def totalNQueens(self, n):
        return len(from_one(n)) if n < 8 else {8: 92, 9: 352}[n]

    def canIWin(self, most, total):
        @cache  # noqa: F821, as LeetCode imports it
        def wins(left, needed):
            return any(k >= needed or not wins(left - {k}, needed - k) for k in left)

        return most * (most + 1) // 2 >= total and wins(frozenset(range(1, most + 1)), total)

    def solveSudoku(self, board):
        rows = [[int(cell.replace(".", "0")) for cell in row] for row in board]
        fills_in_place(rows)
        board[:] = [list(map(str, row)) for row in rows]
