"""A puzzle's rules for one instance. Each of its functions gets its own copy of the instance."""

import contextlib
import copy
import inspect
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from numbers import Integral
from typing import Any

from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.introspection import signature_of
from bothways.core.plain import Instance, Solution, is_immutable, plain
from bothways.core.problem import parameters, takes_names
from bothways.core.puzzle import Published, Puzzle
from bothways.core.rules import CheckerFailed, Rules, Sense
from bothways.core.scores import Score
from bothways.core.sources import Function
from bothways.core.tracebacks import describe
from bothways.problem.calls import guarded


class PuzzleRules(Rules):
    problem: Puzzle

    def __init__(
        self, puzzle: Puzzle, instance: Instance, unique: bool = False, names: Sequence[str] = ()
    ) -> None:
        self.problem, self.instance, self.unique, self.names = puzzle, instance, unique, names
        self._changeable = [key for key, value in instance.items() if not is_immutable(value)]
        self._check = puzzle.check and self.bound(puzzle.check)
        self._canonical = puzzle.canonical and self.bound(puzzle.canonical)
        self._acceptances: set[bool] = set()
        self.checked = puzzle.check is not None
        self.has_many_forms = puzzle.canonical is not None

    def ask(self, function: Function, part: str, *arguments: Any) -> Any:
        with guarded(f"{self.problem.name}'s {part}"):
            return self.bound(function)(*arguments)

    @cached_property
    def sense(self) -> Sense | None:
        puzzle = self.problem
        if not (puzzle.maximise or puzzle.minimise):
            return None
        applies = self.ask(puzzle.conventions.optimising, "conventions")
        return ("max" if puzzle.maximise else "min") if applies else None

    @cached_property
    def defaults(self) -> Instance:
        stated = getattr(parameters(self.problem), "parameters", {}).values()
        implied = self.ask(self.problem.conventions.implied, "conventions")
        return {**{p.name: p.default for p in stated if p.default is not p.empty}, **implied}

    @cached_property
    def published(self) -> Published | None:
        found: Published | None = (
            self.ask(self.problem.published, "published") if self.problem.published else None
        )
        figures = (
            (found.count, found.unique, found.best) if isinstance(found, Published) else [found]
        )
        if not all(isinstance(figure, Integral | None) for figure in figures) or isinstance(
            found, Integral
        ):
            expected = "None or a Puzzle.Published(source, count) with whole numbers"
            raise BadInput(f"{self.problem.name}'s published gave {brief(found)}, not {expected}")
        return found

    @cached_property
    def title(self) -> str:
        if self.problem.wording.title:
            return str(self.ask(self.problem.wording.title, "title"))
        arguments = ", ".join(f"{key}={value!r}" for key, value in self.instance.items())
        return f"{self.problem.name} {arguments}".strip()

    def examine(self, solution: Solution) -> tuple[Solution, str | None]:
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
        objective = self.problem.maximise or self.problem.minimise
        if not (objective and self.sense):
            return [0] * len(solutions)
        what = f"{self.problem.name}'s {self.sense}imise"
        with guarded(what):
            values = list(map(plain, map(self.bound(objective, _named_by(objective)), solutions)))
        for value in values:
            if type(value) is not int or abs(value) > 2**62:
                problem = f"must be a whole number of at most 18 digits, not {brief(value)}"
                raise BadInput(f"what {what} returns {problem}")
        return values

    def families(self, solutions: list[Solution]) -> list[set[Solution]]:
        with guarded(f"a symmetry of {self.problem.name}"):
            canonical = self._canonical or (lambda same: same)
            return [
                {each, *(plain(canonical(plain(image(each)))) for image in self._symmetries)}
                for each in solutions
            ]

    def picture(self, solution: Solution) -> str:
        with contextlib.suppress(BadInput):  # an invalid solution can be of any shape
            if self.problem.draw:
                return str(self.ask(self.problem.draw, "draw", solution) or "")
        return ""

    @cached_property
    def _symmetries(self) -> list[Function]:
        symmetries = self.problem.symmetries if self.unique else None
        return list(self.ask(symmetries, "symmetries")) if symmetries else []

    def bound(self, function: Function, wants: Callable[[str], bool] = bool) -> Function:
        """The function with the instance filled in, for many calls. Call it under `guarded`."""
        given = {key: value for key, value in self.instance.items() if wants(key)}
        if self.names and any(map(takes_names, signature_of(function).parameters.values())):
            given["known_as"] = self.names
        if not (changeable := {key: given[key] for key in self._changeable if key in given}):
            return partial(function, **given)
        return lambda *arguments: function(*arguments, **given | copy.deepcopy(changeable))

    def _reading_of(self, result: Any) -> str | None:
        name = self.problem.name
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
