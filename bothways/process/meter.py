"""Measure child processes from outside, and hold them to their limits.

A limit counts CPU time, so a busy machine stops nothing early. The wall clock stops only what
sleeps, or what is still running at the backstop.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from bothways.core.limits import LIMITS
from bothways.process import threads
from bothways.process.supervisor import Child

ASLEEP = 0.01  # of a core; an idle worker's own threads use less


@dataclass
class Usage:
    cpu: float = 0.0
    wall: float = 0.0


_children = Usage()  # all that has been measured, for budgets


class Meter:
    """The time that one job has taken, with its setting up apart.

    A `strict` limit is for a user's solver, and adds up the CPU time of all its threads. Our own
    jobs may be given several cores, so they are never charged more than the wall clock shows.
    Nor is a user's job that `is_parallel`, because the threads are then our doing.
    """

    def __init__(self, child: Child, limit: float, setup_limit: float, strict: bool) -> None:
        self.is_setting_up, self.is_parallel = True, False
        self._child, self._strict = child, strict
        self._limits = {False: limit, True: setup_limit}  # both by `is_setting_up`
        self._usage = {False: Usage(), True: Usage()}
        self._idle = Usage()  # since its last sign of life
        self._then = self._cpu_read_at = threads.clock()

    @property
    def used(self) -> float:
        """The seconds that count against the job's limit."""
        return self._charge(self._usage[False])

    def read(self, has_spoken: bool = False, in_passing: bool = False) -> None:
        """Add the time since the last reading. One `in_passing` ends no phase, so it may lag."""
        now, cpu = threads.clock(), 0.0
        # A file's quick runs send many messages, and a reading for each would slow them down.
        if (self._strict and not in_passing) or now - self._cpu_read_at >= LIMITS.tick / 5:
            cpu, self._cpu_read_at = self._child.new_cpu_seconds(), now
        for usage in (self._usage[self.is_setting_up], self._idle, _children):
            usage.cpu += cpu
            usage.wall += now - self._then
        self._then = now
        if has_spoken or self._idle.cpu > ASLEEP * self._longest_sleep:
            self._idle = Usage()

    @contextlib.contextmanager
    def checking(self) -> Iterator[None]:
        """Charge the job for the driver's work on its answers."""
        start = LIMITS.clock.own_cpu()
        yield
        self._usage[self.is_setting_up].cpu += LIMITS.clock.own_cpu() - start

    def overrun(self) -> str | None:
        """None while it is within its limit. Then a remark, which is empty for plain CPU time."""
        usage, limit = self._usage[self.is_setting_up], self._limits[self.is_setting_up]
        if self._charge(usage) > limit:
            remark = ""
        elif self._idle.wall > self._longest_sleep:
            remark = ", asleep or waiting"
        elif usage.wall > LIMITS.backstop(limit):
            remark = f", after {usage.wall:.0f} s on the clock"
        else:
            return None
        # It is charged just its limit, whether it slept through it or we were late to look.
        _children.cpu += limit - usage.cpu
        usage.cpu = limit
        return remark

    @property
    def _longest_sleep(self) -> float:
        return LIMITS.longest_sleep(self._limits[self.is_setting_up])

    def _charge(self, usage: Usage) -> float:
        return usage.cpu if self._strict and not self.is_parallel else min(usage.cpu, usage.wall)


class Budget:
    """CPU seconds for a series of jobs: the driver's and its children's, for each of `threads`."""

    def __init__(self, seconds: float, threads: int = 1) -> None:
        self.seconds, self._threads = seconds, threads
        self.restart()

    def restart(self) -> None:
        self._start = self._reading()

    @property
    def left(self) -> float:
        own, children, wall = (now - then for now, then in zip(self._reading(), self._start))
        at_backstop = wall / LIMITS.backstop(self.seconds)
        used = max((own + children) / self._threads, own, at_backstop * self.seconds)
        return self.seconds - used

    def _reading(self) -> tuple[float, float, float]:
        return LIMITS.clock.own_cpu(), _children.cpu, LIMITS.clock.now()
