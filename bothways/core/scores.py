"""An objective's values. They are exact while they are compared, and rounded only to be shown."""

import sys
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
