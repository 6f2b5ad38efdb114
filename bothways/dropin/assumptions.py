"""Which of a model's assumptions are enough to make it infeasible."""

from ortools.sat.python.cp_model import CpModel

from bothways.core.limits import LIMITS
from bothways.core.subsets import minimal
from bothways.dropin.search import BackendSearch, WallTimer


def core(backend: str, model: CpModel, timer: WallTimer) -> list[int]:
    """The model must be infeasible. An assumption goes only once the rest are shown to suffice.

    The program may never ask for them, so this takes no longer than the proof did, or a time slice.
    """
    if not len(model.proto.assumptions):
        return []
    timer.limit = min(timer.limit, timer.seconds + max(timer.seconds, LIMITS.time_slice))
    trial = model.clone()
    if trial.proto.has_objective() and not len(trial.proto.objective.domain):
        trial.proto.clear_objective()
    trial.proto.clear_floating_point_objective()

    def is_infeasible(assumed: list[int]) -> bool:
        if timer.is_up:
            return False
        trial.clear_assumptions()
        trial.proto.assumptions.extend(assumed)
        search = BackendSearch(backend, str(trial.proto), timer)
        return search.run() and not search.is_answered

    return minimal(list(dict.fromkeys(model.proto.assumptions)), is_infeasible)
