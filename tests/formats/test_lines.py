"""Bytes into lines, and a line into cells or words."""

import io
from random import Random

import pytest

from bothways.core.errors import BadInput
from bothways.formats.cells import cells, words
from bothways.formats.lines import Lines, from_text

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def texts(data):
    return [text for _, text in Lines("f", io.BytesIO(data))]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_files_are_not_taken_for_another_encoding(encoding):
    rng = Random(0)
    for symbols in [".Q#", "01", "+-|1", "·1", "abcé,ü", "É×–“a"] * 10:  # noqa: RUF001
        rows = [
            "".join(rng.choices(symbols, k=rng.randint(2, 9))) for _ in range(rng.randint(1, 4))
        ]
        data = "".join(f"{row}\n" for row in rows).encode(encoding)
        if len(data) < 10 and encoding.endswith("e"):  # with no mark, too short to tell
            with pytest.raises(BadInput, match="line 1"):
                texts(data)
        else:
            assert texts(data) == rows


@pytest.mark.parametrize("shift", range(3))
def test_a_long_file_may_be_sampled_in_the_middle_of_a_character(shift):
    rows = ["." * shift, *["─" * 10_000] * 40]
    assert texts("\n".join(rows).encode()) == rows


def test_odd_characters_become_plain_ones():
    assert list(from_text("\ufeff\uff11\xa0\u2026\u3000\uff31\u200b\r\n")) == [(1, "1 ... Q")]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", [""]),
        ("a b", ["a b"]),
        ("11.0", ["11.0"]),
        ('"Washington, DC", Boston', ["Washington, DC", "Boston"]),
        ('"a;b",c', ["a;b", "c"]),
        ('"say ""no""";x', ['say "no"', "x"]),
        ("1,0;;2,0", ["1", "", "2"]),
        ("1,0\t2,0", ["1", "2"]),
        ("\t1,\t2", ["1", "2"]),
        ("\t\t1\t", ["", "", "1", ""]),
        ('="007",\'007', ["007", "007"]),
        ("1.000,0.000", ["1", "0"]),
        ("1.000;3", ["1.000", "3"]),
    ],
)
def test_cells(line, expected):
    assert cells(line) == expected


@pytest.mark.parametrize(
    "line", ["0 120", "0,120,,", '"0","120"', '"0,120"', '"0" "120"', "0.0 1.200e+02", "0;120,0"]
)
def test_words(line):
    assert words(line) == ["0", "120"]
