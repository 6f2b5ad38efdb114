"""P(n, m): the arrangements of m out of n items."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import comb
from random import Random
from typing import Any

from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import (
    Case,
    Conventions,
    Kind,
    Published,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.tokens import Tokens
from bothways.formats.values import collection, one_to_n_or_list, whole
from bothways.puzzles.common.format import Format, compact
from bothways.puzzles.common.inputs import Inputs, as_lines
from bothways.puzzles.permutations import picture
from bothways.puzzles.permutations.console import CONSOLE
from bothways.text.phrases import counted

Items = tuple[int | str, ...]

MOST_ITEMS = 100
SHAPE = "a tuple of the items in order, like (3, 1)"


def read(items: str, m: str | None = None) -> Instance:
    words = one_to_n_or_list(items, "ITEMS", MOST_ITEMS)
    numeric = all(re.fullmatch(r"[+-]?[0-9]{1,100}", str(word)) for word in words)
    return validate([int(word) for word in words] if numeric else words, m)


def validate(items: Any, m: Any = None) -> Instance:
    items = tuple(
        item if isinstance(item, str) else whole(item, "an item that is not text")
        for item in collection(items, "the items")
    )
    if len(items) > MOST_ITEMS:
        raise BadInput(f"there are {len(items):,} items, and the limit is {MOST_ITEMS}")
    m = len(items) if m is None else whole(m, "M", 0, 10 * MOST_ITEMS)
    return {"items": items} if m == len(items) else {"items": items, "m": m}


def implied(items: Items, m: int | None = None) -> Instance:
    return {"m": len(items) if m is None else m}


def check(solution: Solution, items: Items, m: int | None = None) -> str | None:
    if type(solution) is not tuple:
        raise Misshapen(f"expected {SHAPE}")
    if len(solution) != (m := implied(items, m)["m"]):
        return f"it has {counted(len(solution), 'item')}, and should have {m}"
    left = list(items)
    for item in solution:
        if item not in left:
            return (
                f"{brief(item)} is {'used too often' if item in items else 'not one of the items'}"
            )
        left.remove(item)
    return None


def published(items: Items, m: int | None = None) -> Published:
    """n!/(n-m)!, generalised to equal items: fit k copies of each in among those before."""
    length = implied(items, m)["m"]
    ways = [1] + [0] * length
    for copies in Counter(items).values():
        ways = [
            sum(comb(size, k) * ways[size - k] for k in range(min(copies, size) + 1))
            for size in range(length + 1)
        ]
    return Published("the closed formula", ways[length])


def title(items: Items, m: int | None = None) -> str:
    return f"arrangements of {'' if m is None else f'{m} out of '}{counted(len(items), 'item')}"


def random(rng: Random, size: int) -> Instance:
    n = min(size, 6)
    items = rng.sample(range(-3, 10), n)
    if rng.random() < 0.4:  # some are equal, or all
        items = rng.choices(items[: rng.randint(1, n)], k=n)
    return {"items": items, "m": rng.choice([n, rng.randint(0, n + 1)])}


def write(items: Items, m: int | None = None) -> list[str]:
    word = f"{items[0]}," if len(items) == 1 else ",".join(map(str, items)) or "0"
    return [word] if m is None else [word, str(m)]


KINDS = (
    Kind(
        "the empty list",
        "lists with items",
        lambda items, m=None: not items,
        formats=("leetcode47", "leetcode46"),
    ),
    Kind(
        "lists with repeated items",
        "lists of different items",
        lambda items, m=None: len(set(items)) < len(items),
        formats=("leetcode46",),
    ),
)

PUZZLE = Puzzle(
    name="permutations",
    read=read,
    check=check,
    handwritten=rungs("permutations", "used_flags swapping", predictable=True),
    models=formulations("permutations", "all_different"),
    draw=lambda solution, **_: " ".join(map(str, solution)),
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=published,
    validate=validate,
    random=random,
    edge_cases=[
        {"items": items, "m": m} for items in ([1], [], [1, 2], [1, 1]) for m in (None, 0, 3)
    ],
    wording=Wording(
        about="arrange M of the items in order",
        usage="ITEMS [M]",
        example="7 5",
        shape=SHAPE,
        title=title,
        write=write,
    ),
    conventions=Conventions(
        console=CONSOLE,
        implied=implied,
        synonyms={"m": "r|k|length"},
        exploring=("used_flags", "all_different"),
        kinds=KINDS,
    ),
)


def read_list(tokens: Tokens) -> Iterator[Case]:
    tokens.expect("[", what="a list such as [1,2,3]")
    items: list[int] = []
    while tokens.peek() != "]":
        items.append(tokens.whole("the next item, or the closing ]," if items else "an item"))
        if len(items) > MOST_ITEMS:
            raise tokens.error(f"the limit is {MOST_ITEMS} items")
    tokens.expect("]")
    yield Case(validate(items))


DISTINCT_ITEMS = Inputs(
    random=lambda rng, size: tuple(rng.sample(range(-10, 11), min(size, 6))),
    repair=lambda items: items if items and len(set(items)) == len(items) else None,
    text=lambda cases: as_lines(json.dumps(cases[0], separators=(",", ":"))),
)

REPEATED_ITEMS = replace(
    DISTINCT_ITEMS,
    random=lambda rng, size: tuple(
        rng.choices(rng.sample(range(-10, 11), 1 + size // 2), k=min(size, 7))
    ),
    repair=lambda items: items or None,
)

LEETCODE_46 = Format(
    name="leetcode46",
    inputs=DISTINCT_ITEMS,
    about="LeetCode: the permutations of a list",
    puzzle=PUZZLE,
    task="all",
    best=lambda _: "swapping",
    read=read_list,
    write=lambda reports: compact(reports[0].solutions),
    listing=True,
    leetcode=True,
)

FORMATS = (
    LEETCODE_46,
    replace(
        LEETCODE_46,
        name="leetcode47",
        inputs=REPEATED_ITEMS,
        about="LeetCode: the distinct permutations of a list with repeats",
    ),
)
