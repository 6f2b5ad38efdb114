"""The class that users know as `bothways.Solver`."""

from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback
from ortools.sat.python.cp_model_helper import CpSolverStatus

from bothways import backends
from bothways.core.errors import BadInput, brief
from bothways.dropin.solving import solve_on
from bothways.model.capture.intercept import SolveCall, offered


def one_backend(name: str) -> str:
    if not isinstance(name, str):
        raise BadInput(f"expected the name of a backend, such as 'choco', not {brief(name)}")
    first, *others = backends.choose([name])
    if others:
        raise BadInput(f"{name} is a group of backends; name one of them, such as {first}")
    return first


class DropInSolver(CpSolver):
    """A `CpSolver` whose searches run on another backend, such as "choco" or "mac+mrv".

    It raises BadInput for what that backend cannot do, and RuntimeError if the backend fails.
    """

    def __init__(self, backend: str = "cpsat") -> None:
        super().__init__()
        self.backend = one_backend(backend)

    def __repr__(self) -> str:
        return f"bothways.Solver({self.backend!r})"

    def solve(
        self, model: CpModel, solution_callback: CpSolverSolutionCallback | None = None
    ) -> CpSolverStatus:
        call: SolveCall = SolveCall(
            model, lambda: solve_on(self.backend, call), self, solution_callback
        )
        status: CpSolverStatus = offered(call)
        return status

    def SolveWithSolutionCallback(
        self, model: CpModel, callback: CpSolverSolutionCallback
    ) -> CpSolverStatus:
        return self.solve(model, callback)

    def status_name(self, status: CpSolverStatus | None = None) -> str:
        """With no argument, OR-Tools 9.15's own method fails."""
        return super().status_name(self.response_proto.status if status is None else status)
