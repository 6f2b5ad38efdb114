"""The instances tell solvers apart, and one reference is enough to mark with."""

import csv
import io
import json
from pathlib import Path

import pytest

from bothways.commands.grade.naive import FIRST_ONLY, NO_ANSWER
from bothways.commands.grade.options import from_words
from bothways.commands.grade.text import warnings
from bothways.commands.grade.work import set_part
from bothways.core.progress import Progress
from bothways.engine.pool import Pool

FUTOSHIKI = Path(__file__).with_name("futoshiki.py")
RULES = FUTOSHIKI.read_text()
SEARCH = RULES[RULES.index("def backtrack") : RULES.index("def latin")]

# Numbers up to n, each its own solution. The reference forgets 3.
LOSSY = """
from bothways import Puzzle
def upto(n): return [(k,) for k in range(1, n + 1) if k != 3]%s
def check(solution, n): return len(solution) == 1 and 1 <= solution[0] <= n
PUZZLE = Puzzle(name="upto", read=lambda n: {"n": int(n)}, check=check, handwritten=[upto]%s)
"""
WHOLE = "def solve(n): return [(k,) for k in range(1, n + 1)]"


def set_by(*words):
    options = from_words(list(map(str, words)))
    with Pool(2) as pool:
        return set_part(options.parts[0], options, pool, Progress())[0]


def test_the_teacher_hears_of_each_naive_solver_that_nothing_catches(write):
    instances = [
        {
            "grid": [[1, 0], [0, 0]],
            "less": [[[0, 0], [0, 1]]],
        },  # the given and the sign say the same
        {"grid": [[0, 0], [0, 2]], "less": []},
    ]
    file = write("two.jsonl", "\n".join(map(json.dumps, instances)))
    test_set = set_by(FUTOSHIKI, write("ann.py", ""), "--file", file)
    first, signs = test_set.uncaught
    assert (first, signs.without.source) == (FIRST_ONLY, "model.add(cells[r][c] < cells[s][d])")
    stops, ignores = warnings(test_set, were_drawn=False)
    assert "stops at its first answer" in stops
    assert f"without futoshiki.py:{signs.without.number};" in ignores
    assert NO_ANSWER in test_set.questions[0].catches


@pytest.mark.extras
def test_drawn_instances_catch_a_solver_that_ignores_half_of_the_signs(write):
    test_set = set_by(FUTOSHIKI, write("ann.py", ""))
    own = {}
    exec(SEARCH, own)

    def is_fooled(grid, less):
        return {*own["backtrack"](grid, less[: len(less) // 2])} != {*own["backtrack"](grid, less)}

    assert (len(test_set.questions), test_set.uncaught) == (50, ())
    assert sum(is_fooled(**question.instance) for question in test_set.questions) >= 30
    assert {len(question.instance["grid"]) for question in test_set.questions} == {2, 3, 4, 5}


def test_one_reference_marks_and_says_so(cli, write):
    write("upto.py", LOSSY % ("", ""))
    write("ann.py", WHOLE + "\ndef short(n): return [(1,)]")
    write("ns.txt", "1\n2")
    result = cli("grade upto.py ann.py:solve ann.py:short --file ns.txt --json")
    rows = [(row["score"], row["flags"]) for row in result.lines]
    assert (result.status, rows) == (0, [(100, "one reference"), (50, "one reference")])


@pytest.mark.parametrize(
    ("objective", "answer"),
    [
        (("", ""), WHOLE),
        pytest.param(
            ("[-1:]", ", maximise=sum"), "def solve(n): return [(n,)]", marks=pytest.mark.extras
        ),
    ],
)
def test_to_find_what_the_reference_lacks_costs_nothing(cli, write, objective, answer):
    write("upto.py", LOSSY % objective)
    write("ann.py", answer)
    write("ns.txt", "2\n3")
    result = cli("grade upto.py ann.py --file ns.txt --csv")
    (row,) = csv.DictReader(io.StringIO(result.out))
    assert (result.status, row["score"], row["status"]) == (3, "100", "right")
    assert "reference refuted" in row["flags"]
    assert "do not release these marks" in result.err and "It is (3,), for n=3" in result.err
