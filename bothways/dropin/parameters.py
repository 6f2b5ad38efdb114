"""The parameters that ask for something which a backend cannot give, and the gap limits.

Those that change what a solution is are in model/capture/parameters.py. Those that end a search in
a way that we can follow are read in solving.py, and the rest only tune CP-SAT.
"""

from ortools.sat.python.cp_model_helper import SatParameters

from bothways import backends
from bothways.core.errors import BadInput

_OWN_UNITS = "is in CP-SAT's own units; use max_time_in_seconds"
_OWN_PRESOLVE = "needs CP-SAT's own presolve; remove it"
_OWN_LIMITS = {
    "max_deterministic_time": _OWN_UNITS,
    "max_number_of_conflicts": _OWN_UNITS,
    "max_num_deterministic_batches": _OWN_UNITS,
    "stop_after_presolve": _OWN_PRESOLVE,
    "stop_after_root_propagation": _OWN_PRESOLVE,
}
_NEVER = {"fill_tightened_domains_in_response": "asks for more than a solution; remove it"}
_DEFAULTS = SatParameters()


def require_possible(parameters: SatParameters, backend: str) -> None:
    # CP-SAT itself keeps to its own limits, but as a backend it drops them in order to list.
    takes_them = backends.capabilities(backend).takes_parameters
    keeps_limits = takes_them and not parameters.enumerate_all_solutions
    for name, why in (_NEVER if keeps_limits else _NEVER | _OWN_LIMITS).items():
        if getattr(parameters, name) != getattr(_DEFAULTS, name):
            raise BadInput(f"bothways cannot honour {name} on {backend}, for it {why}")


def is_within_gap(parameters: SatParameters, value: float, bound: float) -> bool:
    """Whether a gap limit that the program has set is met. CP-SAT's default one ends nothing."""
    gap, absolute = abs(value - bound), parameters.absolute_gap_limit
    allowed = parameters.relative_gap_limit * max(1, abs(value))
    # With no gap at all the proof is about to come, and is worth waiting for.
    return 0 < gap <= max(allowed, 0 if absolute == _DEFAULTS.absolute_gap_limit else absolute)
