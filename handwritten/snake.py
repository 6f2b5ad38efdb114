"""The longest snake. A solution is a longest path's squares, in order: ((0, 0), (0, 1), (1, 1)).

The path starts at (0, 0), steps up, down, left or right over the usable `squares`, and repeats
none. If (0, 0) is closed, the longest path is the empty one. Each rung yields every longest path.
"""

from collections.abc import Iterator

Square = tuple[int, int]
Squares = frozenset[Square]
Path = tuple[Square, ...]

START = (0, 0)


def depth_first(squares: Squares) -> Iterator[Path]:
    """Walk every path, and keep the longest."""

    def extend(path: Path) -> Iterator[Path]:
        yield path
        for square in neighbours(path[-1]):
            if square in squares and square not in path:
                yield from extend((*path, square))

    longest: list[Path] = [()]
    for path in extend((START,)) if START in squares else ():
        if len(path) > len(longest[0]):
            longest = [path]
        elif len(path) == len(longest[0]):
            longest.append(path)
    yield from longest


def bounded(squares: Squares) -> Iterator[Path]:
    """Branch and bound: give up when the squares still in reach cannot beat the best so far."""
    if START not in squares:
        yield ()
        return
    around = {square: squares.intersection(neighbours(square)) for square in squares}
    limits: dict[tuple[Square, Squares], int] = {}  # what earlier searches proved of a position

    def extend(path: Path, free: Squares) -> Iterator[Path]:
        head = path[-1]
        free = reachable(head, free, around)
        if (head, free) not in limits:
            limits[head, free] = most_steps(head, free, around)
        if len(path) + limits[head, free] < goal:
            return
        if len(path) >= goal:
            yield path
        # Hugging the walls finds a long path early, and a long path is a strong bound.
        for square in sorted(around[head] & free, key=lambda square: len(around[square] & free)):
            yield from extend((*path, square), free - {square})
        limits[head, free] = min(limits[head, free], best - len(path))

    best, goal = 0, 1
    for path in extend((START,), squares - {START}):
        best, goal = len(path), len(path) + 1  # each find raises the bar, until nothing clears it
    goal = best
    yield from extend((START,), squares - {START})  # then collect the ties


def reachable(head: Square, free: Squares, around: dict[Square, Squares]) -> Squares:
    unseen, frontier = set(free), [head]
    for square in frontier:
        found = unseen & around[square]
        unseen -= found
        frontier += found
    return free - unseen


def most_steps(head: Square, free: Squares, around: dict[Square, Squares]) -> int:
    """No path from `head` over the free squares is longer than this."""
    passable = free | {head}
    same, other = 0, 0  # squares to pass through, by whether they have the head's colour
    dead_ends = set()  # the colours of the others; a path can use one at most, to end on
    for square in free:
        like_head = sum(square) % 2 == sum(head) % 2
        if len(around[square] & passable) == 1:
            dead_ends.add(like_head)
        elif like_head:
            same += 1
        else:
            other += 1
    # Each step changes colour, so the scarcer colour runs out first.
    endings = [(same + 1, other) if like_head else (same, other + 1) for like_head in dead_ends]
    return max(min(2 * other, 2 * same + 1) for same, other in [(same, other), *endings])


def neighbours(square: Square) -> list[Square]:
    row, col = square
    return [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]
