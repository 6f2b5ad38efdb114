"""Random boards for queens, from wide open to wholly blocked."""

from random import Random

from bothways.core.plain import Instance
from bothways.formats.values import Square
from bothways.puzzles.common import boards


def random(rng: Random, size: int) -> Instance:
    board, style = boards.full(size, size), rng.random()
    blocked = boards.some(rng, board)
    row, col = rng.randrange(size), rng.randrange(size)
    if style < 0.15:  # a queen placed in advance
        blocked |= {(row, other) for other in range(size) if other != col}
    elif style < 0.2:
        lines = [{(row, k) for k in range(size)}, {(k, col) for k in range(size)}, board]
        blocked = frozenset(rng.choice(lines))
    elif style < 0.4:  # little is open but a solution, or what would be one but for two queens
        start = [(row, col)]
        rivals = [at for at in sorted(board) if at[0] != row and _attack(at, (row, col))]
        if rivals and rng.random() < 0.5:
            start.append(rng.choice(rivals))
        if queens := _completed(rng, start, size):
            blocked = board - blocked - set(queens)
    return {"n": size, "blocked": blocked}


def _completed(rng: Random, queens: list[Square], n: int) -> list[Square] | None:
    """These queens, and one in each other row that attacks none."""
    if len(queens) == n:
        return queens
    row = min(set(range(n)) - {r for r, _ in queens})
    for col in rng.sample(range(n), n):
        is_safe = not any(_attack((row, col), queen) for queen in queens)
        if is_safe and (found := _completed(rng, [*queens, (row, col)], n)):
            return found
    return None


def _attack(a: Square, b: Square) -> bool:
    return abs(a[1] - b[1]) in (0, abs(a[0] - b[0]))
