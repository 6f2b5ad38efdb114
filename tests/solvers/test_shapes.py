"""Solvers as people write them: a right one is never called wrong."""

import shlex
import sys

import pytest
import shapes
from conftest import ROOT

import bothways

pytestmark = pytest.mark.usefixtures("warm")

SHAPES = ROOT / "tests" / "shapes.py"
GRID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


def line_of(text):
    return next(n for n, line in enumerate(SHAPES.read_text().splitlines(), 1) if text in line)


@pytest.mark.extras
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("magic 3 --first", "one_square"),
        (f"sudoku {GRID} --first", "fills_in_place"),
        (f"sudoku {GRID} --first", "hashes_its_grid"),
        ("queens 6 --first", "zeros_and_ones"),
        ("queens 6", "solves_its_own_model"),
    ],
)
def test_one_answer_of_any_shape_agrees(cli, command, name):
    result = cli(f"{command} --json --solvers handwritten --with", f"{SHAPES}:{name}")
    theirs = [run["status"] for run in result.json["runs"] if name in run["solver"]]
    assert (result.json["verdict"], set(theirs)) == ("agree", {"complete"})


@pytest.mark.extras
def test_a_solver_for_nine_by_nine_is_told_how_to_keep_to_those(cli):
    result = cli("check sudoku --first --budget 0.5 --json", f"{SHAPES}:fills_in_place")
    assert result.status == 3 and "9×9" in result.json["reason"]
    command = shlex.split(result.json["notes"][-1].partition("compare.py")[2])
    assert command[-2:] == ["--size", "9"]
    assert cli("", *command, "--budget", "0.5").status == 0


def test_a_solver_for_one_instance_is_not_called_wrong(cli):
    result = cli("check magic --first --budget 0.5", f"{SHAPES}:one_square")
    assert result.status == 3 and "--size 3" in result.prose


@pytest.mark.extras
def test_a_wrong_answer_on_one_kind_fails_and_names_the_format_without_it(cli):
    result = cli("check permutations --budget 0.5", f"{SHAPES}:Solution.permute")
    assert result.status == 1
    assert "repeated items" in result.prose and "check leetcode46" in result.prose


def test_a_size_that_the_puzzle_lacks_is_refused(cli):
    cli("check sudoku --size 5", f"{SHAPES}:fills_in_place").assert_refused("size 5", "9")


@pytest.mark.extras
@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("from_one", "counts from 1"),
        ("transposed", "if it is transposed"),
        ("python_and", f"line {line_of('a - b and')}"),
        ("late_binding", f"line {line_of('lambda x, y')}"),
    ],
)
def test_a_failure_comes_with_its_cause(cli, name, hint):
    result = cli("check queens", f"{SHAPES}:{name}")
    assert result.status == 1 and hint in result.prose


@pytest.mark.extras
@pytest.mark.parametrize(
    ("source", "name"), [(SHAPES, "prints_prose"), (ROOT / "examples" / "leetcode.py", "place")]
)
def test_what_prints_or_wants_more_is_offered_a_wrapper(cli, source, name):
    result = cli("check queens --budget 0.1 --json", f"{source}:{name}")
    assert (result.status, result.json["faults"]) == (3, [])
    assert f"import {name}\n\ndef wrapper(n):\n    return ..." in result.json["notes"][0]


@pytest.mark.parametrize(("source", "status"), [("def f(n:\n", 2), ("n = input()\nf = abs\n", 3)])
def test_there_is_json_for_a_file_that_does_not_load(cli, write, source, status):
    write("mine.py", source)
    result = cli("check queens mine.py:f --json --budget 0.1")
    assert (result.status, result.json["verdict"]) == (status, "inconclusive")


@pytest.mark.extras
@pytest.mark.parametrize(
    ("problem", "name", "status"),
    [
        (37, "solveSudoku", 0),
        (46, "permute", 0),
        (47, "permuteUnique", 0),
        (47, "permute", 1),
        (52, "totalNQueens", 0),
        (464, "canIWin", 0),
        (464, "permute", 3),
    ],
)
def test_a_function_is_called_as_leetcode_does(cli, problem, name, status):
    assert (
        cli(f"check leetcode{problem} --budget 0.2", f"{SHAPES}:Solution.{name}").status == status
    )


@pytest.mark.parametrize(
    ("task", "solver", "nodes"),
    [
        ("", f"{ROOT / 'examples' / 'leetcode.py'}:Solution.solveNQueens", 153),
        ("--first", f"{SHAPES}:zeros_and_ones", 32),
    ],
)
def test_a_recursion_of_any_name_is_counted_and_replayed(cli, task, solver, nodes):
    result = cli(f"queens 6 {task} --json --solvers pruning --with", solver)
    assert [run["nodes"] for run in result.json["runs"]] == [nodes, nodes]
    assert f"{nodes} nodes" in cli(f"explore queens 6 {task} -o page.html --with", solver).out


@pytest.mark.parametrize(
    ("puzzle", "instance", "best"),
    [("colouring", {"graph": "myciel3"}, 4), ("bishops", {"n": 4}, 6)],
)
def test_the_api_takes_short_forms(puzzle, instance, best):
    report = bothways.compare(puzzle, instance, solvers="handwritten", task="first")
    assert (report.verdict, report.best) == ("agree", best)


def test_the_api_takes_the_options_of_check():
    report = bothways.check("queens", shapes.zeros_and_ones, task="first", size=6, memory=1000)
    assert (report.verdict, report.tried) == ("agree", 1)


@pytest.mark.parametrize(
    ("body", "ending", "status"),
    [
        ("[(1, 3, 0, 2), (2, 0, 3, 1)]", "n = int(input())\nprint(solve(n))", 0),
        ("found", "found = []\nfound.append(input())", 3),
        ("[] * size", "size = int(input())", 3),
        ("[] * size", "def main():\n    global size\n    size = int(input())\nmain()", 3),
    ],
)
def test_a_demo_that_reads_input_is_passed_over_if_nothing_needs_it(
    cli, write, body, ending, status
):
    write("mine.py", f"def solve(n):\n    return {body}\n{ending}\n".encode())
    assert cli("queens 4 --solvers pruning --with mine.py:solve").status == status


def test_a_function_that_lacks_a_needed_parameter_gets_a_wrapper(cli, write):
    write("mine.py", "def solve(edges): return [0]")
    result = cli("check colouring mine.py:solve --first --budget 0.1")
    assert result.status == 3 and "def wrapper(n, edges" in result.out


def test_no_last_partial_solution_is_claimed_for_another_encoding(cli, write):
    source = """
    def solve(n):
        def extend(queens):
            if len(queens) < 2:
                yield from extend(queens | {(len(queens), 1): "Q"})

        return extend({})
    """
    result = cli("queens 4 --solvers pruning --with", f"{write('mine.py', source)}:solve")
    assert result.status == 1 and "last partial solution" not in result.prose


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are deferred from 3.14")
def test_an_annotation_may_name_what_only_a_type_checker_imports(cli, write):
    write("mine.py", "def solve(n: Size) -> Boards: return [(1, 3, 0, 2), (2, 0, 3, 1)]")
    assert cli("queens 4 --solvers pruning --with mine.py:solve").status == 0
