"""The tour so far, in a replay."""

from functools import cache, partial

from bothways.core.canvas import Canvas, Node, Unknowns, require
from bothways.formats.values import Square
from bothways.puzzles.common import pictures
from bothways.puzzles.common.boards import full
from bothways.text.phrases import counted

_board = cache(full)


@cache
def _jumps(n: int, square: Square) -> list[Square]:
    row, col = square
    return [(r, c) for r, c in sorted(_board(n, n)) if abs((r - row) * (c - col)) == 2]


def of_node(canvas: Canvas, node: Node, n: int, start: Square = (0, 0)) -> None:
    path = pictures.path_in(node)
    canvas.board(n, n)
    onward = pictures.draw_path(canvas, node, path, _board(n, n), partial(_jumps, n))
    left = n * n - len(path)
    if not node.is_dead_end or left < 1:
        return
    if not onward:
        canvas.part(pictures.flag, path[-1])
        unvisited = f"with {counted(left, 'square')} still unvisited"
        canvas.part(Canvas.cause, f"The knight has no jump left from {path[-1]}, {unvisited}.")
    elif (
        node.solver
        and left > 1
        and (traps := [each for each in onward if set(_jumps(n, each)) <= set(path)])
    ):
        canvas.part(pictures.flag, traps[0])
        canvas.part(
            Canvas.cause,
            f"{traps[0]} has no way out, so the tour must either end there too soon or miss it.",
        )


def of_model(canvas: Canvas, variables: Unknowns, n: int, start: Square = (0, 0)) -> None:
    require(n <= 20)
    canvas.board(n, n)
    canvas.disc(*pictures.middle(start), 0.3, "ink hollow")
    pictures.draw_arcs(canvas, variables, _board(n, n), partial(_jumps, n))
