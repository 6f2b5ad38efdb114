"""Graphs in every layout, the names of their vertices, and the labels of their colours."""

import io

import pytest
from conftest import read_file

from bothways.core.errors import BadInput, Misshapen
from bothways.core.plain import plain
from bothways.engine.problems import find_problem
from bothways.formats.instances import from_words
from bothways.formats.lines import Lines
from bothways.problem.rules import PuzzleRules

COLOURING = find_problem("colouring")
KITE = {"n": 4, "edges": {(0, 1), (0, 2), (1, 2), (2, 3)}}
MATRIX = "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n"
PAIRS = "1 2\n1 3\n2 3\n3 4\n"
NAMED = "A B\nA C\nB C\nC D\n"
LABELLED = "".join(f"{name} {row}\n" for name, row in zip("ABCD", MATRIX.splitlines()))


def case_of(content):
    data = content.encode() if isinstance(content, str) else content
    (case,) = COLOURING.read_file(Lines("f", io.BytesIO(data)))
    return case


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("p edge 4 8\ne 2 1\ne 3 1\ne 3 2\ne 4 3\n", "1234"),
        (PAIRS, "1234"),
        ("My graph\n" + PAIRS, "1234"),
        ("4 4\n" + PAIRS, "1234"),
        ("4\n0 1\n0 2\n1 2\n2 3\n", ""),
        ("0 1 {}\n0 2 {}\n1 2 {}\n2 3 {}\n", ""),
        ("7 9\n7 3\n3 5\n5 7\n", "3579"),
        (NAMED, "ABCD"),
        ("c e\nc p\ne p\np n\n", "cepn"),
        ("# a kite\n" + NAMED + "B A  # again\nD D\n", "ABCD"),
        *((NAMED.replace(" ", mark), "ABCD") for mark in (",", "\t", "; ", "-", " -- ", "->")),
        (
            "Weight,Source,Target\n" + "".join(f"7,{a},{b}\n" for a, b in ["AB", "AC", "BC", "CD"]),
            "ABCD",
        ),
        ("edges = [('A', 'B'), ('A', 'C'),\n  ('B', 'C'), ('C', 'D')]", "ABCD"),
        ('{"A": ["B", "C"], "B": ["C"], "C": ["D"], "D": []}', "ABCD"),
        ("A: B C\nB: C\nC: D\nD:\n", "ABCD"),
        ("A: B, C\nB: C\nC: D\n", "ABCD"),
        (MATRIX, ""),
        ("4\n" + MATRIX.replace(" ", ""), ""),
        (MATRIX.replace(" ", ", ").replace("\n", ",\n"), ""),
        (MATRIX.replace("0", "0.000e+00").replace("1", "1.000e+00"), ""),
        ("0 1 1 0\n0 0 1 0\n0 0 0 1\n0 0 0 0\n", ""),
        ("[[0,1,1,0],[1,0,1,0],[1,1,0,1],[0,0,1,0]]", ""),
        ("A B C D\n" + MATRIX, "ABCD"),
        (LABELLED, "ABCD"),
        ((" A B C D\n" + LABELLED).replace(" ", ","), "ABCD"),
        (",0,1,2,3\n0,0,1,1,0\n1,1,0,1,0\n2,1,1,0,1\n3,0,0,1,0\n", ""),
    ],
)
def test_layouts(text, names):
    case = case_of(text)
    assert (case.instance, case.names) == (KITE, tuple(names))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_names_survive_their_encoding(encoding):
    case = case_of("Zürich,Genève\nGenève,Le Locle\nSão Paulo,\n".encode(encoding))
    assert case.names == ("Zürich", "Genève", "Le Locle", "São Paulo")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    text = ("# " + "-" * 1000 + "\n") * 100 + "é\xa0ü\n"
    assert case_of(text.encode(encoding)).names == ("é", "ü")


def test_a_byte_that_does_not_fit_the_encoding_is_not_lost():
    text = ("# " + "-" * 1000 + "\n") * 1100 + "é ü\n"
    assert case_of(text.encode("cp1252")).names == ("\\xe9", "\\xfc")


def test_the_files_usual_separator_comes_first():
    assert case_of("a,b\nc;d,b\ne,b\n").names == ("a", "b", "c;d", "e")


def test_doubtful_readings_are_reported():
    assert "different vertices" in case_of("WA NT\nwa SA\n").notes[0]
    assert "size of the graph" in case_of("5 4\n" + "1 2\n1 3\n2 3\n3 4\n").notes[0]
    assert case_of("Zu\u0308rich Bern\nZürich Chur\n").instance["n"] == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p edge 4 4\ne 2 1\ne 3 1\n", "line 3: the file ends after 2 edges"),
        ("p edge 4 4\ne 1 2\ne 1 4\n", "line 3: the file ends after 2 edges"),
        ("p edge 4 4\ne 4 1\ne 4 1\n", "line 3: the file ends after 2 edges"),
        ("c FILE: cut off in its comments\nc\n", "without a line p edge"),
        (MATRIX[:-8], "line 3: the matrix ends here with 3 rows of 4 cells"),
        (MATRIX[:-4], "line 4: this row has 2 cells"),
        (MATRIX.replace("1", "?", 1), "line 1: a matrix holds 0 or 1 in each cell, not '?'"),
        (MATRIX.replace("1", "0", 1), "line 2: this row joins 1 to 0, and line 1 does not"),
        ("B A C D\n" + LABELLED, "the same order"),
        ("A B\nA C D\n", "line 2: expected an edge's two vertices"),
        ("A,B\n#N/A,C\n", "line 2: expected an edge's two vertices"),
        ("A B\nA: C\n", "line 2: expected an edge's two vertices"),
        ("graph G {\n a -- b;\n}\n", "line 3: expected an edge's two vertices"),
        ("3 2\n1 2\n1 3\n", "line 1: this may be an edge"),
        ("[[0, 1], [1, 2]", "the file ends inside the list"),
        ("source,target\n", "ends without a graph"),
        ("3000 1\n1 2\n", "the limit is 2,000"),
    ],
)
def test_bad_graphs(text, message):
    assert message in read_file("colouring", text)[0]


def test_names_reach_the_report_and_not_the_solver(cli, write):
    write("mine.py", "def flat(n, edges): yield [0] * n")
    line = "colouring WA-NT,T --solvers dsatur --show 1"
    report = cli(f"{line} --with mine.py:flat --json").json
    assert report["instance"] == {"n": 3, "edges": [[0, 1]]}
    assert report["names"] == ["WA", "NT", "T"]
    assert "vertices WA and NT are joined" in report["faults"][0]["reason"]
    assert "colour 0: WA T colour 1: NT" in cli(line).prose


@pytest.mark.parametrize("graph", ["mycel3", "graph.col", "A-B-C", "A-", "A-A"])
def test_a_slip_on_the_command_line_is_not_a_graph(graph):
    with pytest.raises(BadInput):
        from_words(COLOURING, [graph], {})


PATH = PuzzleRules(COLOURING, {"n": 3, "edges": frozenset({(0, 1), (1, 2)})})


@pytest.mark.parametrize(
    "answer",
    [[1, 2, 1], ["red", "blue", "red"], [-1, -2, -1], [-5, 0, -5], {2: "r", 0: "r", 1: "g"}],
)
def test_any_labels(answer):
    assert PATH.examine(plain(answer)) == ((0, 1, 0), None)


@pytest.mark.parametrize(
    "answer", [[0, 1, None], [0, 1, -1], ["r", "g", -1], ["r", "g", ""], {0: "r", 1: "g"}]
)
def test_an_uncoloured_vertex_is_not_a_colour(answer):
    assert PATH.examine(plain(answer))[1].startswith("vertex 2 has no colour")


@pytest.mark.parametrize("answer", [[0, 1], [[0], [1], [2]], {1: 0, 2: 1, 3: 0}])
def test_other_shapes_are_not_labels(answer):
    with pytest.raises(Misshapen):
        PATH.examine(plain(answer))


@pytest.mark.parametrize(
    ("answers", "only_fault"),
    [
        ("['aba', 'bab', 'abc', 'cba']", True),
        ("['aba', 'bab', 'abc', 'abc']", False),
        ("['aba', 'bab']", False),
        ("['aba', 'bab', 'abc', 'aab']", False),
    ],
)
def test_renamings_are_called_the_only_fault_when_they_are(cli, write, answers, only_fault):
    write("mine.py", f"def f(n, edges, colours): yield from map(list, {answers})")
    said = cli("colouring 0-1,1-2 --colours 3 --solvers dsatur --with mine.py:f").prose
    assert "It lists renamings" in said and ("Nothing else is wrong" in said) == only_fault


@pytest.mark.parametrize(
    ("text", "fewest"),
    [
        ("p edge 4 8\ne 2 1\ne 3 2\ne 4 3\ne 4 1\n", 2),
        (MATRIX, 3),
        ("".join(f"hub {a}\n{a} {b}\n" for a, b in zip("ABCDE", "BCDEA")) + "far\n", 4),
    ],
)
def test_chromatic_numbers_of_files(cli, write, text, fewest):
    said = cli("colouring --solvers dsatur,plain --file", write("graph.txt", text)).prose
    assert f"The chromatic number is {fewest}." in said
