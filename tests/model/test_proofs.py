"""The proofs behind `diff`, conflicts and `--redundant`, held to brute force on random models."""

import os
from itertools import product

import pytest
from conftest import inspected
from ortools.sat.python import cp_model
from random_models import KINDS, SPREADS, random_model

from bothways.core.captured import Shown
from bothways.core.findings import Proof, Rescored, Witness
from bothways.model.proofs.conflict import find_conflict
from bothways.model.proofs.equality import compare_models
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
