"""N queens from half of the tree. A solution lists each row's column: (1, 3, 0, 2)."""

from collections.abc import Iterator

from handwritten.queens import Queens, attacked


def solve(n: int) -> Iterator[Queens]:
    """Keep the top queen out of the right half, and mirror the boards that have it on the left."""

    def extend(queens: Queens) -> Iterator[Queens]:
        row = len(queens)
        if row == n:
            yield queens
            return
        for col in range(n if row else (n + 1) // 2):
            if not attacked(row, col, queens):
                yield from extend((*queens, col))

    for queens in extend(()):
        yield queens
        if queens and queens[0] < n // 2:  # the search itself meets the middle column's images
            yield tuple(n - 1 - col for col in queens)
