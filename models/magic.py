"""Magic squares. A solution is a tuple of rows: ((2, 7, 6), (9, 5, 1), (4, 3, 8))."""

from ortools.sat.python.cp_model import CpModel, IntVar


def sums(n: int) -> tuple[CpModel, list[list[IntVar]]]:
    """One variable per cell; they all differ, and every line adds up to the magic sum."""
    model = CpModel()
    rows = [[model.new_int_var(1, n * n, f"cell[{r},{c}]") for c in range(n)] for r in range(n)]
    model.add_all_different(cell for row in rows for cell in row)
    diagonals = [[rows[k][k] for k in range(n)], [rows[k][-1 - k] for k in range(n)]]
    for line in (*rows, *zip(*rows), *diagonals):
        model.add(sum(line) == n * (n * n + 1) // 2)
    return model, rows
