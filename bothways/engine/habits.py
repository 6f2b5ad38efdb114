"""The ways to call someone's function, and what we have learnt of the way that suits it.

It first gets the instance as it is, in tuples and frozensets. If that does not work, it gets the
other usual forms in turn, and keeps the first one that does. Where the wrong form may work by luck
on a small instance, as with graphs, the puzzle has probes, and those alone decide.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from bothways.core.plain import Instance, in_order
from bothways.core.rules import Rules


@dataclass
class Habit:
    manner: int = 0  # it only ever goes up, so a function that is unsteady still shows as that
    has_answered: bool = False  # with a valid solution that was not simply its argument
    uses_solver: bool = False  # it has imported CP-SAT or python-constraint
    is_renamed: bool = False  # we had to guess what a parameter is for
    is_probed: bool = False


@dataclass(frozen=True)
class Manner:
    number: int
    given: Instance | None = None
    solves_itself: bool = False

    @property
    def is_guess(self) -> bool:
        """Lists are as good as tuples. Any other form counts only if it gives a valid solution."""
        return self.number > 2


def manners(rules: Rules, start: int, probing: bool = False) -> Iterator[Manner]:
    """The one with this number, and then those after it that make a difference."""
    instance, spellings = rules.instance, rules.puzzle.conventions.spellings
    seen = []
    for number in range(start, 4 + len(spellings)):
        if number == 3 + len(spellings):
            yield Manner(number, solves_itself=True)
            return
        if number < 3:
            given = _thawed(instance, (set, list)[number - 1]) if number else instance
        elif number > start and rules.puzzle.conventions.probes and not probing:
            continue
        else:
            given = rules.ask(spellings[number - 3], "conventions")
        if (form := _form(given)) not in seen or number > 2:
            seen.append(form)
            yield Manner(number, given if number else None)


def _thawed(value: Any, for_sets: type) -> Any:
    if isinstance(value, Mapping):
        return {key: _thawed(item, for_sets) for key, item in value.items()}
    if type(value) is frozenset:
        return for_sets(in_order(value))
    return [_thawed(item, for_sets) for item in value] if type(value) is tuple else value


def _form(value: Any) -> object:
    """Its types, as far as first items show them."""
    if isinstance(value, Mapping):
        return [_form(item) for item in value.values()]
    return type(value), _form(value[0]) if isinstance(value, tuple | list) and value else None
