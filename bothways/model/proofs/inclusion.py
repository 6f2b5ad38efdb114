"""Whether every solution of one model is a solution of another, without listing them.

It is if "the first model holds, and some constraint of the second is broken" is infeasible. But the
second needs only *some* values for its helper variables. So its constraints are grouped by the
helpers that they share, and a candidate must break some group under all the values tried so far.
If the second model accepts the candidate after all, the values that it used are tried too.
Before any of that, the constraints that follow from those near them are set aside.
"""

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from bothways.core.errors import Unsupported
from bothways.model.cpsat.logic import FALSE, Invalid, Logic, constant, no, variable
from bothways.model.cpsat.negation import breaks, substituted
from bothways.model.cpsat.readback import read_back
from bothways.model.form import Constraint, Form, Within
from bothways.model.form.expressions import Linear
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.examined import ExaminedModel
from bothways.model.proofs.guessing import guess, scope_of
from bothways.model.proofs.nearby import implied_nearby

SMALL_GROUP = 4  # helpers; such a group learns from every candidate, even if it was not the suspect


@dataclass
class _Group:
    helpers: list[int] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)
    suspect: Linear = FALSE  # the candidate is to break this group
    guesses: list[dict[int, Linear]] = field(default_factory=list)  # starting points, yet to try
    tried: set[tuple[int, ...]] = field(default_factory=set)


def only_in(
    ours: ExaminedModel, theirs: ExaminedModel, clock: Clock, sums: Sequence[Linear] = ()
) -> list[int] | None:
    """A solution of ours, with all its variables, that theirs rejects. None if there is none.

    If their solutions show more values than ours, these sums of our variables give the rest.
    """
    shown = [*map(variable, ours.shown), *sums]
    logic = Logic(ours.model.clone(), ours.form.domains, clock.tick)
    same = {v: variable(v) for v in range(len(ours.form.domains))}
    held = {substituted(each, same) for each in _with_domains(ours)}
    domains = dict(enumerate(theirs.form.domains))
    known = {v: constant(d[0][0]) for v, d in domains.items() if d[0][0] == d[-1][1]}
    known |= dict(zip(theirs.shown, shown))

    def changed(group: _Group, start: Mapping[int, Linear]) -> list[Constraint]:
        """The group's constraints that ours lacks, with a guess in place of each helper."""
        values = ChainMap(dict(start), known)
        guess(logic, group.constraints, {h: domains[h] for h in group.helpers}, values)
        stated = (substituted(each, values) for each in group.constraints)
        return [each for each in stated if each not in held]

    def must_fail(group: _Group, constraints: Sequence[Constraint]) -> None:
        ways = [breaks(logic, each) for each in constraints if each not in held]
        if group.suspect == FALSE and any(way != FALSE for way in ways):
            group.suspect = logic.unknown()
        logic.require([no(group.suspect), *ways])

    namesakes, groups, goals = _namesakes(ours, theirs), _groups(theirs, known), []
    for group in groups:
        alike = {h: variable(namesakes[h]) for h in group.helpers if h in namesakes}
        goals.append(changed(group, alike))
        group.guesses = [{}] if alike else []
    if any(goals):
        with_guesses = _with_guesses(ours, logic)
        held |= implied_nearby(with_guesses, len(same), chain(*goals), clock.share(1 / 2))
    for group, constraints in zip(groups, goals):
        must_fail(group, constraints)
    groups = [group for group in groups if group.suspect != FALSE]
    logic.require(group.suspect for group in groups)
    while groups and (candidate := clock.solve(logic.model)):
        values = dict(enumerate(candidate))
        accepted = clock.solve(theirs.pinned([each.value(values) for each in shown]))
        if accepted is None:
            return candidate[: len(ours.form.domains)]
        for group in groups:
            used, suspected = (
                tuple(accepted[h] for h in group.helpers),
                candidate[group.suspect.terms[0][0]],
            )
            if suspected and group.guesses:
                must_fail(group, changed(group, group.guesses.pop()))
            elif suspected and used in group.tried:
                raise RuntimeError("CP-SAT and the negation of a constraint contradict each other")
            if used not in group.tried and (suspected or 0 < len(used) <= SMALL_GROUP):
                group.tried.add(used)
                must_fail(group, changed(group, dict(zip(group.helpers, map(constant, used)))))
    return None


def _with_guesses(ours: ExaminedModel, logic: Logic) -> Form:
    """Our model, and the variables that the guesses have added, with their definitions."""
    if len(logic.model.proto.variables) == len(ours.form.domains):
        return ours.form
    try:
        return read_back(logic.model)
    except Unsupported:
        raise Invalid from None


def _with_domains(subject: ExaminedModel) -> Iterator[Constraint]:
    yield from subject.form.constraints
    for v, domain in enumerate(subject.form.domains):
        yield Constraint(Within((variable(v),), domain))


def _groups(subject: ExaminedModel, known: Mapping[int, Linear]) -> list[_Group]:
    """The constraints that use no helper come first, together."""
    leader = {v: v for v in range(len(subject.form.domains)) if v not in known}

    def find(helper: int) -> int:
        while leader[helper] != helper:
            leader[helper] = helper = leader[leader[helper]]
        return helper

    stated = [(c, [v for v in scope_of(c) if v in leader]) for c in _with_domains(subject)]
    for _, helpers in stated:
        for helper in helpers:
            leader[find(helper)] = find(helpers[0])
    groups = {-1: _Group()} | {find(helper): _Group() for helper in leader}
    for helper in leader:
        groups[find(helper)].helpers.append(helper)
    for constraint, helpers in stated:
        groups[find(helpers[0]) if helpers else -1].constraints.append(constraint)
    return list(groups.values())


def _namesakes(ours: ExaminedModel, theirs: ExaminedModel) -> dict[int, int]:
    """A rewrite keeps most helpers as they were, and then each is the best guess for itself."""

    def numbered(subject: ExaminedModel) -> dict[object, int]:
        """Variables with no name, or with one name, are told apart by domain and then by order."""
        names, found = Counter(subject.form.names), dict[object, int]()
        seen: Counter[object] = Counter()
        for v, (name, domain) in enumerate(zip(subject.form.names, subject.form.domains)):
            key = name if name and names[name] == 1 else (name, domain)
            seen[key] += 1
            found[key, seen[key]] = v
        return found

    own = numbered(ours)
    return {v: own[key] for key, v in numbered(theirs).items() if key in own}
