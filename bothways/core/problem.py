"""What solvers are run on: a puzzle, or a standalone model."""

import contextlib
import inspect
import json
import re
from dataclasses import dataclass
from typing import Any, TypeVar

from bothways.core.captured import ModelReference
from bothways.core.errors import BadInput
from bothways.core.introspection import signature_of
from bothways.core.puzzle import Case, Conventions, Puzzle, Solver, Wording
from bothways.core.sources import Source

LONGEST_NAME = 16  # with a backend's name after it, a longer one would break the table's rows


@dataclass(frozen=True)
class StandaloneModel:
    """A user's script, function or saved model. It is its own solver, and its own checker."""

    name: str
    origin: ModelReference
    captured: Source | None = None  # the model, once the user's code has built it

    # It has none of the parts that a puzzle may leave out.
    read_file = validate = canonical = symmetries = None
    conventions = Conventions()

    @property
    def reference(self) -> str:
        return self.origin.name

    @property
    def wording(self) -> Wording:
        usage = "[VALUE | NAME=VALUE]..." if self.origin.function else "[-- ITS ARGUMENTS]"
        return Wording(
            about="a model by itself", usage=usage, shape="its variables' values", repeats=" "
        )

    @property
    def solvers(self) -> list[Solver]:
        short = re.split(r"[/\\:]", self.origin.name)[-1]
        short = short if self.origin.function else short.partition(".")[0]
        short = short if 0 < len(short) <= LONGEST_NAME else "model"
        return [Solver(short.replace("@", "_"), self.captured or self.origin, "model")]

    @property
    def references(self) -> list[str]:
        return [solver.name for solver in self.solvers]

    def read(self, *words: str) -> Case:
        """A script takes its words as they are, and a function takes VALUE or NAME=VALUE."""
        if not self.origin.function:
            if words and not self.origin.script:
                raise BadInput(f"{self.name} is a saved model, and takes no arguments")
            return Case({}, arguments=words)
        pairs = [re.fullmatch(r"(?:([^\W\d]\w*)=)?(.*)", word, re.DOTALL) for word in words]
        named = {pair[1]: _value(pair[2]) for pair in pairs if pair and pair[1]}
        in_order = tuple(_value(pair[2]) for pair in pairs if pair and not pair[1])
        return Case(named, arguments=in_order)


Problem = Puzzle | StandaloneModel
AnyProblem = TypeVar("AnyProblem", bound=Problem)


def parameters(problem: Problem) -> inspect.Signature | None:
    """The instance's parameters, as a puzzle's checker states them after the solution."""
    if isinstance(problem, StandaloneModel):
        return None
    if not problem.check:
        return signature_of(problem.validate) if problem.validate else None
    signature = signature_of(problem.check)
    stated = [p for p in signature.parameters.values() if not takes_names(p)]
    return signature.replace(
        parameters=[p for p in stated[:1] if p.kind is p.VAR_POSITIONAL] + stated[1:]
    )


def takes_names(parameter: inspect.Parameter) -> bool:
    """Whether a puzzle's function asks for `Case.names` with this parameter."""
    return parameter.name == "known_as" and parameter.kind is parameter.KEYWORD_ONLY


def _value(text: str) -> Any:
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
