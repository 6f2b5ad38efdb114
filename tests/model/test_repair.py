"""Separate conflicts and least repairs, held to brute force over meanings in plain Python."""

from itertools import chain, count, product

import pytest
from ortools.sat.python import cp_model
from random_models import KINDS, RandomModel

from bothways.model.capture.recording import recorded
from bothways.model.cpsat.logic import Undecided
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.conflict import separate_conflicts
from bothways.model.proofs.examined import ExaminedModel
from bothways.model.proofs.repair import least_repair

OTHERS = [kind for kind in KINDS.split() if kind not in ("linear", "unequal", "boolean")]


class Priced(RandomModel):
    """`costs` has, for each constraint, what it is missed by as a function of the values."""

    def __init__(self, seed):
        super().__init__(f"repair {seed}", size=2)
        self.costs, self.intervals = [], []
        for kind in ["stretchy", "count", "stretchy", "count", OTHERS[seed % len(OTHERS)]]:
            self.price(kind, self.rng.choice([0, 0, 1]))
        some = self.rng.sample(range(6), self.rng.choice([0, 0, 1, 3, 6]))
        self.plan = {v: self.rng.choice(self.domains[v]) for v in some}
        choices = [[self.plan[v]] if v in some else d for v, d in enumerate(self.domains)]
        self.rows = [[cost(v) for cost in self.costs] for v in product(*choices)]
        self.subject = examined(self.model).fixing(self.plan)

    def price(self, kind, conditions):
        constraint, meaning = getattr(self, kind)()
        for holds in self.meanings:  # of the intervals that it made
            self.intervals.append(len(self.costs))
            self.costs.append(lambda v, holds=holds: int(not holds(v)))
        miss = (lambda v: int(not meaning(v))) if kind in OTHERS else meaning
        literals, active = self.literals(conditions)
        constraint.only_enforce_if(literals)
        self.costs.append(lambda v: miss(v) if all(active(v)) else 0)

    def stretchy(self):
        (total, value), allowed = self.weighted_sum(), self.rng.sample(range(-9, 9), 3)
        spare = self.ints[0] - self.ints[0]  # or a sum with no terms would be a Python number
        added = self.model.add_linear_expression_in_domain(
            total + spare, cp_model.Domain.from_values(allowed)
        )
        return added, lambda v: min(abs(value(v) - each) for each in allowed)

    def count(self):
        parts, values = self.literals(self.rng.randint(0, 4))
        if self.rng.random() < 0.5:
            return self.model.add_at_most_one(parts), lambda v: max(sum(values(v)) - 1, 0)
        return self.model.add_exactly_one(parts), lambda v: abs(sum(values(v)) - 1)

    def possible(self, constraints):
        return [row for row in self.rows if not any(row[at] for at in constraints)]


def infeasible(seed):
    candidates = map(Priced, count(1000 * seed))
    return next(each for each in candidates if not each.intervals and not each.possible(range(5)))


def examined(model):
    return ExaminedModel(recorded(model), "model")


def ample(subject):
    return Clock.for_models(60, subject.model)


SEEDS = [*range(24), *(pytest.param(n, marks=pytest.mark.extras) for n in range(24, 120))]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_repair_costs_the_least_that_brute_force_finds(seed):
    made = Priced(seed)
    kept = made.rng.sample(range(5), seed % 3) + made.intervals
    repair = least_repair(made.subject, ample(made.subject), kept)
    if not (rows := made.possible(kept)):
        assert repair is None
        return
    assert (repair.shortfall, repair.least) == (min(map(sum, rows)), True)
    assert repair.by == {
        at: by for at, cost in enumerate(made.costs) if (by := cost(repair.values))
    }
    assert not repair.by.keys() & kept
    assert all(value in domain for value, domain in zip(repair.values, made.domains))
    assert all(repair.values[v] == value for v, value in made.plan.items())


@pytest.mark.parametrize("seed", SEEDS)
def test_conflicts_are_minimal_and_separate_and_the_rest_can_hold(seed):
    made = infeasible(seed)
    conflicts = separate_conflicts(made.subject, ample(made.subject))
    for conflict in conflicts.found:
        own = set(conflict.constraints)
        assert conflict.minimal
        assert not made.possible(own)
        assert all(made.possible(own - {at}) for at in own)
    used = [*chain(*(conflict.constraints for conflict in conflicts.found))]
    assert len(used) == len(set(used))
    assert conflicts.complete
    assert made.possible(set(range(5)) - set(used))


def crowded():
    """Three tasks that all need the same hour, the last of them only if it is wanted."""
    model = cp_model.CpModel()
    wanted = model.new_bool_var("wanted")
    starts = [model.new_int_var(0, 1, f"start[{k}]") for k in range(3)]
    tasks = [model.new_fixed_size_interval_var(start, 2, "") for start in starts[:2]]
    tasks.append(model.new_optional_fixed_size_interval_var(starts[2], 2, wanted, ""))
    model.add_no_overlap(tasks)
    return examined(model).fixing({wanted.index: 1})


@pytest.mark.parametrize(
    ("kept", "by"),
    [([], {3: 1}), ([0, 3], {1: 1, 2: 1}), ([2, 3], {0: 1, 1: 1}), ([0, 2, 3], None)],
)
def test_an_interval_that_is_given_up_is_absent(kept, by):
    subject = crowded()
    repair = least_repair(subject, ample(subject), kept)
    assert (repair and repair.by) == by


def test_a_conflict_has_its_intervals_even_under_a_whole_plan():
    subject = crowded().fixing({1: 0, 2: 0, 3: 0})
    (conflict,) = separate_conflicts(subject, ample(subject)).found
    assert (len(conflict.constraints), conflict.constraints[-1]) == (3, 3)


def test_an_assumption_can_be_in_a_conflict_and_can_give():
    model = cp_model.CpModel()
    on, x = model.new_bool_var("on"), model.new_int_var(0, 3, "x")
    model.add(x >= 9).only_enforce_if(on)
    model.add_assumption(on)
    subject = examined(model)
    assert [each.constraints for each in separate_conflicts(subject, ample(subject)).found] == [
        [0, 1]
    ]
    assert least_repair(subject, ample(subject)).by == {1: 1}
    repair = least_repair(subject, ample(subject), [1])
    assert (repair.by, repair.sums) == ({0: 6}, {0: 3})


@pytest.mark.parametrize("size", [10**9, 2**53, 10**17, 2**61])
def test_large_amounts_are_exact_or_are_not_called_least(size):
    model = cp_model.CpModel()
    x = model.new_int_var(0, 3, "x")
    model.add(x >= size + 4)
    model.add(2 * x <= 2)
    subject = examined(model)
    repair = least_repair(subject, ample(subject))
    (value,) = repair.values
    assert repair.shortfall == size + 4 - value + max(2 * value - 2, 0)
    assert repair.least or size > 10**17
    assert value == 1 or not repair.least


class Hasty(Clock):
    """Its time runs out after so many questions."""

    def __init__(self, questions):
        super().__init__(60, careful=False)
        self.questions = questions

    def share(self, part, most=None):
        return self

    def best(self, model, light=False):
        self.questions -= 1
        return super().best(model, light) if self.questions >= 0 else (None, False)


def test_whenever_time_runs_out_no_more_is_claimed_than_was_shown():
    model = cp_model.CpModel()
    x = model.new_int_var(0, 9, "x")
    for limit in (x >= 2, x >= 7, x <= 4):
        model.add(limit)
    subject = examined(model)
    with pytest.raises(Undecided):
        least_repair(subject, Hasty(0))
    assert [least_repair(subject, Hasty(n)).least for n in (1, 2)] == [False, True]
    assert least_repair(subject, Hasty(2)).shortfall == 3
    results = [separate_conflicts(subject, Hasty(n)) for n in range(8)]
    assert all(r.found[0].constraints == [1, 2] for r in results if r.found[0].minimal)
    assert (results[0].found[0].minimal, results[0].complete) == (False, False)
    assert (results[-1].found[0].minimal, results[-1].complete) == (True, True)


@pytest.mark.parametrize("seed", range(6))
def test_conflicts_lead_to_the_least_repair_when_the_first_search_finds_nothing(seed, monkeypatch):
    made, best = infeasible(seed), Clock.best

    def fruitless(clock, model, light=False):
        return (None, False) if light and model.has_objective() else best(clock, model, light)

    monkeypatch.setattr(Clock, "best", fruitless)
    repair = least_repair(made.subject, ample(made.subject))
    assert (repair.shortfall, repair.least) == (min(map(sum, made.rows)), True)
