"""One conformance suite for every backend: seeded random models against brute force."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from ortools.sat.python import cp_model
from random_models import KINDS, SPREADS, long_run_model, random_model

from bothways import backends
from bothways.core.errors import Unsupported
from bothways.core.limits import Limits
from bothways.model.cpsat.readback import read_objective
from bothways.model.cpsat.solver import assignments
from models import queens


@pytest.fixture(
    params=[
        pytest.param(name, marks=[pytest.mark.extras] if name not in backends.DEFAULT else [])
        for name in backends.names()
    ]
    + ["backtracking", "mac+mrv"]  # test_textbook.py has every other combination
)
def backend(request):
    if request.param in backends.names() and request.param not in backends.installed():
        pytest.skip(f"{request.param} is not installed")
    return request.param


def solutions(backend, model, first=False):
    found = []
    backends.load(backend)(model, range(len(model.proto.variables)), first)(found.append)
    return sorted(found)


@pytest.mark.parametrize("kind", KINDS.split())
def test_random_models(backend, kind):
    satisfiable = 0
    size = 4 if backend in backends.DEFAULT else 3  # the others are slow to list solutions
    for seed in range(16):
        other = ("linear", "unequal", "boolean", "boolean")[seed % 4]
        made = random_model(f"{kind}{seed}", kind, other, size=size, objective=seed % 3 == 0)
        expected = made.solutions()
        before = str(made.model.proto)
        assert solutions(backend, made.model) == expected, before
        one = solutions(backend, made.model, first=True)
        assert len(one) == min(1, len(expected)) and set(one) <= set(expected), before
        assert str(made.model.proto) == before, "reading a model must not change it"
        satisfiable += bool(expected)
    assert satisfiable >= 4


@pytest.mark.parametrize("seed", range(8))
def test_circuits(backend, seed):
    rng, model = random.Random(seed), cp_model.CpModel()
    arcs = rng.sample(list(product([0, 1, 2, 5], repeat=2)), 11)
    signs = [rng.random() < 0.7 for _ in arcs]
    used = [model.new_bool_var("") for _ in arcs]
    model.add_circuit([(*arc, x if sign else ~x) for arc, x, sign in zip(arcs, used, signs)])
    nodes = sorted({node for arc in arcs for node in arc})

    def is_circuit(bits):
        chosen = [arc for arc, bit, sign in zip(arcs, bits, signs) if bit == sign]
        if not sorted(a for a, _ in chosen) == sorted(b for _, b in chosen) == nodes:
            return False
        after = {a: b for a, b in chosen if a != b}
        node, tour = min(after, default=None), set()
        while after and node not in tour:
            tour.add(node)
            node = after[node]
        return len(tour) == len(after)

    assert solutions(backend, model) == list(filter(is_circuit, product([0, 1], repeat=11)))


def test_a_model_with_no_variables_has_one_solution(backend):
    assert solutions(backend, cp_model.CpModel()) == [()]


def test_assumptions_hold_and_a_constant_objective_loses_nothing(backend):
    model = cp_model.CpModel()
    a, _ = model.new_bool_var("a"), model.new_bool_var("b")
    model.add_assumption(~a)
    model.minimize(0)
    assert solutions(backend, model) == [(0, 0), (0, 1)]


def test_a_floating_objective_keeps_its_ties(backend):
    model = cp_model.CpModel()
    x, y, z = (model.new_bool_var(name) for name in "xyz")
    model.add(x + y + 2 * z <= 2)
    model.maximize(0.1 * x + 0.2 * y + 0.3 * z + 1 / 3)
    assert solutions(backend, model) == [(0, 0, 1), (1, 1, 0)]
    assert read_objective(model).value((0, 0, 1)) == Fraction(19, 30)
    model.maximize(2**0.5 * x + 0.2 * y + 3**0.5 * z)
    assert solutions(backend, model, first=True) == [(0, 0, 1)]
    assert read_objective(model).value((0, 0, 1)) == 3**0.5
    assert solutions(backend, model) == [(0, 0, 1)]


@pytest.mark.parametrize("spread", SPREADS)
def test_floats_and_wide_weights(backend, spread):
    for seed in range(12 if backend in backends.DEFAULT else 3):
        made = random_model(f"{spread}{seed}", "linear", "unequal")
        made.optimise_widely(spread)
        expected, before = made.solutions(), str(made.model.proto)
        assert solutions(backend, made.model) == expected, before
        one = solutions(backend, made.model, first=True)
        assert len(one) == min(1, len(expected)) and set(one) <= set(expected), before
        assert str(made.model.proto) == before, "reading a model must not change it"


def test_the_objectives_offset_scale_and_domain_leave_the_right_optimum(backend):
    model = cp_model.CpModel()
    model.maximize(model.new_int_var(0, 3, "x") + model.new_int_var(0, 3, "y") + 10)
    model.proto.objective.scaling_factor = -0.5
    model.proto.objective.domain.extend([-5, 0])
    assert solutions(backend, model) == [(2, 3), (3, 2)]


def test_a_product_with_zero_loses_nothing(backend):
    model = cp_model.CpModel()
    model.add_multiplication_equality(0, [model.new_int_var(0, 2, name) for name in "ab"])
    assert solutions(backend, model) == [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)]


@pytest.mark.parametrize(
    "bounds",
    [
        [(-2, 2), (-1, 1), (0, 2), (-1, 1)],
        [(-4, 4), (-2, 2), (-2, 2), (-2, 1)],
        [(1, 3), (-2, 2), (-2, 2), (-2, 2)],
        [(-1, 1), (-2, 0), (0, 0), (-2, -1)],
    ],
)
def test_products_of_three_signed_factors_again_and_again(backend, bounds):
    """Pumpkin's search takes another order each time, and some orders abort its own product."""
    everything = product(*(range(low, high + 1) for low, high in bounds))
    expected = [v for v in everything if v[0] == prod(v[1:])]
    best = max(v[0] for v in expected)
    model = cp_model.CpModel()
    target, *factors = (model.new_int_var(low, high, "") for low, high in bounds)
    model.add_multiplication_equality(target, factors)
    for _ in range(2 if backend == "pumpkin" else 1):
        model.clear_objective()
        assert solutions(backend, model) == expected
        model.maximize(target)
        assert solutions(backend, model) == [v for v in expected if v[0] == best]


@pytest.mark.skipif("pumpkin" not in backends.installed(), reason="pumpkin is not installed")
def test_pumpkins_own_product_never_gets_a_factor_that_can_be_zero(monkeypatch):
    """Its abort is a matter of luck, so look at what it is given as well."""
    from cpmpy.solvers.pumpkin import CPM_pumpkin

    posted, transform = [], CPM_pumpkin.transform

    def record(solver, constraints):
        posted.extend(flat := transform(solver, constraints))
        return flat

    monkeypatch.setattr(CPM_pumpkin, "transform", record)
    model = cp_model.CpModel()
    target, *factors = (model.new_int_var(low, 2, "") for low in (-2, -1, 0, -1))
    model.add_multiplication_equality(target, factors)
    solutions("pumpkin", model, first=True)
    sides = [each.args[0] for each in posted if each.name == "=="]
    given = [factor for side in sides if side.name == "mul" for factor in side.args]
    assert len(given) == 4
    assert all(x.lb > 0 or x.ub < 0 or f"sum({x}) != 0" in map(str, posted) for x in given)


def test_a_huge_domain_is_refused_before_it_is_built():
    model = cp_model.CpModel()
    model.new_int_var(0, 10**15, "x")
    with pytest.raises(Unsupported, match="limit"):
        solutions("python-constraint", model)


@pytest.mark.parametrize("first", [False, True])
def test_a_harder_search_reports_more_work(backend, first):
    if backend == "pumpkin":
        pytest.skip("its Python interface has no counters")

    def work(n):
        model, _ = queens.pairwise(n)
        return sum(backends.load(backend)(model, range(n), first)(lambda _: None).values())

    assert 0 <= work(1) < work(6)


def enforced(kind):
    """A model on which CP-SAT repeats itself, and its solutions. The last variable is free."""
    model = cp_model.CpModel()
    x, y, z = (model.new_int_var(low, low + 2, "") for low in (-2, 1, 1))
    switch, _ = model.new_bool_var("switch"), model.new_bool_var("free")
    if kind == "product":
        added, holds = model.add_multiplication_equality(-4, [x, y, z]), lambda *v: prod(v) == -4
    elif kind == "modulo":
        added, holds = model.add_modulo_equality(x + 2, y, z), lambda x, y, z: x + 2 == y % z
    else:
        moves = [(0, 1, 1), (0, 2, 2), (0, 3, 0), (1, 2, 3), (2, 1, 3), (2, 3, 2), (0, -1, 0)]
        added = model.add_automaton([x, y, z], 0, [3], moves)

        def holds(*word):
            return word in ((-1, 1, 2), (-1, 2, 1))

    added.only_enforce_if(switch)
    everything = product(range(-2, 1), range(1, 4), range(1, 4), (0, 1), (0, 1))
    return model, [v for v in everything if not v[3] or holds(*v[:3])]


@pytest.mark.parametrize("kind", ["product", "modulo", "automaton"])
def test_cpsat_drops_its_own_repeats_and_keeps_the_models(kind, monkeypatch):
    if kind == "product":  # restated, it would have no repeats to drop
        monkeypatch.setattr("bothways.backends.cpsat.has_weak_spots", lambda _: False)
    model, expected = enforced(kind)
    assert solutions("cpsat", model) == expected
    found = []
    backends.load("cpsat")(model, [3, 0, 1, 2], False)(found.append)
    assert sorted(found) == sorted((v[3], *v[:3]) for v in expected)
    model.minimize(model.get_int_var_from_proto_index(3))
    assert solutions("cpsat", model) == [v for v in expected if not v[3]]


@pytest.mark.parametrize("kind", ["product", "modulo", "automaton"])
def test_assignments_are_whole_distinct_and_limited(kind):
    model, expected = enforced(kind)
    before = str(model.proto)
    assert sorted(assignments(model, 60, 10_000)) == expected
    some = assignments(model, 60, 30)
    assert len(set(some)) == len(some) == 30 and set(some) <= set(expected)
    assert assignments(model, 60, 0) == assignments(model, 0, 30) == []
    assert str(model.proto) == before


def test_assignments_of_endless_infeasible_and_invalid_models():
    model = cp_model.CpModel()
    for _ in range(60):
        model.new_bool_var("")
    some = assignments(model, 0.05, 10**18)
    assert len(set(some)) == len(some)
    model.add_bool_or([])
    assert assignments(model, 60, 5) == []
    model.new_int_var(1, 0, "empty")
    with pytest.raises(RuntimeError, match="MODEL_INVALID"):
        assignments(model, 60, 5)


@pytest.mark.parametrize(
    "seed",
    [
        "division31",
        "division52",
        "automaton5",
        "reservoir115",
        "reservoir128",
        "multiple_circuit55",
    ],
)
def test_models_on_which_cpsat_by_itself_goes_wrong(backend, seed):
    kind = seed.rstrip("0123456789")
    k = int(seed.removeprefix(kind))
    other = ("linear", "unequal", "boolean", "boolean")[k % 4]
    made = random_model(seed, kind, other, size=3 + (kind == "automaton"), objective=k % 3 == 0)
    assert solutions(backend, made.model) == made.solutions()


@pytest.mark.parametrize(
    "seed",
    [
        *(13879, 39393, 41573, 63533, 68660, 68713, 77460, 97773),  # circuits with linked literals
        *(34059, 91994),  # reservoirs with optional events
        *(51357, 54552, 78407),  # enforced products of three factors
        *(80421, 94281, 98301),  # an optimum that presolve takes to be dominated
        84375,  # a task that fits its resource only when it is empty
    ],
)
def test_models_on_which_the_long_run_caught_cpsat(backend, seed):
    _, made = long_run_model(seed)
    assert solutions(backend, made.model) == made.solutions()


def test_a_steady_order_that_finds_nothing_gives_way(monkeypatch):
    monkeypatch.setattr("bothways.backends.cpsat.LIMITS", Limits(steady_order=0))
    model, _ = queens.pairwise(7)
    assert len(set(found := solutions("cpsat", model))) == len(found) == 40
