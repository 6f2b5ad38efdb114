"""The proofs behind `diff`, conflicts and `--redundant`, held to brute force on random models."""

import os
import random
from itertools import product

import pytest
from conftest import inspected
from ortools.sat.python import cp_model
from random_models import KINDS, SPREADS, random_model

from bothways.core.captured import Shown
from bothways.core.findings import Proof, Rescored, Witness
from bothways.model.cpsat.logic import Invalid, Undecided
from bothways.model.cpsat.readback import read_back
from bothways.model.proofs import clock, equality, inclusion
from bothways.model.proofs.conflict import find_conflict
from bothways.model.proofs.equality import compare_models
from bothways.model.proofs.guessing import scope_of
from bothways.model.proofs.nearby import implied_nearby
from bothways.model.proofs.redundancy import find_redundant

SEEDS = range(int(os.environ.get("BOTHWAYS_SEEDS", 4)))
SCHEDULING = ("interval", "no_overlap", "no_overlap_2d", "cumulative")


def projected(made, shown):
    return {tuple(values[v] for v in shown) for values in made.solutions()}


def as_table(rows, width):
    """The same solutions, stated as differently as can be."""
    model = cp_model.CpModel()
    variables = [model.new_int_var(-3, 4, "") for _ in range(width)]
    model.add_allowed_assignments(variables, sorted(rows))
    return model, range(width), rows


def holds_to_brute_force(old, new, listing=False):
    sides = [
        (inspected(model).captured, "model", [Shown("", ((v, 1),)) for v in shown])
        for model, shown, _ in (old, new)
    ]
    findings = compare_models(lambda *_: None, *sides, 60, listing)
    for found, extra in zip(findings.directions, (old[2] - new[2], new[2] - old[2])):
        if extra:
            assert isinstance(found, Witness) and found.solution in extra, str(old[0].proto)
            assert found.rejected_by.minimal
        else:
            assert found == Proof(), str(old[0].proto)


@pytest.mark.extras
@pytest.mark.parametrize("shown", [range(6), (0, 2, 4)], ids=["no helpers", "helpers"])
@pytest.mark.parametrize("kind", KINDS.split())
def test_rewrites_and_mutations(kind, shown):
    for seed in SEEDS:
        made = random_model(f"diff {kind} {seed}", kind, size=2)
        mutant = random_model(f"diff {kind} {seed}", kind, KINDS.split()[seed % 20], size=2)
        old, new = ((each.model, shown, projected(each, shown)) for each in (made, mutant))
        holds_to_brute_force(old, as_table(old[2], len(shown)))
        holds_to_brute_force(old, new, listing=seed % 4 == 3)
        row = tuple(made.rng.choice(made.domains[v]) for v in shown)
        holds_to_brute_force(as_table(old[2] ^ {row}, len(shown)), old)


@pytest.mark.extras
@pytest.mark.parametrize("kind", KINDS.split())
def test_what_is_proved_from_neighbours_holds_in_every_solution(kind):
    for seed in SEEDS:
        made = random_model(f"near {kind} {seed}", kind, size=2)
        more = random_model(f"near {kind} {seed}", kind, kind, kind, "linear", size=2)
        form, goals = read_back(made.model), read_back(more.model).constraints
        proved = implied_nearby(form, 6, goals, clock.Clock.for_models(60, more.model))
        solutions = [dict(enumerate(values)) for values in made.solutions()]
        assert all(goal.holds(values) for goal in proved for values in solutions)
        if "circuit" not in kind:  # of which a neighbourhood knows only the degrees
            assert proved >= set(filter(scope_of, form.constraints))


def rota(with_helpers, slip=None, at=None):
    """Nobody works three of five days running. A slip changes only the loop's turn `at`."""
    model = cp_model.CpModel()
    tops = [[1 + ((slip, at) == ("domain", d)), 1] for d in range(5)]
    works = [[model.new_int_var(0, top, "") for top in day] for day in tops]
    busy = [model.new_bool_var(f"busy{d}") for d in range(5 * with_helpers)]
    limits = [1 + (at == d and slip in ("limit", "domain")) for d in range(5)]
    for d in range(5):
        model.add(sum(works[d]) <= limits[d])
    for d, flag in enumerate(busy):
        model.add_max_equality(flag, works[d][: 1 if (slip, at) == ("term", d) else 2])
    for d in range(3):
        if not with_helpers:
            model.add(sum(map(sum, works[d : d + 3])) <= 2 + ((slip, at) == ("window", d)))
        elif (slip, at) != ("window", d):
            model.add_bool_or(~flag for flag in busy[d : d + 3])

    def allows(days):
        loads = [sum(day) for day in days]
        if with_helpers:
            loads = [
                day[0] if (slip, at) == ("term", d) else max(day) for d, day in enumerate(days)
            ]
        windows = (sum(loads[d : d + 3]) - ((slip, at) == ("window", d)) for d in range(3))
        return max(windows) <= 2 and (not with_helpers or max(loads) <= 1)

    days = (
        [day for day in product(range(top + 1), (0, 1)) if sum(day) <= limit]
        for (top, _), limit in zip(tops, limits)
    )
    return model, range(10), {sum(each, ()) for each in product(*days) if allows(each)}


def test_a_local_rewrite_needs_no_proof_of_the_whole(monkeypatch):
    unproved = []

    def spy(form, own, goals, clock):
        proved = implied_nearby(form, own, goals := list(goals), clock)
        unproved.append(set(goals) - proved)
        return proved

    monkeypatch.setattr(inclusion, "implied_nearby", spy)
    holds_to_brute_force(rota(False), rota(True))
    assert unproved == [set(), set()]


@pytest.mark.extras
@pytest.mark.parametrize("slip", ["domain", "limit", "term", "window"])
def test_one_turn_of_a_loop_is_not_taken_for_the_others(slip):
    for seed in SEEDS:
        rng = random.Random(f"rota {slip} {seed}")
        at = rng.randrange(1, 3 if slip == "window" else 5)
        holds_to_brute_force(rota(False, slip, at), rota(True, slip if seed % 2 else None, at))
        holds_to_brute_force(rota(False), rota(True, slip, at))


@pytest.mark.parametrize(
    ("needs", "used"),
    [((40, 1), None), ((1, 40), None), ((99, 1), 60), ((99, 99), 60), ((None, 1), 1)],
)
def test_a_proof_gives_up_only_when_no_time_is_left_or_time_cannot_help(monkeypatch, needs, used):
    now = [0.0]

    def direction(pair, at, turn):
        if needs[at] is None:
            raise Invalid
        enough = turn.left >= needs[at]
        now[0] += min(turn.left, needs[at])
        if not enough:
            raise Undecided
        return Proof()

    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
    monkeypatch.setattr(equality.ModelPair, "direction", direction)
    side = inspected(rota(False)[0]).captured, "model", []
    findings = compare_models(lambda *_: None, side, side, 60)
    assert findings.equal if used is None else now[0] == pytest.approx(used)


@pytest.mark.extras
@pytest.mark.parametrize("objective", [False, True], ids=["no objective", "objective"])
@pytest.mark.parametrize("shown", [range(6), (0, 2, 4)], ids=["no helpers", "helpers"])
def test_a_tighter_model_must_keep_a_solution_and_the_optimum(shown, objective):
    variables, verdicts = [Shown("", ((v, 1),)) for v in shown], set()
    for seed in range(3 * len(SEEDS)):
        kinds = "unequal", KINDS.split()[seed % 20]
        old, new = (random_model(f"tight {seed}", *kinds[:k], size=2) for k in (1, 2))
        if seed % 3 == 2:
            old, new = new, old
        if objective:
            old.optimise_widely("decimals")
            new.weigh(old.weights, old.sign)
        sides = [(inspected(made.model).captured, "model", variables) for made in (old, new)]
        findings = compare_models(lambda *_: None, *sides, 60, seed % 4 == 3, allow_tighter=True)
        every = [list(filter(made.allows, product(*made.domains))) for made in (old, new)]
        ours, theirs = ({tuple(each[v] for v in shown) for each in side} for side in every)
        best = {min(map(old.score or len, side), default=None) for side in every}
        expected = theirs <= ours and len(best) == 1
        assert (findings.agree, findings.differ) == (expected, not expected), seed
        verdicts.add((expected, theirs < ours))
    assert verdicts >= {(True, True), (False, True), (False, False)}


def test_a_helper_may_be_only_the_size_of_a_task():
    model = cp_model.CpModel()
    start, end, size = (model.new_int_var(0, 2, "") for _ in range(3))
    tasks = model.new_interval_var(start, size, end, ""), model.new_interval_var(1, 1, 2, "")
    model.add_no_overlap(tasks)
    rows = {(0, 0), (0, 1), (1, 1), (2, 2)}
    holds_to_brute_force(as_table(rows, 2), (model, (0, 1), rows))


def scores(made, shown):
    """Each solution's score: the best that its helpers can give it."""
    found = sorted(filter(made.allows, product(*made.domains)), key=made.score, reverse=True)
    return {tuple(values[v] for v in shown): made.value(values) for values in found}


@pytest.mark.extras
@pytest.mark.parametrize("listing", [False, True], ids=["proof", "listing"])
@pytest.mark.parametrize("shown", [range(6), (0, 2, 4)], ids=["no helpers", "helpers"])
@pytest.mark.parametrize("spread", SPREADS)
def test_objectives_are_compared_on_every_solution(spread, shown, listing):
    for seed in SEEDS:
        old, new = (random_model(f"score {spread} {seed}", "unequal", size=2) for _ in range(2))
        old.optimise_widely(spread)
        weights = list(old.weights)
        if seed % 4:
            weights[old.rng.randrange(6)] = old.rng.choice(SPREADS[spread])
        new.weigh(weights, old.sign)
        variables = [Shown("", ((v, 1),)) for v in shown]
        sides = [(inspected(made.model).captured, "model", variables) for made in (old, new)]
        findings = compare_models(lambda *_: None, *sides, 60, listing)
        ours, theirs = scores(old, shown), scores(new, shown)
        pick = min if old.sign == 1 else max
        assert findings.best == tuple(pick(each.values(), default=None) for each in (ours, theirs))
        if ours == theirs:
            assert findings.scoring == Proof()
        else:
            assert isinstance(findings.scoring, Rescored)
            at = findings.scoring.solution
            assert findings.scoring.scores == (ours[at], theirs[at]) and ours[at] != theirs[at]


def solutions_of(model, made, constraints):
    holds = inspected(model).evaluator.holds
    return {v for v in product(*made.domains) if all(holds(c, v) for c in constraints)}


def cited(found):
    numbered = (each.line.source.partition(":")[0].split() for each in found.lines)
    return {int(words[1]) for words in numbered if words[0] == "constraint"}


@pytest.mark.extras
@pytest.mark.parametrize("kind", KINDS.split())
def test_conflicts_are_infeasible_and_minimal(kind):
    models = (
        random_model(f"conflict {kind} {seed}", *[kind] * 3, "linear", size=2)
        for seed in range(400)
    )
    infeasible = (made for made in models if not any(map(made.allows, product(*made.domains))))
    for _, made in zip(SEEDS, infeasible, strict=False):
        conflict = find_conflict(None, inspected(made.model).captured, "model", 60)
        core = cited(conflict)
        assert conflict.minimal and core and not solutions_of(made.model, made, core)
        if kind not in SCHEDULING:  # where a task that is left out is absent, and not merely free
            assert all(solutions_of(made.model, made, core - {c}) for c in core)


@pytest.mark.extras
@pytest.mark.parametrize("kind", KINDS.split())
def test_redundant_constraints_can_go_together_and_no_other_can(kind):
    for seed in SEEDS:
        made = random_model(f"redundant {kind} {seed}", kind, kind, "linear", "unequal", size=2)
        proto, expected = inspected(made.model).proto, set(made.solutions())
        spare = cited(find_redundant(None, inspected(made.model).captured, "model", 60))
        kept = set(range(len(proto.constraints))) - spare
        assert solutions_of(made.model, made, kept) == expected
        for c in (c for c in kept if not proto.constraints[c].HasField("interval")):
            assert solutions_of(made.model, made, kept - {c}) != expected
