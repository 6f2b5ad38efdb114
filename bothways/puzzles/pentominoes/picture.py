"""The tiling in a replay. An empty square shows how many placements could still cover it."""

from functools import cache

from bothways.core.canvas import Canvas, Node, Unknowns, When, require, together
from bothways.core.plain import flattened
from bothways.formats.values import Square, Squares
from bothways.puzzles.common.pictures import board_of, colour, flag, middle
from bothways.puzzles.pentominoes.pieces import TWELVE, walked

Placement = tuple[str, tuple[Square, ...]]

KEY = "A number says how many placements of the unused pieces could still cover its square."


@cache
def _placements(squares: Squares, pieces: str) -> tuple[set[Placement], dict[Square | str, int]]:
    """All of them, and for each square and each piece a bit for every placement that uses it."""
    found: set[Placement] = set()
    for piece in pieces:
        shape = walked(piece)
        for turn in range(8):
            shape = sorted((c, r) if turn % 2 else (r, -c) for r, c in shape)
            for row, col in squares:
                covered = tuple((row + r - shape[0][0], col + c - shape[0][1]) for r, c in shape)
                if squares.issuperset(covered):
                    found.add((piece, covered))
    users: dict[Square | str, int] = dict.fromkeys([*sorted(squares), *pieces], 0)
    for number, (piece, covered) in enumerate(found):
        users[piece] |= 1 << number
        for square in covered:
            users[square] |= 1 << number
    return found, users


def of_node(canvas: Canvas, node: Node, squares: Squares, pieces: str = TWELVE) -> None:
    legal, users = _placements(squares, pieces)
    placed = node.values
    if node.solution is not None and not node.solver:
        owners = list(zip(sorted(squares), node.solution, strict=True))
        placed = [(piece, tuple(at for at, each in owners if each == piece)) for piece in pieces]
        flag(canvas, *(at for each in placed if each not in legal for at in each[1]))
    else:
        require(legal.issuperset(placed))
    canvas.part(board_of, squares)
    canvas.part(Canvas.key, KEY)
    unmet, gone = dict(users), 0
    for piece, covered in placed:
        canvas.part(_piece, piece, covered, (piece, covered) == placed[-1] and node.depth > 0)
        for need in (piece, *covered):
            gone |= unmet.pop(need, 0)
    fitting = ~gone
    ways = {need: (mask & fitting).bit_count() for need, mask in unmet.items()}
    for need, count in ways.items():
        if not isinstance(need, str):
            canvas.part(_ways, need, count)
    needs = list(ways) if node.solver else list(ways)[:1]  # others may look no further ahead
    if node.is_dead_end and (stuck := next((need for need in needs if not ways[need]), None)):
        canvas.part(_stuck, stuck)


def _stuck(canvas: Canvas, need: Square | str) -> None:
    if isinstance(need, str):
        canvas.cause(f"{need} fits nowhere.")
    else:
        flag(canvas, need)
        canvas.cause(f"No unused piece can cover {need}.")


def _ways(canvas: Canvas, square: Square, count: int) -> None:
    says = f"has {count} of its placements left."
    canvas.text(*middle(square), count, 0.36, "soft" if count else "clash bold", says=says)


def _piece(
    canvas: Canvas, piece: str, covered: tuple[Square, ...], is_new: bool, when: When | None = None
) -> None:
    """Five inset squares, each stretched to meet its neighbours in the piece."""
    body = "".join(
        f"M{x + 0.06:g} {y + 0.06:g}h{across + 0.88:g}v{down + 0.88:g}h{-across - 0.88:g}z"
        for y, x in covered
        for down, across in ((0, 0), (0, 1), (1, 0), (1, 1))
        if {(y + down, x), (y, x + across), (y + down, x + across)} <= set(covered)
    )
    style = "new" if is_new else f"{colour(TWELVE.index(piece))} flat"
    canvas.outline(0, 0, body, style, when=when)
    for square in covered:
        says = f"is covered by {piece}."
        canvas.text(
            *middle(square),
            piece,
            0.46,
            "card bold" if is_new else "black bold flat",
            says=says,
            when=when,
        )


def of_model(canvas: Canvas, variables: Unknowns, squares: Squares, pieces: str = TWELVE) -> None:
    board_of(canvas, squares)
    canvas.key("A number says how many placements that cover its square are left in the domains.")
    placements = {}
    for place, variable in variables.items():
        if isinstance(place, tuple):
            piece, *numbers = flattened(place)
            placements[piece, tuple(zip(numbers[::2], numbers[1::2]))] = variable
    require(placements.keys() <= _placements(squares, pieces)[0])
    for (piece, covered), variable in placements.items():
        _piece(canvas, piece, covered, False, variable.equals(1))
    for square in sorted(squares):
        covering = [variable for (_, covered), variable in placements.items() if square in covered]
        canvas.text(*middle(square), "{}", 0.36, "soft", when=together("count", covering))
