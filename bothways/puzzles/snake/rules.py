"""The longest path from the top left square that repeats no square."""

from bothways.core.errors import Misshapen
from bothways.core.plain import Solution
from bothways.core.puzzle import (
    Answer,
    Conventions,
    Published,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.values import Squares
from bothways.puzzles.common import boards, inputs
from bothways.puzzles.common.format import Format
from bothways.puzzles.common.shapes import broken_path, numbered, pairs
from bothways.puzzles.common.symmetry import moves, on_paths
from bothways.puzzles.snake import picture
from bothways.text.phrases import counted

SHAPE = "a tuple of the path's squares in order, like ((0, 0), (0, 1), (1, 1))"

TOURS = (1, 2, 8, 52, 824, 22144, 1510446, 180160012)  # OEIS A145157, from n = 1


def check(solution: Solution, squares: Squares) -> str | None:
    if not pairs(solution):
        raise Misshapen(f"expected {SHAPE}")
    if solution[:1] != ((0, 0),) and (solution or (0, 0) in squares):
        return "the path does not start at (0, 0)"
    return broken_path(solution, squares, (0, 1), "a step up, down, left or right")


def published(squares: Squares) -> Published | None:
    n = boards.side(squares)
    if n and n <= len(TOURS):
        return Published("OEIS A145157", count=TOURS[n - 1], best=n * n)
    rows, cols = boards.extent(squares)
    return Published("the board's area", best=len(squares)) if len(squares) == rows * cols else None


def conclude(answer: Answer, squares: Squares) -> str:
    if (0, 0) not in squares:
        return "The start square is closed, so the longest path has 0 squares."
    return "" if answer.best is None else f"The longest path has {counted(answer.best, 'square')}."


PUZZLE = Puzzle(
    name="snake",
    read=boards.read,
    check=check,
    handwritten=(
        *rungs("snake", "depth_first", predictable=True),
        *rungs("snake", "in_reach by_colour dead_ends hugging_walls bounded"),
    ),
    models=formulations("snake", "circuit"),
    maximise=len,
    symmetries=lambda squares: on_paths(moves(squares, squares & {(0, 0)})),
    draw=lambda solution, squares: numbered(solution, squares, *boards.extent(squares)),
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=published,
    validate=boards.validate,
    read_file=boards.read_file,
    random=boards.random,
    edge_cases=boards.EDGE_CASES,
    wording=Wording(
        about="find the longest path from the top left that repeats no square",
        usage=boards.USAGE,
        example="5 --block 1,2 --block 3,0 --block 4,3",
        shape=SHAPE,
        title=lambda squares: f"a snake on {boards.described(squares)}",
        conclude=conclude,
        write=boards.write,
    ),
    conventions=Conventions(
        watched=picture.WATCHED,
        incumbent=lambda path, squares: path,
        silence=lambda squares: [] if (0, 0) in squares else [()],
        size=boards.longest_side,
    ),
)


FORMATS = (
    Format(
        name="b554",
        inputs=inputs.boards(1, 6, "01"),
        about="ZeroJudge: the longest snake",
        puzzle=PUZZLE,
        task="first",
        best=lambda _: "bounded",
        read=boards.read_tokens,
        write=lambda reports: f"{reports[0].best}\n",
    ),
)
