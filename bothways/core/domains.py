"""Read the answer of a function that narrows domains."""

from collections.abc import Collection, Mapping
from typing import Any

from bothways.core.errors import brief

Domains = dict[Any, set[Any]]


def read_domains(answer: object, given: Mapping[Any, Any]) -> Domains | None:
    """The domains that it returned, or for True those that it was `given` and has narrowed.

    None stands for failure: the answer is None or False, or a domain is empty. Any other kind of
    answer is a ValueError.
    """
    if type(answer).__name__ in ("bool", "bool_"):  # NumPy's too
        answer = given if answer else None
    if answer is None:
        return None
    if not isinstance(answer, Mapping):
        raise ValueError(f"returned {brief(answer)}, which is not the domains, True, False or None")
    domains = {variable: _values(variable, domain) for variable, domain in answer.items()}
    return domains if all(domains.values()) else None


def _values(variable: object, domain: object) -> set[Any]:
    try:
        if isinstance(domain, Collection) and not isinstance(domain, str):
            return set(domain)
    except TypeError:  # its items cannot be in a set
        pass
    raise ValueError(f"gave {brief(variable)} the domain {brief(domain)}, not a set of values")
