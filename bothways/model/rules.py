"""The rules of a model by itself are its own constraints."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace

from bothways.core.captured import WHOLE, Outline
from bothways.core.errors import Misshapen
from bothways.core.faults import LeftFree, SameSolution
from bothways.core.plain import Solution, flattened
from bothways.core.puzzle import Puzzle
from bothways.core.rules import Rules
from bothways.core.scores import Score
from bothways.model.evaluator import Values
from bothways.model.inspection import Inspection
from bothways.text.phrases import counted

# Values for what a solution shows -> the best values for every variable, if there are any.
Complete = Callable[[tuple[int, ...]], Values | None]


class ModelRules(Rules):
    def __init__(
        self, puzzle: Puzzle, model: Inspection, patterns: Sequence[str], complete: Complete
    ) -> None:
        super().__init__(puzzle, model.captured.instance)
        self.model, self.shown, proto = model, model.shown(patterns), model.proto
        names = tuple(each.name for each in self.shown)
        self.outline = Outline(
            names, len(proto.variables), model.kinds, bool(patterns), model.captured.solve
        )
        self.checked, self.sense, self._complete = True, None, complete
        self.labels = {v: own for v in range(len(model.names)) if (own := model.labels_of(v))}
        if proto.floating_point_objective.vars:
            self.sense = "max" if proto.floating_point_objective.maximize else "min"
        elif proto.objective.vars:
            self.sense = "max" if proto.objective.scaling_factor < 0 else "min"

    def examine(self, solution: Solution) -> tuple[Solution, str | None]:
        whole = self._whole(solution)
        if whole is None:
            return self._labelled(self._guessed(solution)), "the model does not allow these values"
        return self._labelled([each.value(whole) for each in self.shown]), self._objection(whole)

    def values(self, solutions: Sequence[Solution], given: Sequence[Solution]) -> list[Score]:
        return [self._value(self._whole(each) or ()) if self.sense else 0 for each in given]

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

    def _objection(self, whole: Values) -> str | None:
        model, evaluator = self.model, self.model.evaluator
        if (stray := evaluator.stray(whole)) is not None:
            return f"{model.names[stray]} cannot be {whole[stray]}"
        if (broken := evaluator.broken(whole)) is not None:
            line = model.captured.origins.of_constraint(broken)
            place = f" at {os.path.basename(line.file)}, line {line.number}" if line else ""
            return f"it breaks the constraint{place}: {model.describe(broken)}"
        if model.proto.objective.domain and evaluator.objective(whole) is None:
            return "its objective is outside the objective's domain"
        return None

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
        values = list(flattened(answer))
        if type(answer) is tuple and all(type(pair) is tuple and len(pair) == 2 for pair in answer):
            by_key = {tuple(flattened(key)): value for key, value in answer}
            for keys in ([(s.name,) for s in shown], [s.path for s in shown]):
                if len(answer) == len(shown) and by_key.keys() == set(keys):
                    values = [by_key[key or ()] for key in keys]
        if labels:
            values = [labels.index(value) if value in labels else -1 for value in values]
        if len(values) != len(shown) or not all(type(value) is int for value in values):
            first = ", ".join(each.name for each in shown[:3]) + ", ..." * (len(shown) > 3)
            raise Misshapen(f"expected {counted(len(shown), 'value')}, for {first}")
        return values

    def _labelled(self, values: list[int]) -> Solution:
        labels = self.model.captured.labels
        return tuple(labels[v] if labels and 0 <= v < len(labels) else v for v in values)
