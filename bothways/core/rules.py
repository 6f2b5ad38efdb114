"""A puzzle's rules for one instance. A puzzle's own functions are called here, and with care.

They run in the driver and may be anyone's. So each call gets its own copy of the instance, what it
prints is discarded, and what it raises becomes a message.
"""

import contextlib
import copy
import inspect
import io
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from numbers import Integral
from typing import Any, Literal

from bothways.core.captured import Outline, at_solve
from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.introspection import signature_of
from bothways.core.plain import Instance, Solution, is_immutable, plain
from bothways.core.puzzle import Published, Puzzle
from bothways.core.scores import Score
from bothways.core.sources import Function
from bothways.core.tracebacks import describe

Sense = Literal["max", "min"]


def quietly() -> contextlib.AbstractContextManager[object]:
    return contextlib.redirect_stdout(io.StringIO())


@contextlib.contextmanager
def guarded(what: str | Callable[[], str]) -> Iterator[None]:
    """`what` starts the message. If it is a function, it is asked when the trouble comes."""
    try:
        with quietly():
            yield
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"{what() if callable(what) else what}: {describe(error)[0]}") from None


def parameters(puzzle: Puzzle) -> inspect.Signature | None:
    """The puzzle's parameters, as its checker states them after the solution."""
    if not puzzle.check:
        return signature_of(puzzle.validate) if puzzle.validate else None
    signature = signature_of(puzzle.check)
    stated = [p for p in signature.parameters.values() if not _takes_names(p)]
    return signature.replace(
        parameters=[p for p in stated[:1] if p.kind is p.VAR_POSITIONAL] + stated[1:]
    )


def _takes_names(parameter: inspect.Parameter) -> bool:
    return parameter.name == "known_as" and parameter.kind is parameter.KEYWORD_ONLY


class CheckerFailed(Exception):
    """The checker raised an exception. The solution or the checker may be at fault."""


class Rules:
    def __init__(
        self, puzzle: Puzzle, instance: Instance, unique: bool = False, names: Sequence[str] = ()
    ) -> None:
        self.puzzle, self.instance, self.unique, self.names = puzzle, instance, unique, names
        self._changeable = [key for key, value in instance.items() if not is_immutable(value)]
        self._check = puzzle.check and self._bound(puzzle.check)
        self._canonical = puzzle.canonical and self._bound(puzzle.canonical)
        self._acceptances: set[bool] = set()
        self.checked = puzzle.check is not None
        self.outline: Outline | None = None  # for a model by itself
        self.labels: dict[int, Sequence[Any]] = {}  # by variable, what its numbers stand for

    def ask(self, function: Function, part: str, *arguments: Any) -> Any:
        """Call one of the puzzle's functions, with the instance after any arguments."""
        with guarded(f"{self.puzzle.name}'s {part}"):
            return self._bound(function)(*arguments)

    def bound(self, function: Function) -> Function:
        """For many calls: the function with the instance filled in. Call it under `guarded`."""
        return self._bound(function)

    @cached_property
    def sense(self) -> Sense | None:
        """Which way the objective runs, if there is one."""
        puzzle = self.puzzle
        if not (puzzle.maximise or puzzle.minimise):
            return None
        applies = self.ask(puzzle.conventions.optimising, "conventions")
        return ("max" if puzzle.maximise else "min") if applies else None

    @cached_property
    def defaults(self) -> Instance:
        stated = getattr(parameters(self.puzzle), "parameters", {}).values()
        implied = self.ask(self.puzzle.conventions.implied, "conventions")
        return {**{p.name: p.default for p in stated if p.default is not p.empty}, **implied}

    @cached_property
    def published(self) -> Published | None:
        found: Published | None = (
            self.ask(self.puzzle.published, "published") if self.puzzle.published else None
        )
        figures = (
            (found.count, found.unique, found.best) if isinstance(found, Published) else [found]
        )
        if not all(isinstance(figure, Integral | None) for figure in figures) or isinstance(
            found, Integral
        ):
            expected = "None or a Puzzle.Published(source, count) with whole numbers"
            raise BadInput(f"{self.puzzle.name}'s published gave {brief(found)}, not {expected}")
        return found

    @cached_property
    def title(self) -> str:
        if self.puzzle.wording.title:
            return str(self.ask(self.puzzle.wording.title, "title"))
        arguments = ", ".join(f"{key}={value!r}" for key, value in self.instance.items())
        title = f"{self.puzzle.name} {arguments}".strip()
        return at_solve(title, self.outline.solve) if self.outline else title

    def examine(self, solution: Solution) -> tuple[Solution, str | None]:
        """Its canonical form, and the rule that it breaks. Call this `quietly`.

        Raises Misshapen if the checker says that it is not shaped like a solution at all.
        """
        result = None
        try:
            if self._canonical and (form := self._canonical(solution)) is not solution:
                solution = plain(form)
            if self._check:
                result = self._check(solution)
        except AssertionError as error:
            return solution, str(error) or f"the checker rejects it: {describe(error)[0]}"
        except (BadInput, Misshapen):
            raise
        except (Exception, SystemExit) as error:
            raise CheckerFailed(describe(error)[0]) from None
        return solution, result if isinstance(result, str) else self._reading_of(result)

    def values(self, solutions: Sequence[Solution], given: Sequence[Solution]) -> Sequence[Score]:
        """The objective's value for valid solutions, in canonical form and as they were given."""
        objective = self.puzzle.maximise or self.puzzle.minimise
        if not (objective and self.sense):
            return [0] * len(solutions)
        what = f"{self.puzzle.name}'s {self.sense}imise"
        with guarded(what):
            values = list(map(plain, map(self._bound(objective, _named_by(objective)), solutions)))
        for value in values:
            if type(value) is not int or abs(value) > 2**62:
                problem = f"must be a whole number of at most 18 digits, not {brief(value)}"
                raise BadInput(f"what {what} returns {problem}")
        return values

    def families(self, solutions: list[Solution]) -> list[set[Solution]]:
        """Each solution together with its images under the symmetries."""
        with guarded(f"a symmetry of {self.puzzle.name}"):
            canonical = self._canonical or (lambda same: same)
            return [
                {each, *(plain(canonical(plain(image(each)))) for image in self._symmetries)}
                for each in solutions
            ]

    def picture(self, solution: Solution) -> str:
        """An invalid solution can be of any shape, so a drawing that fails is left out."""
        with contextlib.suppress(BadInput):
            if self.puzzle.draw:
                return str(self.ask(self.puzzle.draw, "draw", solution) or "")
        return ""

    @cached_property
    def _symmetries(self) -> list[Function]:
        symmetries = self.puzzle.symmetries if self.unique else None
        return list(self.ask(symmetries, "symmetries")) if symmetries else []

    def _bound(self, function: Function, wants: Callable[[str], bool] = bool) -> Function:
        given = {key: value for key, value in self.instance.items() if wants(key)}
        if self.names and any(map(_takes_names, signature_of(function).parameters.values())):
            given["known_as"] = self.names
        if not (changeable := {key: given[key] for key in self._changeable if key in given}):
            return partial(function, **given)
        return lambda *arguments: function(*arguments, **given | copy.deepcopy(changeable))

    def _reading_of(self, result: Any) -> str | None:
        name = self.puzzle.name
        if result is not None and plain(result) not in (0, 1):
            expected = "a string, None, True or False"
            raise BadInput(f"{name}'s check must return {expected}, not {brief(result)}")
        if result is not None and not result:
            return "the checker rejects it"
        self._acceptances.add(result is None)
        if (
            len(self._acceptances) > 1
        ):  # `if fine: return True`, and nothing after, accepts anything
            raise BadInput(
                f"{name}'s check returns True for some solutions and None for others, and "
                "both mean that the rules are obeyed; return False or a reason when one is broken"
            )
        return None


def _named_by(objective: Function) -> Callable[[str], bool]:
    """An objective gets as much of the instance as it asks for. `sum` and `len` ask for none."""
    stated = signature_of(objective).parameters.values()
    is_pythons = isinstance(objective, type) or inspect.isbuiltin(objective)
    rest = [] if is_pythons else list(stated)[1:]
    return lambda key: any(p.name == key or p.kind is p.VAR_KEYWORD for p in rest)
