"""A student's functions in the textbook solver."""

import json
import operator
import re
import runpy
from pathlib import Path

import pytest
from ortools.sat.python.cp_model import CpModel
from random_models import KINDS, random_model

from bothways import backends
from bothways.backends.textbook.names import SEARCHES
from bothways.backends.textbook.plugins import Plugin
from bothways.core.errors import Misshapen
from bothways.core.lessons import Lesson
from bothways.core.tracebacks import describe
from bothways.engine.pool import Pool
from models.queens import pairwise

EXAMPLES = Path(__file__).parents[2] / "examples"
FORWARD, FEWEST = map(runpy.run_path(str(EXAMPLES / "plugins.py")).get, ("forward", "fewest"))
HASTY = f"backtracking+infer={EXAMPLES / 'plugins.py'}:hasty"


def arc_consistency(domains, constraints, arcs=None):
    for (x, y), allows in constraints.items():
        left = {a for a in domains[x] if any(allows(a, b) for b in domains[y])}
        if left != domains[x]:
            domains[x] = left
            return bool(left) and arc_consistency(domains, constraints)
    return True


def descending(domains, constraints, assignment, variable):
    constraints.clear(), assignment.clear()  # they are hers to spoil
    yield from sorted(domains.pop(variable), reverse=True)


def solved(model, search, **functions):
    """Its solutions, in the order found, and its nodes."""
    name = "+".join([search, *(f"{role}=mine.py:f" for role in functions)])
    plugins = {role: Plugin.of(role, "mine.py:f", each) for role, each in functions.items()}
    found, everything = [], range(len(model.proto.variables))
    statistics = backends.load(name, None, plugins)(model, everything, False)(found.append)
    return found, statistics.get("nodes")


@pytest.mark.parametrize(
    ("ours", "search", "functions"),
    [
        ("forward-checking", "backtracking", {"infer": FORWARD}),
        ("forward-checking+mrv", "backtracking", {"infer": FORWARD, "select": FEWEST}),
        ("backtracking+mrv", "backtracking", {"select": FEWEST}),
        ("backtracking", "backtracking", {"infer": lambda domains, constraints: True}),
        ("backtracking", "mac", {"infer": lambda domains, constraints: True}),
    ],
)
def test_it_takes_as_many_nodes_as_ours_that_does_the_same(ours, search, functions):
    model, _ = pairwise(6)
    assert solved(model, search, **functions) == solved(model, ours)


def test_her_order_of_values_is_followed():
    found, _ = solved(pairwise(4)[0], "backtracking", order=descending)
    assert found == [(2, 0, 3, 1), (1, 3, 0, 2)]


@pytest.mark.parametrize("search", SEARCHES)
def test_right_functions_lose_nothing_on_any_model(search):
    for seed, kind in enumerate(KINDS.split()):
        model = random_model(seed, kind, "unequal", "linear", size=2, objective=seed % 3 == 0).model
        expected = sorted(solved(model, "backtracking")[0])
        for infer in (FORWARD, arc_consistency):
            found, _ = solved(model, search, infer=infer, select=FEWEST, order=descending)
            assert sorted(found) == expected, seed


@pytest.mark.parametrize(
    ("functions", "message"),
    [
        ({"infer": lambda d, c: 3}, "returned 3, which is not the domains"),
        ({"infer": lambda d, c: {}}, "gave no domain for col[0]"),
        ({"infer": lambda d, c: d | {"col[1]": {9}}}, "added {9} to the domain of col[1]"),
        ({"select": lambda d, c, a: "col[0]"}, "'col[0]', which is not an open variable"),
        ({"order": lambda d, c, a, x: [0, 1, 2]}, "not each value of col[0] once"),
    ],
)
def test_an_answer_that_cannot_be_used_is_explained(functions, message):
    with pytest.raises(Misshapen) as raised:
        solved(pairwise(4)[0], "backtracking", **functions)
    assert message in describe(raised.value)[0]


@pytest.mark.parametrize("relation", [operator.ne, operator.lt])
def test_a_crash_within_a_test_of_ours_is_reported_at_her_line(relation):
    model = CpModel()
    model.add(relation(model.new_int_var(0, 3, "a"), model.new_int_var(0, 3, "b")))
    with pytest.raises(Misshapen) as raised:
        solved(model, "backtracking", infer=lambda d, c: c["a", "b"](d, d))
    assert "at test_plugins.py, line" in describe(raised.value)[0]


@pytest.mark.parametrize(
    ("backend", "message"),
    [
        ("mac+infer=absent.py:f", "absent.py: no such file"),
        ("mac+infer=mine.py", "infer= takes a file and a function"),
        ("mac+infer=mine.py:f+infer=mine.py:g", "has an option twice"),
        ("mac+mrv+select=mine.py:f", "select= does the work of mrv"),
        ("infer=mine.py:f", "goes after a search"),
    ],
)
def test_bad_names_are_refused(cli, backend, message):
    cli("queens 4 --backend", backend).assert_refused(message)


def test_her_code_never_gets_a_shared_worker(pool):
    source = Lesson("models.queens", "pairwise")
    with Pool(2, pool) as own:
        assert own.worker_on(source, "mac") is pool.worker(source)
        assert own.worker_on(source, HASTY) is not pool.worker(source)


def test_the_replay_marks_the_step_that_loses_a_solution(cli, tmp_path):
    said = cli("explore queens 4 -o page.html --backend", HASTY).prose
    assert re.search(r"The fault is in \S+:hasty. Before any choice, it removes", said)
    steps = re.findall(r'"losingSteps":({.*?})', (tmp_path / "page.html").read_text())
    assert [list(json.loads(side)) for side in steps] == [[], ["0"]]


@pytest.mark.extras
def test_her_function_is_not_blamed_for_a_wrong_model(cli, write):
    write("tight.py", PAIR.replace("a != b", "a < b"))
    backend = f"backtracking+infer={EXAMPLES / 'plugins.py'}:forward"
    write("pair.py", PAIR)
    result = cli("pair.py --with tight.py:model --backend", backend)
    assert "model.add(a < b)" in result.prose
    assert "The fault is in" not in result.prose


@pytest.mark.extras
def test_nothing_is_concluded_from_her_inference_alone(cli, write):
    write("mine.py", "def never(domains, constraints): return False")
    write("pair.py", PAIR)
    found = cli("pair.py --json --solvers model@mac+infer=mine.py:never")
    assert found.json["verdict"] == "inconclusive"


PAIR = """
from ortools.sat.python.cp_model import CpModel
from bothways import Puzzle

def model():
    model = CpModel()
    a, b = (model.new_int_var(0, 1, name) for name in "ab")
    model.add(a != b)
    return model, [a, b]

PUZZLE = Puzzle("pair", lambda: {}, lambda pair: pair[0] != pair[1], models=[model])
"""
