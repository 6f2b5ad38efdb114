"""What backends report on the way to an optimum, against brute force."""

from itertools import product

import pytest
from random_models import SPREADS, random_model
from test_backends import backend  # noqa: F401

from bothways import backends
from bothways.model.cpsat.readback import read_objective
from models import golomb


class Record(backends.Monitor):
    def __init__(self):
        self.solutions, self.bounds = [], []

    def improved(self, values):
        self.solutions.append(values)

    def bounded(self, least):
        self.bounds.append(least)


def assert_sound(name, made):
    """The variables are asked for backwards, so that a backend must pick them out."""
    record, optimal = Record(), []
    wanted = range(len(made.domains))[::-1]
    backends.load(name)(made.model, wanted, True)(optimal.append, record)
    allowed = set(filter(made.allows, product(*made.domains)))
    assert {values[::-1] for values in record.solutions} <= allowed
    cost = read_objective(made.model).minimise
    if allowed and cost.terms:
        least = min(cost.value(dict(enumerate(values))) for values in allowed)
        assert all(bound <= least for bound in record.bounds)
        return least in record.bounds
    return False


def test_incumbents_are_solutions_and_bounds_hold(backend):  # noqa: F811
    exact = 0
    for seed in range(8):
        made = random_model(f"monitored {seed}", "linear", "unequal", objective=True)
        made.model.proto.objective.scaling_factor *= (1, 0.1, 1e-7, 3)[seed % 4]
        made.model.proto.objective.offset += (0, 0.3)[seed % 2]
        exact += assert_sound(backend, made)
    assert exact or backend != "cpsat", "a bound must not be weakened for nothing"


@pytest.mark.parametrize("spread", SPREADS)
def test_so_they_do_in_stages(backend, spread):  # noqa: F811
    for seed in range(6 if backends.capabilities(backend).bounds else 1):
        made = random_model(f"{spread}{seed}", "linear", "unequal")
        made.optimise_widely(spread)
        assert_sound(backend, made)


def test_a_backend_reports_what_it_declares(backend):  # noqa: F811
    (model, marks), record = golomb.distances(4), Record()
    backends.load(backend)(model, [marks[-1].index], True)(lambda values: None, record)
    declared = backends.capabilities(backend)
    assert (declared.incumbents, declared.bounds) == (bool(record.solutions), bool(record.bounds))
    assert min(record.solutions) == (6,)
