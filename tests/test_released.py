"""What programs may rely on: the command line, its JSON, the API and the lesson functions.

These tests import nothing private, so they hold whatever happens inside. A release may add names,
options and fields. It may never take one away.
"""

import csv
import importlib
import inspect
import json
import re
import shutil
from pathlib import Path

import pytest

import bothways

RUN = {"solver", "side", "backend", "status", "count", "raw_count", "best", "nodes", "statistics"}
RUN |= {"seconds", "searches"}
REPORT = {"schema", "puzzle", "instance", "task", "unique", "verdict", "count", "best", "runs"}
REPORT |= {"faults", "notes"}
CHECK = {"schema", "verdict", "tried", "without_solution", "faults", "counterexample", "notes"}
CHECK |= {"reproduce"}

SOLVING = "--solvers --backend --with --timeout --memory"
COMPARING = f"{SOLVING} --count --first --unique --plot --repeat --json --csv --markdown"
OPTIONS = {
    "queens": f"{COMPARING} --file --instance --show --workers --cluster --checkpoint --place",
    "sweep": COMPARING,
    "run": "--backend",
    "judge": f"{SOLVING} --verify --file",
    "explore": f"{SOLVING} -o --output --nodes --first --file --instance",
    "check": "--seed --budget --timeout --memory --count --first --unique --backend --json",
}

BOARD = frozenset({(0, 0), (0, 1), (1, 0), (1, 1)})
LESSONS = {  # an instance, its solutions, the rungs and the formulations
    "queens": (
        {"n": 4, "blocked": frozenset({(0, 1)})},
        [(2, 0, 3, 1)],
        "generate_and_test pruning flags marking bitmask smallest_domain",
        "all_different boolean_grid pairwise",
    ),
    "bishops": (
        {"squares": BOARD - {(1, 1)}},
        [((0, 0), (0, 1)), ((0, 0), (1, 0))],
        "whole_board by_colour by_diagonal",
        "diagonals",
    ),
    "snake": (
        {"squares": BOARD},
        [((0, 0), (0, 1), (1, 1), (1, 0)), ((0, 0), (1, 0), (1, 1), (0, 1))],
        "depth_first bounded",
        "circuit",
    ),
    "permutations": (
        {"items": (1, 1, 2), "m": 2},
        [(1, 1), (1, 2), (2, 1)],
        "used_flags swapping",
        "all_different",
    ),
    "factors": ({"x": 12}, [(2, 6), (3, 4)], "trial_division square_root", "product"),
    "game": ({"numbers": (1, 2, 3), "target": 3}, [(1,), (2,)], "minimax memoised", "positions"),
    "sudoku": (
        {"grid": ((0, 0, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 0, 0))},
        [((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))],
        "reading_order fewest_candidates singles",
        "all_different",
    ),
    "cryptarithm": (
        {"terms": ("A", "A"), "total": "B"},
        [(1, 2), (2, 4), (3, 6), (4, 8)],
        "all_permutations by_column",
        "carries place_value",
    ),
    "colouring": (
        {"n": 3, "edges": frozenset({(0, 1), (1, 2)}), "colours": 3},
        [(0, 1, 0), (0, 1, 2)],
        "plain in_order dsatur",
        "precedence",
    ),
    "magic": ({"n": 1}, [((1,),)], "full_lines bounded_sums one_in_eight", "sums"),
    "golomb": ({"marks": 4}, [(0, 1, 4, 6), (0, 2, 5, 6)], "each_length bounded", "distances"),
    "knight": ({"n": 3, "start": (0, 1)}, [], "plain warnsdorff", "circuit"),
    "pentominoes": (
        {"squares": frozenset((0, col) for col in range(5)), "pieces": "I"},
        [("I",) * 5],
        "first_empty algorithm_x",
        "exact_cover",
    ),
}


@pytest.fixture
def cli(program):
    return program


@pytest.mark.parametrize("puzzle", LESSONS)
def test_lesson_functions(puzzle):
    instance, solutions, rungs, formulations = LESSONS[puzzle]
    for name in rungs.split():
        rung = getattr(importlib.import_module(f"handwritten.{puzzle}"), name)
        assert sorted(rung(**instance)) == solutions
    for name in formulations.split():
        model, *_ = getattr(importlib.import_module(f"models.{puzzle}"), name)(**instance)
        assert type(model).__name__ == "CpModel" and not model.validate()


@pytest.mark.parametrize("command", OPTIONS)
def test_options(cli, command):
    assert set(OPTIONS[command].split()) <= set(re.findall(r"-[-a-z]+", cli(command, "-h").out))


def test_names_of_puzzles_solvers_formats_and_backends(cli):
    names = "compiled vector cpsat python-constraint choco pumpkin exact z3 alds1_13_a boj9663 a160"
    names += " uva11195 d757 cses1624 uva750 boj1799 b554 leetcode46 leetcode464 leetcode51"
    for puzzle, (_, _, rungs, formulations) in LESSONS.items():
        names += f" {puzzle} {rungs} {formulations}"
    assert {*names.split(), "leetcode52"} <= set(re.findall(r"[-\w]+", cli("list").out))


def test_json_and_csv_of_a_disagreement(cli, write):
    write("mine.py", "def lossy(n): return [(1, 3, 0, 2)]\ndef broken(n): return 1 // 0")
    line = "queens 4 --solvers bitmask --with mine.py:lossy --with mine.py:broken"
    result = cli(line, "--json")
    report, (fault,) = result.json, result.json["faults"]
    assert (result.status, report["verdict"], report["count"]) == (1, "disagree", 2)
    assert set(report) >= REPORT and all(set(run) >= RUN for run in report["runs"])
    assert (fault["solver"], fault["kind"], fault["total"]) == ("mine.py:lossy", "missing", 1)
    assert fault["solution"] == [2, 0, 3, 1] and fault["reason"] and fault["diagnosis"]
    broken = result.run("mine.py:broken")
    assert broken["status"] == "error" and "ZeroDivision" in broken["reason"] + broken["traceback"]
    header = "puzzle instance task verdict solver side backend status count best nodes setup build"
    rows = list(csv.reader(cli(line, "--csv").out.splitlines()))
    assert rows[0] == [*header.split(), "search", "faults", "reason"] and rows[1][14] == "missing"


def test_json_of_a_file_a_sweep_and_a_check(cli, write):
    write("mine.py", "def two(n): return 2\ndef declines(n): raise NotImplementedError")
    result = cli("queens --file - --solvers flags --with mine.py:declines --json", stdin=".")
    assert (result.status, result.json["origin"]) == (3, "standard input, line 1")
    assert "declines" in result.json["reason"]
    last = cli("sweep golomb 2..3 --solvers bounded --json").lines[-1]
    assert (last["size"], last["fastest"], last["best"]) == (3, "bounded", 3)
    assert last["runs"][0]["growth"] > 0
    found = cli("check queens mine.py:two --json").json
    assert set(found) >= CHECK and found["counterexample"] == {"instance": {"n": 1}}
    assert found["reproduce"].endswith("queens 1 --with mine.py:two")


def test_a_version_1_checkpoint_resumes(cli, tmp_path):
    shutil.copy(Path(__file__).parent / "checkpoint-v1.jsonl", tmp_path / "c")
    run = cli("queens 12 --count --checkpoint c --json").run("vector")
    assert (run["count"], run["statistics"]["resumed"]) == (14_200, 32)


@pytest.mark.parametrize(
    ("name", "positional", "named"),
    [
        ("compare", "puzzle instance", "solvers backends task unique timeout repeat show"),
        ("check", "puzzle solver", "task seed budget timeout"),
        ("assert_agrees", "puzzle solver instance", "task seed budget timeout"),
        ("Solver", "backend", ""),
        ("Puzzle", "name read check handwritten models", "draw random maximise symmetries"),
    ],
)
def test_signatures(name, positional, named):
    words = positional.split()
    signature = inspect.signature(getattr(bothways, name))
    bound = signature.bind(*words, **{word: word for word in named.split()})
    assert all(key == value for key, value in bound.arguments.items())


def test_reports_have_the_attributes_of_their_json():
    assert {"BadInput", "CheckReport", "Puzzle", "Report", "Solver"} <= set(bothways.__all__)
    assert issubclass(bothways.BadInput, ValueError)
    report = bothways.compare("factors", {"x": 6}, solvers=["square_root", lambda x: []], show=1)
    assert isinstance(report, bothways.Report) and json.dumps(report.to_dict())
    assert (report.puzzle, report.instance, report.task) == ("factors", {"x": 6}, "all")
    assert (report.verdict, report.count, report.best) == ("disagree", 1, None)
    assert (report.unique, report.solutions, report.notes) == (False, ((2, 3),), ())
    for run in report.runs:
        assert all(hasattr(run, name) for name in {*RUN, "reason", "traceback"})
        assert run.to_dict()["seconds"]["search"] == run.seconds.search
    (fault,) = report.faults
    assert (fault.solver, fault.kind, fault.solution) == ("lambda", "missing", (2, 3))
    assert (fault.total, fault.reason) == (1, "it finds none at all")
    assert fault.to_dict()["diagnosis"] == fault.diagnosis
    found = bothways.check("factors", lambda x: [])
    assert isinstance(found, bothways.CheckReport) and set(found.to_dict()) >= CHECK
    assert (found.verdict, found.counterexample) == ("disagree", {"instance": {"x": 4}})
    assert (found.tried, found.without_solution, found.notes) == (4, 3, ())
    assert found.faults[0].kind == "missing" and "<pre>" in found._repr_html_()


def test_a_puzzles_own_option_with_the_name_of_one_of_ours_is_explained(cli, write):
    source = """
    from bothways import Puzzle

    def read(n: int, *, step: int = 1): return {"n": n, "step": step}
    def counts(n, step): return [(k,) for k in range(0, n, step)]

    PUZZLE = Puzzle("counting", read, lambda solution, n, step: True, [counts])
    """
    path = write("counting.py", source)
    cli("sweep", path, "4..5").assert_refused("--step", "rename the parameter `step`")
    assert cli("", path, "5", "--step", "2", "--json").json["count"] == 3
