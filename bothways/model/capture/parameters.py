"""The parameters of CP-SAT that change what a solution is.

The others only steer, limit or log the search, round a floating objective, or apply to linear
programs. That was checked for every parameter of OR-Tools 9.15.
"""

from typing import Any

from ortools.sat.python.cp_model import CpModel

from bothways.core.errors import BadInput


def honour(parameters: Any, model: CpModel) -> None:
    """Add to the model what the parameters require of a solution, or refuse them."""
    if not all(own.instantiate_all_variables for own in (parameters, *parameters.subsolver_params)):
        raise BadInput(
            "the solver has instantiate_all_variables = False, which lets a solution leave "
            "variables open; bothways takes only whole solutions, so remove that parameter"
        )
    if parameters.fix_variables_to_their_hinted_value and model.proto.has_solution_hint():
        hint = model.proto.solution_hint
        for index, value in list(zip(hint.vars, hint.values)):
            model.add(model.get_int_var_from_proto_index(index) == value)
