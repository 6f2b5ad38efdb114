"""How to call a user's function and read its answer. engine/probing.py settles this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal

from bothways.core.errors import LacksParameter, Misshapen, Unsupported
from bothways.core.plain import Instance, Solution, in_order, plain
from bothways.core.rules import CheckerFailed, Rules
from bothways.core.sources import Source
from bothways.problem.calls import quietly
from bothways.text.phrases import listed


class Returns(StrEnum):
    """Where a function's solutions are. Each value is what a report says of it."""

    SOLUTIONS = "its result is read as solutions"
    ONE = "its result is read as one solution"
    ARGUMENT = "the solution is read from its argument"
    COUNT = "its result is read as a count"
    MODEL = "its result is read as a model"
    OWN_MODEL = "its model is taken at the call to solve"
    PRINTED = "what it prints is read as solutions"
    PRINTED_ONE = "what it prints is read as one solution"


@dataclass(frozen=True)
class Layout:
    """How to read what a solver prints."""

    reader: Source  # the `read` of the puzzle's console
    shape: str
    name: str = ""  # which of the reader's layouts it uses
    problem: str = ""  # why it cannot be read at all
    only: Instance | None = field(default=None, hash=False)  # what it solves, whatever its input


@dataclass(frozen=True, kw_only=True)
class Adapter:
    """The defaults are for a function that keeps to the puzzle's own convention."""

    sets_as: type | None = None  # set or list, and then tuples become lists too
    form: str | None = None  # one of the puzzle's other forms of an instance
    by_position: bool = False  # parameters after the first are matched by their order too
    returns: Returns = Returns.SOLUTIONS
    layout: Layout | None = None  # if it prints its solutions
    is_program: bool = False  # it gets the instance on its standard input
    is_proven: bool = False  # it has drawn a valid solution from the function
    is_documented: bool = True  # the function's name, parameters and answer leave no doubt

    @property
    def may_blame(self) -> bool:
        return self.is_proven or self.is_documented

    @property
    def gives_one(self) -> bool:
        return self.returns in (Returns.ONE, Returns.ARGUMENT, Returns.PRINTED_ONE)

    def instance_for(self, rules: Rules) -> Instance:
        """The instance in this adapter's form. Only the driver has the puzzle's functions."""
        conventions = rules.problem.conventions
        if self.is_program and conventions.console and not self.refusal(rules):
            return {"text": rules.ask(conventions.console.write, "console") + "\n"}
        if not self.form:
            return rules.instance
        return dict(rules.ask(conventions.forms[self.form], "conventions"))

    def refusal(self, rules: Rules) -> Unsupported | None:
        """Why a solver that prints is not asked about this instance."""
        if not (self.layout and (console := rules.problem.conventions.console)):
            return None
        if self.layout.only not in (None, rules.instance):
            return Unsupported("it ignores its input, and solves another instance")
        given, usual = rules.instance.keys(), console.probes[0].keys()
        if given != usual and not self.layout.only:
            how = "with" if usual - given else "without"
            names = listed(f"`{name}`" for name in sorted(given ^ usual))
            return LacksParameter(f"a solver that prints is asked only {how} {names}")
        if not rules.ask(console.suits, "console"):
            return Unsupported(f"a solver that prints is asked only about {console.keeps_to}")
        return None

    def is_filled(self, rules: Rules) -> bool:
        """Whether the argument that it fills in is a solution already."""
        fills = self.returns is Returns.ARGUMENT
        return fills and validity(rules, plain(main_argument(rules.instance))) == "valid"

    def converted(self, value: Any) -> Any:
        """The value in the containers that the function wants."""
        if not self.sets_as:
            return value
        if isinstance(value, Mapping):
            return {key: self.converted(item) for key, item in value.items()}
        if type(value) is frozenset:
            return self.sets_as(in_order(value))
        return [self.converted(item) for item in value] if type(value) is tuple else value

    def __str__(self) -> str:
        containers: dict[type | None, str] = {
            None: "the instance as it is",
            set: "lists and sets",
            list: "lists",
        }
        order = ", in the documented order" if self.by_position else ""
        called = f"called with {self.form or containers[self.sets_as]}{order}"
        called = "run with the instance on its standard input" if self.is_program else called
        layout = f", in {self.layout.name}" if self.layout and self.layout.name else ""
        return f"{called}; {self.returns}{layout}"


def main_argument(arguments: Instance) -> Any:
    return next(iter(arguments.values()), None)


def validity(rules: Rules, answer: Solution) -> Literal["valid", "invalid", "misshapen"]:
    """What the puzzle's checker makes of an answer."""
    try:
        with quietly():
            return "invalid" if rules.examine(answer)[1] else "valid"
    except (Misshapen, CheckerFailed):
        return "misshapen"
