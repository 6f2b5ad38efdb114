"""Magic squares. A solution is a tuple of rows: ((2, 7, 6), (9, 5, 1), (4, 3, 8))."""

from ortools.sat.python.cp_model import CHOOSE_FIRST, SELECT_MAX_VALUE, CpModel, IntVar


def sums(n: int) -> tuple[CpModel, list[list[IntVar]]]:
    """One variable per cell; they all differ, and every line adds up to the magic sum."""
    model = CpModel()
    rows = [[model.new_int_var(1, n * n, f"cell[{r},{c}]") for c in range(n)] for r in range(n)]
    model.add_all_different(cell for row in rows for cell in row)
    diagonals = [[rows[k][k] for k in range(n)], [rows[k][-1 - k] for k in range(n)]]
    target = n * (n * n + 1) // 2
    for line in (*rows, *zip(*rows), *diagonals):
        model.add(sum(line) == target)

    if n == 4:
        # These follow from adding and subtracting lines, which propagation never does. Saying so
        # changes no solution, and makes listing all 7,040 several times faster.
        corners = [rows[r][c] for r in (0, 3) for c in (0, 3)]
        centre = [rows[r][c] for r in (1, 2) for c in (1, 2)]
        edges = [rows[r][c] for r in (0, 3) for c in (1, 2)]
        for group in (corners, centre, edges):
            model.add(sum(group) == target)
        model.add_decision_strategy([*corners, *centre, *edges], CHOOSE_FIRST, SELECT_MAX_VALUE)
    return model, rows
