"""The board in a replay. A queen is numbered by its row, as the models' variables are."""

from functools import cache

from bothways.core.canvas import Canvas, Node, Unknowns, require, together
from bothways.formats.values import Square, Squares
from bothways.puzzles.common.pictures import clash_between, dot, flag, middle, model_square

QUEEN = "M.17 .84.08 .28.3 .48.36 .17.5 .42.64 .17.7 .48.92 .28.83 .84Z"
MOST_MARKED = 40  # on a larger board, dots and crosses are too small to see
KEY = "A dot is a safe square. A cross carries the number of the first queen to attack it."
HALVES = (  # what `meet_in_the_middle` does at the root and at a full leaf of each of its searches
    ("The first search lists the top halves.", "This top half is filed under its free columns."),
    ("The second search lists the bottom halves.", "This half is joined to every top that fits."),
)


def of_node(canvas: Canvas, node: Node, n: int, blocked: Squares = frozenset()) -> None:
    queens, searched = _queens(node, n), range(n)
    canvas.part(_empty, n, blocked)
    if node.solver == "meet_in_the_middle":
        searched = range(n // 2, n) if node.search else range(n // 2)
        queens = queens if len(queens) == n else [(searched[k], col) for k, col in queens]
        if not node.depth or (node.is_leaf and not node.is_dead_end):
            canvas.note(HALVES[node.search][node.is_leaf])
    for order, queen in enumerate(queens):
        canvas.part(_queen, n, blocked, queen, order, order == len(queens) - 1 and node.depth > 0)
    attacked, cause = 0, ""
    for queen in queens:
        row, col = queen
        if not (0 <= row < n and 0 <= col < n):
            cause = cause or f"The queen at {queen} is off the board."
            continue
        if queen in blocked:
            canvas.part(flag, queen)
            cause = cause or f"The queen at {queen} is on a blocked square."
        if attacked >> row * n + col & 1 and not cause:
            rival = next(other for other in queens if other != queen and _line(other, queen))
            canvas.part(clash_between, rival, queen)
            cause = f"The queens at {rival} and {queen} share a {_line(rival, queen)}."
        attacked |= _attacks(n, queen)
    if cause:
        canvas.part(Canvas.broken, cause)
    elif node.is_dead_end:
        filled, gone, whole = dict(queens), attacked | _mask(n, blocked), 2**n - 1
        rows = [row for row in searched if row not in filled]
        # Someone else's solver may never look beyond the next row, so a later one is no cause.
        for row in rows if node.solver else rows[:1]:
            if gone >> row * n & whole == whole:
                canvas.part(_full_row, n, row)
                break


def _queens(node: Node, n: int) -> list[Square]:
    if type(node.solution) is tuple and all(type(col) is int for col in node.solution):
        return list(enumerate(node.solution))
    queens, first = list(node.state.items()), (node.root or node).state
    if len(first) == n * n and (0, 0) in first:  # the whole board
        return [square for square, mark in queens if mark != first[square]]
    if len(first) >= n:  # an array that is filled in place
        blank = first[0]
        is_marked = blank is None or blank < 0
        queens = (
            [each for each in queens if each[1] != blank] if is_marked else queens[: node.depth]
        )
    require(node.solver or all(type(row) is int and type(col) is int for row, col in queens))
    return queens


def _line(a: Square, b: Square) -> str:
    down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
    return "row" if not down else "column" if not across else "diagonal" if down == across else ""


def _rays(n: int, queen: Square) -> list[Square]:
    row, col = queen
    ends = (
        (r, c) for r in range(n) if r != row for c in (col - abs(r - row), col, col + abs(r - row))
    )
    return [(r, c) for r, c in ends if 0 <= c < n]


@cache
def _attacks(n: int, queen: Square) -> int:
    return sum(1 << r * n + c for r, c in _rays(n, queen)) | ((1 << n) - 1) << queen[0] * n


@cache
def _mask(n: int, squares: Squares) -> int:
    return sum(1 << r * n + c for r, c in squares)


def _empty(canvas: Canvas, n: int, blocked: Squares) -> None:
    canvas.board(n, n, blocked)
    if n <= MOST_MARKED:
        canvas.key(KEY)
        for square in (divmod(k, n) for k in range(n * n)):
            if square not in blocked:
                dot(canvas, square)


def _queen(
    canvas: Canvas, n: int, blocked: Squares, queen: Square, order: int, is_new: bool
) -> None:
    row, col = queen
    canvas.outline(col, row, QUEEN, "new" if is_new else "ink")
    canvas.text(col + 0.5, row + 0.66, row, 0.32, "card bold", 0.55, says=f"holds queen {row}.")
    if n > MOST_MARKED:
        return
    for other in range(n):
        canvas.text(other + 0.5, row + 0.5, "", slot=((row, other), -1))
    for square in (each for each in _rays(n, queen) if each not in blocked):
        canvas.text(
            *middle(square),
            f"×{row}",
            0.36,
            "clash bold" if is_new else "soft",
            says=f"is out: queen {row} at {queen} attacks it along a {_line(queen, square)}.",
            slot=(square, order),
            source=middle(queen),
        )


def _full_row(canvas: Canvas, n: int, row: int) -> None:
    canvas.box(0, row, n, 1, "clash wash")
    canvas.cause(f"Row {row} has no safe square left.")


def of_model(canvas: Canvas, variables: Unknowns, n: int, blocked: Squares = frozenset()) -> None:
    require(n <= 2 * MOST_MARKED)
    canvas.board(n, n, blocked)
    canvas.key("Dots are in the solver's own domains, and crosses have been removed from them.")
    for row, col in (divmod(k, n) for k in range(n * n)):
        variable, value = (
            (variables[row,], col) if (row,) in variables else (variables[row, col], 1)
        )
        require(0 <= variable.domain[0][0] <= variable.domain[-1][1] < max(n, 2))
        model_square(canvas, (row, col), variable, value, QUEEN)
        canvas.text(col + 0.5, row + 0.66, row, 0.32, "card bold", when=variable.equals(value))
        if (row,) in variables and not col:
            canvas.box(0, row, n, 1, "clash wash", when=together("clash", [variable]))
