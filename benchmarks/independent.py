"""Random instances that share no code with the puzzles' generators, for a size from 1 to 10."""

from collections.abc import Callable
from itertools import combinations, product
from random import Random

from bothways.core.plain import Instance

SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SUMS = "TO GO OUT", "SEND MORE MONEY", "CROSS ROADS DANGER", "FORTY TEN TEN SIXTY"


def scattered(rng: Random, rows: int, cols: int, share: float) -> list[tuple[int, int]]:
    return [square for square in product(range(rows), range(cols)) if rng.random() < share]


def board(rng: Random, size: int) -> Instance:
    rows, cols = (rng.randint(1, 2 + size // 2) for _ in range(2))
    return {"squares": scattered(rng, rows, cols, rng.uniform(0.5, 1))}


def colouring(rng: Random, size: int) -> Instance:
    pairs = list(combinations(range(size), 2))
    edges = rng.sample(pairs, rng.randint(0, len(pairs)))
    return {"n": size, "edges": edges, "colours": rng.choice([None, rng.randint(1, 5)])}


def cryptarithm(rng: Random, size: int) -> Instance:
    words = ["".join(rng.choices("ABCDEF"[:size], k=rng.randint(1, 3))) for _ in range(5)]
    *terms, total = rng.choice(SUMS).split() if size > 8 else words[: rng.randint(2, 5)]
    return {"terms": terms, "total": total}


def game(rng: Random, size: int) -> Instance:
    numbers, target = rng.choices(range(1, 13), k=size), rng.randint(0, 8 * size)
    return {"numbers": numbers, "target": target, "reaching_wins": rng.random() < 0.5}


def jobshop(rng: Random, size: int) -> Instance:
    routes = [rng.sample(range(4), rng.randint(1, 4)) for _ in range(1 + size // 3)]
    return {"jobs": [[(machine, rng.randint(1, 6)) for machine in route] for route in routes]}


def knight(rng: Random, size: int) -> Instance:
    n = (size + 1) // 2
    return {"n": n, "start": divmod(rng.randrange(n * n), n)}


def pentominoes(rng: Random, size: int) -> Instance:
    n = 1 + size // 2
    squares = list(product(range(n), range(5)))
    return {"squares": squares, "pieces": "".join(rng.sample("FILNPTUVWXYZ", n))}


def permutations(rng: Random, size: int) -> Instance:
    items = rng.choices([0, 1, 2, 3, 4, "a", "b"], k=rng.randint(0, min(size, 7)))
    return {"items": items, "m": rng.choice([None, rng.randint(0, 8)])}


def sudoku(rng: Random, size: int) -> Instance:
    if size < 6:
        n, cells = 4, [rng.randint(1, 4) * (rng.random() < size / 15) for _ in range(16)]
    else:
        n, cells = 9, [int(digit) * (rng.random() > size / 16) for digit in SOLVED]
        cells[rng.randrange(81)] = rng.choice([0, rng.randint(1, 9)])
    return {"grid": [cells[start : start + n] for start in range(0, n * n, n)]}


INDEPENDENT: dict[str, Callable[[Random, int], Instance]] = {
    "bishops": board,
    "colouring": colouring,
    "cryptarithm": cryptarithm,
    "factors": lambda rng, size: {"x": rng.randint(1, 4**size)},
    "game": game,
    "golomb": lambda rng, size: {"marks": min(size, 8)},
    "jobshop": jobshop,
    "knight": knight,
    "magic": lambda rng, size: {"n": min(size, 3)},
    "pentominoes": pentominoes,
    "permutations": permutations,
    "queens": lambda rng, size: {
        "n": size,
        "blocked": scattered(rng, size, size, rng.random() / 2),
    },
    "snake": board,
    "sudoku": sudoku,
}
