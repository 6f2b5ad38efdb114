"""Three flags are set on the way down, and only two are cleared on the way back.

python compare.py check queens examples/missing_undo.py:wrong
"""

from collections.abc import Iterator

Queens = tuple[int, ...]


def wrong(n: int) -> Iterator[Queens]:
    column, rising, falling = [False] * n, [False] * 2 * n, [False] * 2 * n

    def extend(queens: Queens) -> Iterator[Queens]:
        row = len(queens)
        if row == n:
            yield queens
            return
        for col in range(n):
            if not (column[col] or rising[row + col] or falling[row - col + n]):
                column[col] = rising[row + col] = falling[row - col + n] = True
                yield from extend((*queens, col))
                column[col] = rising[row + col] = False

    return extend(())


def right(n: int) -> Iterator[Queens]:
    column, rising, falling = [False] * n, [False] * 2 * n, [False] * 2 * n

    def extend(queens: Queens) -> Iterator[Queens]:
        row = len(queens)
        if row == n:
            yield queens
            return
        for col in range(n):
            if not (column[col] or rising[row + col] or falling[row - col + n]):
                column[col] = rising[row + col] = falling[row - col + n] = True
                yield from extend((*queens, col))
                column[col] = rising[row + col] = falling[row - col + n] = False

    return extend(())
