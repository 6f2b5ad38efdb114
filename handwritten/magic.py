"""Magic squares. A solution is a tuple of rows: ((2, 7, 6), (9, 5, 1), (4, 3, 8)).

The cells hold 1 to n * n, and every line (a row, a column or a long diagonal) has the same sum.
Cells are numbered in reading order.
"""

from collections.abc import Iterator

Square = tuple[tuple[int, ...], ...]
Line = range


def full_lines(n: int) -> Iterator[Square]:
    """Fill the cells in reading order, and add up each line when it is full."""
    ending = [[line for line in lines(n) if line[-1] == cell] for cell in range(n * n)]
    target = magic_sum(n)

    def extend(cells: tuple[int, ...]) -> Iterator[Square]:
        if cells and any(sum(cells[c] for c in line) != target for line in ending[len(cells) - 1]):
            return
        if len(cells) == n * n:
            yield rows(dict(enumerate(cells)), n)
        for value in range(1, n * n + 1):
            if value not in cells:
                yield from extend((*cells, value))

    return extend(())


def bounded_sums(n: int) -> Iterator[Square]:
    """Finish lines early, and try only the values that leave each line's sum within reach."""
    order, top = line_by_line(n), n * n
    # For each step: the lines through its cell, and the least and most that their later cells add.
    through = [
        [
            (number, (later := len(set(line) - set(order[: step + 1]))), later * top)
            for number, line in enumerate(lines(n))
            if cell in line
        ]
        for step, cell in enumerate(order)
    ]

    def extend(cells: dict[int, int], unused: set[int], lacking: list[int]) -> Iterator[Square]:
        step = len(cells)
        if step == top:
            yield rows(cells, n)
            return
        low, high = 1, top
        for line, least, most in through[step]:
            low, high = max(low, lacking[line] - most), min(high, lacking[line] - least)
        for value in range(low, high + 1):
            if value in unused:
                after = lacking[:]
                for line, _, _ in through[step]:
                    after[line] -= value
                yield from extend(cells | {order[step]: value}, unused - {value}, after)

    return extend({}, set(range(1, top + 1)), [magic_sum(n)] * len(lines(n)))


def line_by_line(n: int) -> list[int]:
    """An order for the cells that always works on the line that is nearest to full."""
    order: list[int] = []
    while unfinished := [rest for line in lines(n) if (rest := set(line) - set(order))]:
        nearest = min(unfinished, key=len)
        order.append(max(nearest, key=lambda cell: sum(cell in rest for rest in unfinished)))
    return order


def lines(n: int) -> list[Line]:
    across = [range(row * n, row * n + n) for row in range(n)]
    down = [range(col, n * n, n) for col in range(n)]
    return [range(0, n * n, n + 1), range(n - 1, n * n - n + 1, n - 1 or 1), *across, *down]


def magic_sum(n: int) -> int:
    return n * (n * n + 1) // 2


def rows(cells: dict[int, int], n: int) -> Square:
    return tuple(tuple(cells[row * n + col] for col in range(n)) for row in range(n))
