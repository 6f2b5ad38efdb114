"""The square in a replay, with the sum of each line beside it."""

from functools import cache
from typing import Any

from bothways.core.canvas import Canvas, Node, Unknowns, require, together
from bothways.core.plain import flattened
from bothways.puzzles.common.pictures import clash_between, flag

LineOfCells = tuple[int, ...]  # its cells, numbered in reading order


@cache
def _lines(n: int) -> dict[str, tuple[LineOfCells, float, float]]:
    """Each line by name, and where its sum is written."""
    lines = {f"row {k}": (tuple(range(k * n, k * n + n)), n + 0.45, k + 0.5) for k in range(n)}
    lines |= {f"column {k}": (tuple(range(k, n * n, n)), k + 0.5, n + 0.35) for k in range(n)}
    lines["the falling diagonal"] = tuple(k * n + k for k in range(n)), n + 0.45, n + 0.35
    lines["the rising diagonal"] = tuple(k * n + n - 1 - k for k in range(n)), n + 0.45, -0.2
    return lines


def _target(n: int) -> int:
    return n * (n * n + 1) // 2


def _square(canvas: Canvas, n: int) -> None:
    canvas.frame(-0.45, -0.45, n + 1.35, n + 1.55)
    for k in range(n):
        canvas.text(k + 0.5, -0.2, k, 0.22, "soft")
        canvas.text(-0.2, k + 0.5, k, 0.22, "soft")
    for row, col in (divmod(cell, n) for cell in range(n * n)):
        canvas.box(col, row, 1, 1, "dark edged", says=str((row, col)), layer=0)
    canvas.text(n / 2 + 0.2, n + 0.88, f"every line must make {_target(n)}", 0.26, "soft", n + 1)
    canvas.key(
        "Each line's sum so far is beside it, and those of the diagonals are at the corners."
    )


def of_node(canvas: Canvas, node: Node, n: int) -> None:
    cells: dict[Any, Any] = (
        node.state if node.solution is None else dict(enumerate(flattened(node.solution)))
    )
    if not node.solver:
        cells = {k[0] * n + k[1] if type(k) is tuple else k: v for k, v in cells.items() if v}
        require(all(type(value) is int and 0 <= cell < n * n for cell, value in cells.items()))
    canvas.part(_square, n)
    for cell, value in cells.items():
        canvas.part(_number, n, cell, value, cell in node.new or divmod(cell, n) in node.new)
    wrong = ""
    for name, (line, _, _) in _lines(n).items():
        values = [cells[cell] for cell in line if cell in cells]
        canvas.part(_sum, n, name, sum(values), len(values) == n)
        if len(values) == n and sum(values) != _target(n) and not wrong:
            canvas.part(_mark, n, name)
            wrong = f"In {name}, {' + '.join(map(str, values))} = {sum(values)}, not {_target(n)}."
    if not node.solver and (
        twice := [c for c in cells if list(cells.values()).count(cells[c]) > 1]
    ):
        twin = next(cell for cell in twice[1:] if cells[cell] == cells[twice[0]])
        clash_between(canvas, divmod(twice[0], n), divmod(twin, n))
        wrong = f"{cells[twin]} is used twice."
    if wrong:
        canvas.part(Canvas.broken, wrong)
    elif node.is_dead_end and node.solver and (cause := _out_of_reach(canvas, node, n, cells)):
        canvas.part(Canvas.cause, cause)


def choice(node: Node, n: int) -> tuple[str, str]:
    (cell,) = node.new
    return str(divmod(cell, n)), str(node.state[cell])


def _out_of_reach(canvas: Canvas, node: Node, n: int, cells: dict[int, int]) -> str:
    top, used = n * n, set(cells.values())
    if node.solver == "one_in_eight":
        for a, b in ((0, top - 1), (0, n - 1), (n - 1, top - n)):
            if cells.get(a, 0) > cells.get(b, top):
                canvas.part(flag, divmod(a, n), divmod(b, n))
                return (
                    f"To skip turns and flips, {divmod(a, n)} must hold less than {divmod(b, n)}, "
                    f"but {cells[a]} > {cells[b]}."
                )
    demands: dict[int, list[tuple[int, int, str]]] = {}  # the range that each line allows a cell
    for name, (line, _, _) in _lines(n).items():
        blanks = [cell for cell in line if cell not in cells]
        lacking = _target(n) - sum(cells.get(cell, 0) for cell in line)
        if len(blanks) == 1 and (lacking in used or not 1 <= lacking <= top):
            canvas.part(_mark, n, name)
            why = "is already used" if lacking in used else f"is not between 1 and {top}"
            return f"{name.capitalize()} needs {lacking} at {divmod(blanks[0], n)}, and that {why}."
        for cell in blanks:
            others = len(blanks) - 1
            demands.setdefault(cell, []).append((lacking - others * top, lacking - others, name))
    for cell, ranges in demands.items():
        (low, _, first), (_, high, second) = max(ranges), min(ranges, key=lambda each: each[1])
        if used.issuperset(range(max(low, 1), min(high, top) + 1)):
            canvas.part(flag, divmod(cell, n))
            needs = [f"at least {low} for {first}"] if low > 1 else []
            if high < top:
                needs.append(f"at most {high} for {second}")
            return f"{divmod(cell, n)} must be {' and '.join(needs)}, and no unused number is."
    return ""


def _number(canvas: Canvas, n: int, cell: int, value: int, is_new: bool) -> None:
    if is_new:
        canvas.box(cell % n + 0.04, cell // n + 0.04, 0.92, 0.92, "new")
    style = "card bold" if is_new else "ink bold"
    canvas.text(cell % n + 0.5, cell // n + 0.52, value, 0.5, style, 0.85, says=f"holds {value}.")


def _sum(canvas: Canvas, n: int, name: str, total: int, is_full: bool) -> None:
    style = "soft" if not is_full else "good bold" if total == _target(n) else "clash bold"
    canvas.text(*_lines(n)[name][1:], total, 0.32, style, 0.8)


def _mark(canvas: Canvas, n: int, name: str) -> None:
    flag(canvas, *(divmod(cell, n) for cell in _lines(n)[name][0]))


def of_model(canvas: Canvas, variables: Unknowns, n: int) -> None:
    require(n <= 8)
    _square(canvas, n)
    cells = [variables[divmod(cell, n)] for cell in range(n * n)]
    for cell, variable in enumerate(cells):
        canvas.cell(cell % n, cell // n, variable, {k: str(k) for k in range(1, n * n + 1)})
    for line, x, y in _lines(n).values():
        canvas.text(x, y, "{}", 0.32, "soft", when=together("sum", (cells[cell] for cell in line)))
