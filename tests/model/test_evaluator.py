"""The evaluator against the plain meaning of every kind of constraint."""

from itertools import product

import pytest
from conftest import inspected
from random_models import KINDS, random_model


@pytest.mark.parametrize("kind", KINDS.split())
def test_every_assignment_of_random_models(kind):
    verdicts = set()
    for seed in range(12):
        made = random_model(f"evaluator {kind} {seed}", kind, size=2)
        evaluator = inspected(made.model).evaluator
        for values in product(*made.domains):
            accepted = evaluator.stray(values) is None and evaluator.broken(values) is None
            assert accepted == made.allows(values), (values, str(made.model.proto))
            verdicts.add(accepted)
        assert evaluator.stray([9, *values[1:]]) == 0
    assert verdicts == {True, False}
