"""The parts of a solver, each stated as what its answer must be and not as how to find it.

`domains` gives each variable a set of values. `constraints` gives each pair (x, y) a test of their
two values, and has (y, x) too. To narrow domains, a model has a Boolean for each value, and keeps
as many as its rule allows. It has no solution if some domain would be empty.
"""

from collections.abc import Callable
from itertools import combinations, pairwise, product

from ortools.sat.python.cp_model import OPTIMAL, CpModel, CpSolver, Domain, IntVar

Domains = dict[str, set[int]]
Constraints = dict[tuple[str, str], Callable[[int, int], bool]]
Assignment = dict[str, int]
Keeps = dict[str, dict[int, IntVar]]
Narrowing = tuple[CpModel, Keeps, Callable[[dict[str, dict[int, int]]], Domains]]


def arc_consistency_model(domains: Domains, constraints: Constraints) -> Narrowing:
    """Keep the most values, such that each one has a kept support in every neighbour."""
    model, keeps = keeping_most(domains)
    for (x, y), holds in constraints.items():
        for a, kept in keeps[x].items():
            model.add_bool_or([~kept, *(keeps[y][b] for b in keeps[y] if holds(a, b))])
    return model, keeps, kept_values


def forward_checking_model(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> Narrowing:
    """Keep the most values, such that none clashes with the variable's own."""
    model, keeps = keeping_most(domains)
    for (x, y), holds in constraints.items():
        for b, kept in keeps[y].items():
            if x == variable and not holds(assignment[x], b):
                model.add(kept == 0)
    return model, keeps, kept_values


def all_different_model(domains: Domains) -> Narrowing:
    """Hall's theorem: a value may stay if, without it, any k others still have k values."""
    model, keeps = keeping_most(domains)
    for k in range(1, len(domains)):
        for group in combinations(domains, k):
            theirs = {b for y in group for b in domains[y]}
            for x in domains if len(theirs) <= k else ():  # or they could spare any one
                for a, kept in keeps[x].items():
                    if x not in group and len(theirs - {a}) < k:
                        model.add(kept == 0)
    return model, keeps, kept_values


def mrv_model(
    domains: Domains, constraints: Constraints, assignment: Assignment
) -> tuple[CpModel, list[IntVar], Callable[[list[int]], str]]:
    """Choose an open variable, such that no other has fewer values; ties by name."""
    model, still_open = CpModel(), [x for x in domains if x not in assignment]
    chosen = {x: model.new_bool_var(f"chosen[{x}]") for x in still_open}
    model.add_exactly_one(chosen.values())
    for x, y in product(still_open, still_open):
        if (len(domains[y]), y) < (len(domains[x]), x):
            model.add(chosen[x] == 0)
    return model, list(chosen.values()), lambda flags: still_open[flags.index(1)]


def lcv_model(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> tuple[CpModel, list[IntVar]]:
    """A list of the values, in which each rules out no more than the next; ties by value."""
    model, values = CpModel(), sorted(domains[variable])
    neighbours = [y for y in domains if (variable, y) in constraints and y not in assignment]
    cost = {
        a: (sum(not constraints[variable, y](a, b) for y in neighbours for b in domains[y]), a)
        for a in values
    }
    own = Domain.from_values(values)
    order = [model.new_int_var_from_domain(own, f"order[{at}]") for at in range(len(values))]
    rising = [(a, b) for a, b in product(values, values) if cost[a] < cost[b]]
    for pair in pairwise(order):
        model.add_allowed_assignments(pair, rising)
    return model, order


def csp_model(domains: Domains, constraints: Constraints) -> tuple[CpModel, dict[str, IntVar]]:
    """One variable for each, and a table of the allowed pairs for each constraint."""
    model = CpModel()
    variables = {
        x: model.new_int_var_from_domain(Domain.from_values(sorted(domain)), x)
        for x, domain in domains.items()
    }
    for (x, y), holds in constraints.items():
        if x < y:
            allowed = [pair for pair in product(domains[x], domains[y]) if holds(*pair)]
            model.add_allowed_assignments([variables[x], variables[y]], allowed)
    return model, variables


def keeping_most(domains: Domains) -> tuple[CpModel, Keeps]:
    model = CpModel()
    keeps = {
        x: {a: model.new_bool_var(f"keeps[{x},{a}]") for a in sorted(domain)}
        for x, domain in domains.items()
    }
    for own in keeps.values():
        model.add_bool_or(own.values())
    model.maximize(sum(kept for own in keeps.values() for kept in own.values()))
    return model, keeps


def kept_values(keeps: dict[str, dict[int, int]]) -> Domains:
    return {x: {a for a, kept in own.items() if kept} for x, own in keeps.items()}


if __name__ == "__main__":
    model, keeps, _ = all_different_model({"A": {0, 2}, "B": {0, 2}, "C": {1, 2}})
    solver = CpSolver()
    if solver.solve(model) == OPTIMAL:
        print({x: [a for a, kept in own.items() if solver.value(kept)] for x, own in keeps.items()})
