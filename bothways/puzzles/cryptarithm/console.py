"""Cryptarithms, as programs read and print them."""

import re
from collections.abc import Sequence

from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Console

_DIGIT_OF = re.compile(r"""\b([A-Z])['"]? ?(?:[:=,]|-+>|=>)? ?(\d)\b""")
_NUMBERS = re.compile(r"\b(\d{1,100}) ?\+ ?(\d{1,100}) ?==? ?(\d{1,101})\b")
_VALUE_OF = re.compile(r"\b([A-Z]{2,100}) *[:=] *(\d{1,101})\b")
_WORDS = re.compile(r"\b([A-Z]{1,100}) ?\+ ?([A-Z]{1,100}) ?==? ?([A-Z]{1,100})\b")


def read(text: str, terms: tuple[str, ...], total: str) -> dict[str, list[Solution]]:
    words = (*terms, total)
    letters, digits, by_letter = set("".join(words)), dict[str, int](), []
    for letter, digit in _DIGIT_OF.findall(text):
        digits |= {letter: int(digit)} if letter in letters else {}
        if digits.keys() == letters:
            by_letter.append(tuple(sorted(digits.items())))
            digits = {}
    labelled = _VALUE_OF.findall(text)
    runs = (labelled[at : at + len(words)] for at in range(len(labelled)))
    by_word = [[number for _, number in run] for run in runs if [w for w, _ in run] == [*words]]
    return {
        "letters with their digits": by_letter,
        "sums in digits": [_digits(words, numbers) for numbers in _NUMBERS.findall(text)],
        "words with their values": [_digits(words, numbers) for numbers in by_word],
    }


def _digits(words: Sequence[str], numbers: Sequence[str]) -> Solution:
    written = "".join(number.zfill(len(word)) for number, word in zip(numbers, words))
    return tuple(sorted(set(zip("".join(words), map(int, written)))))


def built_in(text: str) -> list[Instance]:
    sums = set(_WORDS.findall(text))
    labels = tuple(dict.fromkeys(word for word, _ in _VALUE_OF.findall(text)))
    if not sums and len(labels) == 3:
        sums = {labels}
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
