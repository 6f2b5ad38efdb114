"""The solvers' own constraints, on random models that are shaped to reach them."""

from itertools import permutations, product

import pytest
from ortools.sat.python import cp_model
from random_models import KINDS, RandomModel, random_model, reached, visited_once

from bothways import backends
from bothways.backends.common.native import Native
from bothways.core.errors import Unsupported

pytestmark = pytest.mark.extras

CPMPY = ["choco", "pumpkin", "exact", "z3"]
BOTH = "table element function division no_overlap cumulative"
NATIVE = {
    "choco": f"{BOTH} modulo automaton inverse circuit full_circuit no_overlap_2d",
    "pumpkin": BOTH,
    "z3": "parity division modulo",
}


class Plain(RandomModel):
    """Mostly solid tasks and operands that are not negative, with enough others to mix."""

    def affine(self, index=None, least=None):
        if least is None and self.rng.random() < 0.6:
            least = self.rng.choice([0, 0, 1])
        return super().affine(index, least)

    def task(self):
        if self.rng.random() < 0.3:
            return super().task()
        (start, begins), size = self.affine(), self.rng.randint(1, 2)
        interval = self.model.new_fixed_size_interval_var(start, size, "")
        return interval, lambda v: range(begins(v), begins(v) + size)

    def tasks(self, k):
        return super().tasks(k and k + 1)

    def parity(self):
        parts, values = self.literals(self.rng.randint(1, 4))
        return self.model.add_bool_xor(parts), lambda v: sum(values(v)) % 2

    def full_circuit(self):
        pairs = self.rng.sample([(a, b) for a, b in product(range(4), repeat=2) if a != b], 8)
        return self.tours(self.model.add_circuit, pairs, depot=None)


def solutions(backend, model):
    if backend not in backends.installed():
        pytest.skip(f"{backend} is not installed")
    found = []
    backends.load(backend)(model, range(len(model.proto.variables)), False)(found.append)
    return sorted(found)


@pytest.mark.parametrize(
    ("backend", "kind"), [(name, kind) for name in NATIVE for kind in NATIVE[name].split()]
)
def test_native_constraints_agree_with_brute_force(backend, kind, monkeypatch):
    given, facts = [], Native.facts

    def record(*arguments):
        given.append(facts(*arguments))
        return given[-1]

    monkeypatch.setattr(Native, "facts", record)
    for seed in range(30):
        made = Plain(f"{kind}{seed}", 3)
        made.add(kind, conditions=seed % 5 == 0)
        made.add("linear")
        if seed % 3 == 0:
            made.optimise()
        assert solutions(backend, made.model) == made.solutions(), str(made.model.proto)
    assert sum(map(bool, given)) >= 3


@pytest.mark.parametrize("loops", [(), (0,), (1, 3), (0, 1, 2, 3)])
def test_chocos_circuit_is_one_cycle_whichever_nodes_can_be_skipped(loops):
    model = cp_model.CpModel()
    arcs = [(a, b) for a, b in product(range(4), repeat=2) if a != b or a in loops]
    model.add_circuit([(*arc, model.new_bool_var("")) for arc in arcs])
    expected = []
    for after in product(range(4), repeat=4):
        chosen = list(enumerate(after))
        on_tour = {a for a, b in chosen if a != b}
        one_cycle = on_tour <= reached(min(on_tour, default=0), chosen)
        if set(chosen) <= set(arcs) and visited_once(range(4), chosen) and one_cycle:
            expected.append(tuple(int(arc in chosen) for arc in arcs))
    assert solutions("choco", model) == sorted(expected)


@pytest.mark.parametrize("backend", ["choco", "pumpkin"])
def test_tasks_before_time_0_may_not_overlap_either(backend):
    model = cp_model.CpModel()
    starts = [model.new_int_var(-3, 1, "") for _ in range(3)]
    model.add_no_overlap(model.new_fixed_size_interval_var(x, 2, "") for x in starts)
    assert solutions(backend, model) == sorted(permutations([-3, -1, 1]))


@pytest.mark.parametrize("kind", ["circuit", "multiple_circuit"])
def test_a_rule_that_is_switched_off_leaves_choco_nothing_more_to_list(kind, monkeypatch):
    interface = pytest.importorskip("cpmpy.solvers.choco").CPM_choco
    counts, solve_all = [], interface.solveAll

    def record(solver, **options):
        counts.append(solve_all(solver, **options))
        return counts[-1]

    monkeypatch.setattr(interface, "solveAll", record)
    model = cp_model.CpModel()
    arcs = [(node, (node + 1) % 3, model.new_bool_var("")) for node in range(3)]
    getattr(model, f"add_{kind}")(arcs).only_enforce_if(model.new_bool_var(""))
    assert len(solutions("choco", model)) == counts[0] == 2**3 + 1


@pytest.mark.parametrize("backend", CPMPY)
def test_rows_and_labels_beyond_32_bits_do_not_wrap(backend):
    model = cp_model.CpModel()
    x, y, z = (model.new_int_var(0, 2, name) for name in "xyz")
    model.add_allowed_assignments([x, y], [(0, 0), (1, 1), (2**32 + 2, 2)])
    model.add_forbidden_assignments([x, y], [(2**32, 0), (2, 1)])
    model.add_automaton([z], 0, [1], [(0, 1, 1), (0, 2**32, 1)])
    assert solutions(backend, model) == [(0, 0, 1), (1, 1, 1)]


@pytest.mark.parametrize("backend", CPMPY[:3])
@pytest.mark.parametrize("kind", KINDS.split())
def test_a_huge_domain_runs_if_the_constraints_bound_it(backend, kind):
    for seed in range(6):
        made = random_model(f"huge {kind}{seed}", kind, "linear", objective=seed % 3 == 0)
        made.model.add(made.model.new_int_var(-(10**12), 10**12, "") == made.ints[0] + 1)
        assert solutions(backend, made.model) == [(*v, v[0] + 1) for v in made.solutions()]


@pytest.mark.parametrize("backend", CPMPY[:3])
def test_a_huge_domain_that_nothing_bounds_is_refused(backend):
    model = cp_model.CpModel()
    model.add(model.new_int_var(0, 10**12, "") >= 5)
    with pytest.raises(Unsupported, match="limit"):
        solutions(backend, model)
