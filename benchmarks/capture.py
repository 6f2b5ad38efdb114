"""What capturing a large model and reading it back costs, against merely building it."""

import gc
import time
from collections.abc import Callable
from pathlib import Path

from ortools.sat.python.cp_model import CpModel

from benchmarks.harness import in_turns, row
from bothways.core.captured import ModelReference
from bothways.model.capture.user_code import capture
from bothways.model.cpsat.readback import read_back
from bothways.model.cpsat.saved import from_text
from bothways.solvers.loading import InFile


def build(constraints: int) -> CpModel:
    """Four kinds of constraint in turn, so that no two in a row come from one line."""
    model, n = CpModel(), constraints // 4
    x = [model.new_int_var(0, 99, f"x[{k}]") for k in range(n)]
    on = [model.new_bool_var(f"on[{k}]") for k in range(n)]
    for k in range(n):
        model.add(x[k] + 2 * x[k - 1] - x[k - 2] <= 150)
        model.add(x[k] != x[k - 3]).only_enforce_if(on[k])
        model.add_bool_or(on[k], ~on[k - 1], on[k - 5])
        model.add_all_different(x[k], x[k - 7], x[k - 11])
    return model


def timed(action: Callable[[], object]) -> float:
    """CPU time. A CpModel is a cycle, so earlier ones are freed first, and not on this clock."""
    gc.collect()
    start = time.process_time()
    action()
    return time.process_time() - start


def measure(constraints: int) -> list[float]:
    """Building alone; capturing, which builds too; loading it for a backend; reading it back."""
    reference = ModelReference(name="build", function=InFile(Path(__file__), "build"))
    model = build(constraints)
    text = str(model.proto)
    return in_turns(
        lambda: timed(lambda: build(constraints)),
        lambda: timed(lambda: capture(lambda *_: None, reference, [constraints], {})),
        lambda: timed(lambda: from_text(text)),
        lambda: timed(lambda: read_back(model)),
        rounds=5,
    )


if __name__ == "__main__":
    (plain, *ours), (_, *larger) = measure(100_000), measure(200_000)
    row("building 100,000 constraints", plain, "s")
    capturing, loading, reading = (seconds / plain for seconds in (ours[0] - plain, *ours[1:]))
    row("  what capturing and reading back add to that", capturing + reading, "x", most=3)
    row("    capturing", capturing, "x")
    row("    reading back", reading, "x")
    row("  what loading it in a backend's process adds", loading, "x")
    row("time for 200,000 against 100,000", sum(larger) / sum(ours), "x", most=2.5)
