"""What a formulation returns: a model, the variables of a solution, and perhaps a decoder."""

import numbers
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ortools.sat.python import cp_model

from bothways.core.captured import WHOLE
from bothways.core.errors import Misshapen, brief
from bothways.core.plain import flattened
from bothways.core.scores import Score
from bothways.model.cpsat.readback import read_objective
from bothways.model.form.expressions import Linear, Values, linear, variables_in


class Formulation:
    def __init__(self, result: Any) -> None:
        if not (len(result) == 2 or (len(result) == 3 and callable(result[2]))):
            raise Misshapen("expected `return model, variables`, or with a decoding function third")
        self.model: cp_model.CpModel = result[0]
        self.leaves: list[Linear] = []  # the variables, or expressions, in the order given
        self.paths: list[tuple[Any, ...]] = []  # the indices and keys that lead to each
        self._whole = isinstance(result[1], str) and result[1] == WHOLE  # every variable, as it is
        self._arrange = self._layout(() if self._whole else result[1], ())
        self._decoder: Callable[[Any], Any] = result[2] if len(result) == 3 else lambda same: same
        self.wanted = list(dict.fromkeys(v for leaf in self.leaves for v, _ in leaf.terms))
        if self._whole:
            self.wanted = list(range(len(self.model.proto.variables)))
        if problem := self.model.validate():
            raise ValueError(f"CP-SAT rejects the model: {' '.join(problem.split())[:200]}")
        objective = read_objective(self.model)
        self.objective = objective if objective and objective.minimise.terms else None
        scored = variables_in([self.objective.minimise] if self.objective else [])
        self.reported = list(dict.fromkeys([*self.wanted, *scored]))
        self._latest: Values = {}

    def decode(self, values: Iterable[int]) -> Any:
        """The solution for these values of the wanted variables, or of all the reported ones."""
        if self._whole:
            return (WHOLE, *values)
        self._latest = by_variable = dict(zip(self.reported, values))
        return self._decoder(self._arrange(by_variable))

    @property
    def optimum(self) -> Score | None:
        """The objective's value at the solution that was decoded last."""
        return self.objective.value(self._latest) if self.objective and self._latest else None

    def _layout(self, part: Any, path: tuple[Any, ...]) -> Callable[[Values], Any]:
        """A function that gives the same nesting as `part`, with values in place of variables."""
        if isinstance(part, cp_model.LinearExpr):
            flat = cp_model.FlatIntExpr(part)
            leaf = linear(zip((variable.index for variable in flat.vars), flat.coeffs), flat.offset)
        elif isinstance(part, numbers.Integral):
            leaf = Linear((), int(part))
        elif isinstance(part, Mapping):
            entries = {
                key: self._layout(item, (*path, *flattened(key))) for key, item in part.items()
            }
            return lambda values: {key: entry(values) for key, entry in entries.items()}
        elif isinstance(part, Iterable) and not isinstance(part, str):
            items = [self._layout(item, (*path, at)) for at, item in enumerate(part)]
            return lambda values: [item(values) for item in items]
        else:
            raise Misshapen(f"expected the model's variables after the model, not {brief(part)}")
        self.leaves.append(leaf)
        self.paths.append(path)
        return leaf.value
