"""The board in a replay, with the squares that a branch may still use and the number to beat."""

from itertools import combinations

from bothways.core.canvas import BEST, Canvas, Node, Unknowns, require
from bothways.formats.values import Square, Squares
from bothways.puzzles.common import pictures
from bothways.puzzles.common.pictures import middle
from bothways.puzzles.common.shapes import pairs
from bothways.text.phrases import counted

BISHOP = "M.22 .88Q.22 .78.34 .76Q.1 .5.5 .1Q.9 .5.66 .76Q.78 .78.78 .88Z"
WATCHED = ("best", "margin", "free", "decided")
KEY = "A dot is a square that this branch may still use, and a cross is attacked."


def of_node(canvas: Canvas, node: Node, squares: Squares) -> None:
    bishops = node.values if node.solution is None else list(node.solution)
    require(node.solver or pairs(tuple(bishops)))
    canvas.part(_empty, squares)
    newest = [node.state[key] for key in node.new]
    for order, bishop in enumerate(bishops):
        canvas.part(_bishop, squares, bishop, order, bishop in newest)
    usable = _usable(node, squares)
    free = node.watched.get("free", usable[node.watched.get("decided", 0) :])
    for square in free:
        canvas.part(pictures.dot, square)
    if "decided" in node.watched and node.depth and not newest:
        canvas.part(_passed_over, usable[node.watched["decided"] - 1])
    elif node.depth and not newest and node.solver:
        canvas.part(Canvas.note, "This step leaves a diagonal empty.")
    wanted = f", and it needs {pictures.goal(node, 'more')}" if "margin" in node.watched else ""
    canvas.part(pictures.caption, squares, counted(len(bishops), "bishop") + wanted)
    if not node.solver:
        _clashes(canvas, bishops, squares)
    elif not node.depth:
        _announce(canvas, node, usable, squares)
    if node.is_dead_end and wanted:
        rising, falling = len({r + c for r, c in free}), len({r - c for r, c in free})
        room, way = min((rising, "rising"), (falling, "falling"))
        left = (
            f"the free squares lie on {counted(room, f'{way} diagonal')}"
            if room
            else "no square is free"
        )
        canvas.part(
            Canvas.cause,
            f"The bound cuts it off: {left}, so it can reach {len(bishops)} + {room} = "
            f"{len(bishops) + room}, and it needs {pictures.goal(node, 'more')}.",
        )
    elif node.is_dead_end and node.solver:
        placed = counted(len(bishops), "bishop")
        canvas.part(
            Canvas.cause, f"Every square is decided, and {placed} is fewer than the best so far."
        )


def _usable(node: Node, squares: Squares) -> list[Square]:
    """The squares of this search. Two rungs take the dark ones first, and then the light ones."""
    if "free" in node.watched:
        return list((node.root or node).watched["free"])
    if node.solver == "by_colour":
        return sorted(each for each in squares if sum(each) % 2 != node.search)
    return sorted(squares)


def _announce(canvas: Canvas, node: Node, usable: list[Square], squares: Squares) -> None:
    search = "The search starts again" if node.search else "The search starts"
    if node.watched.get("margin") == 0:
        best = node.watched["best"]
        canvas.note(f"{search}, to list every way to place {best} on these squares.")
    elif usable and len(usable) < len(squares):
        shade = "dark" if sum(usable[0]) % 2 else "light"
        canvas.note(f"{search} on a smaller problem: the {shade} squares alone.")


def _clashes(canvas: Canvas, bishops: list[Square], squares: Squares) -> None:
    canvas.part(pictures.flag, *(each for each in bishops if each not in squares))
    for a, b in combinations(bishops, 2):
        if _attacks(a, b):
            canvas.part(pictures.clash_between, a, b)
            canvas.broken(f"The bishops at {a} and {b} share a diagonal.")
            return


def _attacks(a: Square, b: Square) -> bool:
    return abs(a[0] - b[0]) == abs(a[1] - b[1])


def _empty(canvas: Canvas, squares: Squares) -> None:
    pictures.captioned_board(canvas, squares)
    canvas.key(KEY)


def _passed_over(canvas: Canvas, square: Square) -> None:
    canvas.box(square[1] + 0.06, square[0] + 0.06, 0.88, 0.88, "new hollow dashed")
    canvas.note(f"{square} is left empty.")


def _bishop(canvas: Canvas, squares: Squares, bishop: Square, order: int, is_new: bool) -> None:
    canvas.outline(bishop[1], bishop[0], BISHOP, "new" if is_new else "ink")
    canvas.text(*middle(bishop), "", says="holds a bishop.", slot=(bishop, -1))
    for square in sorted(each for each in squares if _attacks(bishop, each)):
        canvas.text(
            *middle(square),
            "×",
            0.45,
            "clash bold" if is_new else "soft",
            says=f"is out: the bishop at {bishop} attacks it.",
            slot=(square, order),
            source=middle(bishop),
        )


def of_model(canvas: Canvas, variables: Unknowns, squares: Squares) -> None:
    pictures.captioned_board(canvas, squares)
    for square in sorted(squares):
        pictures.model_square(canvas, square, variables[square], 1, BISHOP)
    x, y, size, room = pictures.under_board(squares)
    canvas.text(x, y, "best so far: {} bishops", size, "ink bold", room, when=BEST)
    canvas.key("Dots are in the solver's own domains, and crosses have been ruled out.")
