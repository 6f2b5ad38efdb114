"""The MiniZinc writer and its backends. The random models are in test_backends.py."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from itertools import product

import psutil
import pytest
from conftest import ROOT
from ortools.sat.python.cp_model import CpModel, Domain

import bothways
from bothways import backends, puzzles
from bothways.core.errors import Unsupported
from bothways.engine.problems import find_problem
from bothways.formats.instances import from_words
from bothways.model.cpsat.formulation import Formulation
from bothways.model.cpsat.readback import read_back
from bothways.model.cpsat.solver import new_solver
from bothways.model.minizinc import as_minizinc
from bothways.model.minizinc.reserved import RESERVED
from models import queens

pytestmark = pytest.mark.usefixtures("warm")

AWKWARD = ["x", "x", "x_2", "", "v3", "2 b", "é", "数", '"\\(abort("no"))', "a;\nsolve /*", "%"]
AWKWARD += ["objective", "solution", "y[0]", "y[2]", "z[1]", "z[1]", "X_INTRODUCED_1_", "i", "sum"]


def with_program(test):
    missing = pytest.mark.skipif(not shutil.which("minizinc"), reason="minizinc is not installed")
    return pytest.mark.extras(missing(test))


def text_of(model, *arguments, **options):
    return as_minizinc(read_back(model), *arguments, **options)


def constraints_of(model):
    return re.findall(r"^constraint (.*);$", text_of(model), re.M)


def named(names, low=0, high=3):
    model = CpModel()
    return model, [model.new_int_var(low, high, name) for name in names]


def printed(text):
    """What plain `minizinc -a` prints for each solution, even for two that print alike."""
    command = ["minizinc", "--solver", "gecode", "-a", "--non-unique", "--input-from-stdin"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)
    *found, ending = done.stdout.split("----------\n")
    assert ending.strip() in ("=" * 10, "=====UNSATISFIABLE====="), done.stderr
    return found


def solutions(model, backend="gecode", first=False, wanted=None):
    found = []
    backends.load(backend)(model, wanted or range(len(model.proto.variables)), first)(found.append)
    return found


def test_queens_read_as_a_person_would_write_them():
    assert text_of(queens.all_different(8)[0], title="8 queens").splitlines() == [
        "% 8 queens",
        "",
        'include "alldifferent.mzn";',
        "",
        "array[0..7] of var 0..7: col;",
        "",
        "constraint alldifferent(col);",
        "constraint alldifferent([col[i] + i | i in 0..7]);",
        "constraint alldifferent([col[i] - i | i in 0..7]);",
        "",
        "solve :: int_search(col, first_fail, indomain_min) satisfy;",
        "",
        "output [",
        '  "col = \\(col);\\n",',
        "];",
    ]


@pytest.mark.parametrize("style", ["x[{},{}]", "x_{}_{}", "x[{}][{}]", "x({}, {})", "x_({}, {})"])
def test_only_a_complete_family_becomes_an_array(style):
    names = [style.format(*index) for index in product((1, 2), (0, 1, 2))]
    assert "array[1..2, 0..2] of var 0..3: x;" in text_of(named(names)[0])
    for spoilt in (names[1:], [*names, names[0]]):
        assert "array" not in text_of(named(spoilt)[0])


def test_names_and_the_title_never_become_code():
    model, variables = named([*AWKWARD, *sorted(RESERVED)])
    text = text_of(model, title="a\nsolve satisfy;\r*/ \u2028\x00b")
    assert text.startswith("% a solve satisfy; */   b\n\n")
    declared = re.findall(r"^var 0..3: ([A-Za-z]\w*);$", text, re.M | re.ASCII)
    assert len(set(declared) - RESERVED) == len(variables)
    assert text.count('"') == 2 * len(variables)


def test_comparisons_and_logic():
    model, (x, y) = named("xy", 0, 9)
    a, b, c = map(model.new_bool_var, "abc")
    model.add(x + 2 <= y)
    model.add(x < y).only_enforce_if(a, ~b)
    model.add(x != y)
    model.add_bool_or(a, b, c)
    model.add_implication(a, ~b)
    model.add_exactly_one(a, b, c)
    model.add_min_equality(x, [y, 4])
    model.add(x <= 10**15)
    assert constraints_of(model) == [
        "x <= y - 2",
        "a /\\ not b -> x < y",
        "x != y",
        "a \\/ b \\/ c",
        "a -> not b",
        "a + b + c = 1",
        "x = min([y, 4])",
    ]


def test_global_constraints_stay_global():
    model, (x, y) = named("xy")
    tasks = [model.new_fixed_size_interval_var(start, 2, "") for start in (x, y)]
    model.add_allowed_assignments([x, y], [(0, 2)])
    model.add_inverse([x], [y])
    model.add_automaton([x, y], 0, [0], [(0, 1, 0)])
    model.add_no_overlap(tasks)
    model.add_no_overlap_2d(tasks, tasks)
    model.add_cumulative(tasks, [1, 2], 2)
    model.add_circuit([(0, 1, True), (1, 0, True)])
    included = re.findall(r'include "(\w+).mzn"', text_of(model))
    assert " ".join(included) == "circuit cumulative diffn disjunctive_strict inverse regular table"


def test_the_objective_keeps_its_sign_and_offset_and_only_the_shown_are_printed():
    model, (x, y, _) = named(["x[0]", "x[1]", "z"])
    model.maximize(2 * x - y + 7)
    text = text_of(model, [1])
    assert "objective = 2 * x[0] - x[1] + 7;" in text and "maximize objective;" in text
    assert re.findall(r'"(\S+) = ', text) == ["x[1]", "objective"]


def test_a_rounded_objective_says_so():
    model, (x, y) = named("xy")
    for weight, rounded in ((0.1, False), (2**0.5, True)):
        model.maximize(weight * x + 0.2 * y)
        assert ("approximate" in text_of(model)) == rounded


def test_without_the_program(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("gecode", "minizinc:chuffed"):
        cli(f"queens 4 --backend {name}").assert_refused("apt install minizinc")
    assert "gecode" not in backends.choose(["all"])
    assert "gecode (not installed)" in cli("list").prose


EXPORTS = {
    "bishops 4": {},
    "colouring myciel3": {},
    "cryptarithm SEND+MORE=MONEY": {},
    "factors 299993": {},
    "game 4 6": {},
    "golomb 5": {},
    "jobshop 3x3": {},
    "knight 5": {},
    "magic 3": {},
    "pentominoes 4x5": {"pieces": "LPUF"},
    "permutations 4 2": {},
    "queens 6": {},
    "snake 3x3": {},
    f"sudoku {find_problem('sudoku').wording.example}": {},
}


def test_every_puzzle_is_exported():
    assert {line.split()[0] for line in EXPORTS} == set(puzzles.classics())


@with_program
@pytest.mark.parametrize("line", EXPORTS, ids=lambda line: line.split()[0])
def test_every_built_in_model_runs_in_plain_minizinc(line, solve):
    """Counts come from the hand-written half. A model's own optimum comes from CP-SAT."""
    (name, *words), options = line.split(), EXPORTS[line]
    puzzle, cpsat = find_problem(name), new_solver()
    instance = from_words(puzzle, words, options).instance
    for solver in puzzle.solvers:
        if solver.side == "model":
            built = Formulation(solver.source.load()(**instance))
            found = printed(text_of(built.model, built.wanted, line))
            if built.objective:
                cpsat.solve(built.model)
                assert f"objective = {round(cpsat.objective_value)};" in found[-1]
            else:
                assert len(found) == solve(line, options, solvers=["handwritten"]).count


@with_program
def test_awkward_names_run():
    model, variables = named([*AWKWARD, *sorted(RESERVED)], 1, 2)
    model.add(sum(variables) == len(variables) + 1)
    assert len(printed(text_of(model, title="*/\nsolve"))) == len(variables)
    assert len(set(solutions(model))) == len(variables)


@with_program
def test_an_array_of_unlike_domains_and_a_scaled_objective():
    model = CpModel()
    domains = [[0, 1], [1], [0, 1], [-9, 0, 1, 2, 3, 4], [2, 5]]
    names = ["b[0]", "b[1]", "b[2]", "x[0]", "x[1]"]
    a, b, c, x, y = map(model.new_int_var_from_domain, map(Domain.from_values, domains), names)
    model.add(a + b + c == 2)
    model.add(a + b == 1)
    assert sorted(solutions(model)) == [(0, 1, 1, *rest) for rest in product(*domains[3:])]
    model.maximize(x + y + 2)
    model.proto.objective.scaling_factor = -0.5
    assert "objective = 5.5;" in printed(text_of(model))[-1]


@with_program
@pytest.mark.parametrize("loops", [False, True])
@pytest.mark.parametrize("kind", ["circuit", "multiple_circuit"])
def test_helpers_never_change_a_count_even_when_switched_off(kind, loops):
    model = CpModel()
    arcs = [(a, b) for a, b in product(range(3), repeat=2) if a != b or (loops and a)]
    added = getattr(model, f"add_{kind}")([(*arc, model.new_bool_var("")) for arc in arcs])
    added.only_enforce_if(model.new_bool_var("on"))
    tours = {"circuit": (2, 4), "multiple_circuit": (3, 6)}[kind][loops]
    assert len(printed(text_of(model))) == 2 ** len(arcs) + tours


@with_program
@pytest.mark.parametrize(("kind", "count"), [("no_overlap", 3), ("cumulative", 5)])
def test_a_task_of_length_0(kind, count):
    model, (start,) = named(["start"], 0, 4)
    tasks = [model.new_fixed_size_interval_var(*pair, "") for pair in ((start, 0), (0, 3))]
    getattr(model, f"add_{kind}")(tasks, *([[9, 1], 1] if kind == "cumulative" else []))
    assert len(printed(text_of(model))) == count


@with_program
def test_each_solution_of_the_whole_model_comes_once():
    model, (x, _) = named("xy", 1, 3)
    assert sorted(solutions(model, wanted=[0])) == [(v,) for v in (1, 2, 3) for _ in range(3)]
    model.minimize(x)
    assert sorted(solutions(model)) == [(1, 1), (1, 2), (1, 3)]


@with_program
def test_numbers_beyond_the_solvers_range_are_refused():
    model, (x, y, z) = named("xyz", 0, 10**5)
    model.add_multiplication_equality(z, [x, y])
    for each in (model, named("x", 0, 2**31)[0]):
        with pytest.raises(Unsupported, match="2,147,483,646"):
            solutions(each)


@with_program
def test_names_of_backends(cli):
    run = cli("queens 6 --solvers all_different@minizinc:gecode --json").json["runs"][0]
    assert (run["solver"], run["count"]) == ("all_different@minizinc:gecode", 4)
    report = bothways.compare("queens", {"n": 6}, solvers="pairwise", backends="minizinc:gecode")
    assert report.count == 4
    assert "gecode" in backends.choose(["all"])
    cli("queens 4 --backend minizinc:nope").assert_refused("'nope'", "gecode")


@with_program
@pytest.mark.parametrize(
    ("flags", "script", "status", "first"),
    [
        (["-a"], 'fzn-gecode "$@"', "complete", "complete"),
        ([], 'fzn-gecode "$@"', "unsupported", "complete"),
        (["-a"], 'fzn-gecode "$@" | grep -v =====', "error", "complete"),
        (["-a"], "exit 1", "error", "error"),
    ],
)
def test_another_solver_is_complete_only_if_it_says_so(cli, write, flags, script, status, first):
    program = write("other", f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    about = {"id": "org.example.other", "name": "Other", "version": "1", "stdFlags": flags}
    write("other.msc", json.dumps(about | {"executable": str(program)}))
    env = {"MZN_SOLVER_PATH": str(program.parent)}
    for task, expected in (("", status), ("--first", first)):
        result = cli(f"queens 5 --solvers pairwise@minizinc:other --json {task}", env=env)
        assert result.json["runs"][0]["status"] == expected


@with_program
def test_solutions_stream_from_a_child_in_our_group_that_has_no_file(tmp_path):
    script = (
        "from bothways import backends; from models import queens\n"
        "backends.load('gecode')(queens.all_different(24)[0], [0], False)(print)"
    )
    options = {"cwd": ROOT, "env": os.environ | {"TMPDIR": str(tmp_path)}, "process_group": 0}
    command = [sys.executable, "-u", "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as worker:
        try:
            assert worker.stdout.readline()
            (child,) = psutil.Process(worker.pid).children(recursive=True)
            assert os.getpgid(child.pid) == worker.pid and child.cmdline()[-1] == "-"
        finally:
            os.killpg(worker.pid, signal.SIGKILL)
    assert not list(tmp_path.iterdir())
