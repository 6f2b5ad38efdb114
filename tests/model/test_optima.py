"""Rounding never decides an optimum, a tie, or whether two objectives are the same."""

from functools import partial
from itertools import pairwise
from math import nextafter, sqrt
from random import Random

import pytest
from ortools.sat.python.cp_model import CpModel

import bothways

pytestmark = pytest.mark.usefixtures("warm")

MODELS = """
from math import sqrt
from ortools.sat.python.cp_model import CpModel

def choice(*costs, fixed=0):
    model = CpModel()
    picks = [model.new_bool_var(f"pick{k}") for k in range(len(costs))]
    model.add_exactly_one(picks)
    always = model.new_int_var(1, 1, "always")
    model.minimize(fixed * always + sum(cost * pick for cost, pick in zip(costs, picks)))
    return model

def near_first(): return choice(sqrt(2), sqrt(17), 9)
def near_second(): return choice(sqrt(17), sqrt(2), 9)
def penalised(): return choice(sqrt(2), sqrt(17), 10**7)
def tied(): return choice(sqrt(2), sqrt(17), sqrt(2), 1e15)
def swamped(): return choice(2e-9, 1e-9, fixed=1e12)
def beyond_64_bits(): return choice(2.0, 1.0, fixed=1e19)

def knapsack(urgency=10**18, scale=None):
    weights = [17, 29, 18, 6, 13, 21, 20, 17, 30, 14]
    values = [20, 16, 23, 11, 21, 9, 14, 9, 29, 8]
    model = CpModel()
    taken = [model.new_bool_var(f"taken{k}") for k in range(10)]
    model.add(sum(w * x for w, x in zip(weights, taken)) <= 80)
    urgent = model.new_bool_var("urgent")
    model.maximize(urgency * urgent + sum(v * x for v, x in zip(values, taken)))
    if scale:
        model.proto.objective.scaling_factor = -scale
    return model

def scaled_down(): return knapsack(0, 1e-7)

def second_best(): yield (1, 0, 1)
"""


@pytest.mark.extras
@pytest.mark.parametrize(
    ("words", "best", "count"),
    [
        ("penalised --first", sqrt(2), None),
        ("tied", sqrt(2), 2),
        ("swamped", 1e12, 1),
        ("beyond_64_bits", 10**19 + 1, 1),
        ("knapsack", 10**18 + 93, 1),
        ("scaled_down --first", 93e-7, None),
    ],
)
def test_the_optimum_is_exact(cli, write, words, best, count):
    write("m.py", MODELS)
    report = cli(f"m.py:{words} --json").json
    assert (report["verdict"], report["best"]) == ("agree", best)
    assert [run["best"] for run in report["runs"]] == [best, best]
    assert count in (None, report["count"])


def test_a_solution_that_is_worse_by_less_than_a_float_can_show_is_no_tie(cli, write):
    write("m.py", MODELS)
    (fault,) = cli("m.py:swamped --with m.py:second_best --json").json["faults"]
    assert "second_best" in fault["solver"]
    assert "value 1000000000000.000000002" in fault["reason"]
    assert "value 1000000000000.000000001" in fault["reason"]


@pytest.mark.extras
def test_diff_shows_a_solution_that_is_scored_differently(cli, write):
    write("m.py", MODELS)
    result = cli("diff m.py:near_first m.py:near_second")
    assert result.status == 1
    assert f"scores {sqrt(17)} in the old model, and {sqrt(2)} in the new" in result.prose


def lateness(weight, through_helper=False):
    model, top = CpModel(), 10**6
    cost, late = model.new_int_var(2, top, "cost"), model.new_int_var(0, top, "late")
    if through_helper:
        late, at_least = model.new_int_var(0, 2 * top, "penalty"), late
        model.add(late >= at_least)
    model.minimize(cost + weight * late)
    return model


@pytest.mark.extras
@pytest.mark.parametrize(
    ("old", "new", "through_helper"),
    [
        (100, 1, False),
        pytest.param(10**12, 10**12 + 1, True, marks=pytest.mark.extras),
        pytest.param(sqrt(2), nextafter(sqrt(2), 2), True, marks=pytest.mark.extras),
    ],
)
def test_objectives_that_differ_only_away_from_the_optimum(old, new, through_helper):
    report = bothways.diff(lateness(old), lateness(new, through_helper=through_helper))
    assert (report.verdict, report.best, report.only_in_new) == ("disagree", (2, 2), None)
    found = report.scored_differently
    cost, late = found["solution"].values()
    assert late and (found["old"], found["new"]) == pytest.approx(
        (cost + old * late, cost + new * late)
    )
    assert bothways.diff(lateness(old), lateness(old, through_helper=through_helper))


def roster(rewritten=False, slip=False):
    """Far too many solutions to list, with a floating penalty on each of 168 helpers."""
    model, rng, penalties = CpModel(), Random(1), []
    works = [[model.new_bool_var("") for _ in range(21)] for _ in range(8)]
    for day in zip(*works):
        model.add(sum(day) == 3)
    for own in works:
        for today, tomorrow in pairwise(own):
            penalties.append(both := model.new_bool_var(""))
            if rewritten:
                model.add(both >= today + tomorrow - 1)
            else:
                model.add_bool_or(~today, ~tomorrow, both)
        penalties.append(overtime := model.new_int_var(0, 21, ""))
        model.add(overtime >= sum(own) - 7)
    weights = [100 * rng.random() for _ in penalties]
    weights[70] *= 2 if slip else 1
    model.minimize(sum(weight * penalty for weight, penalty in zip(weights, penalties)))
    return model, works


@pytest.mark.extras
def test_one_wrong_weight_among_many_is_found():
    assert bothways.diff(roster, partial(roster, rewritten=True), timeout=20)
    found = bothways.diff(roster, partial(roster, slip=True), timeout=20).scored_differently
    assert found["old"] < found["new"]


def aiming(verb, objective):
    model = CpModel()
    x = model.new_int_var(0, 3, "x")
    if verb:
        getattr(model, verb)(objective(x))
    return model


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        (("minimize", lambda x: x), ("maximize", lambda x: -x), "the new one maximises"),
        (("minimize", lambda x: x), (None, None), "the new one has no objective"),
        (("minimize", lambda x: 5), ("minimize", lambda x: 7), "scores 5 in the old model, and 7"),
        (("minimize", lambda x: x), ("minimize", lambda x: 0), "score some of them differently"),
        (("minimize", lambda x: 5), ("maximize", lambda x: 5), "AGREE"),
        (("minimize", lambda x: 0), (None, None), "AGREE"),
        (("maximize", lambda x: 2 * x + 1), ("maximize", lambda x: 2.0 * x + 1.0), "AGREE"),
    ],
)
@pytest.mark.extras
def test_senses_and_constants(old, new, phrase):
    report = bothways.diff(aiming(*old), aiming(*new))
    assert bool(report) == (phrase == "AGREE") and phrase in " ".join(str(report).split())
