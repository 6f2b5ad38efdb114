"""The grid in a replay: givens, guesses, the cells that they force, and the candidates.

Digits past 9 are numbers and never letters, as they are in the tree, the domains and a solution.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from math import isqrt
from operator import or_

from bothways.core.canvas import Canvas, Node, Unknowns, require
from bothways.core.plain import flattened
from bothways.puzzles.common.pictures import LAST, clash_between, flag, middle
from bothways.puzzles.sudoku.layouts import Grid
from bothways.text.phrases import counted

WATCHED = ("caller.cell", "caller.choice")
PROPAGATING = ("two_rules", "singles")
KEY = "Small digits are still allowed by the rules. This step removed those that are struck out."
FORCED = " The guess is boxed, and orange digits are forced: point at one to see by what."

Cells = Sequence[int]  # in reading order, with 0 for a blank


@cache
def _units(n: int) -> dict[str, tuple[int, ...]]:
    side, cells = isqrt(n), range(n * n)
    units = {f"row {k}": tuple(cells[k * n : k * n + n]) for k in range(n)}
    units |= {f"column {k}": tuple(cells[k::n]) for k in range(n)}
    for top, left in ((r, c) for r in range(0, n, side) for c in range(0, n, side)):
        inside = ((top + k // side) * n + left + k % side for k in range(n))
        units[f"the box at {top, left}"] = tuple(inside)
    return units


@cache
def _peers(n: int, cell: int) -> frozenset[int]:
    return frozenset().union(*(unit for unit in _units(n).values() if cell in unit)) - {cell}


def of_node(canvas: Canvas, node: Node, grid: Grid) -> None:
    n, cells = len(grid), _cells(node, len(grid))
    canvas.part(_givens, grid)
    givens = sum(grid, ())
    new = {key if type(key) is int else key[0] * n + key[1] for key in node.new}
    filled = [cell for cell, digit in enumerate(cells) if digit != givens[cell] and digit]
    if node.solver in PROPAGATING:
        new = _forced(canvas, node, n, cells, new if node.depth else set(filled))
    else:
        canvas.part(Canvas.key, KEY)
        for cell in new.intersection(filled):
            canvas.part(_digit, n, cell, cells[cell], "new bold", "has just been filled.")
    for cell in filled:
        if cell not in new:
            canvas.part(_digit, n, cell, cells[cell], "new", "was filled earlier.")
    if node.is_dead_end:
        _explain(canvas, n, cells, looks_ahead=bool(node.solver))
    elif not node.solver:
        _clash(canvas, n, cells)
    if node.solution and not node.solver:
        flag(
            canvas,
            *(
                divmod(cell, n)
                for cell, given in enumerate(givens)
                if given not in (0, cells[cell])
            ),
        )


def choice(node: Node, grid: Grid) -> tuple[str, str]:
    n = len(grid)
    cell = _guess(node, n) if node.solver in PROPAGATING else min(node.new)
    return str(divmod(cell, n)), str(node.state[cell])


def _guess(node: Node, n: int) -> int:
    """The cell that a propagating rung has guessed, or -1 at the root."""
    return int(node.watched.get("caller.cell", node.watched.get("caller.choice", -n) // n))


def _cells(node: Node, n: int) -> Cells:
    if node.solver:
        return node.values
    given = node.values if node.solution is None else flattened(node.solution)
    cells = [int(each) if str(each).isdecimal() else 0 for each in given]
    require(len(cells) == n * n and max(cells) <= n)
    return cells


def _forced(canvas: Canvas, node: Node, n: int, cells: Cells, new: set[int]) -> set[int]:
    """Fill the new cells again, in rounds, to find the single that forces each."""
    canvas.part(Canvas.key, KEY + FORCED)
    guess = _guess(node, n)
    waiting = new - {guess}
    if guess >= 0:
        canvas.part(_digit, n, guess, cells[guess], "new bold", "is the guess.")
        canvas.box(guess % n, guess // n, 1, 1, "new wash")
    forced = counted(len(waiting), "cell")
    if guess < 0:
        canvas.note(f"The givens force {forced}.")
    else:
        made = f"The guess is {cells[guess]} at {divmod(guess, n)}."
        canvas.note(made + (f" It forces {forced}." if waiting else ""))
    while waiting:
        left = _candidates(n, [0 if cell in waiting else digit for cell, digit in enumerate(cells)])
        reasons = {cell: why for cell in waiting if (why := _single(n, left, cell, cells[cell]))}
        for cell, why in (reasons or dict.fromkeys(waiting, "")).items():
            canvas.part(_digit, n, cell, cells[cell], "forced bold", f"is forced{why}.")
        waiting -= reasons.keys() or waiting
    return new


def _single(n: int, left: Cells, cell: int, digit: int) -> str:
    if left[cell] == 1 << digit:
        return f": {digit} is its only candidate"
    for name, unit in _units(n).items():
        if cell in unit and not any(left[other] >> digit & 1 for other in unit if other != cell):
            return f": it is the only place for {digit} in {name}"
    return ""


def _candidates(n: int, cells: Cells) -> list[int]:
    """For each blank, a bit for each digit that it may take."""
    left = [0 if digit else 2 ** (n + 1) - 2 for digit in cells]
    for unit in _units(n).values():
        allowed = ~reduce(or_, [1 << cells[cell] for cell in unit])
        for cell in unit:
            left[cell] &= allowed
    return left


def _explain(canvas: Canvas, n: int, cells: Cells, looks_ahead: bool) -> None:
    """Someone else's solver may never look beyond the first blank, so a later one is no cause."""
    blanks = [cell for cell, digit in enumerate(cells) if not digit]
    for cell in blanks if looks_ahead else blanks[:1]:
        if len({cells[peer] for peer in _peers(n, cell)} | {0}) > n:
            canvas.part(_no_candidate, divmod(cell, n))
            return
    if _clash(canvas, n, cells):
        return
    left = _candidates(n, cells)
    for name, unit in _units(n).items() if looks_ahead else ():
        possible = reduce(or_, [left[cell] | 1 << cells[cell] for cell in unit])
        for digit in (digit for digit in range(1, n + 1) if not possible >> digit & 1):
            (top, west), (bottom, east) = divmod(unit[0], n), divmod(unit[-1], n)
            canvas.box(west, top, east - west + 1, bottom - top + 1, "clash wash")
            canvas.cause(f"There is no place left for {digit} in {name}.")
            return


def _clash(canvas: Canvas, n: int, cells: Cells) -> bool:
    """Mark a digit that is twice in a unit, and say whether there is one."""
    for name, a, b in _repeats(n, cells):
        clash_between(canvas, divmod(a, n), divmod(b, n))
        canvas.broken(f"{cells[a]} is in {name} twice, at {divmod(a, n)} and {divmod(b, n)}.")
        return True
    return False


def _repeats(n: int, cells: Cells) -> Iterator[tuple[str, int, int]]:
    for name, unit in _units(n).items():
        first: dict[int, int] = {}
        for cell in unit:
            if cells[cell] and first.setdefault(cells[cell], cell) != cell:
                yield name, first[cells[cell]], cell


def _no_candidate(canvas: Canvas, square: tuple[int, int]) -> None:
    flag(canvas, square)
    canvas.cause(f"The cell at {square} has no candidate left.")


def _lines(canvas: Canvas, n: int) -> None:
    canvas.board(n, n)
    canvas.box(0, 0, n, n, "light", layer=0)
    for k in range(n):
        canvas.line(k, 0, k, n, "soft thin faint")
        canvas.line(0, k, n, k, "soft thin faint")
    for k in range(0, n + 1, isqrt(n)):
        canvas.line(k, 0, k, n, "soft")
        canvas.line(0, k, n, k, "soft")


def _pencil(n: int, cell: int, digit: int) -> tuple[float, float]:
    side, (down, across) = isqrt(n), divmod(digit - 1, isqrt(n))
    return cell % n + 0.05 + 0.9 * (across + 0.5) / side, cell // n + 0.06 + 0.9 * (
        down + 0.5
    ) / side


def _givens(canvas: Canvas, grid: Grid) -> None:
    n, cells = len(grid), sum(grid, ())
    _lines(canvas, n)
    for cell, given in enumerate(cells):
        if given:
            canvas.box(cell % n, cell // n, 1, 1, "dark", layer=0)
            _digit(canvas, n, cell, given, "ink bold", "is given.")
        for digit in () if given else range(1, n + 1):
            symbol, size = str(digit), min(0.36, 0.92 / isqrt(n))
            says = f"It can be {symbol}."
            canvas.text(
                *_pencil(n, cell, digit),
                symbol,
                size,
                "good",
                0.95 / isqrt(n),
                says=says,
                slot=((cell, digit), LAST),
            )


def _digit(canvas: Canvas, n: int, cell: int, digit: int, style: str, says: str) -> None:
    square, symbol = divmod(cell, n), str(digit)
    x, y = middle(square)
    canvas.text(x, y + 0.02, symbol, 0.66, style, 0.9, says=says, slot=(cell, style == "ink bold"))
    for other in range(1, n + 1):
        canvas.text(x, y, "", slot=((cell, other), -1))
    is_new = style in ("new bold", "forced bold")
    for peer in _peers(n, cell):
        canvas.text(
            *_pencil(n, peer, digit),
            symbol if is_new else "",
            min(0.36, 0.92 / isqrt(n)),
            "clash struck",
            0.95 / isqrt(n),
            says=f"Not {symbol}, by {square}.",
            slot=((peer, digit), int(is_new)),
            source=(x, y),
        )


def of_model(canvas: Canvas, variables: Unknowns, grid: Grid) -> None:
    n = len(grid)
    _lines(canvas, n)
    canvas.key("Small digits are in the solver's own domains. This step removed those struck out.")
    for row, col in (divmod(cell, n) for cell in range(n * n)):
        if given := grid[row][col]:
            canvas.box(col, row, 1, 1, "dark")
            canvas.text(col + 0.5, row + 0.52, given, 0.62, "ink bold", 0.85, says="is given.")
        else:
            require(variables[row, col].domain[0][0] > 0)
            canvas.cell(col, row, variables[row, col], {d: str(d) for d in range(1, n + 1)})
