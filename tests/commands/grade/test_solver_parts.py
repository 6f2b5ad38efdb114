"""The assignment in examples/solver_parts, marked on its right answer and on the usual mistakes."""

import re
import tomllib
from random import Random

import pytest
from conftest import ROOT

from bothways.engine.problems import find_problem
from bothways.formats.instances import as_words, from_python

FOLDER = ROOT / "examples" / "solver_parts"
REQUEUE = "arcs.extend((z, x) for z in neighbours(constraints, x) if z != y)"
# The search keeps a right AC-3 of its own, so that a mistake is in one part alone.
OWN_SEARCH = "\nfrom answer import solve\n"
NO_INFERENCE = """
def forward_check(domains, constraints, assignment, variable): return domains
def ac3(domains, constraints): return domains
"""


@pytest.fixture
def rubric(write):
    """The assignment with four of each part's random instances, for a full set is slow."""
    text = re.sub(r"largest = \d+", "", (FOLDER / "assignment.toml").read_text())
    for name in (part["puzzle"] for part in tomllib.loads(text)["part"]):
        puzzle, rng = find_problem(name), Random(0)
        instances = (from_python(puzzle, puzzle.random(rng, 3)) for _ in range(4))
        write(f"{name}.txt", "\n".join(" ".join(as_words(puzzle, each)) for each in instances))
        text = text.replace(f'puzzle = "{name}"', f'puzzle = "{name}"\nfile = "{name}.txt"')
    return write("assignment.toml", text)


@pytest.mark.extras
def test_each_mistake_costs_its_own_part(cli, write, rubric):
    right = (FOLDER / "answer.py").read_text()
    files = [
        write("right.py", right),
        FOLDER / "starter.py",
        write("once.py", right.replace(REQUEUE, "") + OWN_SEARCH),
        write("backwards.py", right.replace("return min(", "return max(")),
        write("idle.py", right + NO_INFERENCE + OWN_SEARCH),
    ]
    words = [rubric, *files, "--provide", FOLDER / "answer.py"]
    right, starter, *mistaken = cli("grade --json", *words).lines
    assert (right["score"], starter["score"]) == (100, 0)
    lost = [[k for k, score in enumerate(row["parts"], 1) if score < 100] for row in mistaken]
    assert lost == [[2], [3], [1, 2]]
