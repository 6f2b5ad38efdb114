"""Take a number: which first moves win, under either rule about reaching the target."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any

from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import (
    Answer,
    Case,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.tokens import Tokens
from bothways.formats.values import collection, one_to_n_or_list, whole
from bothways.puzzles.common import shapes
from bothways.puzzles.common.format import Format, compact
from bothways.puzzles.common.inputs import Inputs, as_lines
from bothways.puzzles.game import picture
from bothways.text.phrases import listed

Numbers = tuple[int, ...]

MOST_NUMBERS = 100
MOST_POSITIONS = 2**20  # the checker may have to visit them all; 20 numbers always fit
LARGEST = 10**9
SHAPE = "a tuple that holds one winning first move, like (3,)"


def read(numbers: str, target: str, *, reaching: str = "loses") -> Instance:
    if reaching not in ("loses", "wins"):
        raise BadInput(f"--reaching must be loses or wins, not {brief(reaching)}")
    return validate(one_to_n_or_list(numbers, "NUMBERS", MOST_NUMBERS), target, reaching == "wins")


def validate(numbers: Any, target: Any, reaching_wins: Any = False) -> Instance:
    numbers = tuple(whole(n, "each number", 1, LARGEST) for n in collection(numbers, "the numbers"))
    whole(len(numbers), "the count of numbers", 1, MOST_NUMBERS)
    target = whole(target, "the target", 0, LARGEST * MOST_NUMBERS)
    nobody_wins = reaching_wins and sum(numbers) < target
    if 2 ** len(numbers) > MOST_POSITIONS and not nobody_wins:
        totals = Counter([0])
        for number in numbers:
            totals.update({t + number: n for t, n in totals.items() if t + number < target})
            if totals.total() > MOST_POSITIONS:
                raise BadInput(
                    f"this game has over {MOST_POSITIONS:,} positions, which is the limit"
                )
    return {"numbers": numbers, "target": target} | (
        {"reaching_wins": True} if reaching_wins else {}
    )


def canonical(solution: Solution, **instance: object) -> Solution:
    return (solution,) if type(solution) is int else solution


def check(
    solution: Solution, numbers: Numbers, target: int, reaching_wins: bool = False
) -> str | None:
    if not shapes.numbers(solution, 1):
        raise Misshapen(f"expected {SHAPE}")
    (move,) = solution
    if move not in numbers:
        return f"{move} is not one of the numbers"
    if reaching_wins and sum(numbers) < target:
        return "the numbers fall short of the target, so nobody wins"
    if move >= target:
        return None if reaching_wins else f"{move} reaches the target, which loses"
    left = sorted(numbers, reverse=True)
    left.remove(move)
    reply = _winning_move(
        tuple(left), target - move, reaching_wins, _memo(numbers, target, reaching_wins)
    )
    return f"after {move}, the second player wins by taking {reply}" if reply else None


@lru_cache(maxsize=1)
def _memo(*instance: object) -> dict[Numbers, int]:
    """Shared by the checks of one instance."""
    return {}


def _winning_move(left: Numbers, room: int, reaching_wins: bool, memo: dict[Numbers, int]) -> int:
    """A move that wins for the player to move, or 0. `left` is sorted, largest first."""
    if reaching_wins and left[0] >= room:
        return left[0]
    if left not in memo:
        memo[left] = 0
        for at, move in enumerate(left):
            rest = left[:at] + left[at + 1 :]
            if move < room and not _winning_move(rest, room - move, reaching_wins, memo):
                memo[left] = move
                break
    return memo[left]


def conclude(answer: Answer, numbers: Numbers, target: int, reaching_wins: bool = False) -> str:
    if reaching_wins and sum(numbers) < target:
        return "Nobody wins: all the numbers together fall short of the target."
    if not answer.exists:
        return "The second player wins, whatever the first move."
    moves = [move for (move,) in answer.solutions]
    if len(moves) != answer.count:
        return "The first player wins" + (f", for example by taking {moves[0]}." if moves else ".")
    return f"The first player wins, by taking {listed(moves, 'or')}."


def title(numbers: Numbers, target: int, reaching_wins: bool = False) -> str:
    run = len(numbers) > 2 and numbers == tuple(range(1, len(numbers) + 1))
    pool = f"1 to {len(numbers)}" if run else ", ".join(map(str, numbers))
    return f"taking from {pool} where reaching {target} {'wins' if reaching_wins else 'loses'}"


def random(rng: Random, size: int) -> Instance:
    """Often with a target that the first move can reach, or that takes every number."""
    n = min(size, 8)
    pool = rng.choices(range(1, 2 * n), k=rng.choice([1, n, n, n]))
    numbers = (pool * n)[:n] if rng.random() < 0.5 else list(range(1, n + 1))
    ends = [min(numbers), max(numbers), sum(numbers), sum(numbers) + 1]
    target = rng.choice(ends) if rng.random() < 0.3 else rng.randint(1, sum(numbers) + 2)
    return {"numbers": numbers, "target": target, "reaching_wins": rng.random() < 0.5}


def write(numbers: Numbers, target: int, reaching_wins: bool = False) -> list[str]:
    pool = ",".join(map(str, numbers)) + ("," if len(numbers) == 1 else "")
    return [pool, str(target), *(["--reaching", "wins"] if reaching_wins else [])]


PUZZLE = Puzzle(
    name="game",
    read=read,
    check=check,
    handwritten=rungs("game", "minimax memoised"),
    models=formulations("game", "positions"),
    canonical=canonical,
    draw=lambda solution, **_: f"take {solution[0]}",
    picture=picture.of_node,
    model_picture=picture.of_model,
    validate=validate,
    random=random,
    edge_cases=[
        {"numbers": [1], "target": t, "reaching_wins": w} for t in (1, 2) for w in (False, True)
    ],
    wording=Wording(
        about="take turns adding unused numbers to a total: which first moves win?",
        usage="NUMBERS TARGET [--reaching loses|wins]",
        example="10 35",
        shape=SHAPE,
        title=title,
        conclude=conclude,
        write=write,
    ),
)


def read_game(tokens: Tokens) -> Iterator[Case]:
    largest = tokens.whole("the largest number", 1, MOST_NUMBERS)
    target = tokens.whole("the target", 0)
    try:
        yield Case(validate(range(1, largest + 1), target, reaching_wins=True))
    except BadInput as problem:
        raise tokens.error(problem) from None


GAMES = Inputs(
    random=lambda rng, size: (size, rng.randint(0, size * (size + 1) // 2 + 2)),
    repair=lambda game: game if len(game) == 2 and game[0] else None,
    text=lambda cases: as_lines(*cases[0]),
    edge_cases=[(1, 0), (1, 1), (1, 2), (2, 300)],
)

FORMATS = (
    Format(
        name="leetcode464",
        inputs=GAMES,
        about="LeetCode: can the first player win the game?",
        puzzle=PUZZLE,
        task="first",
        best=lambda _: "memoised",
        read=read_game,
        write=lambda reports: compact(bool(reports[0].solutions)),
        listing=True,
        leetcode=True,
    ),
)
