"""How long a script's first answer takes to reach the screen, against running the script itself."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import BOTHWAYS, in_turns, output, peak_megabytes, row, timed

# Orders go to plants at the least cost. Each order has ten plants to choose from.
SCRIPT = """
import random, sys
from ortools.sat.python.cp_model import CpModel, CpSolver

rng, orders = random.Random(0), int(sys.argv[1])
model, costs, loads = CpModel(), [], [[] for _ in range(orders // 2)]
for order in range(orders):
    plants = rng.sample(range(len(loads)), 10)
    makes = [model.new_bool_var(f"makes[{plant},{order}]") for plant in plants]
    model.add_exactly_one(makes)
    for plant, chosen in zip(plants, makes):
        loads[plant].append(chosen)
        costs.append(rng.randint(1, 99) * chosen)
for load in loads:
    model.add(sum(load) <= 3)
model.minimize(sum(costs))
solver = CpSolver()
solver.parameters.num_workers = 8
print(solver.status_name(solver.solve(model)), int(solver.objective_value))
"""


def first_answer(script: Path, orders: int, optimum: str) -> float:
    """Seconds until the first line, which must have the optimum."""
    start = time.perf_counter()
    command = [*BOTHWAYS, str(script), "--", str(orders)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        line, seconds = process.stdout.readline(), time.perf_counter() - start
        process.terminate()
    assert f"optimal solution, with the value {optimum}:" in line, line
    return seconds


def measure(script: Path, orders: int) -> tuple[float, float]:
    """Our seconds to the first answer, and the megabytes of our largest process."""
    itself = [sys.executable, str(script), str(orders)]
    optimum = output(itself).split()[1]
    plain, ours = in_turns(
        lambda: timed(lambda: output(itself)),
        lambda: first_answer(script, orders, optimum),
        rounds=3,
    )
    row(f"{10 * orders:,} variables: the plain script", plain, "s")
    row("  our first answer", ours, "s")
    row(
        "  against 1.2 times the script's time plus a second", ours / (1.2 * plain + 1), "x", most=1
    )
    return ours, peak_megabytes(f"{script} -- {orders}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "plants.py")).write_text(SCRIPT)
        (seconds, memory), (more_seconds, more_memory) = measure(path, 30), measure(path, 300)
    row("ten times as large: time to the first answer", more_seconds / seconds, "x", most=10)
    row(f"  largest process, against {memory:.0f} MB", more_memory / memory, "x", most=10)
