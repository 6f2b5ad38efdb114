"""An assignment file, and its weighted parts in each output."""

import csv
import io
import json

import pytest

from benchmarks.grading import TESTING
from bothways.commands.grade import feedback, text
from bothways.commands.grade.options import from_words
from bothways.commands.grade.report import GradeReport
from bothways.commands.grade.work import run
from bothways.core.progress import Progress
from bothways.text.exports import csv_lines

PART = '[[part]]\npuzzle = "queens"\n'
TWO_PARTS = f"""
{PART}function = "solve"
name = "every board"
weight = 3
instance = {{n = 4}}

{PART}function = "one"
weight = 1
first = true
file = "boards.jsonl"
"""


@pytest.fixture
def read(write, tmp_path, monkeypatch):
    """The options for an assignment that lies in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set").mkdir()
    write("set/boards.jsonl", '{"n": 4}\n{"n": 5}\n')
    write("ann.py", TESTING + "def one(n): return [(1, 3, 0, 2)] if n == 4 else []")

    def read(assignment, *words, encoding="utf-8"):
        (tmp_path / "set" / "a.toml").write_bytes(assignment.encode(encoding))
        return from_words(["set/a.toml", "ann.py", *words])

    return read


def test_every_output_has_the_weighted_parts(read):
    marks = run(read(TWO_PARTS, "--json"), Progress())
    (row,) = marks.rows.values()
    found = text.as_dict(row)
    assert (found["score"], found["parts"], found["status"]) == (87.5, [100, 50], "wrong")
    assert [(p["name"], p["status"]) for p in found["by_part"]] == [
        ("every board", "right"),
        ("one", "wrong"),
    ]
    assert found["notes"] == "one: misses solutions on 1 instance"
    cells = text.as_row(row)
    (line,) = csv.DictReader(io.StringIO(csv_lines([list(cells), list(cells.values())])))
    assert (line["score"], line["part: every board"], line["part: one"]) == ("87.5", "100", "50")
    assert "ann.py 87.5 100 50 wrong" in " ".join(str(GradeReport(marks)).split())
    page = feedback.as_markdown(row, "ann")
    assert "Total: 87.5 " in page and "25% of the total" in page and "Score: 50 " in page
    results = json.loads(feedback.as_gradescope(row))
    points = [(test["score"], test["max_score"]) for test in results["tests"]]
    assert (results["score"], points) == (87.5, [(75, 75), (12.5, 12.5), (0, 12.5)])


def test_a_part_takes_options_by_name_and_the_command_line_wins(read):
    own = 'seed = 5\nmax_nodes = 9\ninclude = ["blocked"]\nfirst = false\ntimeout = 0.5\n'
    windows = (PART + own + PART + "count = true\nmax-nodes = 7").replace("\n", "\r\n")
    first, second = read(windows, "--seed", "0", encoding="utf-16").parts
    assert (first.draw.seed, first.max_nodes, first.draw.without) == (0, 9, [])
    assert (first.request.task, first.request.timeout, first.name) == ("all", 0.5, "queens (1)")
    assert (second.request.task, second.max_nodes, second.weight) == ("count", 7, 1)


@pytest.mark.parametrize(
    ("assignment", "phrase"),
    [
        ("", "a.toml has no parts"),
        ('[part]\npuzzle = "queens"', "a line [[part]]"),
        ('[[parts]]\npuzzle = "queens"', "'parts' is outside the parts"),
        ("[[part]]\npuzzle = queens", "at line 2, column 10"),
        (PART + "[[part]]", "a.toml, line 3, part 2: it needs a puzzle"),
        (PART + "wieght = 2", "did you mean weight"),
        (PART + "weight = nan", "weight must be a number above 0"),
        (PART + "weight = true", "weight must be a number above 0"),
        (PART + "weight = 60\n" + PART, "give every part a weight"),
        (PART + 'first = "false"', "first must be true or false"),
        (PART + "first = true\ncount = true", "not allowed with"),
        (PART + "largest = 11", "part 1: largest is 11, and the limit is 10"),
        (PART + "seed = [1, 2]", "seed takes a number"),
        (PART + "trusted = true", "give --trusted on the command line"),
        (PART + 'file = "gone.txt"', "part 1: gone.txt: no such file"),
        (PART * 51, "the limit is 50"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_gets_one_message_with_its_place(cli, write, assignment, phrase):
    write("a.toml", assignment)
    write("ann.py", TESTING)
    cli("grade a.toml ann.py").assert_refused(phrase)
