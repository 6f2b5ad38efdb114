"""Tilings of a board by pentominoes, each used once."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.plain import Instance, Solution, as_pairs
from bothways.core.puzzle import (
    Case,
    Published,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.boards import Layout, marked, read_boards
from bothways.formats.lines import Lines
from bothways.formats.values import Square, Squares
from bothways.puzzles.common import boards
from bothways.puzzles.common.shapes import grid
from bothways.puzzles.common.symmetry import SquareMap, moves
from bothways.puzzles.pentominoes import picture
from bothways.puzzles.pentominoes.pieces import TWELVE, walked
from bothways.text.phrases import counted

SHAPE = 'a tuple of the letter of the piece on each square, in reading order, like ("L", "L", ...)'

RECTANGLES = {(3, 20): 2, (4, 15): 368, (5, 12): 1010, (6, 10): 2339}  # up to symmetry


def read(size: str, *, block: Sequence[str] = (), pieces: str = TWELVE) -> Instance:
    return validate(**boards.read(size, block=block), pieces=pieces)


def read_file(lines: Lines, *, pieces: str = TWELVE) -> Iterator[Case | BadInput]:
    def make(rows: Sequence[str]) -> Case:
        usual, drawn = marked(rows, "1."), marked(rows, "*#X")
        if len(usual) != 5 * len(pieces) and len(drawn) == 5 * len(pieces):
            note = "The marked squares were taken as the board, for only they have the right area."
            return Case(validate(drawn, pieces), notes=(note,))
        return Case(validate(usual, pieces))

    return read_boards(lines, Layout("1.0*#X", boards.LARGEST), make)


def validate(squares: Any, pieces: Any = TWELVE) -> Instance:
    board = boards.validate(squares)
    chosen = "".join(sorted(pieces.upper())) if isinstance(pieces, str) else ""
    if not chosen or len(set(chosen) & set(TWELVE)) != len(chosen):
        raise BadInput(f"the pieces must be different letters out of {TWELVE}, not {brief(pieces)}")
    if (area := len(board["squares"])) != 5 * len(chosen):
        need = f"the {counted(len(chosen), 'piece')} would cover {5 * len(chosen)}"
        raise BadInput(f"the board has {counted(area, 'square')}, and {need}")
    return board if chosen == TWELVE else {**board, "pieces": chosen}


def canonical(solution: Solution, squares: Squares, pieces: str = TWELVE) -> Solution:
    """Also accept the letters as one string, or as a string for each row."""
    solution = as_pairs(solution)
    if isinstance(solution, str | tuple) and all(isinstance(part, str) for part in solution):
        return tuple(letter for letter in "".join(solution) if letter.isalpha())
    return solution


def check(solution: Solution, squares: Squares, pieces: str = TWELVE) -> str | None:
    if type(solution) is not tuple or len(solution) != len(squares):
        raise Misshapen(f"expected {SHAPE}")
    for piece in pieces:
        covered = [square for square, letter in zip(sorted(squares), solution) if letter == piece]
        if len(covered) != 5:
            return f"{piece} covers {counted(len(covered), 'square')}"
        if distances(covered) != distances(walked(piece)):
            return f"the squares marked {piece} do not have that piece's shape"
    return None


def distances(squares: Sequence[Square]) -> list[list[int]]:
    """Each square's distances to the others. Turns and flips keep them, and they fix the shape."""
    return sorted(
        sorted((r - row) ** 2 + (c - col) ** 2 for r, c in squares) for row, col in squares
    )


def draw(solution: Solution, squares: Squares, pieces: str = TWELVE) -> str:
    owner = dict(zip(sorted(squares), solution))
    return grid(*boards.extent(squares), lambda at: owner.get(at, "." if at in squares else "#"))


def symmetries(squares: Squares, pieces: str = TWELVE) -> list[Callable[[Solution], Solution]]:
    def image(move: SquareMap, tiling: Solution) -> Solution:
        moved = sorted(zip(map(move.__getitem__, sorted(squares)), tiling))
        return tuple(letter for _, letter in moved)

    return [partial(image, move) for move in moves(squares)]


def published(squares: Squares, pieces: str = TWELVE) -> Published | None:
    short, long = sorted(boards.extent(squares))
    unique = RECTANGLES.get((short, long)) if len(squares) == 60 else None
    return Published("the widely quoted figure", 4 * unique, unique) if unique else None


def random(rng: Random, size: int) -> Instance:
    """Islands of a few pieces each, so that even all twelve are quick to tile."""
    pieces = rng.sample(TWELVE, 12 if rng.random() < 0.5 else min(size, 4))
    per_island = len(pieces) if len(pieces) < 12 else 1 + (size > 4)
    shapes, style = list(pieces), rng.random()
    if style < 0.2:  # one piece gives way to a second copy of another, or to any shape
        shapes[rng.randrange(len(shapes))] = rng.choice(pieces if style < 0.1 else TWELVE)
    squares: set[Square] = set()
    for start in range(0, len(pieces), per_island):
        island: set[Square] = set()
        for piece in shapes[start : start + per_island]:
            island |= _beside(island, walked(piece), rng)
        top, left = (min(ks) for ks in zip(*island))
        row, col = divmod(start // per_island, 4 if per_island == 1 else 3)
        pitch = 6 if per_island == 1 else 11
        squares |= {(r - top + row * pitch, c - left + col * pitch) for r, c in island}
    return {"squares": squares, "pieces": "".join(pieces)}


def _beside(island: set[Square], shape: list[Square], rng: Random) -> set[Square]:
    """The shape, turned at random and put as close to the island as it will go."""
    for turn in range(rng.randrange(8)):
        shape = [(c, r) if turn % 2 else (r, -c) for r, c in shape]
    spots = [{(r + i, c + j) for r, c in shape} for i in range(-6, 7) for j in range(-6, 7)]
    return min(
        (spot for spot in spots if not spot & island), key=lambda spot: _spread(spot | island)
    )


def _spread(squares: set[Square]) -> int:
    """The sum of the squared distances between all pairs."""
    return sum(len(ks) * sum(k * k for k in ks) - sum(ks) ** 2 for ks in zip(*squares))


def title(squares: Squares, pieces: str = TWELVE) -> str:
    tiles = "the twelve pentominoes" if pieces == TWELVE else pieces
    return f"tiling {boards.described(squares)} with {tiles}"


PUZZLE = Puzzle(
    name="pentominoes",
    read=read,
    check=check,
    handwritten=rungs("pentominoes", "first_empty algorithm_x", predictable=True),
    models=formulations("pentominoes", "exact_cover"),
    canonical=canonical,
    symmetries=symmetries,
    draw=draw,
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=published,
    validate=validate,
    read_file=read_file,
    random=random,
    edge_cases=[read("1x5", pieces="I"), read("1x5", pieces="L"), read("3x5", pieces="PUV")],
    wording=Wording(
        about="tile a board with the twelve pentominoes, or with some of them",
        usage="ROWSxCOLS [--block R,C]... [--pieces LETTERS]",
        example="4x5 --pieces LPUF",
        shape=SHAPE,
        title=title,
        write=lambda squares, pieces=TWELVE: [*boards.write(squares), "--pieces", pieces],
    ),
)
