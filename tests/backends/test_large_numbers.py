"""With large numbers, a backend gives the right answer or is `unsupported`, and `diff` is right."""

import contextlib

import pytest
from large_models import ARITHMETIC, SCHEDULING, UNITS, large_model
from model.test_proofs import holds_to_brute_force, projected
from ortools.sat.python.cp_model import CpModel
from test_backends import backend, solutions  # noqa: F401 (a fixture)

from bothways import backends
from bothways.core.errors import Unsupported

ENERGY = """
    from ortools.sat.python.cp_model import CpModel

    def build():
        model = CpModel()
        days = [model.new_int_var(0, 2, f"day{k}") for k in range(2)]
        jobs = [model.new_fixed_size_interval_var(86_400 * day, 86_400, "") for day in days]
        model.add_cumulative(jobs, [30_000, 30_000], 50_000)
        return model
"""


@pytest.mark.parametrize("kind", SCHEDULING + ARITHMETIC)
def test_backends_are_right_or_refuse(backend, kind):  # noqa: F811
    answered = 0
    # The longest times come only once: Gecode can step through them one by one.
    for seed, units in enumerate(UNITS + (UNITS[:-1] if kind in SCHEDULING else [])):
        made = large_model(seed, kind, *units)
        with contextlib.suppress(Unsupported):
            assert solutions(backend, made.model) == made.solutions(), str(made.model.proto)
            answered += 1
    assert answered


@pytest.mark.parametrize("kind", SCHEDULING)
def test_diff_sees_through_a_change_of_units(kind):
    for seed, units in enumerate(UNITS):
        small, large = large_model(seed, kind, 1, 1), large_model(seed, kind, *units)
        stricter = large_model(seed, kind, *units)
        stricter.add("unequal")
        for each in (small, large, stricter):
            each.model.clear_objective()
            each.score = None
        sides = [(m.model, range(6), projected(m, range(6))) for m in (small, large, stricter)]
        holds_to_brute_force(sides[0], sides[1])
        holds_to_brute_force(sides[1], sides[2])


@pytest.mark.extras
@pytest.mark.parametrize("name", ["choco", "pumpkin", "exact", "z3", "gecode"])
def test_seconds_by_watts(cli, write, name):
    if name not in backends.installed():
        pytest.skip(f"{name} is not installed")
    result = cli(f"{write('energy.py', ENERGY)}:build --backend {name} --json")
    assert "conflict" not in result.json
    if name == "choco":
        assert (result.status, result.json["runs"][0]["status"]) == (3, "unsupported")
    else:
        assert (result.status, result.json["count"]) == (0, 6)


@pytest.mark.extras
@pytest.mark.skipif("choco" not in backends.installed(), reason="choco is not installed")
def test_areas_are_judged_after_tightening():
    model = CpModel()
    starts = [model.new_int_var(0, 10**6, "") for _ in range(2)]
    model.add(sum(starts) <= 1)
    tasks = [model.new_fixed_size_interval_var(start, 1, "") for start in starts]
    model.add_cumulative(tasks, [30_000, 30_000], 50_000)
    assert solutions("choco", model) == [(0, 1), (1, 0)]
