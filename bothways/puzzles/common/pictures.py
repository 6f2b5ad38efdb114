"""What several puzzles' pictures share: chess pieces, paths, and the words for a bound."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from bothways.core.canvas import Canvas, Node, Unknown, Unknowns, require
from bothways.formats.values import Square, Squares
from bothways.puzzles.common.boards import extent, full
from bothways.puzzles.common.shapes import pairs

LAST = 10**6  # a rank that every other shape in its slot outranks


def colour(number: int) -> str:
    return f"colour{number % 12}"


def middle(square: Square) -> tuple[float, float]:
    return square[1] + 0.5, square[0] + 0.5


def board_of(canvas: Canvas, squares: Squares, margin: float = 0) -> None:
    rows, cols = extent(squares)
    canvas.board(rows, cols, full(rows, cols) - squares, margin)


def captioned_board(canvas: Canvas, squares: Squares) -> None:
    board_of(canvas, squares, 0.12 * max(extent(squares)))


def under_board(squares: Squares) -> tuple[float, float, float, float]:
    """The caption's place, size and room."""
    rows, cols = extent(squares)
    return cols / 2, rows + 0.075 * max(rows, cols), 0.06 * max(rows, cols), cols


def caption(canvas: Canvas, squares: Squares, words: str) -> None:
    x, y, size, room = under_board(squares)
    canvas.text(x, y, words, size, "ink bold", room)


def flag(canvas: Canvas, *squares: Square) -> None:
    for row, col in squares:
        canvas.box(col, row, 1, 1, "clash wash")


def clash_between(canvas: Canvas, a: Square, b: Square) -> None:
    flag(canvas, a, b)
    canvas.line(*middle(a), *middle(b), "clash thick")


def dot(canvas: Canvas, square: Square) -> None:
    canvas.text(*middle(square), "●", 0.36, "good", says="is still free.", slot=(square, LAST))


def model_square(canvas: Canvas, square: Square, variable: Unknown, value: int, piece: str) -> None:
    """A square that holds the piece if the variable takes this value."""
    at, placed = middle(square), variable.equals(value)
    canvas.outline(square[1], square[0], piece, "ink", when=placed)
    canvas.text(*at, "", says=f"is taken, for {variable.name} = {value}.", when=placed)
    canvas.text(*at, "●", 0.36, "good", says="is still possible.", when=variable.keeps(value))
    canvas.text(*at, "×", 0.45, "soft", says="is out: {}.", when=variable.lost(value))


def goal(node: Node, better: str) -> str:
    """What a branch and bound asks of this branch, as in "more than 5" or "5"."""
    best = node.watched["best"]
    return f"{better} than {best}" if node.watched["margin"] else str(best)


def path_in(node: Node) -> list[Square]:
    path = node.values if node.solution is None else list(node.solution)
    require(path and pairs(tuple(path)))
    return path


def draw_path(
    canvas: Canvas,
    node: Node,
    path: Sequence[Square],
    squares: Squares,
    reach: Callable[[Square], Iterable[Square]],
) -> list[Square]:
    """Returns the squares to which it can go on."""
    canvas.part(_step, path[0], None, 1, False)
    for count, (last, square) in enumerate(pairwise(path), 2):
        canvas.part(_step, square, last, count, count == len(path))
    visited = set(path)
    for count, square in enumerate(path if not node.solver or node.solution else ()):
        if square not in squares or square in path[:count]:
            flag(canvas, square)
            where = "is visited twice" if square in squares else "is not a square of the board"
            canvas.broken(f"{square} {where}.")
        elif count and square not in reach(path[count - 1]):
            clash_between(canvas, path[count - 1], square)
            canvas.broken(f"No move leads from {path[count - 1]} to {square}.")
    onward = [each for each in reach(path[-1]) if each in squares and each not in visited]
    for square in onward:
        canvas.part(dot, square)
    canvas.part(Canvas.key, "The steps are numbered, and dots are the moves that remain.")
    return onward


def _step(canvas: Canvas, square: Square, last: Square | None, count: int, is_new: bool) -> None:
    at = middle(square)
    if last:
        canvas.line(*middle(last), *at, "new thick" if is_new else "soft")
    canvas.disc(*at, 0.3, "new" if is_new else "ink")
    canvas.text(*at, count, 0.32, "card bold", 0.52, says=f"is step {count} of the path.")


def draw_arcs(
    canvas: Canvas,
    variables: Unknowns,
    squares: Squares,
    reach: Callable[[Square], Iterable[Square]],
) -> None:
    """A circuit's Booleans. An arc that is not a move is how the model ends the path."""
    arcs = {place: each for place, each in variables.items() if isinstance(place, tuple)}
    require(arcs and all(len(place) == 4 for place in arcs))
    for place, arc in arcs.items():
        a, b, taken = place[:2], place[2:], arc.equals(1)
        if a not in squares:
            continue
        (x, y), (u, v) = middle(a), middle(b)
        if a == b and len(squares) > 1:
            canvas.text(x, y, "×", 0.5, "ink", says="is left out of the path.", when=taken)
        elif b in reach(a):
            canvas.line(x, y, u, v, "good thin faint", when=arc.keeps(1))
            canvas.line(x, y, u, v, "ink", when=taken)
            canvas.line(x, y, u, v, "new dashed thin brief", when=arc.lost(1))
            canvas.disc(x, y, 0.1, "ink", when=taken)
            canvas.outline(u, v, _arrow(u - x, v - y), "ink", when=taken)
            canvas.text(x, y, "", says=f"leads to {b}.", when=taken)
        else:
            canvas.disc(x, y, 0.3, "ink", when=taken)
            canvas.text(x, y, "end", 0.22, "card bold", says="ends the path.", when=taken)
    canvas.key(
        "Arrows are chosen moves, faint lines are still possible, and dashed ones have just gone."
    )


def _arrow(across: float, down: float) -> str:
    length = (across**2 + down**2) ** 0.5
    x, y = across / length, down / length
    corners = ((0.1, 0), (0.4, 0.13), (0.4, -0.13))
    return "M" + "L".join(f"{-x * a - y * b:.2f} {-y * a + x * b:.2f}" for a, b in corners) + "Z"
