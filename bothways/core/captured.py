"""A standalone model: where to get it, and what it was when it was about to be solved."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bothways.core.faults import Line, Loop, Slip
from bothways.core.plain import Instance, Solution
from bothways.core.sources import Function, Source

LARGEST = 1_000_000  # variables and constraints together
WHOLE = "\0whole"  # leads a backend's answer, which has a value for every variable


@dataclass(frozen=True, kw_only=True)
class ModelReference:
    """One of `script`, `function`, `saved` and `text` says where the model comes from."""

    name: str
    script: str = ""
    function: Source | None = None
    saved: str = ""
    text: str | None = field(default=None, repr=False)  # of a CpModel in hand
    defaults: Instance | None = None  # the puzzle's, if the function is one of its formulations
    solve: int | None = None  # the call to solve that is meant, if the user has said
    patterns: tuple[str, ...] = ()  # the variables that make a solution, if not the usual ones

    @property
    def family(self) -> object:
        return self.function.family if self.function else self

    def load(self) -> Function:
        raise AssertionError("a model is captured before it runs")

    def idea(self) -> str:
        return ""


@dataclass(frozen=True)
class Origins:
    """The line of source that added each variable, each constraint and the objective."""

    lines: Sequence[Line | None] = ()
    calls: Sequence[int] = ()  # which of those made each call on the model, in order
    variables: Sequence[int] = ()  # how many there were after that call
    constraints: Sequence[int] = ()
    objective: Line | None = None
    loop_names: Sequence[tuple[str, ...]] = ()  # for each line
    loop_values: Sequence[str] = ()  # of one call after another
    loop_ends: Sequence[int] = ()  # how many of those there were after each call
    slips: tuple[Slip, ...] = ()

    def of_variable(self, index: int) -> Line | None:
        return self._line(bisect_right(self.variables, index))

    def of_constraint(self, index: int) -> Line | None:
        return self._line(bisect_right(self.constraints, index))

    def loop_of_constraint(self, index: int) -> Loop:
        if (call := bisect_right(self.constraints, index)) >= len(self.loop_ends):
            return ()
        names, end = self.loop_names[self.calls[call]], self.loop_ends[call]
        loop = dict(zip(names, self.loop_values[end - len(names) : end]))
        return tuple((name, value) for name, value in loop.items() if value)

    def _line(self, call: int) -> Line | None:
        return self.lines[self.calls[call]] if call < len(self.calls) else None


@dataclass(frozen=True)
class Shown:
    """One of a solution's values: a variable or, if a function returned one, an expression."""

    name: str
    terms: tuple[tuple[int, int], ...]  # (variable, coefficient)
    constant: int = 0
    path: tuple[Any, ...] | None = None  # the indices and keys at which it was returned

    @property
    def is_variable(self) -> bool:
        return not self.constant and [scale for _, scale in self.terms] == [1]

    def value(self, values: Sequence[int] | Mapping[int, int]) -> int:
        return self.constant + sum(scale * values[variable] for variable, scale in self.terms)


@dataclass(frozen=True, kw_only=True)
class Captured:
    text: str = field(repr=False)  # a CpModel can be rebuilt only from this form
    binary: bytes = field(repr=False)  # and a real protobuf message is quick only from this one
    returned: tuple[Shown, ...] | None = None
    labels: tuple[Solution, ...] | None = (
        None  # what the numbers stand for, if they are not numbers
    )
    # Tables that leave out the rows that an all-different forbids, each with that all-different.
    reliances: tuple[tuple[int, int], ...] = ()
    origins: Origins = field(default=Origins(), repr=False)
    solve: int | None = None  # which call to solve this is, if there may be others
    parameters: str | None = None  # its solver's, as text, if the user's code called solve
    enumerates: bool = False  # that call asked for every solution
    positional: tuple[str, ...] = ()  # a function's parameters that took arguments in order,
    rest: str = ""  # and its *parameter, if that took any
    instance: Instance = field(default_factory=dict)  # its arguments, which the driver adds


def at_solve(name: str, solve: int | None) -> str:
    return f"{name} (solve {solve})" if solve else name


@dataclass(frozen=True)
class Outline:
    """What a report says of a model."""

    names: tuple[str, ...]  # of a solution's values
    variables: int
    constraints: Mapping[str, int]  # by kind
    solve: int | None = None  # which of a script's calls to solve, if it may make several
