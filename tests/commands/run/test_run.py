"""`run` becomes the script, so it needs a process. tests/dropin has what each solve gives."""

import subprocess

import constraint
import pytest
from conftest import COMMAND

from bothways.dropin.python_constraint import solve_problem_on
from bothways.model.capture.intercept import intercepted

BEST = """
from ortools.sat.python import cp_model

def best(most):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.maximize(model.new_int_var(0, most, "x"))
    solver.solve(model)
    return solver.objective_value, solver.solution_info()
"""


def test_a_script_keeps_its_arguments_streams_files_and_status(program, write, tmp_path):
    write("models.py", BEST)  # which the checkout's own `models` must not hide
    source = """
    import sys
    from models import best

    print(__name__, sys.argv, best(int(input())))
    with open("out.txt", "w") as file:
        print(*best(3), file=file)
    print("done", file=sys.stderr)
    sys.exit(7)
    """
    write("s.py", source)
    result = program("run s.py --backend mac -- --json -h", stdin="5\n")
    assert result.out.strip() == "__main__ ['s.py', '--json', '-h'] (5.0, 'mac')"
    assert (result.status, result.err.strip()) == (7, "done")
    assert (tmp_path / "out.txt").read_text() == "3.0 mac\n"


@pytest.mark.extras
def test_a_scripts_error_is_its_own_and_a_refusal_is_ours(program, write, tmp_path):
    write("s.py", "def f():\n    1 / 0\nf()")
    ours, plain = (
        subprocess.run(command, cwd=tmp_path, capture_output=True)
        for command in ([*COMMAND, "run", "s.py", "--backend", "mac"], [COMMAND[0], "s.py"])
    )
    assert (ours.returncode, ours.stderr) == (plain.returncode, plain.stderr)
    write("wide.py", f"{BEST}best(10**12)")
    program("run wide.py --backend mac").assert_refused("wide.py, line 7: mac cannot solve")


@pytest.mark.extras
def test_the_scripts_own_processes_use_the_backend_too(program, write):
    source = """
import multiprocessing

if __name__ == "__main__":
    print(*best(1))
    for method in {"fork", "spawn"} & {*multiprocessing.get_all_start_methods()}:
        with multiprocessing.get_context(method).Pool(1) as pool:
            print(*pool.apply(best, [1]))
    print(*best(1))
"""
    write("s.py", BEST + source)
    result = program("run s.py --backend mac")
    assert result.status == 0 and set(result.out.splitlines()) == {"1.0 mac"}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("run", "name the script"),
        ("run none.py --backend mac", "no such file"),
        ("run s.py", "exactly one backend"),
        ("run s.py --backend mac,cpsat", "exactly one backend"),
        ("run s.py --backend all", "group"),
        ("run s.py 8 --backend mac", "put it after --"),
    ],
)
def test_bad_input(cli, write, line, complaint):
    write("s.py", "")
    cli(line).assert_refused(complaint)


def test_python_constraints_own_calls_give_what_the_library_does():
    problem = constraint.Problem()
    problem.addVariables(["a", (1, 2)], ["red", ("dark", "blue"), 3.5])
    problem.addConstraint(constraint.AllDifferentConstraint())
    expected = problem.getSolutions()
    with intercepted(lambda call: solve_problem_on("mac", call)):
        assert problem.getSolution() in expected
        for found in (problem.getSolutions(), list(problem.getSolutionIter())):
            assert len(found) == len(expected) == 6 and all(each in found for each in expected)
        problem.addConstraint(lambda a: False, ["a"])
        assert (problem.getSolution(), problem.getSolutions()) == (None, [])
