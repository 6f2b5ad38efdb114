"""Cryptarithms: a sum of words, in which each letter stands for a different digit."""

import re
from random import Random
from typing import Any

from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.plain import Instance, Solution, as_pairs
from bothways.core.puzzle import (
    Answer,
    Conventions,
    Kind,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.values import collection, whole
from bothways.puzzles.common.shapes import numbers
from bothways.puzzles.cryptarithm import picture
from bothways.puzzles.cryptarithm.console import CONSOLE

Words = tuple[str, ...]

LONGEST = 100
MOST_TERMS = 1000
SHAPE = "a tuple of the letters' digits in alphabetical order of the letters, or a dict of them"


def read(*equation: str) -> Instance:
    text = " ".join(equation)
    if stray := next((c for c in text if not (c.isalpha() or c.isspace() or c in "+=")), None):
        raise BadInput(f"{stray!r} cannot be in a cryptarithm; write a sum, like SEND+MORE=MONEY")
    sides = [side.split("+") for side in re.split("==?", text)]
    if len(sides) != 2 or min(map(len, sides)) > 1:
        raise BadInput(f"expected a sum and its total, like SEND+MORE=MONEY, not {brief(text)}")
    terms, (total,) = sorted(sides, key=len, reverse=True)
    return validate([term.strip() for term in terms], total.strip())


def validate(terms: Any, total: Any) -> Instance:
    words = [*collection(terms, "the terms"), total]
    whole(len(words) - 1, "the number of terms", 1, MOST_TERMS)
    for word in words:
        if not isinstance(word, str) or not word.isalpha():
            raise BadInput(f"each term and the total must be one word, not {brief(word)}")
        whole(len(word), f"the length of {brief(word, 20)}", 1, LONGEST)
    *above, below = (
        "".join(c.upper() if len(c.upper()) == 1 else c for c in word) for word in words
    )
    return {"terms": tuple(above), "total": below}


def letters(terms: Words, total: str) -> list[str]:
    return sorted(set("".join(terms) + total))


def canonical(solution: Solution, terms: Words, total: str) -> Solution:
    """Also accept a dict by letter, or its pairs."""
    solution = as_pairs(solution)
    if type(solution) is tuple and all(type(pair) is tuple and len(pair) == 2 for pair in solution):
        by_letter = dict(solution)
        if len(by_letter) == len(solution) and set(by_letter) == set(letters(terms, total)):
            return tuple(by_letter[letter] for letter in letters(terms, total))
    return solution


def spelled(solution: Solution, terms: Words, total: str) -> list[str]:
    table = {ord(letter): str(digit) for letter, digit in zip(letters(terms, total), solution)}
    return [word.translate(table) for word in (*terms, total)]


def check(solution: Solution, terms: Words, total: str) -> str | None:
    alphabet = letters(terms, total)
    if not numbers(solution, len(alphabet)):
        raise Misshapen(f"expected {SHAPE}: {''.join(alphabet)}")
    for at, (letter, digit) in enumerate(zip(alphabet, solution)):
        if not 0 <= digit <= 9:
            return f"{letter} is {digit}, which is not a digit"
        if digit in solution[:at]:
            return f"{alphabet[solution.index(digit)]} and {letter} are both {digit}"
    *above, below = written = spelled(solution, terms, total)
    for word, digits in zip((*terms, total), written):
        if len(digits) > 1 and digits[0] == "0":
            return f"{word} starts with a zero"
    if sum(map(int, above)) != int(below):
        return f"the terms add up to {sum(map(int, above))}, not {below}"
    return None


def draw(solution: Solution, terms: Words, total: str) -> str:
    width = max(map(len, (*terms, total)))
    signs = [" ", *"+" * (len(terms) - 1), "="]
    lines = zip(signs, (*terms, total), spelled(solution, terms, total))
    return "\n".join(f"{sign} {word:>{width}}   {digits:>{width}}" for sign, word, digits in lines)


def conclude(answer: Answer, terms: Words, total: str) -> str:
    count = len(letters(terms, total))
    return f"There are {count} different letters, and only ten digits." if count > 10 else ""


def random(rng: Random, size: int) -> Instance:
    """Mostly true sums, and some that break one rule. Only the last two sizes use many digits."""
    if size > 8 and rng.random() < 0.5:
        digits = rng.sample("0123456789", 2 * size - 10)
        terms = ["".join(digits[:5]), "".join(digits[-5:])]
    else:
        digits = rng.sample("0123456789", min(1 + size // 2, 3))
        terms = [
            "".join(rng.choices(digits, k=rng.randint(1, 1 + size // 3)))
            for _ in range(rng.randint(1, 3 + size // 6))
        ]
    total, style = str(sum(map(int, terms))), rng.random()
    if style < 0.15:  # one column is wrong
        total = str(int(total) + 10 ** rng.randrange(len(total)))
    elif style < 0.22:  # the last carry is lost
        total = total[1:] or total
    elif style < 0.29:
        total = f"0{total}"
    text, alphabet = equation(tuple(terms), total), rng.sample("ABCDEFGHIJ", 10)
    spare = [letter for digit, letter in enumerate(alphabet) if str(digit) not in text]
    text = text.translate(str.maketrans("0123456789", "".join(alphabet)))
    if spare and style > 0.9:  # two letters stand for one digit
        text = text.replace(text[-1], spare[0], 1)
    return read(text)


def equation(terms: Words, total: str) -> str:
    return f"{'+'.join(terms)}={total}"


PUZZLE = Puzzle(
    name="cryptarithm",
    read=read,
    check=check,
    handwritten=(
        *rungs("cryptarithm", "all_permutations"),
        *rungs("cryptarithm", "by_column", predictable=True),
    ),
    models=formulations("cryptarithm", "carries place_value"),
    canonical=canonical,
    draw=draw,
    picture=picture.of_node,
    model_picture=picture.of_model,
    validate=validate,
    random=random,
    edge_cases=[read(text) for text in ("A=A", "A=B", "A+A=A", "A+B=AC", "AB=B", "A+A=BC")],
    wording=Wording(
        about="give each letter a digit so that the sum is right",
        usage="WORD+WORD...=WORD",
        example="SEND+MORE=MONEY",
        shape=SHAPE,
        title=lambda terms, total: brief(equation(terms, total), 200).strip("'"),
        conclude=conclude,
        write=lambda terms, total: [equation(terms, total)],
    ),
    conventions=Conventions(
        console=CONSOLE,
        watched=picture.WATCHED,
        exploring=("by_column", "carries"),
        forms={
            '"A + B = C"': lambda terms, total: {"equation": f"{' + '.join(terms)} = {total}"},
            '"A + B == C"': lambda terms, total: {"equation": f"{' + '.join(terms)} == {total}"},
            '"A+B=C"': lambda terms, total: {"equation": equation(terms, total)},
        },
        synonyms={"terms": "words|addends", "total": "result"},
        probes=[read("TO+GO=OUT")],
        kinds=[
            Kind(  # many solvers let no word start with 0, even if that is all of it
                "sums with a one-letter word",
                "sums of longer words",
                lambda terms, total: min(map(len, (*terms, total))) == 1,
            )
        ],
    ),
)
