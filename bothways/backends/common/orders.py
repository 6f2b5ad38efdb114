"""A Boolean for the order of each two tasks on a machine, for a search to branch on.

Trying start times one by one takes longer the finer the clock is. Choosing which task goes first
does not, and a search that takes the smallest domain makes those choices first.
"""

from dataclasses import replace
from itertools import combinations

from bothways.backends.common.propagators import UNBOUNDED
from bothways.model.form import Constraint, Form, Within
from bothways.model.form.expressions import Linear
from bothways.model.form.ranges import minus
from bothways.model.form.scheduling import NoOverlap

MOST_PAIRS = 1000  # the solver spends time on every variable at every node


def with_orders(form: Form) -> Form:
    """The new variables come last. The old ones decide them, so no solution is repeated."""
    machines = [
        [task for task in each.rule.tasks if not task.only_if]
        for each in form.constraints
        if isinstance(each.rule, NoOverlap) and not each.only_if
    ]
    if sum(len(tasks) * (len(tasks) - 1) // 2 for tasks in machines) > MOST_PAIRS:
        return form
    pairs = [pair for tasks in machines for pair in combinations(tasks, 2)]
    links = []
    for variable, (a, b) in enumerate(pairs, len(form.domains)):
        a_first, b_first = Linear(((variable, 1),)), Linear(((variable, -1),), 1)
        links += [
            _at_least(minus(b.start, a.end), 0, a_first),
            _at_least(minus(a.start, b.end), 0, b_first),
            # Two tasks of size 0 can each end by the other's start.
            _at_least(minus(a.end, b.start), 1, b_first),
        ]
    return replace(
        form,
        names=form.names + ("",) * len(pairs),
        domains=form.domains + (((0, 1),),) * len(pairs),
        constraints=(*form.constraints, *links),
    )


def _at_least(part: Linear, least: int, only_if: Linear) -> Constraint:
    return Constraint(Within((part,), ((least, UNBOUNDED),)), (only_if,))
