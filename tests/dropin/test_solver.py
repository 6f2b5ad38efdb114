"""What `bothways.Solver` does that CP-SAT has no need to: refuse, check, and outlive a backend."""

import os
import threading

import pytest
from conftest import inspected
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import FEASIBLE, OPTIMAL

import bothways
from bothways.core.captured import WHOLE
from bothways.core.limits import LIMITS
from bothways.core.runs import Seconds
from bothways.dropin import workers
from bothways.engine.improvements import Bounded, Improved
from bothways.engine.sender import Solutions
from bothways.engine.solve import RunResult
from bothways.model.capture.intercept import intercepted
from bothways.process.messages import Timing
from bothways.process.worker import Worker


class Calls(cp_model.CpSolverSolutionCallback):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def on_solution_callback(self):
        self.function(self)


@pytest.fixture
def model():
    """The most that x can be is 90."""
    model = cp_model.CpModel()
    model.x = model.new_int_var(0, 100, "x")
    model.add(model.x <= 90)
    model.maximize(model.x)
    return model


@pytest.fixture
def says(monkeypatch):
    """The backend sends these messages, and ends. A function among them is called instead."""

    def says(*steps):
        def call(worker, *job, listen, **limits):
            for step in (Timing(), *steps):
                listen(step() if callable(step) else step)
            return RunResult(Seconds())

        monkeypatch.setattr(Worker, "call", call)

    return says


def better(x):
    return Improved(0, (WHOLE, x), x)


def best(x):
    return Solutions([(WHOLE, x)])


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        ([best(95)], "invalid solution: it breaks the constraint: x <= 90"),
        ([better(-1)], "invalid solution: x cannot be -1"),
        ([better(5)], "claims that there is no solution"),
        ([better(5), best(4)], "claims that no solution is better than 4"),
        ([Bounded(0, 3, "max"), better(5)], "claims that no solution is better than 3"),
    ],
)
def test_a_wrong_backend_is_an_error_and_not_an_answer(model, says, steps, complaint):
    says(*steps)
    solver, seen = bothways.Solver("mac"), []
    with pytest.raises(RuntimeError, match=f"the backend mac .*{complaint}"):
        solver.solve(model, Calls(lambda c: seen.append(c.value(model.x))))
    assert set(seen) <= {5}
    with pytest.raises(RuntimeError, match="no solution to read"):
        solver.value(model.x)


def test_the_time_limit_leaves_the_incumbent_and_the_bound(model, says, monkeypatch):
    solver, bounds, now = bothways.Solver("mac"), [], LIMITS.clock.now
    solver.parameters.max_time_in_seconds, solver.best_bound_callback = 100, bounds.append

    def wait():
        monkeypatch.setattr(LIMITS.clock, "now", lambda: now() + 100)

    says(better(5), Bounded(0, 95, "max"), better(7), wait, best(90))
    assert solver.solve(model) == FEASIBLE and solver.status_name() == "FEASIBLE"
    assert (solver.objective_value, solver.best_objective_bound, bounds) == (7, 95, [95])


@pytest.mark.parametrize(
    ("name", "limit", "outcome"),
    [
        ("relative_gap_limit", 0.25, (FEASIBLE, 80)),
        ("absolute_gap_limit", 30, (FEASIBLE, 70)),
        ("absolute_gap_limit", 5, (OPTIMAL, 90)),
    ],
)
def test_a_gap_limit_may_end_a_search_but_proves_nothing(model, says, name, limit, outcome):
    says(better(5), better(70), better(80), best(90))
    solver = bothways.Solver("mac")
    setattr(solver.parameters, name, limit)
    assert (solver.solve(model), solver.objective_value) == outcome


def test_ctrl_c_keeps_the_incumbent_unless_the_program_wants_it(model, says):
    def interrupt():
        raise KeyboardInterrupt

    says(better(5), interrupt)
    solver = bothways.Solver("mac")
    assert (solver.solve(model), solver.objective_value) == (FEASIBLE, 5)
    solver.parameters.catch_sigint_signal = False
    with pytest.raises(KeyboardInterrupt):
        solver.solve(model)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("instantiate_all_variables", False),
        ("max_deterministic_time", 1),
        ("stop_after_presolve", True),
        ("fill_tightened_domains_in_response", True),
    ],
)
def test_a_parameter_that_cannot_be_honoured_is_refused(model, name, value):
    solver = bothways.Solver("mac")
    setattr(solver.parameters, name, value)
    with pytest.raises(bothways.BadInput, match=name):
        solver.solve(model)


def test_cp_sat_gets_the_programs_own_parameters(model):
    model.clear_objective()
    model.add_decision_strategy([model.x], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    solver = bothways.Solver("cpsat+num_workers=1")
    solver.parameters.search_branching = cp_model.FIXED_SEARCH
    assert (solver.solve(model), solver.value(model.x)) == (OPTIMAL, 90)
    solver.parameters.stop_after_presolve = True
    assert solver.solve(model) == cp_model.UNKNOWN


def test_what_a_backend_cannot_do_is_said(model):
    for name, complaint in [("chocco", "did you mean choco"), ("textbook", "group"), (3, "name")]:
        with pytest.raises(bothways.BadInput, match=complaint):
            bothways.Solver(name)
    model.clear_objective()
    solver = bothways.Solver("mac+restarts")
    with pytest.raises(bothways.BadInput, match="cannot list"):
        solver.SearchForAllSolutions(model, Calls(print))
    model.new_int_var(0, 10**12, "wide")
    with pytest.raises(bothways.BadInput, match=r"mac cannot solve this model: .*domains"):
        bothways.Solver("mac").solve(model)


def test_solves_share_a_worker_even_from_threads_that_have_ended(model, monkeypatch):
    statuses = [bothways.Solver("mac").solve(model)]
    monkeypatch.setattr(workers, "Worker", None)  # so that no other can be started
    for name in ("python-constraint", "backtracking"):
        thread = threading.Thread(
            target=lambda n=name: statuses.append(bothways.Solver(n).solve(model))
        )
        thread.start()
        thread.join()
    assert statuses == [OPTIMAL] * 3


def test_a_callback_can_go_back_to_the_real_solver(model):
    seen = []
    callback = Calls(lambda c: seen.append(c.value(model.x)))
    bothways.Solver("mac").solve(model, callback)
    model.add(model.x == 3)
    cp_model.CpSolver().solve(model, callback)
    assert seen[-2:] == [90, 3]


def test_the_commands_take_its_model_as_they_do_any_other(model):
    with intercepted(lambda call: inspected(call.model).names):
        assert bothways.Solver("mac").Solve(model) == ["x"]


@pytest.mark.extras
def test_a_crash_costs_only_that_solve(model, monkeypatch):
    begin, solver = Worker.begin, bothways.Solver("mac")
    with monkeypatch.context() as patch:
        patch.setattr(Worker, "begin", lambda *a, **k: (begin(*a, **k), kill(a[0])))
        with pytest.raises(RuntimeError, match=r"the backend mac failed: its process"):
            solver.solve(model)
    assert (solver.solve(model), solver.objective_value) == (OPTIMAL, 90)


def kill(worker):
    os.kill(worker._child.process.pid, 9)  # noqa: SLF001


@pytest.mark.extras
def test_a_callback_may_solve_another_model(model):
    other, inner = model.clone(), []
    other.minimize(other.get_int_var_from_proto_index(0))
    callback = Calls(lambda _: inner.append(bothways.Solver("mac").solve(other)))
    solver = bothways.Solver("mac")
    assert (solver.solve(model, callback), solver.objective_value) == (OPTIMAL, 90)
    assert set(inner) == {OPTIMAL}
