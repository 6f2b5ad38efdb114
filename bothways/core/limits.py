"""Every time limit, and the clock that they are measured by.

The policy is under "Time" in docs/command-line.md, and process/meter.py enforces it.
"""

import sys
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil


class SystemClock:
    """The readings that limits go by. Tests supply their own."""

    def now(self) -> float:
        """Seconds on the wall clock, from an arbitrary start."""
        return time.monotonic()

    def own_cpu(self) -> float:
        """The CPU seconds that the driver has used."""
        return time.process_time()

    def cpu_of(self, process: "psutil.Process") -> tuple[float, float]:
        """The CPU seconds of all a process's threads, and those of the children that it reaped."""
        times = process.cpu_times()
        own = times.user + times.system
        if sys.platform == "linux":  # clock_getcpuclockid's clock is finer than those 10 ms ticks
            own = time.clock_gettime(~process.pid << 3 | 2)
        return own, times.children_user + times.children_system


@dataclass(frozen=True, kw_only=True)
class Limits:
    """In seconds."""

    # The defaults of --timeout and --budget.
    run: float = 10.0  # for one solver on one instance
    named: float = 120.0  # the same, for a solver that the user has named
    instance: float = 3.0  # the same, in `check` and `grade`
    suspected_hang: float = 15.0  # the same, once `check` has seen it stop answering
    seed: float = 3.0  # shared by the runs of CP-SAT under one seed, in `seeds`
    budget: float = 10.0  # for `check` to look for a fault
    model: float = 60.0  # to reach a script's call to solve, prove a `diff`, or answer a test set

    # For a solver that nobody is waiting for.
    time_slice: float = 2.0
    short_slice: float = 0.5
    least_slice: float = 0.05
    screening: float = 1.0  # for a batch of `check`'s instances, which starts none after half of it
    warm_up: float = 1.0  # before a run's progress says anything
    steady_order: float = 1.0  # for CP-SAT to find a first solution in a steady order
    longest_forecast: float = 1200.0  # stands in for the limit in a forecast, when there is none

    # Around a run.
    startup: float = 300.0  # for our own imports and compilation
    loading: float = 10.0  # to import a user's file
    setup: float = 2.0  # to set up a run of a submission that has been loaded
    probe: float = 5.0  # for a quick look at a solver, a model or a cluster
    cluster: float = 20.0  # for a cluster to have a worker
    drawing: float = 30.0  # for the pictures of one side of a replay
    dives: float = 0.1  # for the random dives that estimate a tree
    diagnosis: float = 20.0  # to shrink, explain or record what a solver did
    grace: float = 45.0  # on top of the limit of a job that stops itself, to read a large model

    # Watching a child process.
    tick: float = 0.05  # between looks at it
    batch: float = 0.1  # that it may hold a solution back, so one that then hangs is still refuted
    reply: float = 0.3  # for it to say where it is, or to stop
    exit: float = 2.0  # for it to end and for its pipes to drain

    clock: SystemClock = field(default_factory=SystemClock)

    def backstop(self, limit: float) -> float:
        """How long something with this limit on its CPU time may take on the wall clock."""
        return 10 * limit + 10

    def longest_sleep(self, limit: float) -> float:
        """How long it may use no CPU at all. Even a very busy machine gives it some in 2 s."""
        return max(limit, 2.0)


LIMITS = Limits()
