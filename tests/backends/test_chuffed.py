"""Models on which Chuffed aborts if they are written in the plainest way."""

import re
from itertools import product
from math import fmod

import pytest
from ortools.sat.python.cp_model import CpModel, Domain
from test_backends import solutions

from bothways import backends
from bothways.core.errors import BadInput
from bothways.model.cpsat.readback import read_back
from bothways.model.minizinc import as_minizinc


@pytest.fixture(params=["minizinc:chuffed", "gecode"])
def solver(request):
    try:
        return backends.choose([request.param])[0]
    except BadInput as error:
        pytest.skip(str(error))


def fixed_booleans():
    """One is fixed by its domain, one by a constraint, and one only by way of another."""
    model = CpModel()
    model.new_int_var(1, 1, "b[0]")
    a, b, c, d = (model.new_bool_var(f"b[{k}]") for k in range(1, 5))
    model.add(a == 1)
    model.add_implication(a, ~b)
    model.add_bool_or(c, d)
    return model


def dividing(kind, divisors):
    model = CpModel()
    x, y = model.new_int_var(-5, 5, "x"), model.new_int_var(-4, 4, "y")
    z = model.new_int_var_from_domain(Domain.from_values(divisors), "z")
    added = getattr(model, f"add_{kind}_equality")(x, y, z)
    return model, added


@pytest.mark.extras
def test_booleans_that_are_fixed(solver):
    assert solutions(solver, fixed_booleans()) == [(1, 1, 0, *v) for v in ((0, 1), (1, 0), (1, 1))]


@pytest.mark.extras
@pytest.mark.parametrize("enforced", [False, True])
@pytest.mark.parametrize(("kind", "divisors"), [("division", [-3, -1, 2]), ("modulo", [2, 3])])
def test_operands_of_either_sign(solver, kind, divisors, enforced):
    model, added = dividing(kind, divisors)
    on = model.new_bool_var("on")
    added.only_enforce_if([on] if enforced else [])
    right = fmod if kind == "modulo" else lambda y, z: int(y / z)
    everything = product(range(-5, 6), range(-4, 5), divisors, (0, 1))
    expected = [v for v in everything if v[0] == right(*v[1:3]) or (enforced and not v[3])]
    assert solutions(solver, model) == expected


def test_an_export_has_nothing_that_chuffed_aborts_on_or_ignores():
    assert not re.search("bool_search|dom_w_deg", as_minizinc(read_back(fixed_booleans())))
    for kind in ("division", "modulo"):
        text = as_minizinc(read_back(dividing(kind, [2, 3])[0]))
        assert re.findall(r"^[^%\n]* (\S+) (?:div|mod) ", text, re.M) == ["abs(a)"]
