"""Colour the map of Australia so that neighbours differ. The borders are the only constraints.

python compare.py examples/australia.py:borders --backend textbook
python compare.py examples/australia.py:borders order=Q,NSW,V,T,SA,WA,NT --backend backjumping
"""

from constraint import AllDifferentConstraint, Problem

BORDERS = "WA-NT WA-SA NT-SA NT-Q SA-Q SA-NSW SA-V Q-NSW NSW-V"


def borders(order: str = "WA,Q,V,NT,SA,NSW,T") -> Problem:
    """One variable for each region. A plain search colours them in this order."""
    australia, differ = Problem(), AllDifferentConstraint()
    australia.addVariables(order.split(","), ["red", "green", "blue"])
    for border in BORDERS.split():
        australia.addConstraint(differ, border.split("-"))
    return australia
