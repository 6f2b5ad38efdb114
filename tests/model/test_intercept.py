"""A handler stands in for every spelling of solve, and may let the call go ahead."""

import constraint
import pytest
from ortools.sat.python import cp_model

from bothways.model.capture.intercept import intercepted


class Counter(cp_model.CpSolverSolutionCallback):
    seen = 0

    def on_solution_callback(self):
        self.seen += 1


@pytest.mark.parametrize(
    ("spelling", "seen"),
    [("solve", 1), ("Solve", 1), ("SolveWithSolutionCallback", 1), ("SearchForAllSolutions", 3)],
)
def test_a_call_that_proceeds_is_solved_for_real(spelling, seen):
    model, solver, counter, calls = cp_model.CpModel(), cp_model.CpSolver(), Counter(), []
    model.new_int_var(1, 3, "x")
    with intercepted(lambda call: calls.append(call) or call.proceed()):
        assert getattr(solver, spelling)(model, counter) == cp_model.OPTIMAL
    assert [(c.model, c.solver, c.callback) for c in calls] == [(model, solver, counter)]
    assert counter.seen == seen


def test_the_handlers_answer_replaces_the_librarys_until_it_is_taken_away():
    problem = constraint.Problem()
    problem.addVariable("x", [7])
    with intercepted(lambda call: "ours"):
        assert problem.getSolution() == cp_model.CpSolver().solve(cp_model.CpModel()) == "ours"
    assert problem.getSolution() == {"x": 7}
