"""A python-constraint string means what Python makes of it, and is linear where it can be."""

import random
from itertools import product

import numpy as np
import pytest
from constraint import Problem

from bothways.model.capture.python_constraint import as_model
from bothways.model.cpsat.solver import assignments

VALUES = (-3, -1, 0, 1, 2, 10)


def translated(text, values=VALUES, names="abc"):
    """The model's solutions, and whether all its constraints are linear."""
    problem = Problem()
    problem.addVariables(names, list(values))
    problem.addConstraint(text)
    model, _ = as_model(problem)
    is_linear = not any(each.has_table() for each in model.proto.constraints)
    return set(assignments(model, 60, 10_000)), is_linear


def by_python(text, values=VALUES):
    holds = eval(f"lambda a, b, c: {text}")
    return {row for row in product(values, repeat=3) if holds(*row)}


@pytest.mark.parametrize(
    ("text", "is_linear"),
    [
        ("a == -b", True),
        ("a - (b - c) * 2 != +3", True),
        ("-1 <= a < b + 1 != c", True),
        ("a > 0 and sum([a, 2 * b, c]) < 2**3", True),
        ("a / 2 + 0.25 * b >= c", True),
        ("a + b <= 2.3", True),
        ("a + b == 2.3", True),
        ("a + b != -2.3", True),
        ("a - a == 0", True),
        ("1 > 2", True),
        ("0.1 * a + 0.2 * b <= 0.3", False),
        ("a / 3 * 3 + 0.1 == b + 0.1", False),
        ("a + 1e16 == b + 1e16", False),
        ("a < 1e999", False),
        ("a // 2 == b", False),
        ("a * b == c", False),
        ("a == 1 or b == 1", False),
        ("a + b", False),
    ],
)
def test_a_string_has_pythons_solutions(text, is_linear):
    assert translated(text) == (by_python(text), is_linear)


def test_random_strings_have_pythons_solutions():
    rng, linear = random.Random(0), 0

    def side(depth):
        if not depth:
            return rng.choice("abc")
        number = rng.choice(["2", "-3", "0.5", "4", "0.1", "3", "1e15"])
        shape = rng.choice(["{0} + {1}", "{0} - ({1})", "({0}) * {2}", "({0}) / {2}", "{2} - {0}"])
        return shape.format(side(depth - 1), side(depth - 1), number)

    for _ in range(60):
        text = f"{side(2)} {rng.choice(['==', '!=', '<', '<=', '>', '>='])} {side(1)}"
        found, is_linear = translated(text, (-3, 0, 1, 10))
        assert found == by_python(text, (-3, 0, 1, 10)), text
        linear += is_linear
    assert linear >= 20


def test_a_linear_string_may_be_wide_or_long():
    wide = translated("a == 7*b - 300 and c == a + b", np.arange(10, 1000))
    assert wide == ({(7 * b - 300, b, 8 * b - 300) for b in range(45, 163)}, True)
    names = [f"x{i}" for i in range(1200)]
    assert translated(" + ".join(names) + " == 0", (0, 1), names) == ({(0,) * 1200}, True)


@pytest.mark.filterwarnings("ignore:overflow")
def test_integers_that_wrap_round_are_not_summed_as_others_are():
    values = np.array([0, 100, 200], np.uint8)
    assert translated("a + b < c", values) == (by_python("a + b < c", values), False)
