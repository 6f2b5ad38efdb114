"""Text wraps between words, and never within a solution, a name or a line of source."""

import pytest

from bothways.text.report import banner, indented
from bothways.text.terminal import as_text, text

WHOLE = [
    "(1, 3, 0, 2)",
    "((0, 1), (2, 3))",
    "works[Ann Lee, 12]",
    "day = 12",
    "'Ann Lee'",
    "a_long_name_" * 9,
    str(tuple(range(40))),
]


@pytest.mark.parametrize("whole", WHOLE)
@pytest.mark.parametrize(
    "dress", [text, lambda words: indented(text(words)), lambda words: banner("AGREE", "", [words])]
)
def test_it_stays_whole_wherever_the_row_ends(whole, dress):
    for before in range(20, 40):
        words = f"{'a ' * before}{whole} is right (and these words may wrap, as any do)."
        shown = as_text([dress(words)])
        assert whole in shown and shown.removeprefix("AGREE").split() == words.split()
        assert all(len(row) <= 80 or row.strip() == whole for row in shown.split("\n"))


def test_a_line_of_source_is_not_wrapped():
    source = "  a.py, line 3: " + "x + " * 40 + "1"
    assert as_text([indented(text(f"Here:\n{source}"))]) == f"  Here:\n  {source}\n"
