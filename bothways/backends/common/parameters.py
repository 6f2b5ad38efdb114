"""CP-SAT's parameters in a backend's name, as in `cpsat+num_workers=8+linearization_level=2`."""

import json
import re
from difflib import get_close_matches
from functools import cache
from typing import Any

from bothways.core.errors import BadInput, brief, unknown

_RESERVED = {
    "enumerate_all_solutions": "bothways sets it for each task; use --all or --first",
    "fix_variables_to_their_hinted_value": "it changes what a solution is; set it in the script",
    "instantiate_all_variables": "it changes what a solution is",
}


def stem(name: str) -> str:
    """The backend's name without its parameters."""
    return name.partition("+")[0]


@cache
def parameters_in(name: str) -> str:
    """Its parameters, checked, in protobuf's text format."""
    if name == stem(name):
        return ""
    from google.protobuf import text_format
    from ortools.sat.sat_parameters_pb2 import SatParameters

    parameters, fields = SatParameters(), SatParameters.DESCRIPTOR.fields_by_name
    for word in re.split(r"\+(?!\d)", name)[1:] or [""]:  # but not at the plus of 1e+9
        key, _, value = word.partition("=")
        if key and key not in fields:
            raise _unknown(key, list(fields))
        if not (key and value):
            example = f"{stem(name)}+{key}=VALUE" if key else f"{stem(name)}+num_workers=8"
            raise BadInput(f"{brief(name)}: a parameter needs a name and a value, as in {example}")
        if key in _RESERVED:
            raise BadInput(f"{key} cannot go in a backend's name: {_RESERVED[key]}")
        field = fields[key]
        if not field.is_repeated and field in dict(parameters.ListFields()):
            raise BadInput(f"the backend {brief(name)} has {key} twice")
        literal = json.dumps(value) if field.type == field.TYPE_STRING else value
        try:
            text_format.Merge(f"{key}: {literal}", parameters)
        except (text_format.ParseError, ValueError):
            raise _bad_value(field, value) from None
    _require_valid(name, text := text_format.MessageToString(parameters))
    return str(text)


def time_limit(parameters: str) -> float | None:
    """The `max_time_in_seconds` among parameters in text format."""
    found = re.search(r"^max_time_in_seconds: (\d\S*)", parameters, re.MULTILINE)
    return float(found[1]) if found else None


def _unknown(key: str, known: list[str]) -> BadInput:
    """There are too many to list, so the nearest is offered however far it is."""
    alike = [each for each in known if key.lower() in each]
    near = get_close_matches(key, known, 1, 0.8) or get_close_matches(key, alike or known, 1, 0)
    return BadInput(f"CP-SAT has no parameter called {brief(key)}; did you mean {near[0]}?")


def _bad_value(field: Any, value: str) -> BadInput:
    if field.enum_type:
        return unknown(f"value of {field.name}", value, field.enum_type.values_by_name)
    kind = {
        field.TYPE_BOOL: "true or false",
        field.TYPE_DOUBLE: "a number",
        field.TYPE_INT32: "a whole number of at most 32 bits",
        field.TYPE_INT64: "a whole number of at most 64 bits",
    }.get(field.type, "a message in protobuf's text format")
    return BadInput(f"{field.name} must be {kind}, not {brief(value)}")


def _require_valid(name: str, text: str) -> None:
    """CP-SAT checks ranges and combinations only when it solves, so give it an empty model."""
    from ortools.sat.python import cp_model_helper as helper  # which spares us NumPy and pandas

    parameters, solver = helper.SatParameters(), helper.SolveWrapper()
    parameters.merge_text_format(text)
    parameters.log_to_stdout = parameters.catch_sigint_signal = False
    solver.set_parameters(parameters)
    response = solver.solve(helper.CpModelProto())
    if response.status == helper.CpSolverStatus.MODEL_INVALID:
        raise BadInput(f"CP-SAT rejects {brief(name)}: {response.solution_info}")
