"""A solution that is a dict stays one, from the solver to the checker and the report."""

import copy

import pytest

from bothways.core.plain import plain
from bothways.process import wire

PUZZLE = """
from ortools.sat.python.cp_model import CpModel
from bothways import Puzzle

def read(n: int):
    return {"n": n}

def check(solution, n):
    return solution["a"] < solution["rest"]["b"] < n

def model(n):
    model = CpModel()
    a, b = (model.new_int_var(0, n - 1, name) for name in "ab")
    model.add(a < b)
    return model, {"rest": {"b": b}, "a": a}

PUZZLE = Puzzle("rising", read, check, models=[model])
"""
MINE = """
def every(n):
    return [{"a": a, "rest": {"b": b}} for b in range(n) for a in range(b)]

def one(n):
    return {"a": 0, "rest": {"b": n - 1}}

def uncopied(n):
    plan = {}
    for each in every(n):
        plan.update(each)
        yield plan

def words(n):
    return "done"
"""
TEAMS = """
from bothways import Puzzle

def teams(n):
    for k in range(n):
        yield {"in": {k}, "out": set(range(n)) - {k}}

def backwards(n):
    return [dict(reversed(each.items())) for each in teams(n)]

def check(solution, n):
    return solution["in"] | solution["out"] == set(range(n))

PUZZLE = Puzzle("teams", lambda: {"n": 2}, check, [teams, backwards])
"""


def test_a_model_and_a_solver_agree_on_dicts(cli, write):
    write("rising.py", PUZZLE)
    write("mine.py", MINE)
    found = cli("rising.py 2 --backend mac --with mine.py:every --show all --json").json
    assert (found["verdict"], found["solutions"]) == ("agree", [{"a": 0, "rest": {"b": 1}}])
    found = cli("rising.py 4 --backend mac --with mine.py:one --first --json").json
    assert found["verdict"] == "agree"


@pytest.mark.parametrize(
    ("function", "advice"),
    [("uncopied", "a copy, such as dict(solution)"), ("words", "should be a tuple or a dict")],
)
def test_advice_does_not_turn_a_dict_into_a_tuple(cli, write, function, advice):
    write("rising.py", PUZZLE)
    write("mine.py", MINE)
    assert advice in cli(f"rising.py 3 --backend mac --with mine.py:{function}").prose


def test_sets_stay_sets_and_the_order_of_keys_does_not_count(cli, write):
    write("teams.py", TEAMS)
    said = cli("teams.py --show all").prose
    assert "found the same 2 solutions" in said
    assert "{'in': {0}, 'out': {1}}" in said


def test_a_dict_survives_the_wire_and_cannot_be_changed():
    given = {(0, 1): {"x": {3, 2**70}}, "k": ({}, set())}
    received = wire.unpacked(wire.frame(plain(given))[8:])
    assert given == dict(received) == dict(copy.deepcopy(received))
    assert len({received, plain(dict(reversed(given.items())))}) == 1
    with pytest.raises(TypeError, match="cannot be changed"):
        received["k"] = 1
