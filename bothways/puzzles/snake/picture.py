"""The path so far in a replay, with the squares that it has cut off and the length to beat."""

from functools import cache

from bothways.core.canvas import BEST, Canvas, Node, Unknowns
from bothways.formats.values import Square, Squares
from bothways.puzzles.common import pictures
from bothways.text.phrases import counted

WATCHED = ("best", "margin")


@cache
def _beside(square: Square) -> tuple[Square, ...]:
    row, col = square
    return (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)


def of_node(canvas: Canvas, node: Node, squares: Squares) -> None:
    path = pictures.path_in(node)
    canvas.part(pictures.captioned_board, squares)
    onward = pictures.draw_path(canvas, node, path, squares, _beside)
    length, is_bounded = counted(len(path), "square"), "margin" in node.watched
    wanted = pictures.goal(node, "more") if is_bounded else ""
    needs = f", and it needs {wanted}" if is_bounded else ""
    canvas.part(pictures.caption, squares, length + needs)
    if is_bounded and not node.depth and not node.watched["margin"]:
        canvas.note(
            f"No path is longer than {wanted}. The search starts again, to list all the ties."
        )
    if not node.is_dead_end:
        return
    if not onward:
        canvas.part(pictures.flag, path[-1])
        canvas.part(Canvas.cause, f"No step is left from {path[-1]}, at {length}{needs}.")
    elif is_bounded:
        shortfall = _shortfall(canvas, node, path, squares)
        canvas.part(
            Canvas.cause,
            f"The bound cuts it off: {shortfall}, and it needs {wanted}.",
        )


def _shortfall(canvas: Canvas, node: Node, path: list[Square], squares: Squares) -> str:
    """The simplest count which shows that the path cannot grow enough."""
    needed, head = node.watched["best"] + node.watched["margin"] - len(path), path[-1]
    unseen, reached = set(squares).difference(path), [head]
    for square in reached:
        reached += (found := unseen.intersection(_beside(square)))
        unseen -= found
    free = reached[1:]

    def at_most(steps: int) -> str:
        return f"so it can reach {len(path)} + {steps} = {len(path) + steps}"

    if len(free) < needed:
        for square in unseen:
            canvas.part(pictures.flag, square)
        return f"it has {counted(len(free), 'square')} in reach, {at_most(len(free))}"
    same = sum(sum(square) % 2 == sum(head) % 2 for square in free)
    if (steps := min(2 * (len(free) - same), 2 * same + 1)) < needed:
        light = len(free) - same if sum(head) % 2 else same
        shades = f"{light} light and {len(free) - light} dark squares"
        return f"each step changes colour, with {shades} in reach, {at_most(steps)}"
    passable = set(reached)
    ends = [each for each in free if len(passable.intersection(_beside(each))) == 1]
    if ends and (steps := len(free) - len(ends) + 1) < needed:
        canvas.part(pictures.flag, *sorted(ends))
        return f"it can use only one of the {len(ends)} squares with one way in, {at_most(steps)}"
    return f"by the solver's estimate it cannot gain {counted(needed, 'more square')}"


def of_model(canvas: Canvas, variables: Unknowns, squares: Squares) -> None:
    pictures.captioned_board(canvas, squares)
    canvas.disc(0.5, 0.5, 0.3, "ink hollow")
    pictures.draw_arcs(canvas, variables, squares, _beside)
    x, y, size, room = pictures.under_board(squares)
    canvas.text(x, y, "best so far: {} squares", size, "ink bold", room, when=BEST)
