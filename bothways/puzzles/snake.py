"""The longest path from the top left square that repeats no square."""

from bothways._reading.values import Squares
from bothways._record import Answer, Objective, Published, Record, Solution, formulations, rungs
from bothways._words import counted
from bothways.puzzles import _boards
from bothways.puzzles._shapes import broken_path, numbered, pairs
from bothways.puzzles._symmetry import moves, on_paths

SHAPE = "a tuple of the path's squares in order, like ((0, 0), (0, 1), (1, 1))"

TOURS = (1, 2, 8, 52, 824, 22144, 1510446, 180160012)  # OEIS A145157, from n = 1


def check(solution: Solution, squares: Squares) -> str | None:
    if not pairs(solution):
        return f"expected {SHAPE}"
    if solution[:1] != ((0, 0),) and (solution or (0, 0) in squares):
        return "the path does not start at (0, 0)"
    return broken_path(solution, squares, (0, 1), "a step up, down, left or right")


def published(squares: Squares) -> Published | None:
    n = _boards.side(squares)
    if n and n <= len(TOURS):
        return Published("OEIS A145157", count=TOURS[n - 1], best=n * n)
    rows, cols = _boards.extent(squares)
    return Published("the board's area", best=len(squares)) if len(squares) == rows * cols else None


def conclude(answer: Answer, squares: Squares) -> str:
    if (0, 0) not in squares:
        return "The start square is closed, so the longest path has 0 squares."
    return "" if answer.best is None else f"The longest path has {counted(answer.best, 'square')}."


RECORD = Record(
    name="snake",
    about="find the longest path from the top left that repeats no square",
    usage=_boards.USAGE,
    example="5 --block 1,2 --block 3,0 --block 4,3",
    solvers=(
        *rungs("snake", "depth_first", predictable=True),
        *rungs("snake", "bounded"),
        *formulations("snake", "circuit"),
    ),
    read=_boards.read,
    read_file=_boards.read_file,
    validate=_boards.validate,
    check=check,
    objective=Objective(len, max),
    silence=lambda squares: [] if (0, 0) in squares else [()],
    shape=SHAPE,
    dead_end="The squares still in reach cannot make this path long enough.",
    title=lambda squares: f"a snake on {_boards.described(squares)}",
    draw=lambda solution, squares: numbered(solution, squares, *_boards.extent(squares)),
    published=published,
    symmetries=lambda squares: on_paths(moves(squares, squares & {(0, 0)})),
    conclude=conclude,
    random=_boards.random,
    edge_cases=_boards.EDGE_CASES,
    write=_boards.write,
)
