"""Any solution can be mirrored, the modeller thought, so the top queen may as well be on the left.

That loses the mirror images, and it is off by one: on an odd board it loses the middle column too.

    python compare.py check queens examples/tight_symmetry.py:wrong

`right` has every solution. `halved` breaks the symmetry properly, and passes with --unique.
"""

from ortools.sat.python.cp_model import CpModel, IntVar


def right(n: int) -> tuple[CpModel, list[IntVar]]:
    model = CpModel()
    cols = [model.new_int_var(0, n - 1, f"col[{row}]") for row in range(n)]
    for slope in (0, 1, -1):
        model.add_all_different(col + slope * row for row, col in enumerate(cols))
    return model, cols


def wrong(n: int) -> tuple[CpModel, list[IntVar]]:
    model, cols = right(n)
    model.add(cols[0] < n // 2)
    return model, cols


def halved(n: int) -> tuple[CpModel, list[IntVar]]:
    model, cols = right(n)
    model.add(cols[0] < (n + 1) // 2)
    return model, cols
