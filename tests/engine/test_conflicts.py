"""Lines are blamed for a model's having no solution only once that is confirmed."""

import os
import shutil
from itertools import combinations

import pytest
from conftest import inspected
from ortools.sat.python.cp_model import CpModel

from bothways.core.findings import CitedLines
from bothways.model.proofs.conflict import find_conflict

SOLVABLE = """
    from ortools.sat.python.cp_model import CpModel

    def build():
        model = CpModel()
        x, y = (model.new_int_var(0, 2, name) for name in "xy")
        model.add(x < y)
        return model
"""
FINDS_NOTHING = """\
    #!/bin/sh
    case "$1" in
        --solvers-json) echo '[{"id": "org.example.blind", "stdFlags": ["-a"]}]' ;;
        *) echo =====UNSATISFIABLE===== ;;
    esac
"""


@pytest.mark.extras
@pytest.mark.skipif(not shutil.which("sh"), reason="the solver is a shell script")
def test_a_backend_that_wrongly_finds_nothing_gets_no_line_blamed(program, write, tmp_path):
    write("minizinc", FINDS_NOTHING).chmod(0o755)
    write("model.py", SOLVABLE)
    env = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    result = program("model.py:build --backend minizinc:blind --json", env=env)
    assert (result.status, result.json["verdict"], result.json["count"]) == (
        3,
        "inconclusive",
        None,
    )
    assert "conflict" not in result.json


def test_no_line_is_named_if_time_runs_out_first():
    model = CpModel()
    for a, b in combinations([model.new_bool_var(name) for name in "abc"], 2):
        model.add(a != b)
    captured = inspected(model).captured
    assert find_conflict(None, captured, "model", 0) == CitedLines((), minimal=False)
    assert len(find_conflict(None, captured, "model", 60).lines) == 3
