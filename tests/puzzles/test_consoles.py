"""Each puzzle's reader finds its solutions among prompts, labels and frames."""

from itertools import islice

import pytest

from bothways.engine.problems import find_problem
from bothways.problem.rules import PuzzleRules
from bothways.solvers.adapter import validity

QUEENS = (1, 3, 0, 2)
ROWS = [[int(c == col) for c in range(4)] for col in QUEENS]
GRID = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SUDOKU = tuple(tuple(map(int, GRID[at : at + 9])) for at in range(0, 81, 9))
TOUR = "1 6 15 10 21\n14 9 20 5 16\n19 2 7 22 11\n8 13 24 17 4\n25 18 3 12 23"
PATH = {"n": 4, "edges": frozenset({(0, 1), (1, 2), (2, 3)}), "colours": 2}
SUM = {"terms": ("TO", "GO"), "total": "OUT"}


def board(row, between="\n"):
    return between.join(row([".Q"[cell] for cell in cells]) for cells in ROWS)


def valid(name, instance, text):
    """The most valid solutions in any one layout, which must hold nothing else."""
    rules = PuzzleRules(find_problem(name), instance)
    layouts = rules.ask(rules.problem.conventions.console.read, "console", text).values()
    right = (found for found in layouts if all(validity(rules, s) == "valid" for s in found))
    return [rules.examine(each)[0] for each in max(right, key=len)]


@pytest.mark.parametrize(
    "text",
    [
        "Enter N " + board(" ".join),
        "Size (4-10): Solution 1\n" + board("".join, "\r\n") + "\nTime: 0.01",
        board(lambda row: f"| {' | '.join(row)} |".replace(".", " "), "\n+---+---+---+---+\n"),
        board(" ".join, "\n\n").replace("Q", "\x1b[31m♛\x1b[0m").replace(".", "-"),
        "Q . . .\n. . Q .\n. . . .\n. . . .\n\n" + board(" ".join),
        str([["".join(".Q"[cell] for cell in row) for row in ROWS]]),
        str(ROWS),
        "\t1\t2\t3\t4\n\n1\t-\tQ\t-\t-\n\n2\t-\t-\t-\tQ\n\n3\tQ\t-\t-\t-\n\n4\t-\t-\tQ\t-",
        board(" ".join).replace("Q", "1"),
        "1. 2 4 1 3\nFound 1 of them for 4",
        "[1, 3, -1, -1]\nSolution 1: [1, 3, 0, 2]",
        "[(1, 2), (2, 4), (3, 1), (4, 3)]",
    ],
)
def test_queens(text):
    assert valid("queens", {"n": 4}, text) == [QUEENS]


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        str(SUDOKU),
        find_problem("sudoku").draw(SUDOKU, SUDOKU),
        "\n".join(" ".join(GRID[at : at + 9]) for at in range(0, 81, 9)).join(["Row 9: ", "\nOK"]),
    ],
)
def test_sudoku_after_an_echo(text):
    puzzle = find_problem("sudoku").draw(((0,) * 9, *SUDOKU[1:]), SUDOKU)
    assert valid("sudoku", {"grid": SUDOKU}, f"{puzzle}\n\n{text}") == [SUDOKU]


@pytest.mark.parametrize(
    ("name", "instance", "text", "many"),
    [
        ("knight", {"n": 5}, f"Board size: \n{TOUR.replace('25', '0')}\n\n{TOUR}", 1),
        ("magic", {"n": 3}, "Sum 15\n2 7 6\n9 5 1\n4 3 8\n[[8, 3, 4], [1, 5, 9], [6, 7, 2]]", 2),
        ("permutations", {"items": (7, -2)}, "Enter 2 items: 7 -2\n(-2, 7)\nTotal: 2", 2),
        ("colouring", PATH, "Colours: 1 2 1 2", 1),
        ("colouring", PATH, "".join(f"Vertex {v} ---> Colour {v % 2}\n" for v in range(4)), 1),
        ("colouring", PATH, "1: red\n2: blue\n3: red\n4: blue", 1),
        ("cryptarithm", SUM, "TO+GO=OUT\n{'T': 2, 'O': 1, 'G': 8, 'U': 0}", 1),
        ("cryptarithm", SUM, "21 + 81 = 102", 1),
        ("cryptarithm", SUM, "Found:\nTO = 21\nGO = 81\nOUT = 102", 1),
    ],
)
def test_the_other_puzzles(name, instance, text, many):
    assert len(valid(name, instance, text)) == many


def test_a_tour_from_another_square_is_not_taken_for_an_answer():
    assert not any(find_problem("knight").conventions.console.read(TOUR, 5, (2, 2)).values())


@pytest.mark.parametrize(
    ("name", "text", "instance"),
    [
        ("knight", TOUR, {"n": 5}),
        ("knight", "\n".join(reversed(TOUR.split("\n"))), {"n": 5, "start": (4, 0)}),
        ("cryptarithm", "TO: 21\nGO: 81\nOUT: 102", SUM),
    ],
)
def test_a_printout_gives_away_the_instance_that_it_solves(name, text, instance):
    assert find_problem(name).conventions.console.built_in(text) == [instance]


@pytest.mark.parametrize(
    "name", ["queens", "sudoku", "knight", "colouring", "magic", "cryptarithm", "permutations"]
)
def test_a_probe_tells_a_solver_of_one_solution_from_a_solver_of_all(name):
    puzzle = find_problem(name)
    rung = next(each for each in puzzle.solvers if each.name == puzzle.references[0]).source.load()
    probes = puzzle.conventions.console.probes
    assert any(len([*islice(rung(**probe), 2)]) == 2 for probe in probes)
