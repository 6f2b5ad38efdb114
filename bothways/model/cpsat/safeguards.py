"""Restate the few constraints on which CP-SAT 9.15 is known to go wrong.

Each is replaced, or backed up, by plainer ones that keep exactly its meaning. The variables that
this adds come after the model's own, and are fixed by them, so no count changes.
"""

from collections import defaultdict

from ortools.sat.python.cp_model import CpModel

from bothways.core.errors import Unsupported
from bothways.model import form
from bothways.model.cpsat.logic import Logic, Undecided, no
from bothways.model.cpsat.negation import breaks
from bothways.model.cpsat.readback import read_back
from bothways.model.form.expressions import variables_in
from bothways.model.form.scheduling import Cumulative, NoOverlap2D, Reservoir

KINDS = (
    *("int_prod", "int_div", "int_mod", "element", "automaton", "circuit", "routes"),
    *("reservoir", "no_overlap_2d", "cumulative"),
)
WIDE = 2**24  # a weight; the faults were seen far above this


def has_weak_spots(model: CpModel) -> bool:
    """Whether it has any constraint of a kind that may need restating."""
    others = (c for c in model.proto.constraints if not (c.has_linear() or c.has_bool_or()))
    return any(getattr(each, f"has_{kind}")() for each in others for kind in KINDS)


def has_wide_weights(model: CpModel) -> bool:
    """Whether some sum has weights on which presolve has been seen to go wrong."""
    sums = [each.linear.coeffs for each in model.proto.constraints if each.has_linear()]
    if model.proto.has_objective():
        sums.append(model.proto.objective.coeffs)
    # By index, because OR-Tools' own iterators are several times slower.
    return any(abs(weights[k]) > WIDE for weights in sums for k in range(len(weights)))


def safeguarded(model: CpModel) -> CpModel:
    try:
        frozen, safe = read_back(model), model.clone()
        logic = Logic(safe, frozen.domains)
        for each in frozen.constraints:
            if isinstance(each.rule, form.Routes):
                _let_the_depot_idle(logic, each)
            elif isinstance(each.rule, form.Circuit):
                _state_the_degrees(safe, each.index)
            elif _is_weak(logic, each):
                stated = safe.proto.constraints[each.index]
                stated.copy_from(type(stated)())
                logic.require([no(breaks(logic, each))])
    except (Unsupported, Undecided):  # it is too new or too large for us, and CP-SAT must manage
        return model
    return model if safe.validate() else safe


def _is_weak(logic: Logic, constraint: form.Constraint) -> bool:
    rule, enforced = constraint.rule, bool(constraint.only_if)
    if isinstance(rule, form.Automaton):
        return enforced  # while it is off its states are free, so solutions repeat without end
    if isinstance(rule, form.Product):
        return enforced and len(rule.parts) > 3  # so are its partial products
    if isinstance(rule, Reservoir):
        varies = any(event.change.terms or event.only_if for event in rule.events)
        return enforced or varies  # it can abort
    if isinstance(rule, NoOverlap2D):
        return any(side.only_if for side in rule.xs + rule.ys)  # it can lose solutions
    if isinstance(rule, Cumulative):  # it can lose a task that fits only when it is empty
        room = logic.bounds(rule.capacity)[0]
        return any(
            logic.bounds(task.size)[0] <= 0 < logic.bounds(task.size)[1]
            and logic.bounds(demand)[1] > room
            for task, demand in zip(rule.tasks, rule.demands)
        )
    if not isinstance(rule, form.Quotient | form.Remainder | form.Element):
        return False
    # These can give invalid solutions or lose some, unless they are of the plainest sort.
    mentions = [variable for part in rule.parts for variable, _ in part.terms]
    if isinstance(rule, form.Element):
        return any(mentions.count(v) > 1 for v in variables_in(rule.parts[:2]))
    signed = any(logic.bounds(part)[0] < 0 for part in rule.parts)
    return enforced or signed or len(set(mentions)) < len(mentions)


def _state_the_degrees(model: CpModel, index: int) -> None:
    """Where literals are linked, presolve can let two arcs leave one node, or enter it."""
    stated = model.proto.constraints[index]
    if len(stated.enforcement_literal):
        return
    for ends in (stated.circuit.tails, stated.circuit.heads):
        touching = defaultdict(list)
        for node, literal in zip(ends, stated.circuit.literals):
            touching[node].append(literal)
        for literals in touching.values():
            model.proto.constraints.add().at_most_one.literals.extend(literals)


def _let_the_depot_idle(logic: Logic, constraint: form.Constraint) -> None:
    """Presolve loses the solutions in which every node is skipped. A dummy route keeps them."""
    rule = constraint.rule
    if isinstance(rule, form.Routes) and any(tail == head for tail, head in rule.arcs):
        dummy, always = max(map(max, rule.arcs)) + 1, logic.unknown(1, 1).terms[0][0]
        routes = logic.model.proto.constraints[constraint.index].routes
        routes.tails.extend([0, dummy])
        routes.heads.extend([dummy, 0])
        routes.literals.extend([always, always])
