"""Every reader, given a damaged file or an endless one."""

import io
import re
from itertools import chain, count, repeat
from pathlib import Path
from random import Random

import pytest
from conftest import read_file

from bothways import puzzles
from bothways.core.errors import BadInput
from bothways.engine.problems import find_problem
from bothways.formats.instance_lists import read_list
from bothways.formats.instances import from_lines
from bothways.formats.lines import Lines

HERE = Path(__file__).parent
BOARDS = ["A title\n3\n101\n1#1\n011\n\n11\n11\n", "1,0,1\n1,1,1\n"]
FILES = {
    "queens": [
        "4\n.Q..\n....\n..*.\n....\n",
        "letting n = 4\nletting blocks = [[1,2],\n[3,3]]\n",
        "n = 6\nnumdiags = 1\ndiags = [[3, 0]]\n",
    ],
    "bishops": BOARDS,
    "snake": BOARDS,
    "pentominoes": [("." * 10 + "\n") * 6],
    "sudoku": [
        (HERE / "bank.txt").read_text("utf-8"),
        (HERE / "dotted_frame.txt").read_text("utf-8"),
        "Grid 01\n1..4\n....\n.2..\n...3\n",
        ",,,\n1,,,\n,,2,\n,,,\n",
        "board = [[1,0,0,0],\n[0,0,2,0],[0,0,0,0],\n[0,3,0,0]]\n",
    ],
    "colouring": [
        "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
        "4 3\n0 1\n1 2\n2 3\n",
        'from,to\n"New York",Boston\nBoston,Salem\n',
        "A: B C\nB: C\n",
        ",A,B,C\nA,0,1,1\nB,1,0,0\nC,1,0,0\n",
        '{"A": ["B", "C"],\n"B": ["C"]}\n',
    ],
    "jobshop": [
        "2 2\n0 3 1 2\n1 4 0 1\n" * 2,
        "0 3 1 2\n1 4 0 1\n",
        "Jobs, machines\n2 2 7 7 6 6\nTimes\n3 2\n4 1\nMachines\n1 2\n2 1\n" * 2,
    ],
}
PIECES = [
    *"0124.*#Qx,;:|+-=\t \n\n\r\"'[]{}é²\0",
    *["9" * 30, "9" * 5000, "1e+01", "title ", "letting n = ", "letting blocks = ["],
]


def damaged(text, rng):
    """The text with a few stretches cut, repeated or replaced."""
    data = text.encode(rng.choice(["utf-8"] * 9 + ["utf-16"]))
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(data))
        end = start + rng.choice([0, 0, 1, 1, 3, 20, len(data)])
        pieces = [piece.encode() for piece in rng.choices(PIECES, k=4)]
        patch = rng.choice([b"", data[start:end] * 2, rng.randbytes(4), b"".join(pieces), *pieces])
        data = data[:start] + patch + data[end:]
    return data


def assert_names_a_line(message):
    # An exception in a puzzle's reader becomes a message too, which quotes its type.
    assert re.match(r"f, line \d+: ", message) and not re.search(r"[a-z]Error|Stop", message)


def assert_read_or_refused(read, data):
    try:
        assert isinstance(read(Lines("f", io.BytesIO(data))), list)
    except BadInput as error:
        assert_names_a_line(str(error))


@pytest.mark.parametrize("name", [n for n in puzzles.names() if find_problem(n).read_file])
def test_a_damaged_file_gives_instances_or_messages_with_a_line(name):
    rng = Random(name)
    for text in FILES[name]:
        assert all(isinstance(item, dict) for item in read_file(name, text))
        for _ in range(50):
            found = read_file(name, damaged(text, rng))
            assert found
            for message in (item for item in found if isinstance(item, str)):
                assert_names_a_line(message)


@pytest.mark.parametrize("name", puzzles.formats())
def test_a_judges_damaged_input(name):
    judge, rng = puzzles.find_format(name), Random(name)
    for _ in range(40):
        text = judge.inputs.text([judge.inputs.random(rng, 3)])
        assert_read_or_refused(judge.cases, damaged(text, rng))


def test_a_damaged_list_of_instances():
    knight, rng = find_problem("knight"), Random(0)
    for _ in range(200):
        data = damaged('5\n{"n": 5, "start": [0, 2]}\n', rng)
        assert_read_or_refused(lambda lines: read_list(knight, lines), data)


class Endless(io.StringIO):
    """A text that fails the test if a reader goes far past a limit."""

    def __init__(self, top, rest):
        self.rows, self.numbers = chain(top, rest), count()

    def readline(self, size):
        assert next(self.numbers) < 50_000
        return next(self.rows) + "\n"


@pytest.mark.parametrize(
    ("name", "top", "rest", "message"),
    [
        ("colouring", [], (f"{k} {k + 1}" for k in count()), "the limit is 2,000"),
        ("colouring", ["from,to"], (f"a,b{k}" for k in count()), "the limit is 2,000"),
        ("colouring", [], (f"{k}: 0" for k in count()), "the limit is 2,000"),
        ("colouring", ["["], (f"[0, {k}]," for k in count()), "the limit is 2,000"),
        ("colouring", [], repeat("5 6 7"), "line 1: expected an edge's two vertices"),
        ("colouring", [], repeat("0 1 1"), "line 4: this is one row too many"),
        ("colouring", [], repeat("0" * 2002), "line 1: there are too many vertices"),
        ("colouring", ["[["], repeat("1, " * 100), "the limit of 10,000 values"),
        ("bishops", [], repeat("11"), "line 1: this board is over the limit of 40"),
        ("queens", ["blocks = ["], repeat("[1,1]," * 100), "the limit of 40,000 pairs"),
        ("jobshop", ["9999 2"], repeat("0 1 1 1"), "line 1: the number of jobs is 9999"),
        ("jobshop", [], repeat("0 1 1 1"), "line 101: with no line JOBS MACHINES above"),
    ],
)
def test_a_limit_ends_the_reading(name, top, rest, message):
    found = [*map(str, from_lines(find_problem(name), Lines("f", Endless(top, rest)), {}))]
    assert message in found[0] and "AssertionError" not in found[-1]
