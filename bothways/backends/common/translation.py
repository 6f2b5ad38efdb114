"""The frozen form as CPMpy's constraints."""

from typing import Any

from bothways.backends.common.decompositions import decomposed
from bothways.backends.common.native import Native
from bothways.backends.common.store import ConstraintStore
from bothways.model.form import Form


def translate(cpmpy: Any, frozen: Form, native: Native, multiplies_zero: bool) -> ConstraintStore:
    store = ConstraintStore(cpmpy, frozen, multiplies_zero)
    for constraint in frozen.constraints:
        conditions = [store.true(literal) for literal in constraint.only_if]
        facts = native.facts(store, constraint) or decomposed(store, constraint.rule)
        for fact in map(store.fact, facts):
            store.constraints.append(cpmpy.all(conditions).implies(fact) if conditions else fact)
        if conditions:  # Choco would list every value of a free variable, for every solution
            store.constraints += [
                cpmpy.any([cpmpy.all(conditions), x == 0]) for x in store.scratches
            ]
        store.scratches.clear()
    return store
