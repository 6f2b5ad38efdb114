"""Assignment: write a constraint solver, one part at a time. Hand in this file alone.

    domains       {"A": {1, 2, 3}, "B": {1, 2}}, the values that each variable may still take
    constraints   constraints[x, y](a, b) says whether x = a goes with y = b. If (x, y) is there,
                  then so is (y, x). Two variables with no entry do not constrain each other.
    assignment    {"A": 2}. An assigned variable's domain holds only its value.

Each function is marked by itself. To test them all:  bothways selftest selftest.txt starter.py
"""

from collections.abc import Callable, Iterator

Domains = dict[str, set[int]]
Constraints = dict[tuple[str, str], Callable[[int, int], bool]]
Assignment = dict[str, int]


def forward_check(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> Domains | None:
    """15 marks. `variable` has just been assigned. Remove the values that clash with it.

    Remove no others. Return the domains, or None if one is left empty.
    """
    raise NotImplementedError("write forward_check")


def ac3(domains: Domains, constraints: Constraints) -> Domains | None:
    """30 marks. Remove values until each one left goes with some value of every neighbour.

    Remove no more than that needs. Return the domains, or None if one is left empty.
    """
    raise NotImplementedError("write ac3")


def select_variable(domains: Domains, constraints: Constraints, assignment: Assignment) -> str:
    """15 marks. Return an unassigned variable with the fewest values. Break ties as you like."""
    raise NotImplementedError("write select_variable")


def order_values(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> list[int]:
    """15 marks. Return its values, in order of how many of its neighbours' values each rules out.

    The one that rules out the fewest comes first. Break ties as you like.
    """
    raise NotImplementedError("write order_values")


def solve(domains: Domains, constraints: Constraints) -> Iterator[Assignment]:
    """25 marks. Yield every assignment of all the variables that obeys the constraints, once."""
    raise NotImplementedError("write solve")
