"""One suite for the real CpSolver, for `bothways.Solver`, and for the CpSolver that `run` leaves.

The real one runs every test too, so what is expected of the others is what it really does.
"""

from itertools import combinations, pairwise, product

import pandas as pd
import pytest
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import FEASIBLE, INFEASIBLE, MODEL_INVALID, OPTIMAL, UNKNOWN

import bothways
from bothways import backends
from bothways.dropin.solving import solve_on
from bothways.model.capture.intercept import intercepted

QUICK = ("real", "cpsat", "python-constraint", "mac+mrv")
WEIGHTS, PRICES, ROOM = (5, 4, 6, 3, 7, 2), (10, 40, 30, 50, 35, 15), 13
BEST = max(
    sum(p for p, taken in zip(PRICES, bag) if taken)
    for bag in product((0, 1), repeat=6)
    if sum(w for w, taken in zip(WEIGHTS, bag) if taken) <= ROOM
)


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(name, marks=[pytest.mark.extras] * (name not in QUICK))
        for name in dict.fromkeys([*QUICK, *backends.names()])
    ],
)
def backend(request):
    if request.param in backends.names() and request.param not in backends.installed():
        pytest.skip(f"{request.param} is not installed")
    return request.param


@pytest.fixture
def own(backend):
    """A solver in the one way that the tests which cost a worker, or take time, can afford."""
    return cp_model.CpSolver() if backend == "real" else bothways.Solver(backend)


@pytest.fixture(params=["Solver", "run"])
def solver(request, backend, own):
    if request.param == "Solver":
        yield own
        return
    with intercepted(lambda call: call.proceed() if backend == "real" else solve_on(backend, call)):
        yield cp_model.CpSolver()


class Recorder(cp_model.CpSolverSolutionCallback):
    def __init__(self, read, stop_at=None):
        super().__init__()
        self.read, self.stop_at, self.seen = read, stop_at, []

    def on_solution_callback(self):
        self.seen.append(self.read(self))
        if len(self.seen) == self.stop_at:
            self.stop_search()


def knapsack(prices=PRICES):
    model = cp_model.CpModel()
    taken = [model.new_bool_var(f"taken{k}") for k in range(6)]
    model.add(sum(w * x for w, x in zip(WEIGHTS, taken)) <= ROOM)
    model.maximize(worth := sum(p * x for p, x in zip(prices, taken)))
    return model, worth


def pairs(n=3):
    model = cp_model.CpModel()
    x, y = model.new_int_var(0, n, "x"), model.new_int_var(0, n, "y")
    model.add(x < y)
    return model, x, y


def golomb(marks=13):
    model = cp_model.CpModel()
    at = [model.new_int_var(0, 300, f"at{k}") for k in range(marks)]
    for a, b in pairwise(at):
        model.add(a < b)
    model.add_all_different(b - a for a, b in combinations(at, 2))
    return model, at


def test_values_of_variables_literals_and_expressions(solver):
    model, x, y = pairs()
    flag = model.new_bool_var("flag")
    model.add(x + y == 5)
    model.add(x == 0).only_enforce_if(flag)
    status = solver.solve(model)
    assert (status, solver.status_name(status)) == (OPTIMAL, "OPTIMAL")
    assert [solver.value(each) for each in (x, y, 2 * x - y + 7, ~flag, 4)] == [2, 3, 8, 1, 4]
    assert [solver.boolean_value(each) for each in (flag, ~flag, True)] == [False, True, True]
    assert solver.float_value(0.5 * y + 1) == 2.5
    assert list(solver.response_proto.solution) == [2, 3, 0]
    numbers = pd.Series([x, y], index=["a", "b"])
    assert solver.values(numbers).to_dict() == {"a": 2, "b": 3}
    assert solver.float_values(numbers * 0.5).to_dict() == {"a": 1, "b": 1.5}
    assert solver.boolean_values(pd.Series([flag, ~flag])).tolist() == [False, True]


def test_an_optimum_with_its_bound_and_statistics(solver):
    model, worth = knapsack()
    before = str(model.proto)
    assert solver.solve(model) == OPTIMAL
    assert solver.objective_value == solver.best_objective_bound == solver.value(worth) == BEST
    assert type(solver.objective_value) is float and str(model.proto) == before
    assert f"status: OPTIMAL\nobjective: {BEST}\nbest_bound: {BEST}\n" in solver.response_stats()
    assert min(solver.num_conflicts, solver.num_branches, solver.num_booleans) >= 0
    assert solver.wall_time > 0 and solver.user_time > 0


def test_floating_and_constant_objectives(solver):
    model, worth = knapsack([price / 4 for price in PRICES])
    model.minimize(0.5 - worth)
    assert (solver.solve(model), solver.objective_value) == (OPTIMAL, 0.5 - BEST / 4)
    model.minimize(7)
    assert (solver.solve(model), solver.objective_value) == (OPTIMAL, 7)


def test_solving_again_after_each_change(solver):
    model, x, y = pairs(2)
    model.maximize(x + y)
    totals = []
    while solver.solve(model) == OPTIMAL:
        totals.append(solver.value(x + y))
        model.add(x + y < totals[-1])
    assert totals == [3, 2, 1] and solver.response_proto.status == INFEASIBLE


def test_an_invalid_model_or_limit_is_a_status(solver):
    model, *_ = pairs()
    model.new_int_var(1, 0, "empty")
    assert solver.solve(model) == MODEL_INVALID and "empty" in solver.solution_info()
    solver.parameters.max_time_in_seconds = -1
    assert solver.solve(pairs()[0]) == MODEL_INVALID


def test_nothing_can_be_read_before_a_solve(solver):
    for reader in (solver, Recorder(None)):
        with pytest.raises(RuntimeError, match="has not been called"):
            reader.value(1)


def test_a_callback_sees_each_improvement(solver):
    model, worth = knapsack()
    solver.parameters.enumerate_all_solutions = True  # which an objective overrules
    recorder = Recorder(lambda c: (c.objective_value, c.value(worth), c.best_objective_bound))
    assert solver.solve(model, recorder) == OPTIMAL
    values = [value for value, _, _ in recorder.seen]
    assert values == sorted(set(values)) and values[-1] == BEST == recorder.objective_value
    assert all(value == read <= BEST <= bound for value, read, bound in recorder.seen)


def test_enumeration(solver):
    model, x, y = pairs()
    recorder = Recorder(lambda c: (c.value(x), c.value(y)))
    assert solver.solve(model, recorder) == OPTIMAL and len(recorder.seen) == 1
    recorder.seen.clear()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.fill_additional_solutions_in_response = True
    solver.parameters.solution_pool_size = 100
    assert solver.solve(model, solution_callback=recorder) == OPTIMAL
    kept = [tuple(each.values) for each in solver.response_proto.additional_solutions]
    assert sorted(recorder.seen) == sorted(kept) == list(combinations(range(4), 2))


@pytest.mark.parametrize("by", ["callback", "solver", "parameter"])
def test_a_stopped_enumeration_is_only_feasible(solver, by):
    model, x, y = pairs(9)
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.stop_after_first_solution = by == "parameter"

    def read(callback):
        if by == "solver":
            solver.stop_search()
        return callback.value(x), callback.value(y)

    recorder = Recorder(read, stop_at=3 if by == "callback" else None)
    assert solver.solve(model, recorder) == FEASIBLE
    assert len(recorder.seen) == (3 if by == "callback" else 1)
    assert (solver.value(x), solver.value(y)) in recorder.seen


def test_an_error_in_a_callback_reaches_the_program(solver):
    def read(callback):
        raise EOFError("mine")

    solver.parameters.num_workers = 1
    with pytest.raises(EOFError, match="mine"):
        solver.solve(pairs()[0], Recorder(read))


def test_the_old_spellings(solver):
    class Old(cp_model.CpSolverSolutionCallback):
        def __init__(self):
            cp_model.CpSolverSolutionCallback.__init__(self)
            self.seen = []

        def OnSolutionCallback(self):
            assert self.WallTime() >= 0 and self.NumBranches() >= 0
            assert self.SolutionIntegerValue(x.index) == self.Response().solution[x.index]
            self.seen.append((self.Value(x), super().Value(y)))

    model, x, y = pairs(2)
    assert solver.SearchForAllSolutions(model, old := Old()) == OPTIMAL
    assert sorted(old.seen) == [(0, 1), (0, 2), (1, 2)]
    assert not solver.parameters.enumerate_all_solutions
    model.Maximize(x + y)
    assert solver.StatusName(solver.Solve(model)) == "OPTIMAL"
    assert (solver.Value(x), solver.ObjectiveValue(), solver.BestObjectiveBound()) == (1, 3, 3)
    assert "OPTIMAL" in solver.ResponseStats() and solver.WallTime() > 0
    if hasattr(solver, "SolveWithSolutionCallback"):  # OR-Tools has dropped it
        assert solver.SolveWithSolutionCallback(model, old) == OPTIMAL and old.seen[-1] == (1, 2)


def test_assumptions(solver):
    model, x, y = pairs()
    idle, high, low = (model.new_bool_var(name) for name in ("idle", "high", "low"))
    model.add(x >= 2).only_enforce_if(high)
    model.add(y <= 2).only_enforce_if(~low)
    model.add_assumptions([idle, high])
    assert solver.solve(model) == OPTIMAL and solver.value(x + idle) == 3
    model.add_assumption(~low)
    assert solver.solve(model) == INFEASIBLE
    assert {*solver.sufficient_assumptions_for_infeasibility()} == {high.index, (~low).index}


def test_a_hint_binds_only_if_a_parameter_says_so(solver):
    model, x, y = pairs()
    model.maximize(x + y)
    model.add_hint(x, 0)
    solver.parameters.linearization_level = 2
    assert (solver.solve(model), solver.objective_value) == (OPTIMAL, 5)
    solver.parameters.fix_variables_to_their_hinted_value = True
    assert (solver.solve(model), solver.objective_value) == (OPTIMAL, 3)
    solver.parameters.fix_variables_to_their_hinted_value = False
    assert (solver.solve(model), solver.objective_value) == (OPTIMAL, 5)


def test_no_time_gives_no_answer(solver):
    solver.parameters.max_time_in_seconds = 0
    assert solver.solve(knapsack()[0]) == UNKNOWN


def test_a_time_limit_ends_a_search_that_finds_nothing(own):
    model, at = golomb()
    model.add(at[-1] <= 105)  # the shortest ruler with 13 marks is 106 long
    own.parameters.max_time_in_seconds = 0.2
    assert own.solve(model) == UNKNOWN


def test_a_stopped_optimisation_keeps_its_incumbent_and_a_true_bound(backend, own):
    if backend != "real" and not backends.capabilities(backend).incumbents:
        pytest.skip("it reports nothing before its proof")
    model, at = golomb(9)  # with more marks, forward checking is slow to find any ruler
    for mark in at[:7]:
        model.add(mark == 2**mark.index - 1)
    model.maximize(at[7])
    own.parameters.num_workers = 1
    recorder = Recorder(lambda c: c.objective_value, stop_at=1)
    status = own.solve(model, recorder)
    assert own.objective_value == own.value(at[7]) == recorder.seen[-1]
    assert own.objective_value <= own.best_objective_bound
    assert status == FEASIBLE or own.objective_value == own.best_objective_bound
