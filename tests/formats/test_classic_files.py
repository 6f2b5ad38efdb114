"""Sudoku's layouts, DIMACS graphs, and long files."""

import json
from pathlib import Path

import pytest
from conftest import read_file

from bothways.puzzles.sudoku.rules import EXAMPLE

ROWS = [EXAMPLE[at : at + 9] for at in range(0, 81, 9)]  # the middle one is all blank
GRID = {"grid": tuple(tuple(int(cell.replace(".", "0")) for cell in row) for row in ROWS)}
PLAIN = "\n".join(ROWS) + "\n"


def boxed(bar, rule, space=""):
    lines = [bar.join(space.join(row[at : at + 3]) for at in (0, 3, 6)) for row in ROWS]
    return "\n".join([*lines[:3], rule, *lines[3:6], rule, *lines[6:]]) + "\n"


def sheet(separator, blank=""):
    return "".join(separator.join(cell.replace(".", blank) for cell in row) + "\n" for row in ROWS)


def framed(rows, side, bar="|", space=" ", margin=" ", sides=True):
    """Blanks become spaces."""
    lines = [
        bar.join(
            margin + space.join(row[at : at + side]) + margin for at in range(0, len(row), side)
        )
        for row in rows
    ]
    lines = [(bar * sides + line + bar * sides).replace(".", " ") + "\n" for line in lines]
    rule = "+" + "-" * (len(lines[0]) - 3) + "+\n"
    return "".join(rule * (at % side == 0) + line for at, line in enumerate(lines)) + rule


LISTS = [list(row) for row in GRID["grid"]]

LAYOUTS = {
    "frame": framed(ROWS, 3),
    "tight frame": framed(ROWS, 3, space="", margin=""),
    "wide frame": framed(ROWS, 3, "║", "  "),
    "frame with no sides": framed(ROWS, 3, sides=False),
    "framed cells": framed(ROWS, 1, "│"),
    "frame with dotted rules": framed(ROWS, 3).replace("|\n|", "|\n+ . . . + . . . + . . . +\n|"),
    "bank": f"123456789012 {EXAMPLE}  1.2\n",
    "bank with no rating": f"a7 {EXAMPLE}\n",
    "python": "board = " + str(LISTS).replace("], ", "],  # a row\n    ") + "\n",
    "python with None": "grid: list[list[int]] = " + str(LISTS).replace("0", "None") + "\n",
    "numpy": f"np.array({LISTS})\n",
    "printed rows": "".join(f"{row}\n" for row in LISTS),
    "c": "int g[9][9] = " + str(LISTS).replace("[", "{").replace("]", "}") + ";\n",
    "json": json.dumps([list(row) for row in ROWS]) + "\n",
    "indented json": json.dumps({"id": 7, "board": LISTS}, indent=2) + "\n",
    "strings": f"{ROWS}\n",
    "box size": "3\n" + sheet(" ", "0"),
    "savetxt": "".join(" ".join(f"{d:.18e}" for d in row) + "\n" for row in LISTS),
    "savetxt with commas": "".join(",".join(f"{d:.18e}" for d in row) + "\n" for row in LISTS),
    "solution first": f"{'123456789' * 9},{EXAMPLE}\n",
    "a line": EXAMPLE + "\n",
    "zeros and a comment": EXAMPLE.replace(".", "0") + " # from 2006, level 3\n",
    "count and solution": f"{EXAMPLE}:1:{'1' * 81}\n",
    "csv": f'"{EXAMPLE}",{"1" * 81}\n',
    "csv with an id": f"7,{EXAMPLE},{'1' * 81}\n",
    "csv with a name": f'"Times, 3 May",hard,{EXAMPLE}\n',
    "in a section": f"[Hard]\n{EXAMPLE}\n",
    "cells on one line": ",".join(EXAMPLE) + "\n",
    "rows": PLAIN,
    "euler": "Grid 01\n" + PLAIN.replace(".", "0"),
    "sdk": "#B03-08-2006\n#U1.2.3\n[Puzzle]\n" + PLAIN + "[State]\n" + PLAIN,
    "ss": boxed("|", "-" * 11),
    "ss with short rules": boxed("|", "---+---+---"),
    "old ss": PLAIN.replace(".", "x"),
    "drawn": boxed(" | ", "------+-------+------", " "),
    "bands": boxed(" ", ""),
    "double spaced": PLAIN.replace("\n", "\n\n"),
    "dashes": PLAIN.replace(".", "-"),
    "spreadsheet": sheet(","),
    "tabs": sheet("\t"),
    "spreadsheet with a title": "My puzzle;;;;;;;;\n;;;;;;;;\n" + sheet(";", "0") + ";;;;;;;;\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert read_file("sudoku", LAYOUTS[layout].replace("\n", "\r\n").encode("utf-16")) == [GRID]
    assert read_file("sudoku", LAYOUTS[layout] * 2) == [GRID] * 2


def test_a_bank_and_a_frame_with_open_rules():
    bank = (Path(__file__).parent / "bank.txt").read_text("utf-8")
    digits = ["".join(map(str, sum(each["grid"], ()))) for each in read_file("sudoku", bank)]
    assert digits == bank.split()[1::3]
    (frame,) = read_file("sudoku", (Path(__file__).parent / "dotted_frame.txt").read_bytes())
    assert frame["grid"][::8] == ((0, 8, 7, 3, 0, 2, 1, 5, 0), (6, 0, 1, 0, 0, 0, 9, 0, 3))


def test_sixteen_by_sixteen_is_told_from_four_by_four():
    (letters,) = read_file(
        "sudoku", "-" * 16 + "\n" + "ap" + "-" * 14 + "\n" + ("-" * 16 + "\n") * 14
    )
    (numbers,) = read_file(
        "sudoku", "0 " * 16 + "\n1 16" + " 0" * 14 + "\n" + ("0 " * 16 + "\n") * 14
    )
    assert letters == numbers and letters["grid"][1][:3] == (1, 16, 0)
    assert [len(each["grid"]) for each in read_file("sudoku", "12..34..........\n" * 16)] == [
        4
    ] * 16


@pytest.mark.parametrize("side", [2, 4])
@pytest.mark.parametrize("style", ["boxes", "tight", "cells", "no sides"])
def test_frames_of_other_sizes(side, style):
    n = side * side
    grid = tuple(
        tuple((r + c) % n + 1 if (r + c * c) % 3 else 0 for c in range(n)) for r in range(n)
    )
    for symbols in (
        [".1234"] if n == 4 else [".ABCDEFGHIJKLMNOP", [" .", *(f"{k:2}" for k in range(1, 17))]]
    ):
        rows = [[symbols[digit] for digit in row] for row in grid]
        tight = {"margin": "", "space": " " * (len(symbols[0]) - 1)} if style == "tight" else {}
        text = framed(rows, 1 if style == "cells" else side, sides=style != "no sides", **tight)
        assert read_file("sudoku", text) == [{"grid": grid}]


def test_a_list_that_is_cut_off_is_refused():
    assert "ends inside the list" in read_file("sudoku", str(LISTS)[:-20])[0]


def test_blank_rows_at_the_edge_of_a_spreadsheet():
    assert read_file("sudoku", ",,,\n1,,,\n,,2,\n,,,\n")[0]["grid"][1] == (1, 0, 0, 0)
    assert "may or may not" in read_file("sudoku", ",,,\n1,,,\n,,2,\n3,,,\n,,,\n")[0]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (EXAMPLE[:80] + "\n", "line 2: this has 80 cells"),
        (EXAMPLE[:40] + "?" + EXAMPLE[41:] + "\n", "line 2: '?' is not a cell"),
        ("not a sudoku at all\n", "line 2: this is neither"),
        (f",{'1' * 81}\n", "line 2: "),
        (f"{EXAMPLE[:42]},{'1' * 81}\n", "line 2: this has"),
        (f"7,{EXAMPLE[:80]},{'1' * 81}\n", "line 2: this has 80 cells"),
        (f"{EXAMPLE} {EXAMPLE}\n", "line 2: this has 162 cells"),
        (f"123456789012 {EXAMPLE[:66]} 1.2\n", "line 2: this has 66 cells"),
        ("4.30021E+78\n", "line 2: "),
        (PLAIN.replace(ROWS[2], ROWS[2][:8]), "line 4: this row has 8 cells"),
        (framed(ROWS, 3).replace("|     3 |", "|    3 |", 1), "line 3: this row does not line up"),
        (boxed("|", "-" * 11).replace(".", "", 1), "line 2: this row has 8 cells"),
        (f"{LISTS[:8]}\n", "line 2: the grid ends after 8 rows"),
        (f"{LISTS}\n".replace("3", "print(3)", 1), "is not a plain value"),
        ("[[0] * 9 for _ in range(9)]\n", "is not a plain value"),
        (PLAIN[:-10], "line 9: the grid ends after 8 rows"),
    ],
)
def test_one_fault_costs_one_grid(bad, message):
    before, error, after = read_file("sudoku", f"{EXAMPLE}\n{bad}{EXAMPLE}\n")
    assert before == after == GRID and message in error


def test_a_long_file_ends_in_a_summary(cli, write):
    write("many.txt", f"{EXAMPLE}\n" * 30 + "123\n" + f"{EXAMPLE}\n" * 30)
    result = cli("sudoku --file many.txt --solvers singles,fewest_candidates")
    assert result.status == 2 and "line 31" in result.err
    assert "60 agree, 1 could not be read solver solved total median worst hardest" in result.prose
    assert "singles 60 " in result.prose


TRIANGLE = {"n": 4, "edges": {(0, 1), (1, 2), (0, 2)}}


@pytest.mark.parametrize(
    "text",
    [
        "c hello\np edge 4 3\ne 1 2\ne 2 3\ne 3 1\n",
        "My graph\n\nP COL 4 7\nE 1 2\ne 2 1\ne\t2\t3\ne 3 2\ne 1 3\ne 3 1\ne 4 4",
    ],
)
def test_dimacs(text):
    assert read_file("colouring", text) == [TRIANGLE]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p edge 4 3\ne 1 2\ne 2 3", "line 3: the file ends after 2 edges"),
        ("p edge 4 4\ne 1 2\ne 2 3", "line 3: the file ends after 2 edges"),
        ("p edge 4 1\ne 0 2", "line 2: vertices run from 1 to 4"),
        ("e 1 2", "line 1: an edge comes before"),
        ("p edge 4 1\n1 2", "line 2: expected a line that starts with c or e"),
        ("p edge 99999 0", "line 1: the number of vertices is 99999"),
    ],
)
def test_bad_graphs(text, message):
    assert message in read_file("colouring", text)[0]


def test_a_pentomino_board_may_be_drawn_either_way():
    expected = {(row, col) for row in range(6) for col in range(10)}
    for mark in ".#":
        assert read_file("pentominoes", (mark * 10 + "\n") * 6) == [{"squares": expected}]


SAMPLES = {
    "16x16.txt": [1],
    "evil.sdk": [1],
    "puzzle42.ss": [0],
    "hardest.txt": [1] * 11,
    "kaggle_with_header.csv": [1] * 4,
    "top95.txt": [1] * 95,
}


def test_sudoku_samples(cli, samples):
    def reports(name):
        line = "sudoku --solvers singles,all_different@cpsat --json --show 1 --file"
        result = cli(line, samples / "sudoku" / name)
        assert result.status == 0
        return result.lines

    for name, counts in SAMPLES.items():
        assert [report["count"] for report in reports(name)] == counts
    corners = [report["solutions"][0][0][:3] for report in reports("euler96.txt")]
    assert sum(100 * a + 10 * b + c for a, b, c in corners) == 24702
    (solved,) = read_file("sudoku", (samples / "sudoku/16x16.solution.txt").read_bytes())
    assert reports("16x16.txt")[0]["solutions"] == [list(map(list, solved["grid"]))]
    for path in (samples / "sudoku").glob("example*"):
        found = read_file("sudoku", path.read_bytes())
        assert [len(each["grid"]) for each in found] == [9] * (8 if path.suffix == ".sdm" else 1)


TAILLARD = """Nb of jobs, Nb of Machines, Time seed, Machine seed, Upper bound, Lower bound
  2  3  840612802  398197754  15  12
Times
 5  6  1
 2  3  4
Machines
 3  1  2
 1  2  3
"""
SHOP = {"jobs": (((2, 5), (0, 6), (1, 1)), ((0, 2), (1, 3), (2, 4)))}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" 2  3  4\n", "", "line 13: line 10 gives 2 jobs, and the table of Times ends after 1"),
        ("Machines\n", "", "line 14: line 10 gives 2 jobs, so expected Machines"),
        (" 5  6  1", "5 6", "line 12: this row has 2 numbers, not 3"),
        (" 1  2  3", "0 1 2", "line 16: a machine must be at least 1"),
        (" 3  1  2", "3 1 1", "line 15: this job visits a machine twice"),
        (" 1  2  3\n", "1 2 3\n" * 2, "line 17: line 10 gives 2 jobs, and this would be one more"),
    ],
)
def test_one_fault_costs_one_of_taillards_shops(old, new, message):
    before, error, after = read_file("jobshop", TAILLARD + TAILLARD.replace(old, new) + TAILLARD)
    assert before == after == SHOP and message in error


@pytest.mark.parametrize("job", ["#DIV/0!,4,0,1", "1;4.000;0;1"])
def test_a_spreadsheets_error_or_thousand_is_not_misread(job):
    (error,) = read_file("jobshop", f"0,3,1,2\n{job}\n")
    assert error.startswith("f, line 2: a machine or a duration in job 1 must be a whole number")
