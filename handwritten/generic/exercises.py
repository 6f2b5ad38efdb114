"""The exercises, answered with this solver's own parts.

`domains` gives each variable a set of values. `constraints` gives each pair (x, y) a test of their
two values, and has (y, x) too. None stands for failure: some domain has become empty.
"""

from collections.abc import Callable, Iterator

from . import inference, matching, ordering
from .csp import CSP, Assignment, Constraint, Node, Value, Variable
from .search import Strategy, search

Domains = dict[Variable, set[Value]]
Constraints = dict[tuple[Variable, Variable], Callable[[Value, Value], bool]]


def arc_consistency(domains: Domains, constraints: Constraints) -> Domains | None:
    """AC-3: revise every constraint, and again whenever one of its domains shrinks."""
    node = as_node(domains, constraints, {})
    return as_sets(node) if node.survives(inference.mac(node, node.csp.constraints)) else None


def forward_checking(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: Variable
) -> Domains | None:
    """Go once through the constraints on the variable that was just assigned."""
    node = as_node(domains, constraints, assignment)
    prunings = inference.forward_checking(node, node.csp.constraints_on[variable])
    return as_sets(node) if node.survives(prunings) else None


def all_different(domains: Domains) -> Domains | None:
    """Keep each value that its variable gets in some matching."""
    left = matching.matchable([sorted(domain) for domain in domains.values()])
    return dict(zip(domains, map(set, left))) if all(left) else None


def mrv(domains: Domains, constraints: Constraints, assignment: Assignment) -> Variable:
    """Take the first open variable with the smallest domain."""
    return ordering.mrv(as_node(domains, constraints, assignment))


def lcv(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: Variable
) -> list[Value]:
    """Try each value with forward checking, and see how much room it leaves."""
    return ordering.lcv(as_node(domains, constraints, assignment), variable)


def csp(domains: Domains, constraints: Constraints) -> Iterator[Assignment]:
    """Search, with arc consistency after each choice and the tightest variable first."""
    strategy = Strategy(infer=inference.mac, select=ordering.mrv)
    return search(as_node(domains, constraints, {}).csp, strategy)


def as_node(domains: Domains, constraints: Constraints, assignment: Assignment) -> Node:
    lists = {x: sorted(domain) for x, domain in domains.items()}
    once = [Constraint((x, y), holds) for (x, y), holds in constraints.items() if x < y]
    return Node(CSP(lists, once), None, assignment, lists, [])


def as_sets(node: Node) -> Domains:
    return {x: set(domain) for x, domain in node.domains.items()}
