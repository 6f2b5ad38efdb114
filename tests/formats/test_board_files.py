import json

import pytest
from conftest import read_file as read

from bothways.engine.problems import find_problem
from bothways.formats.lines import from_text

CLEAN = {
    "queens": (".Q..\n....\n...*\n....\n", {"n": 4, "blocked": {(0, 0), (0, 2), (0, 3), (2, 3)}}),
    "snake": ("1100\n0100\n0000\n0001\n", {"squares": {(0, 0), (0, 1), (1, 1), (3, 3)}}),
}


def separated(text, separator, cell="{}"):
    return "".join(separator.join(map(cell.format, row)) + "\n" for row in text.split())


SAVED_AS = {
    "clean": lambda t: t,
    "windows": lambda t: t.replace("\n", "\r\n"),
    "old mac": lambda t: t.replace("\n", "\r"),
    "mark": lambda t: t.encode("utf-8-sig"),
    "utf-16": lambda t: t.encode("utf-16"),
    "utf-16 without a mark": lambda t: t.encode("utf-16-be"),
    "windows title": lambda t: f"Échiquier à résoudre\n{t}".encode("cp1252"),
    "spaces": lambda t: "  " + t.replace("\n", " \t\n  "),
    "stray spaces": lambda t: " " + t.replace("\n", "\n  ", 1),
    "no final newline": str.strip,
    "empty lines around": lambda t: f"\n\n{t}\n\n",
    "double spaced": lambda t: t.replace("\n", "\n\n"),
    "empty line inside": lambda t: t.replace("\n", "\n\n", 1),
    "title": lambda t: f"Board 1\n{t}",
    "title as wide as a row": lambda t: f"Test\n{t}",
    "comments": lambda t: f"# made on 2001-01-10 at 10:01\n// 4\n{t}# the end\n",
    "size": lambda t: f"4\n{t}",
    "size and terminator": lambda t: f"My board\n4 4\n\n{t}0\n",
    "fenced": lambda t: f"```text\n{t}```\n",
    "lower case": str.lower,
    "spaced": lambda t: separated(t, " "),
    "tabs": lambda t: separated(t, "\t"),
    "quoted": lambda t: separated(t, ",", '"{}"'),
    "spreadsheet": lambda t: f"sep=;\nMy board;;;\n4;;;\n{separated(t, ';')};;;\n",
    "spreadsheet with a margin": lambda t: "".join(f",{r},\n" for r in separated(t, ",").split()),
}


@pytest.mark.parametrize("puzzle", CLEAN)
@pytest.mark.parametrize("how", SAVED_AS)
def test_an_ordinary_file_reads_like_a_clean_one(puzzle, how):
    text, instance = CLEAN[puzzle]
    assert read(puzzle, SAVED_AS[how](text)) == [instance]


@pytest.mark.parametrize("puzzle", CLEAN)
@pytest.mark.parametrize("head", ["\n", "4\n", "Board two\n", "# next\n", "\n\n4\n\n"])
def test_several_boards(puzzle, head):
    text, instance = CLEAN[puzzle]
    assert read(puzzle, (head + text) * 3) == [instance] * 3


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("10\n" + "1111111111\n" * 10 + "10\n" + "1111111111\n" * 10, [100, 100]),
        ("10\n11\n", [3]),
        ("1\n1\n", [1]),
        ("1\n1\n1\n", [3]),
        ("2 3\n111\n1#1\n", [5]),
        ("#.#\n###\n", [1]),
        ("11111\n11111\n\n11111\n11111\n", [10, 10]),
        ("111\n\n11\n11\n", [3, 4]),
    ],
)
def test_sizes_and_rows_that_look_alike(text, sizes):
    assert [len(instance["squares"]) for instance in read("bishops", text)] == sizes


def test_x_is_closed_beside_dots_and_empty_beside_queens():
    assert read("queens", "x.\n..") == [{"n": 2, "blocked": {(0, 0)}}]
    assert read("queens", "xQ\nxx") == [{"n": 2, "blocked": {(0, 0)}}]


PARAM = "language ESSENCE' 1.0\nletting n = 3 $ small\nletting blocks = [[1,2],\n[3,3],\n]"


def test_csplib_counts_from_one():
    assert read("queens", PARAM) == [{"n": 3, "blocked": {(0, 1), (2, 2)}}]


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        ("queens", "...\n..\n...", "line 2: this row has 2 squares"),
        ("queens", "...\n.?.\n...", "line 2: '?' is not a square"),
        ("queens", "....\n....\n....", "line 3: the board ends here with 3 rows"),
        ("queens", "5\n...\n...\n...", "line 1: the size is given as 5"),
        ("queens", "8\n", "line 1: no board follows"),
        ("queens", "", "line 1: the file ends without"),
        ("queens", "x*\nxx", "line 1: x could mean"),
        ("queens", ".,,.\n.,.,.\n.,.,.", "line 1: cell 2 is empty"),
        ("queens", "Q,,,\n,,,\n,,,\n,,,", "line 1:"),
        ("queens", PARAM[:-3], "line 4: the input ends here"),
        ("queens", PARAM.replace("3,3", "0,3"), "line 4: [0,3] is off the board"),
        ("queens", "letting n = 3", "line 1: the input ends here"),
        ("bishops", "1z11\n1111\n1111", "line 1: 'z' is not a square"),
        ("bishops", "1211\n1111\n1111", "line 1: '2' is not a square"),
        ("bishops", "1111\n1211\n1111", "line 2: '2' is not a square"),
        ("bishops", "1111\n121\n1111", "line 2: '2' is not a square"),
        ("bishops", "about 1,1,0\n1,1,1\n1,1,1", "line 1: 'a' is not a square"),
        ("bishops", "101 // top row\n111\n111", "line 1: '/' is not a square"),
        ("bishops", "111\n%11\n111", "line 2: '%' is not a square"),
        ("queens", ",,,\n,,*,\n,,,\n,,,", "line 2: the cells beside"),
        ("bishops", "1abc\n1111\n1111", "line 1: 'a' is not a square"),
        ("bishops", "1111\noops\n1111", "line 2: 'o' is not a square"),
        ("bishops", "1111\nOO11\n1111", "line 2: 'O' is not a square"),
        ("bishops", "3\n111\n111", "line 1: the size is given as 3"),
        ("bishops", "2\n11\n11\n11", "line 1: the size is given as 2"),
        ("bishops", "1" * 41, "line 1: this board is over the limit"),
        (
            "pentominoes",
            "".join(" " * k + "#" * 10 + "\n" for k in range(6)),
            "line 2: this row do",
        ),
        ("bishops", "11 11\n1 111\n111 1", "line 2: this row does not line up"),
        ("snake", "1 1   1\n1   1 1\n  1 1 1", "line 2: this row does not line up"),
        ("snake", b"PK\x03\x04", "line 1: this is a workbook"),
    ],
)
def test_what_is_wrong_is_named_with_its_line(puzzle, text, message):
    (error,) = read(puzzle, text)
    assert error.startswith(f"f, {message}")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("111\n 111\n111", "The spaces on line 2 were ignored"),
        ("101\n 111\n  111", "The spaces on line 2 were ignored"),
        ("11 11\n11 11", "The spaces on line 1 were ignored"),
        ("OIOI\n1111\n1111", "Line 1 was read as a title"),
        ("  1 1 1\n  1  1 1\n  111", None),
        ("3\n111\n 111\n  111", None),
        ("1, 1, 1\n1,1,   1", None),
    ],
)
def test_a_doubtful_reading_is_reported(text, note):
    (case,) = find_problem("bishops").read_file(from_text(text))
    assert [each[: len(note or "")] for each in case.notes] == ([note] if note else [])


def test_one_report_for_each_board_and_a_summary(cli, write):
    write("boards.txt", "....\n" * 4 + "\n..\n.\n\n" + ".....\n" * 5)
    result = cli("queens --file boards.txt --solvers flags,bitmask")
    assert result.status == 2 and "boards.txt, line 7" in result.err
    assert "the same 2 solutions" in result.out and "the same 10 solutions" in result.out
    assert "Summary of 3 instances: 2 agree, 1 could not be read" in result.out


def test_the_worst_verdict_is_the_exit_status(cli, write):
    write("two.py", "def count(n): return 2")
    result = cli(
        "queens --file - --solvers flags --with two.py:count --json", stdin=".\n\n" + "....\n" * 4
    )
    assert (result.status, [r["verdict"] for r in result.lines]) == (1, ["disagree", "agree"])


def test_files_that_are_not_there(cli):
    cli("queens --file absent.txt").assert_refused("absent.txt: no such file")
    cli("queens --file .").assert_refused(".:")


def test_csplib_samples(cli, samples):
    for name, satisfiable in json.loads(
        (samples / "csplib080/satisfiable.json").read_text()
    ).items():
        line = "queens --first --solvers all_different@cpsat --show 1 --json --file"
        assert bool(cli(line, samples / "csplib080" / name).json["solutions"]) == satisfiable


def test_csplib_79():
    difference, total = {(0, 2), (1, 3), (2, 4), (3, 5)}, {(0, 1), (1, 0)}
    text = "n =  6\nnumdiags =  2\ndiags =  [[3, 0],\n [1, 1]]\n"
    assert read("queens", text) == [{"n": 6, "blocked": difference | total}]
    assert "numdiags is 3, and the list has 2" in read("queens", text.replace("2", "3"))[0]
    assert "line 4: [11,1] is not a diagonal" in read("queens", text.replace("[1,", "[11,"))[0]
    assert "the input ends here" in read("queens", text[:-9])[0]
    placed = read("queens", "letting n =  4\nletting init =  [[0, 1]]\n")
    assert placed == [{"n": 4, "blocked": {(0, 0), (0, 2), (0, 3)}}]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["Q#\n.#\n", "Q\xa0#\n.\xa0#\n"])
def test_a_tiny_board_is_not_taken_for_another_encoding(text, encoding):
    assert read("queens", text.encode(encoding)) == [{"n": 2, "blocked": {(0, 1), (1, 1)}}]
