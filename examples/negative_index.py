"""An attack that leaves the board on the left comes back on the right, for -1 is an index.

python compare.py check queens examples/negative_index.py:wrong
"""

from collections.abc import Iterator

Queens = tuple[int, ...]


def wrong(n: int) -> Iterator[Queens]:
    def extend(queens: Queens) -> Iterator[Queens]:
        if len(queens) == n:
            yield queens
        free = [True] * n
        for distance, col in enumerate(reversed(queens), 1):
            for target in (col - distance, col, col + distance):
                if target < n:
                    free[target] = False
        for col in range(n):
            if free[col]:
                yield from extend((*queens, col))

    return extend(())


def right(n: int) -> Iterator[Queens]:
    def extend(queens: Queens) -> Iterator[Queens]:
        if len(queens) == n:
            yield queens
        free = [True] * n
        for distance, col in enumerate(reversed(queens), 1):
            for target in (col - distance, col, col + distance):
                if 0 <= target < n:
                    free[target] = False
        for col in range(n):
            if free[col]:
                yield from extend((*queens, col))

    return extend(())
