"""The recording of a textbook search, held against what the lesson solver itself does."""

from dataclasses import replace
from itertools import combinations

import pytest
from ortools.sat.python.cp_model import CpModel, Domain
from random_models import long_run_model

from bothways import backends
from bothways.backends.textbook.lessons import search
from bothways.backends.textbook.names import SEARCHES, recipe
from bothways.backends.textbook.solving import TranslatedModel
from bothways.commands.explore.reasoning import ReasoningRecorder
from bothways.commands.explore.result import Trace
from bothways.commands.explore.work import choose
from bothways.core.errors import BadInput
from bothways.engine.plan import Request
from bothways.engine.problems import find_problem
from bothways.model.cpsat.readback import read_back
from bothways.model.form.formulas import Formulas
from examples import thrashing
from models import golomb, queens

pytestmark = pytest.mark.usefixtures("warm")


def recorded(model, name, first=False):
    form, trace = read_back(model), Trace()
    witness = ReasoningRecorder(
        TranslatedModel(form, recipe(name)), trace, Formulas(form.names), dict, lambda _: None
    )
    list(witness.solutions(first))
    return form, trace


def tried(model, name, first):
    """The solver's own nodes, failed ones included, as it left them."""
    nodes = []

    def engine(given, strategy):
        def infer(node, constraints):
            nodes.append(node)
            return strategy.infer(node, constraints)

        return search.search(given, replace(strategy, infer=infer))

    list(TranslatedModel(read_back(model), recipe(name)).solutions(first, engine))
    return nodes


def spelt_out(runs):
    return {value for low, high in runs for value in range(low, high + 1)}


def assert_true_to_the_solver(model, name, first=False):
    form, trace = recorded(model, name, first)
    log, nodes = trace.reasoning, tried(model, name, first)
    moves, removals = list(log.moves), list(log.removals)
    assert trace.nodes == backends.load(name)(model, [], first)(lambda _: None)["nodes"]
    assert len(trace.parents) == max(len(nodes), 1)
    constraints = {each.index: each for each in form.constraints}
    nogoods = {}
    for at, node in enumerate(nodes):
        move, parent = moves[log.tries[at]], trace.parents[at]
        assert node.parent is (nodes[parent] if parent >= 0 else None)
        before = node.parent.domains if node.parent else node.csp.domains
        domains = {x: set(values) for x, values in before.items()}
        if move.choice:
            domains[move.choice[0]] = {move.choice[1]}
        for reason, variable, runs in map(removals.__getitem__, move.removals):
            assert spelt_out(runs) <= domains[variable]
            domains[variable] -= spelt_out(runs)
            for value in spelt_out(runs):
                values = node.assignment | {variable: value}
                if reason < 0:
                    assert nogoods[-reason].items() <= values.items()
                elif not recipe(name).reaches("mac") and (told := log.reasons[reason]).index >= 0:
                    assert_broken(constraints[told.index], told.scope, values)
        assert domains == {x: set(values) for x, values in node.domains.items()}
        assert move.failed == (not all(domains.values()))
        choices = list(node.assignment.items())
        for retreat in log.retreats.get(at, ()):
            if retreat.nogood:
                nogoods[retreat.nogood] = dict(choices[level - 1] for level in retreat.conflict)
            if at + 1 < len(
                nodes
            ):  # the search really leaves the subtree of the conflict's last choice
                assert len(nodes[at + 1].assignment) <= max(retreat.conflict, default=0)
    return trace


def assert_broken(constraint, scope, values):
    """Either the whole constraint fails, or two parts of an all-different are equal."""
    parts = constraint.rule.parts
    if type(constraint.rule).__name__ == "Distinct":
        known = [part.value(values) for part in parts if {x for x, _ in part.terms} <= set(scope)]
        assert len(set(known)) < len(known)
    elif all(x in values for part in parts for x, _ in part.terms):
        assert not constraint.holds(values)


@pytest.mark.parametrize("name", [*SEARCHES, "forward-checking+mrv+lcv", "learning+wdeg+seed=1"])
def test_a_recording_has_the_solvers_own_domains_and_causes(name):
    assert_true_to_the_solver(queens.all_different(5)[0], name)
    assert_true_to_the_solver(queens.pairwise(5)[0], name, first=True)
    for seed in range(0, 420, 21):  # each kind of constraint
        assert_true_to_the_solver(
            long_run_model(seed + SEARCHES.index(recipe(name).search))[1].model, name
        )


def test_nogoods_are_learnt_before_they_prune():
    model = CpModel()
    _, a, b = (model.new_bool_var(name) for name in ("idle", "a", "b"))
    pigeons = [model.new_bool_var(name) for name in "pqr"]
    for one, other in combinations(pigeons, 2):
        model.add(one != other).only_enforce_if(a, b)
    log = assert_true_to_the_solver(model, "learning").reasoning
    assert any(removal.reason < 0 for removal in log.removals)


def test_each_root_says_why_it_begins():
    log = assert_true_to_the_solver(golomb.distances(4)[0], "mac").reasoning
    assert list(log.starts.values()) == ["first", "ties"]
    assert [each.formula for each in log.reasons if each.is_bound][-2:] == [
        "mark[3] ≤ 5",
        "mark[3] ≤ 6",
    ]
    log = assert_true_to_the_solver(queens.pairwise(6)[0], "backtracking+restarts", True).reasoning
    assert list(log.starts.values())[:2] == ["first", "restart"]


def test_a_model_that_is_simply_false_has_one_node_and_a_reason():
    model = CpModel()
    model.new_bool_var("x")
    model.add_bool_or([])
    trace = assert_true_to_the_solver(model, "mac")
    assert (trace.nodes, [each.index for each in trace.reasoning.reasons]) == (1, [0])


def test_constraints_read_as_they_were_written():
    model = CpModel()
    x, y, z = (model.new_int_var(1, 9, name) for name in "xyz")
    b = model.new_bool_var("b")
    expected = {
        "x ≠ y + 2": model.add(x != y + 2),
        "x + 2·y ≤ z - 1": model.add(x + 2 * y < z),
        "x ≥ 3, if not b": model.add(-x <= -3).only_enforce_if(~b),
        "x + y in 2, 5..6": model.add_linear_expression_in_domain(
            x + y, Domain.from_values([2, 5, 6])
        ),
        "all different: x, y - 1": model.add_all_different(x, y - 1),
        "x ≤ “x before y”": model.add(x <= model.new_bool_var("x before y")),
        "z = min(x, y)": model.add_min_equality(z, [x, y]),
        "z = max(x, y)": model.add_max_equality(z, [x, y]),
        "z = (x + 1) × y": model.add_multiplication_equality(z, [x + 1, y]),
        "z = x mod 3": model.add_modulo_equality(z, x, 3),
        "the table of allowed rows for (x, y)": model.add_allowed_assignments([x, y], [(1, 2)]),
        "the table of forbidden rows for (x, z)": model.add_forbidden_assignments([x, z], [(1, 2)]),
        "inverse on x, y": model.add_inverse([x], [y]),
    }
    form = read_back(model)
    assert list(map(Formulas(form.names).of, form.constraints)) == list(expected)


@pytest.mark.parametrize(
    ("solvers", "engines", "sides"),
    [
        ("", "forward-checking mac+mrv", "all_different@forward-checking all_different@mac+mrv"),
        ("", "mac python-constraint", "all_different@mac all_different@python-constraint"),
        ("", "mac+mrv", "all_different@mac all_different@mac+mrv"),
        ("", "backtracking", "all_different@backtracking all_different@forward-checking"),
        ("pairwise", "mac", "pairwise@forward-checking pairwise@mac"),
        ("pairwise@learning", "", "pairwise@global pairwise@learning"),
        ("pruning", "mac", "pruning all_different@mac"),
    ],
)
def test_backends_choose_the_sides(solvers, engines, sides):
    request = Request(solvers=solvers.split(), backends=engines.split())
    assert [
        solver.name + (f"@{backend}" if solver.side == "model" else "")
        for solver, backend in choose(find_problem("queens"), request)
    ] == sides.split()


@pytest.mark.parametrize("engines", ["textbook", "textbook+mrv", "mac global learning"])
def test_more_than_two_searches_are_refused(engines):
    with pytest.raises(BadInput, match="room for two"):
        choose(find_problem("queens"), Request(backends=engines.split()))


def test_no_nogood_is_learnt_twice():
    _, trace = recorded(thrashing.again(), "learning")
    log, learnt = trace.reasoning, []
    moves = list(log.moves)
    for node, retreats in log.retreats.items():
        path = []
        while node >= 0:
            path.insert(0, moves[log.tries[node]].choice)
            node = trace.parents[node]
        learnt += [frozenset(path[k] for k in levels) for *_, levels, nogood in retreats if nogood]
    assert len(set(learnt)) == len(learnt) > 0
