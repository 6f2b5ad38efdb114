"""Cryptarithms, as programs read and print them."""

import re

from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Console

_DIGIT_OF = re.compile(r"""\b([A-Z])['"]? ?(?:[:=,]|-+>|=>)? ?(\d)\b""")
_NUMBERS = re.compile(r"\b(\d{1,100}) ?\+ ?(\d{1,100}) ?==? ?(\d{1,101})\b")
_WORDS = re.compile(r"\b([A-Z]{1,100}) ?\+ ?([A-Z]{1,100}) ?==? ?([A-Z]{1,100})\b")


def read(text: str, terms: tuple[str, ...], total: str) -> dict[str, list[Solution]]:
    words = (*terms, total)
    letters, digits, by_letter = set("".join(words)), dict[str, int](), []
    for letter, digit in _DIGIT_OF.findall(text):
        digits |= {letter: int(digit)} if letter in letters else {}
        if digits.keys() == letters:
            by_letter.append(tuple(sorted(digits.items())))
            digits = {}
    sums = []
    for numbers in _NUMBERS.findall(text):
        written = "".join(number.zfill(len(word)) for number, word in zip(numbers, words))
        sums.append(tuple(sorted(set(zip("".join(words), map(int, written))))))
    return {"letters with their digits": by_letter, "sums in digits": sums}


def built_in(text: str) -> list[Instance]:
    sums = set(_WORDS.findall(text))
    return [{"terms": (a, b), "total": total} for a, b, total in sums] if len(sums) == 1 else []


CONSOLE = Console(
    write=lambda terms, total: f"{'+'.join(terms)}={total}",
    read=read,
    shape="each letter with its digit, like A=1, or the sum in digits",
    probes=[{"terms": ("TO", "GO"), "total": "OUT"}, {"terms": ("AB", "BA"), "total": "CC"}],
    built_in=built_in,
    suits=lambda terms, total: len(terms) == 2,
    keeps_to="sums of two words",
)
