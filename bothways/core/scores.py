"""An objective's values. They are exact while they are compared, and rounded only to be shown."""

import sys
from collections.abc import Sequence
from decimal import Context
from fractions import Fraction

Score = int | Fraction


def as_fraction(number: float) -> Fraction:
    """The number that was written: 0.1 is a tenth and 1 / 3 is a third, so that ties stay ties.

    Any other float, such as a square root, is the binary fraction that it holds.
    """
    simple = Fraction(number).limit_denominator(10**6)
    # With a long numerator, some fraction would fit by chance.
    if float(simple) == number and abs(simple.numerator) * simple.denominator <= 10**12:
        return simple
    decimal = f"{number:.{sys.float_info.dig}g}"
    return Fraction(decimal if float(decimal) == number else number)


def rounded(score: Score | None) -> float | None:
    """The nearest int or float, for a report. A whole number stays exact, however large."""
    if score is None:
        return None
    whole = round(score)
    return whole if whole == score or abs(whole) >= 2**53 else float(score)


def told_apart(scores: Sequence[Score]) -> list[str]:
    """Each as text, with more digits than a float has if they would otherwise look equal."""
    texts, digits = [str(rounded(score)) for score in scores], 20
    while len(set(texts)) < len(set(scores)):
        texts = [str(Context(digits).divide(s.numerator, s.denominator)) for s in scores]
        digits += 5
    return texts
