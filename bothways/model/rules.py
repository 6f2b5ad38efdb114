"""The rules of a standalone model are its own constraints."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from bothways.core.captured import WHOLE, Outline, at_solve
from bothways.core.errors import Misshapen
from bothways.core.faults import LeftFree, SameSolution
from bothways.core.plain import Solution, as_pairs, flattened
from bothways.core.problem import StandaloneModel
from bothways.core.rules import Rules, Sense
from bothways.core.scores import Score
from bothways.core.sources import Function
from bothways.model.evaluator import Values
from bothways.model.inspection import Inspection
from bothways.text.phrases import counted
from bothways.text.variables import layout

# Values for what a solution shows -> the best values for every variable, if there are any.
Complete = Callable[[tuple[int, ...]], Values | None]


class ModelRules(Rules):
    problem: StandaloneModel
    checked = has_many_forms = is_own_checker = True

    def __init__(self, problem: StandaloneModel, model: Inspection, complete: Complete) -> None:
        captured, proto, patterns = model.captured, model.proto, problem.origin.patterns
        self.problem, self.instance = problem, captured.instance
        self.model, self.shown, self._complete = model, model.shown(patterns), complete
        self.solve, self.origins = captured.solve, captured.origins
        self.ignores_repeats = bool(patterns)
        self._names = tuple(each.name for each in self.shown)
        self.outline = Outline(self._names, len(proto.variables), model.kinds, self.solve)
        self.labels = {v: own for v in range(len(model.names)) if (own := model.labels_of(v))}

    @property
    def title(self) -> str:
        arguments = ", ".join(f"{key}={value!r}" for key, value in self.instance.items())
        return at_solve(f"{self.problem.name} {arguments}".strip(), self.solve)

    @cached_property
    def sense(self) -> Sense | None:
        proto = self.model.proto
        if proto.floating_point_objective.vars:
            return "max" if proto.floating_point_objective.maximize else "min"
        if proto.objective.vars:
            return "max" if proto.objective.scaling_factor < 0 else "min"
        return None

    def examine(self, solution: Solution) -> tuple[Solution, str | None]:
        whole = self._whole(solution)
        if whole is None:
            return self._labelled(self._guessed(solution)), "the model does not allow these values"
        return self._labelled([each.value(whole) for each in self.shown]), self.model.objection(
            whole
        )

    def values(self, solutions: Sequence[Solution], given: Sequence[Solution]) -> list[Score]:
        return [self._value(self._whole(each) or ()) if self.sense else 0 for each in given]

    def families(self, solutions: list[Solution]) -> list[set[Solution]]:
        return [{each} for each in solutions]

    def picture(self, solution: Solution) -> str:
        fits = isinstance(solution, tuple) and len(solution) == len(self._names)
        return layout(self._names, solution) if fits else ""

    def ask(self, function: Function, part: str, *arguments: Any) -> Any:
        return function(*arguments, **self.instance)

    def left_free(self, same: SameSolution) -> LeftFree:
        """The variables in which two of a backend's answers for one solution differ."""
        free = [v for v, (a, b) in enumerate(zip(same.first[1:], same.second[1:])) if a != b][:5]
        lines = {
            replace(line, called_from=())
            for v in free
            if (line := self.model.captured.origins.of_variable(v))
        }
        names = tuple(self.model.names[v] for v in free)
        return LeftFree(self.examine(same.first)[0], names, tuple(sorted(lines)), by_itself=True)

    def _value(self, whole: Values) -> Score:
        return self.model.evaluator.objective(whole) or 0

    def _whole(self, answer: Solution) -> Values | None:
        """A backend gives every variable's value, and a user's solver only those that are shown."""
        if isinstance(answer, tuple) and answer[:1] == (WHOLE,):
            return answer[1:]
        values = self._guessed(answer)
        direct = {s.terms[0][0]: v for s, v in zip(self.shown, values) if s.is_variable}
        if len(direct) == len(values) == len(self.model.names):
            return [direct[v] for v in range(len(direct))]
        return self._complete(tuple(values))

    def _guessed(self, answer: Solution) -> list[int]:
        """The shown values, from a dict by name or by key, or from lists nested in any way."""
        shown, labels = self.shown, self.model.captured.labels
        values, answer = list(flattened(answer)), as_pairs(answer)
        if type(answer) is tuple and all(type(pair) is tuple and len(pair) == 2 for pair in answer):
            by_key = {tuple(flattened(key)): value for key, value in answer}
            for keys in ([(s.name,) for s in shown], [s.path for s in shown]):
                if len(answer) == len(shown) and by_key.keys() == set(keys):
                    values = [by_key[key or ()] for key in keys]
        if labels:
            values = [labels.index(value) if value in labels else -1 for value in values]
        if len(values) != len(shown) or not all(type(value) is int for value in values):
            first = ", ".join(each.name for each in shown[:3]) + (", ..." if len(shown) > 3 else "")
            raise Misshapen(f"expected {counted(len(shown), 'value')}, for {first}")
        return values

    def _labelled(self, values: list[int]) -> Solution:
        labels = self.model.captured.labels
        return tuple(labels[v] if labels and 0 <= v < len(labels) else v for v in values)
