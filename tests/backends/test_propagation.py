"""Tightening and python-constraint's propagators lose no solution, and do prune."""

import random
from itertools import groupby, permutations, product

import pytest
from ortools.sat.python import cp_model
from random_models import KINDS, random_model

from bothways.backends.python_constraint import prepare
from bothways.model.cpsat.readback import read_back
from bothways.model.form.tightening import NEVER, tightened

HUGE = 10**9


def run(model, first=False):
    """The solutions, and the number of assignments that it took to find them."""
    found = []
    counts = prepare(model, range(len(model.proto.variables)), first)(found.append)
    return sorted(found), counts["assignments"]


def brute_force(form):
    values = [[v for low, high in domain for v in range(low, high + 1)] for domain in form.domains]
    assert all(values)
    return [v for v in product(*values) if all(each.holds(v) for each in form.constraints)]


@pytest.mark.parametrize("kind", KINDS.split())
def test_tightening_keeps_exactly_the_solutions(kind):
    for seed in range(6):
        made = random_model(f"tight {kind}{seed}", kind, "linear")
        assert brute_force(tightened(read_back(made.model))) == made.solutions(), seed


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        (lambda m, x, y: m.add(x == 2 * y + 1), ((5, 9),)),
        (lambda m, x, y: m.add_max_equality(x, [y, 3]), ((3, 4),)),
        (lambda m, x, y: m.add_abs_equality(y, x), ((-4, 4),)),
        (lambda m, x, y: m.add_multiplication_equality(x, [y, y]), ((4, 16),)),
        (lambda m, x, y: m.add_multiplication_equality(12, [x, y]), ((3, 6),)),
        (lambda m, x, y: m.add_multiplication_equality(y, [x, x]), ((-2, -1), (1, 2))),
        (lambda m, x, y: m.add_division_equality(y, x, -3), ((-14, -6),)),
        (lambda m, x, y: m.add_division_equality(x, 9, y), ((2, 4),)),
        (lambda m, x, y: m.add_modulo_equality(x, 99, y), ((0, 3),)),
        (lambda m, x, y: m.add_element(y, [0, 1, 7, HUGE], x), ((7, 7), (HUGE, HUGE))),
        (lambda m, x, y: m.add_allowed_assignments([x, y], [(5, 2), (9, 9)]), ((5, 5),)),
        (lambda m, x, y: m.add_inverse([x], [m.new_int_var(0, HUGE, "")]), ((0, 0),)),
        (lambda m, x, y: m.add_automaton([x], 0, [1], [(0, 5, 1), (0, 6, 2)]), ((5, 5),)),
        (lambda m, x, y: m.new_interval_var(x, y, m.new_int_var(5, 6, ""), ""), ((1, 4),)),
    ],
)
def test_each_rule_bounds_a_huge_domain(post, expected):
    model = cp_model.CpModel()
    post(model, model.new_int_var(-HUGE, HUGE, "x"), model.new_int_var(2, 4, "y"))
    assert tightened(read_back(model)).domains[0] == expected
    assert run(model)[0]


def test_a_chain_longer_than_the_cap_on_rounds_is_settled():
    model = cp_model.CpModel()
    xs = [model.new_int_var(0, HUGE, "") for _ in range(300)]
    for a, b in zip(xs, [*xs[1:], 300]):
        model.add(a < b)
    assert tightened(read_back(model)).domains == tuple(((k, k),) for k in range(300))


def test_a_contradiction_is_plain_and_a_slow_one_is_given_up():
    model = cp_model.CpModel()
    x, y = (model.new_int_var(0, HUGE, name) for name in "xy")
    model.add(x < y)
    model.add(y < x)
    assert all(tightened(read_back(model)).domains)
    model.add(x + y < 9)
    form = tightened(read_back(model))
    assert form.constraints == (NEVER,) and brute_force(form) == run(model)[0] == []


def job_shop(n, longest, seed):
    """The makespan is the first variable."""
    rng, model = random.Random(seed), cp_model.CpModel()
    jobs = [[(m, rng.randint(1, longest)) for m in rng.sample(range(n), n)] for _ in range(n)]
    horizon = sum(size for job in jobs for _, size in job)
    makespan, machines = model.new_int_var(0, horizon, ""), [[] for _ in range(n)]
    for job in jobs:
        ready = 0
        for machine, size in job:
            start, end = (model.new_int_var(0, horizon, "") for _ in range(2))
            machines[machine].append(model.new_interval_var(start, size, end, ""))
            model.add(ready <= start)
            ready = end
        model.add(ready <= makespan)
    for tasks in machines:
        model.add_no_overlap(tasks)
    model.minimize(makespan)
    return model


def nonogram(n, seed):
    rng, model = random.Random(seed), cp_model.CpModel()
    picture = [[int(rng.random() < 0.6) for _ in range(n)] for _ in range(n)]
    cells = [[model.new_bool_var("") for _ in range(n)] for _ in range(n)]
    for line, drawn in zip([*cells, *zip(*cells)], [*picture, *zip(*picture)]):
        word = [0]
        for colour, block in groupby(drawn):
            word += [*block, 0] if colour else []
        moves = [(k, 0, k) for k, label in enumerate(word) if not label]
        moves += [(k, label, k + 1) for k, label in enumerate(word[1:])]
        model.add_automaton(line, 0, range(max(len(word) - 2, 0), len(word)), moves)
    return model, tuple(cell for row in picture for cell in row)


def test_a_job_shop_is_proved_optimal_without_trying_every_time():
    model = job_shop(3, 30, seed=1)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    (best,), assignments = run(model, first=True)
    assert best[0] == solver.objective_value and assignments < 2000


def test_a_nonogram_needs_almost_no_guessing():
    model, picture = nonogram(10, seed=0)
    found, assignments = run(model)
    assert picture in found and assignments < 200


def crowded(kind, seed):
    """Four tasks in little room, and the last is optional. Returns the model and its meaning."""
    rng, model = random.Random(f"{kind}{seed}"), cp_model.CpModel()
    starts, there = [model.new_int_var(0, 4, "") for _ in range(4)], model.new_bool_var("")
    sizes, needs = ([rng.randint(0, 3) for _ in starts] for _ in range(2))
    tasks = [model.new_fixed_size_interval_var(*each, "") for each in zip(starts[:3], sizes)]
    tasks.append(model.new_optional_fixed_size_interval_var(starts[3], sizes[3], there, ""))
    changes = [need - size for need, size in zip(needs, sizes)]
    if kind == "cumulative":
        model.add_cumulative(tasks, needs, 3)
    elif kind == "reservoir":
        model.add_reservoir_constraint_with_active(starts, changes, [~there, *[there] * 3], -1, 2)
    else:
        model.add_no_overlap(tasks)

    def holds(v):
        present = range(3 + v[4])
        if kind == "cumulative":
            loads = (sum(needs[i] for i in present if 0 <= t - v[i] < sizes[i]) for t in range(8))
            return max(loads) <= 3
        if kind == "reservoir":
            active = (1, 2, 3) if v[4] else (0,)
            return all(-1 <= sum(changes[i] for i in active if v[i] <= t) <= 2 for t in range(5))
        return not any(
            0 < v[i] + sizes[i] - v[j] < sizes[i] + sizes[j] for i, j in permutations(present, 2)
        )

    return model, holds


@pytest.mark.parametrize("kind", ["no_overlap", "cumulative", "reservoir"])
@pytest.mark.parametrize("seed", range(2))
def test_crowded_resources_lose_no_schedule(kind, seed):
    model, holds = crowded(kind, seed)
    assert run(model)[0] == list(filter(holds, product(*[range(5)] * 4, range(2))))


@pytest.mark.parametrize("kind", ["no_overlap", "no_overlap_2d", "cumulative", "reservoir"])
def test_too_much_work_is_refused_before_any_choice(kind):
    model = cp_model.CpModel()
    starts = [model.new_int_var(0, 8, "") for _ in range(6)]
    tasks = [model.new_fixed_size_interval_var(start, 2, "") for start in starts]
    if kind == "no_overlap":
        model.add_no_overlap(tasks)
    elif kind == "no_overlap_2d":
        model.add_no_overlap_2d(tasks, [model.new_fixed_size_interval_var(0, 1, "")] * 6)
    elif kind == "cumulative":
        model.add_cumulative(tasks, [3] * 6, 3)
    else:
        model.add_reservoir_constraint(starts, [1] * 6, 0, 5)
    assert run(model) == ([], 0)


def test_division_and_modulo_prune_before_their_last_variable():
    model = cp_model.CpModel()
    x, digit, rest = (model.new_int_var(-99, 99, "") for _ in range(3))
    model.add_modulo_equality(digit, x, 10)
    model.add_division_equality(rest, x, 10)
    model.add(digit + rest == -17)
    found, assignments = run(model)
    assert found == [(-98, -8, -9), (-89, -9, -8)] and assignments < 10


def test_routes_never_close_a_cycle_that_misses_the_depot():
    model, arcs = cp_model.CpModel(), list(permutations(range(5), 2))
    model.add_multiple_circuit([(*arc, model.new_bool_var("")) for arc in arcs])
    assert len(run(model)[0]) == 73  # the ways to split four stops into ordered lists
