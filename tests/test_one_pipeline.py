"""The command line and the API give the same results, and refuse the same mistakes."""

import subprocess
import sys

import pytest
from conftest import ROOT

import bothways
from bothways import BadInput
from bothways.cli import COMMANDS
from bothways.commands.common.parser import Parser

pytestmark = pytest.mark.usefixtures("warm")

IMPOSSIBLE = "12....3....4...."
ROWS = [[1, 2, 0, 0], [0, 0, 3, 0], [0, 0, 0, 4], [0, 0, 0, 0]]


def untimed(report):
    timings = ("seconds", "searches", "growth")
    runs = [{k: v for k, v in run.items() if k not in timings} for run in report["runs"]]
    return report | {"runs": runs}


@pytest.mark.parametrize("grid", [IMPOSSIBLE, ROWS])
def test_python_names_the_givens_that_the_command_line_names(cli, grid):
    report = bothways.compare("sudoku", {"grid": grid}, solvers="singles")
    # The top row lacks 3 and 4, and the 3 at (1, 2) is in the box of both its blanks.
    assert "The givens at (0, 0), (0, 1) and (1, 2) already make it impossible" in report.notes[-1]
    assert list(report.notes) == cli("sudoku --solvers singles --json", IMPOSSIBLE).json["notes"]


@pytest.mark.parametrize(
    ("line", "instance"),
    [
        ("sudoku 11..............", {"grid": "11.............."}),
        (f'sudoku --instance {{"grid":"{IMPOSSIBLE}"}}', {"grid": ROWS}),
        ("queens 4 --place 0,0", {"n": 4, "place": [(0, 0)]}),
        ("colouring WA-NT,NT-SA --colours 2", {"graph": "WA-NT,NT-SA", "colours": 2}),
    ],
)
def test_the_same_instance_gives_the_same_json(cli, line, instance):
    puzzle = line.split()[0]
    solver = {"sudoku": "singles", "queens": "flags", "colouring": "dsatur"}[puzzle]
    report = bothways.compare(puzzle, instance, solvers=solver, show=2)
    printed = cli(line, "--solvers", solver, "--show", 2, "--json").json
    assert untimed(report.to_dict()) == untimed(printed)


def test_a_sweep_gives_the_same_json(cli):
    report = bothways.sweep("factors", {"x": range(4, 6)}, solvers="square_root").to_dict()
    lines = cli("sweep factors 4..5 --solvers square_root --json").lines
    assert [*map(untimed, report["sizes"])] == [*map(untimed, lines)]
    assert [each["runs"][0]["growth"] is None for each in report["sizes"]] == [True, False]


def test_solvers_are_named_as_on_the_command_line(write):
    path = write("mine.py", "def two(x): return [(2, 3)]")
    twice = [f"{path}:two", f"{path.parent}/./mine.py:two"]
    report = bothways.compare("factors", {"x": 6}, solvers=["square_root trial_division", *twice])
    assert {run.solver for run in report.runs} == {"square_root", "trial_division", twice[0]}


@pytest.mark.parametrize(
    ("flag", "name", "value"),
    [
        ("--timeout", "timeout", 0),
        ("--memory", "memory", "lots"),
        ("--repeat", "repeat", 0),
        ("--show", "show", -1),
        ("--solvers", "solvers", ","),
        ("--backend", "backends", ""),
    ],
)
def test_the_same_mistake_gets_the_same_message(cli, flag, name, value):
    with pytest.raises(BadInput) as refusal:
        bothways.compare("queens", {"n": 4}, **{name: str(value)})
    cli("queens 4", flag, value).assert_refused(str(refusal.value).replace(name, flag, 1))


def test_a_models_option_is_refused_for_a_puzzle(cli):
    cli("queens 4 --redundant").assert_refused("--redundant")
    with pytest.raises(BadInput, match="queens is a puzzle"):
        bothways.compare("queens", {"n": 4}, redundant=True)


@pytest.mark.parametrize("value", ["-5", "-1,2", "-3..5", "--3-12----------", "-" * 81])
def test_a_value_may_start_with_a_dash(value):
    parser = Parser("")
    parser.option("--seed", "N", "")
    given = parser.read([value, "--seed", value, value])
    assert (given["words"], given["seed"]) == ([value, value], value)


def test_every_command_is_one_folder_of_the_same_shape():
    folders = {path.parent for path in (ROOT / "bothways" / "commands").glob("*/command.py")}
    assert {folder.name for folder in folders} == {"compare", *COMMANDS}
    for folder in folders:
        assert {"options.py", "work.py", "result.py"} <= {path.name for path in folder.iterdir()}


def test_a_worker_and_a_puzzles_file_import_no_command():
    code = "import sys, bothways.process.serve; from bothways import BadInput, Puzzle; "
    code += "print([name for name in sys.modules if name.startswith('bothways.commands')])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"[]"
