"""The lesson solver: the textbook's theorems on random CSPs, and every backend made from it."""

import ast
import math
import shutil
import subprocess
import sys
from itertools import combinations, product
from random import Random

import pytest
from conftest import ROOT
from ortools.sat.python import cp_model
from random_models import KINDS, random_model

from bothways import backends
from bothways.backends.textbook import propagation
from bothways.backends.textbook.names import SEARCHES, Recipe
from bothways.backends.textbook.solving import TranslatedModel
from bothways.core.limits import LIMITS
from bothways.engine.plan import Request, choices
from bothways.engine.problems import find_problem
from bothways.engine.verdict.evidence import Demand
from bothways.model.cpsat.readback import read_back
from handwritten.generic.backjumping import conflict_set
from handwritten.generic.csp import CSP, Constraint, Node
from handwritten.generic.inference import forward_checking, mac
from handwritten.generic.learning import learning
from handwritten.generic.matching import matchable
from handwritten.generic.ordering import degree, lcv, mrv, mrv_then_degree, peeking, wdeg
from handwritten.generic.restarts import restarts
from handwritten.generic.search import Strategy, search
from models import queens

SEEDS = range(150)
COMBINATIONS = [
    "+".join(filter(None, words))
    for words in product(
        SEARCHES, ["", "mrv", "degree", "mrv+degree", "wdeg"], ["", "lcv"], ["", "restarts"]
    )
]


def random_csp(seed):
    rng = Random(seed)
    domains = {x: sorted(rng.sample(range(4), rng.randint(2, 3))) for x in "abcdef"}
    constraints = []
    for _ in range(rng.randint(3, 9)):
        scope = rng.sample(sorted(domains), rng.choice([1, 2, 2, 2, 3, 3]))
        rows = {row for row in product(range(4), repeat=len(scope)) if rng.random() < 0.7}
        constraints.append(Constraint(scope, lambda *row, rows=rows: row in rows))
    return CSP(domains, constraints)


def obeys(constraint, assignment):
    return constraint.holds(*(assignment[x] for x in constraint.scope))


def brute_force(csp):
    everything = (dict(zip(csp.domains, row)) for row in product(*csp.domains.values()))
    return [each for each in everything if all(obeys(c, each) for c in csp.constraints)]


def closure(csp, domains):
    """Arc consistency by its definition. None if a domain is emptied."""
    before = None
    while before != domains:
        before, domains = domains, dict(domains)
        for c in csp.constraints:
            rows = [row for row in product(*map(domains.get, c.scope)) if c.holds(*row)]
            domains |= {x: sorted({row[at] for row in rows}) for at, x in enumerate(c.scope)}
    return domains if all(domains.values()) else None


def run(backend, model):
    found, first = [], "restarts" in backend
    prepared = backends.load(backend)(model, range(len(model.proto.variables)), first)
    return prepared(found.append)["nodes"], sorted(found)


def test_every_strategy_finds_the_solutions_in_the_same_order():
    solvable = 0
    for csp in map(random_csp, SEEDS):
        expected = brute_force(csp)
        solvable += bool(expected)
        for strategy in (
            Strategy(),
            Strategy(blame=conflict_set),
            Strategy(forward_checking),
            Strategy(forward_checking, blame=conflict_set),
            Strategy(mac),
            learning(Strategy(), {}),
            learning(Strategy(mac), {}),
        ):
            assert list(search(csp, strategy)) == expected
    assert 30 < solvable < len(SEEDS) - 10


def test_the_domains_of_mac_are_the_closure_at_every_node():
    def select(node):
        chosen = {x: [value] for x, value in node.assignment.items()}
        assert node.domains == closure(node.csp, node.csp.domains | chosen)
        seen.append(node)
        return node.unassigned()[0]

    seen = []
    for csp in map(random_csp, SEEDS[:60]):
        before = len(seen)
        list(search(csp, Strategy(mac, select)))
        assert (len(seen) > before) == bool(closure(csp, csp.domains))
    assert len(seen) > 500


@pytest.mark.parametrize("base", [Strategy(), Strategy(forward_checking), Strategy(mac, mrv)])
def test_every_nogood_is_implied(base):
    learnt = 0
    for csp in map(random_csp, SEEDS):
        list(search(csp, learning(base, nogoods := {})))
        kept, solutions = {each for filed in nogoods.values() for each in filed}, brute_force(csp)
        assert all(obeys(nogood, solution) for nogood in kept for solution in solutions)
        learnt += len(kept)
    assert learnt >= 5


def test_matching_keeps_exactly_the_values_of_some_solution():
    for rng in map(Random, SEEDS):
        domains = [sorted(rng.sample(range(6), rng.randint(1, 3))) for _ in range(5)]
        rows = [row for row in product(*domains) if len(set(row)) == 5]
        assert matchable(domains) == [sorted({row[at] for row in rows}) for at in range(5)]


def test_each_heuristic_makes_its_own_choice():
    domains = {"a": [1, 2, 3], "b": [1, 2], "c": [1, 2], "d": [1, 2, 3]}
    pairs = [Constraint(pair, int.__ne__) for pair in ("da", "db", "dc", "ca")]
    csp = CSP(domains, pairs)
    root = Node(csp, None, {}, domains, [])
    assert (mrv(root), degree(root), mrv_then_degree(root)) == ("b", "d", "c")
    assert lcv(root, "d") == [3, 1, 2]
    after_c = root.child("c", 1)
    assert peeking(Strategy(select=mrv)).select(after_c) == "a" != mrv(after_c)
    weighted = wdeg(Strategy())
    assert weighted.select(root) == "c"
    for _ in range(3):
        clash = root.child("d", 1).child("b", 1)
        assert not clash.survives(weighted.infer(clash, pairs))
    assert weighted.select(root) == "b"


def test_restarts_begin_again_and_still_prove_that_there_is_no_solution():
    def counted(csp, strategy):
        tries.append(list(csp.domains))
        return search(csp, strategy)

    tries, pairs = [], [Constraint(pair, int.__ne__) for pair in combinations(range(5), 2)]
    pigeons = CSP({pigeon: [0, 1, 2, 3] for pigeon in range(5)}, pairs)
    assert not list(restarts(pigeons, Strategy(), Random(0), counted))
    assert len(set(map(tuple, tries))) > 2


def model_of_pairs_and_all_different(seed):
    rng, model = Random(seed), cp_model.CpModel()
    xs = [model.new_int_var(0, rng.randint(2, 4), "") for _ in range(6)]
    model.add_all_different(x + rng.randint(0, 1) for x in rng.sample(xs, rng.randint(4, 5)))
    for _ in range(4):
        rows = [row for row in product(range(5), repeat=2) if rng.random() < 0.6]
        model.add_allowed_assignments(rng.sample(xs, 2), rows)
    return model


def test_each_rung_visits_no_more_nodes_than_the_one_that_it_builds_on():
    steps = [("backtracking", "backjumping"), ("backtracking", "forward-checking")]
    steps += [("forward-checking", "mac"), ("mac", "global"), ("global", "learning")]
    models = [model_of_pairs_and_all_different(seed) for seed in range(30)]
    models += [random_model(kind, kind, "linear", size=4).model for kind in KINDS.split()]
    gains = set()
    for model in models:
        nodes, found = zip(*(run(name, model) for name in SEARCHES))
        assert all(each == found[0] for each in found)
        nodes = dict(zip(SEARCHES, nodes))
        assert all(nodes[better] <= nodes[plain] for plain, better in steps), model.proto
        gains |= {better for plain, better in steps if nodes[better] < nodes[plain]}
    assert gains >= set(SEARCHES[1:5])


def conforms(made, names):
    expected = made.solutions()
    for name in names:
        _, found = run(name, made.model)
        if "restarts" in name:
            assert len(found) == min(1, len(expected)) and set(found) <= set(expected), name
        else:
            assert found == expected, (name, made.model.proto)


@pytest.mark.parametrize("kind", KINDS.split())
def test_every_combination_conforms(kind):
    for seed in range(8):
        made = random_model(f"{kind}{seed}", kind, "boolean", size=2, objective=seed % 3 == 0)
        conforms(made, COMBINATIONS[seed::8])


@pytest.mark.parametrize("kind", KINDS.split())
def test_the_propagators_for_many_values_conform(kind, monkeypatch):
    monkeypatch.setattr(propagation, "MOST_STEPS", 0)
    for seed in range(8):
        made = random_model(f"{kind} {seed}", kind, "linear", objective=seed % 3 == 0)
        conforms(made, ["mac", "learning+mrv"])


@pytest.mark.parametrize(("backend", "nodes"), [("backtracking", 2057), ("forward-checking", 1165)])
@pytest.mark.parametrize("formulation", [queens.pairwise, queens.all_different])
def test_nodes_match_those_of_a_separate_program(formulation, backend, nodes):
    assert run(backend, formulation(8)[0])[0] == nodes


def test_eleven_pigeons_fail_at_the_root():
    model = cp_model.CpModel()
    model.add_all_different(model.new_int_var(1, 10, "") for _ in range(11))
    assert run("global", model) == (1, [])


def test_the_group_is_six_searches_and_the_report_says_what_each_saves(cli):
    runs = cli("queens 6 --solvers pairwise --backend textbook --json").json["runs"]
    assert [each["backend"] for each in runs] == list(SEARCHES)
    plain, ahead = runs[0]["nodes"], runs[2]["nodes"]
    result = cli("queens 6 --solvers pairwise --backend forward-checking,backtracking")
    assert f"forward-checking saves {plain - ahead} of {plain} nodes" in result.prose
    assert not set(backends.choose(["all"])) & set(SEARCHES)


def test_a_search_must_finish_only_if_it_was_named():
    request = Request(solvers=["pairwise"], backends=["textbook", "mac"], task="count")
    (choice,) = choices(find_problem("queens"), request)
    assert [b for b in choice.backends if choice.demand(b) is Demand.THIS_RUN] == ["mac"]
    assert [choice.on(b, None).limit for b in ("global", "mac")] == [LIMITS.run, math.inf]


@pytest.mark.parametrize(
    ("backend", "phrase"),
    [
        ("mac+restarts", "--first"),
        ("mac+mvr", "mrv"),
        ("mac+", "option"),
        ("mac+mrv+wdeg", "wdeg"),
        ("mac+lcv+lcv", "twice"),
        ("mrv", "mac+mrv"),
        ("choco+mrv", "takes no options"),
        ("forward_checking", "forward-checking"),
    ],
)
def test_a_name_that_makes_no_sense_is_refused(cli, backend, phrase):
    cli("queens 4 --backend", backend).assert_refused(phrase)


def test_the_folder_runs_when_it_is_copied_out(tmp_path):
    shutil.copytree(ROOT / "handwritten" / "generic", tmp_path / "generic")
    done = subprocess.run(
        [sys.executable, "-S", "-m", "generic"], cwd=tmp_path, capture_output=True
    )
    colour = ast.literal_eval(done.stdout.decode())
    assert len({colour["WA"], colour["NT"], colour["SA"]}) == 3 and len(colour) == 7


@pytest.mark.parametrize("kind", KINDS.split())
def test_the_backends_propagators_are_arc_consistent_on_small_domains(kind):
    for seed in range(4):
        form = read_back(random_model(f"{kind}{seed}", kind, size=2).model)
        csp = TranslatedModel(form, Recipe("global")).csp
        root = Node(csp, None, {}, dict(csp.domains), [])
        narrowed = root.domains if root.survives(mac(root, csp.constraints)) else None
        assert narrowed == closure(csp, csp.domains)
