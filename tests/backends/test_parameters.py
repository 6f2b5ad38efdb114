"""CP-SAT's parameters, from a backend's name and from a script."""

from itertools import pairwise

import pytest
from ortools.sat.python.cp_model import CpModel, CpSolver

from bothways import backends
from bothways.core.errors import BadInput
from bothways.core.lessons import lesson
from bothways.core.runs import Unfinished


def solutions(model, name="cpsat", own=None, first=False):
    found = []
    backends.load(name, own)(model, range(len(model.proto.variables)), first)(found.append)
    return found


def queens(n):
    return lesson("models.queens").all_different(n)[0]


def ruler():
    """Six marks, which need a length of 17."""
    model = CpModel()
    marks = [model.new_int_var(0, 40, "") for _ in range(6)]
    for before, after in pairwise(marks):
        model.add(before < after)
    model.add_all_different(b - a for at, a in enumerate(marks) for b in marks[at + 1 :])
    model.minimize(marks[-1])
    return model


@pytest.fixture
def used(monkeypatch):
    """The parameters of each call to solve."""
    seen, solve = [], CpSolver.solve

    def noted(solver, *arguments):
        seen.append(solver)
        return solve(solver, *arguments)

    monkeypatch.setattr(CpSolver, "solve", noted)
    return lambda name: [getattr(solver.parameters, name) for solver in seen]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cpsat+num_wrokers=8", "did you mean num_workers?"),
        ("cpsat+workers=8", "did you mean num_workers?"),
        ("cpsat+num_workers=many", "must be a whole number"),
        ("cpsat+num_workers=-1", "should be in"),
        ("cpsat+num_workers", "needs a name and a value"),
        ("cpsat+", "needs a name and a value"),
        ("cpsat+use_lns=maybe", "true or false"),
        ("cpsat+search_branching=FIXED_SERCH", "did you mean FIXED_SEARCH?"),
        ("cpsat+random_seed=1+random_seed=2", "twice"),
        ("cpsat+instantiate_all_variables=false", "changes what a solution is"),
    ],
)
def test_a_bad_parameter_is_bad_input(name, message):
    with pytest.raises(BadInput) as caught:
        backends.choose([name])
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("name", "own", "workers"),
    [
        ("cpsat", None, 1),
        ("cpsat+random_seed=3", None, 1),
        ("cpsat", "", 8),
        ("cpsat+random_seed=3", "", 8),
        ("cpsat", "num_search_workers: 3", 3),
        ("cpsat+num_workers=2+max_deterministic_time=1e+3", "num_search_workers: 3", 2),
        ("cpsat", "max_time_in_seconds: 60", 0),  # CP-SAT's own choice, as in the script
        ("cpsat+random_seed=3", "log_search_progress: true", 0),
    ],
)
def test_who_chooses_the_workers(name, own, workers, used, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    assert len(solutions(queens(6), name, own, first=True)) == 1
    assert used("num_workers") == [workers]


@pytest.mark.parametrize(
    "own",
    [
        "num_workers: 8",
        "keep_all_feasible_solutions_in_presolve: false",
        "stop_after_first_solution: true",
        "max_time_in_seconds: 0",
        'subsolver_params {\n  name: "mine"\n}\nuse_lns_only: true',
    ],
)
def test_no_parameter_of_a_script_shortens_a_list(own):
    found = solutions(queens(8), own=own)
    assert len(found) == len(set(found)) == 92


def test_a_list_keeps_the_parameters_that_only_steer(used):
    assert len(solutions(queens(6), "cpsat+num_workers=8+linearization_level=2")) == 4
    assert (used("num_workers"), used("linearization_level")) == ([1], [2])


@pytest.mark.parametrize(
    ("own", "reason"),
    [
        ("absolute_gap_limit: 1000\nnum_workers: 1", "gap limit"),
        ("relative_gap_limit: 0.99\nnum_workers: 1", "gap limit"),
        ("max_time_in_seconds: 0", "its own time limit of 0 s"),
        ("stop_after_first_solution: true\nnum_workers: 1", "stop_after_first_solution"),
    ],
)
def test_a_limit_ends_the_search_and_proves_nothing(own, reason):
    with pytest.raises(Unfinished, match=reason) as caught:
        solutions(ruler(), own=own, first=True)
    assert caught.value.stop_reason.status == "stopped"


def test_a_gap_that_closes_is_a_proof():
    assert solutions(ruler(), own="absolute_gap_limit: 0.5", first=True)[0][-1] == 17
