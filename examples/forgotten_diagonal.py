"""Queens attack along two diagonals, and this solver tests only one.

python compare.py check queens examples/forgotten_diagonal.py:wrong
"""

from collections.abc import Iterator

Queens = tuple[int, ...]


def wrong(n: int) -> Iterator[Queens]:
    def extend(queens: Queens) -> Iterator[Queens]:
        row = len(queens)
        if row == n:
            yield queens
        for col in range(n):
            if all(c != col and col - c != row - r for r, c in enumerate(queens)):
                yield from extend((*queens, col))

    return extend(())


def right(n: int) -> Iterator[Queens]:
    def extend(queens: Queens) -> Iterator[Queens]:
        row = len(queens)
        if row == n:
            yield queens
        for col in range(n):
            if all(c != col and abs(col - c) != row - r for r, c in enumerate(queens)):
                yield from extend((*queens, col))

    return extend(())
