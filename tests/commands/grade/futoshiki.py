"""Futoshiki, as a teacher might set it: a Latin square of 1 to n in which some cells are less.

Its generator is careless, so in many of its instances the givens alone settle the answer.
"""

from itertools import product

from ortools.sat.python.cp_model import CpModel

from bothways import Puzzle


def check(square, grid, less):
    n = len(grid)
    if len(square) != n or any(sorted(line) != [*range(1, n + 1)] for line in square):
        return "a row lacks a number"
    if any(len(set(column)) < n for column in zip(*square)):
        return "a column repeats a number"
    if any(grid[r][c] not in (0, square[r][c]) for r, c in product(range(n), repeat=2)):
        return "a given was changed"
    return all(square[r][c] < square[s][d] for (r, c), (s, d) in less)


def random(rng, size):
    n = 2 + (size + 1) // 3
    rows, cols = rng.sample(range(n), n), rng.sample(range(n), n)
    square = {(r, c): (rows[r] + cols[c]) % n + 1 for r, c in product(range(n), repeat=2)}
    pairs = [((r, c), b) for r, c in square for b in ((r + 1, c), (r, c + 1)) if b in square]
    signs = rng.sample(pairs, rng.randint(1, n + 1))
    less = [tuple(sorted(pair, key=square.get)) for pair in signs]
    if rng.random() < 0.15:
        less[0] = less[0][::-1]
    grid = [[square[r, c] * (rng.random() < 0.3) for c in range(n)] for r in range(n)]
    return {"grid": tuple(map(tuple, grid)), "less": tuple(less)}


def backtrack(grid, less):
    n = len(grid)

    def extend(cells):
        r, c = divmod(len(cells), n)
        if r == n:
            yield tuple(tuple(cells[r, c] for c in range(n)) for r in range(n))
            return
        used = {value for (s, d), value in cells.items() if s == r or d == c}
        for value in [grid[r][c]] if grid[r][c] else range(1, n + 1):
            more = {**cells, (r, c): value}
            known = ((a, b) for a, b in less if a in more and b in more)
            if value not in used and all(more[a] < more[b] for a, b in known):
                yield from extend(more)

    return extend({})


def latin(grid, less):
    n, model = len(grid), CpModel()
    cells = [[model.new_int_var(1, n, f"cell[{r},{c}]") for c in range(n)] for r in range(n)]
    for k in range(n):
        model.add_all_different(cells[k])
        model.add_all_different(row[k] for row in cells)
    for r, c in product(range(n), repeat=2):
        if grid[r][c]:
            model.add(cells[r][c] == grid[r][c])
    for (r, c), (s, d) in less:
        model.add(cells[r][c] < cells[s][d])
    return model, cells


PUZZLE = Puzzle(
    name="futoshiki",
    read=lambda grid, less: {"grid": grid, "less": less},
    check=check,
    random=random,
    handwritten=[backtrack],
    models=[latin],
)
