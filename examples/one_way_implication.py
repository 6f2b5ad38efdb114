"""A flag implies its condition but not the reverse, so it may be false when it should be true.

The solutions are all there, and some of them are counted twice.

    python compare.py check queens examples/one_way_implication.py:wrong
"""

from ortools.sat.python.cp_model import CpModel, IntVar


def wrong(n: int) -> tuple[CpModel, list[IntVar]]:
    model, cols, _ = with_corner_flag(n)
    return model, cols


def right(n: int) -> tuple[CpModel, list[IntVar]]:
    model, cols, in_corner = with_corner_flag(n)
    model.add(cols[0] != 0).only_enforce_if(~in_corner)
    return model, cols


def with_corner_flag(n: int) -> tuple[CpModel, list[IntVar], IntVar]:
    model = CpModel()
    cols = [model.new_int_var(0, n - 1, f"col[{row}]") for row in range(n)]
    for slope in (0, 1, -1):
        model.add_all_different(col + slope * row for row, col in enumerate(cols))
    in_corner = model.new_bool_var("in_corner")
    model.add(cols[0] == 0).only_enforce_if(in_corner)
    return model, cols, in_corner
