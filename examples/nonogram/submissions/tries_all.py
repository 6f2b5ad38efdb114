"""Its answers are right, but it tests the columns only when the grid is full."""

from itertools import groupby, product


def runs(line):
    return tuple(len(list(cells)) for filled, cells in groupby(line) if filled)


def lines(clue, length):
    return [line for line in product((0, 1), repeat=length) if runs(line) == clue]


def solve(rows, cols):
    choices = [lines(clue, len(cols)) for clue in rows]

    def fill(grid):
        if len(grid) < len(rows):
            for line in choices[len(grid)]:
                yield from fill((*grid, line))
        elif tuple(map(runs, zip(*grid))) == cols:
            yield grid

    return fill(())
