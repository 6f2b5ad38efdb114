import csv
from xml.etree import ElementTree

import pytest
from supplied_clock import SPEND

from bothways.commands.sweep.result import growth

SLOW = SPEND + "def count(n): spend(99 * (n > 4)); return (1, 0, 0, 2)[n - 1]"


def test_each_size_is_compared(cli):
    lines = cli("sweep queens 4..7 --solvers flags,bitmask --json").lines
    assert [(r["size"], r["verdict"], r["count"]) for r in lines] == [
        (n, "agree", count) for n, count in zip((4, 5, 6, 7), (2, 10, 4, 40))
    ]
    rows = csv.DictReader(
        cli("sweep permutations 3..4 2 --solvers swapping --csv").out.splitlines()
    )
    assert [(row["size"], row["count"]) for row in rows] == [("3", "6"), ("4", "12")]


def test_a_slow_solver_is_dropped_and_marked(cli, write, tmp_path, clock):
    write("$a$.py", SLOW)
    line = "sweep queens 3..6 --solvers flags,bitmask --with $a$.py:count --timeout 1"
    result = cli(line, "--json", "--plot", "p.svg")
    assert result.status == 3
    assert [r["runs"][0]["status"] for r in result.lines] == [
        "complete",
        "complete",
        "stopped",
        "skipped",
    ]
    labels = {text.text for text in ElementTree.parse(tmp_path / "p.svg").iterfind(".//{*}text")}
    assert {"$a$.py:count", "flags", "bitmask", "flags, bitmask", "nodes"} <= labels


def test_the_table_gives_growth_winners_and_the_first_trouble(cli, write):
    write("two.py", "def count(n): return 2")
    result = cli("sweep queens 4..6 --solvers flags --with two.py:count")
    assert result.status == 1
    for phrase in ("AGREE at 4.", "DISAGREE at 5 and 6.", "3.0× 6", "flags at", "with 5 queens"):
        assert phrase in result.prose


def test_growth_is_taken_from_the_last_steps():
    assert growth({1: 50, 2: 1, 3: 2, 4: 4, 5: 8}) == pytest.approx(2)
    assert growth({4: 1}) is None


def test_a_file_gets_a_cactus_plot(cli, write, tmp_path):
    write("boards.txt", ".\n\n" + "....\n" * 4)
    assert cli("queens --file boards.txt --solvers flags,bitmask --plot c.png").status == 0
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("sweep", "name the puzzle"),
        ("sweep queens 8", "one range"),
        ("sweep queens 8..4", "upwards"),
        ("sweep queens 190..210", "the limit is 200"),
        ("sweep queens 4..5 --plot p.gif", ".png or .svg"),
        ("sweep queens 4..5 --plot no/p.png", "cannot write"),
        ("queens 4 --plot p.png", "several instances"),
        ("explore queens 4", "-o page.html"),
        ("explore queens 4 -o mine.py", ".html"),
        ("explore queens 4 --solvers handwritten -o p.html", "room for two"),
    ],
)
def test_bad_arguments(cli, line, phrase):
    cli(line).assert_refused(phrase)
