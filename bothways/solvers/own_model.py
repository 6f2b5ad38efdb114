"""Take the model from a puzzle's solver that builds one and then solves it by itself."""

import contextlib
import functools
from collections.abc import Iterator
from math import isqrt
from typing import Any
from unittest import mock

from ortools.sat.python import cp_model

from bothways.core.errors import Misshapen
from bothways.core.sources import Function
from bothways.model.capture.intercept import SolveCall, Taken, intercepted

_READERS = ("value", "boolean_value", "Value", "BooleanValue")


def as_formulation(function: Function) -> Function:
    """A solution is the variables whose values the function asks for, or else all of them."""

    @functools.wraps(function)
    def build(**arguments: Any) -> Any:
        taken: list[Any] = []
        asked: set[int] = set()
        with contextlib.suppress(Taken), _watching(taken, asked):
            function(**arguments)
        if not taken:
            raise Misshapen("it solves no model")
        if not isinstance(model := taken[0], cp_model.CpModel):
            return model
        indices = sorted(asked) or range(len(model.proto.variables))
        variables = [model.get_int_var_from_proto_index(index) for index in indices]
        side = isqrt(len(variables))
        if side * side == len(variables) and all(list(v.proto.domain) == [0, 1] for v in variables):
            return model, [variables[at : at + side] for at in range(0, side * side, side or 1)]
        return model, variables

    return build


@contextlib.contextmanager
def _watching(taken: list[Any], asked: set[int]) -> Iterator[None]:
    """CP-SAT finds one solution of the first model, for the function to read."""

    def solve_once(call: SolveCall) -> Any:
        if taken:
            raise Taken
        if not call.solver:
            taken.append(call.model)
            raise Taken
        taken.append(call.model.clone())
        taken[0].own_parameters = str(call.solver.parameters)
        call.solver.parameters.stop_after_first_solution = True
        return call.proceed()

    def noted(method: Function) -> Function:
        def read(solver: Any, expression: Any) -> Any:
            if isinstance(expression, cp_model.IntVar):
                asked.add(expression.index)
            return method(solver, expression)

        return read

    with contextlib.ExitStack() as stack:
        stack.enter_context(intercepted(solve_once))
        for owner in (cp_model.CpSolver, cp_model.CpSolverSolutionCallback):
            for name in _READERS:
                stack.enter_context(mock.patch.object(owner, name, noted(getattr(owner, name))))
        yield
