"""Job shops as instances: what is a legal one, and how to type, make and shrink one."""

import re
from collections.abc import Iterator
from graphlib import TopologicalSorter
from itertools import pairwise
from random import Random
from typing import Any

from bothways.core.errors import BadInput, brief
from bothways.core.plain import Instance, Solution
from bothways.formats.values import collection, whole

Job = tuple[tuple[int, int], ...]  # each step's machine and duration
Jobs = tuple[Job, ...]
Step = tuple[int, int]  # a job and a machine

MOST_JOBS, MOST_MACHINES, LONGEST = 100, 20, 1_000_000
EXAMPLE = "0:2,1:3,2:1/1:2,0:1,2:3/0:3,2:1"


def read(shop: str = EXAMPLE, *, seed: str | None = None) -> Instance:
    if sized := re.fullmatch(r"(\d+)(?:[xX×](\d+))?", shop):
        jobs = whole(sized[1], "the number of jobs", 1, MOST_JOBS)
        machines = whole(sized[2] or jobs, "the number of machines", 1, MOST_MACHINES)
        return validate(dealt(Random(whole(seed or 0, "--seed", 0)), jobs, machines))
    if seed is not None:
        raise BadInput("--seed is for a random shop, so give a size with it, such as 6x6")
    steps = [[step.split(":") for step in job.split(",")] for job in shop.split("/")]
    if any(len(step) != 2 for job in steps for step in job):
        expected = "--file SHOP.txt, a size like 6x6, or jobs of MACHINE:DURATION like 0:3,1:2/1:4"
        raise BadInput(f"expected {expected}, not {brief(shop)}")
    return validate(steps)


def write(jobs: Jobs) -> list[str]:
    return ["/".join(",".join(f"{machine}:{time}" for machine, time in job) for job in jobs)]


def validate(jobs: Any) -> Instance:
    given = collection(jobs, "the jobs")
    whole(len(given), "the number of jobs", 1, MOST_JOBS)
    return {"jobs": tuple(as_job(steps, f"job {job}") for job, steps in enumerate(given))}


def as_job(steps: Any, name: str) -> Job:
    durations: dict[int, int] = {}
    for step in collection(steps, name):
        if len(pair := collection(step, f"a step of {name}")) != 2:
            raise BadInput(f"a step of {name} must be a machine and a duration, not {brief(step)}")
        machine = whole(pair[0], f"a machine of {name}", 0, MOST_MACHINES - 1)
        if machine in durations:
            raise BadInput(f"{name} visits machine {machine} twice, and once is the limit")
        durations[machine] = whole(pair[1], f"a duration in {name}", 1, LONGEST)
    if not durations:
        raise BadInput(f"{name} has no steps")
    return tuple(durations.items())


def machines_in(jobs: Jobs) -> int:
    return 1 + max(machine for job in jobs for machine, _ in job)


def dealt(rng: Random, jobs: int, machines: int) -> list[list[tuple[int, int]]]:
    """Every job visits every machine, in a random order, for 1 to 9 units of time."""
    routes = [rng.sample(range(machines), machines) for _ in range(jobs)]
    return [[(machine, rng.randint(1, 9)) for machine in route] for route in routes]


def random(rng: Random, size: int) -> Instance:
    """Up to four jobs on three machines, so that trying every order is still quick."""
    machines = min(3, 1 + size // 2)
    jobs = dealt(rng, min(4, 1 + (size + 1) // 3), machines)
    if rng.random() < 0.15:  # a flow shop, where all take the same route
        jobs = [sorted(job) for job in jobs]
    longest = rng.choice([1, 2, 3, 9, 9, 9])  # short steps make ties
    jobs = [[(machine, 1 + time % longest) for machine, time in job] for job in jobs]
    return {
        "jobs": [job[: rng.choice([machines] * 3 + [rng.randint(1, machines)])] for job in jobs]
    }


def smaller(jobs: Jobs) -> Iterator[Instance]:
    """Without one machine. Fewer jobs, fewer steps and shorter ones are tried for any puzzle."""
    for gone in range(machines_in(jobs)):
        rest = [[(m - (m > gone), time) for m, time in job if m != gone] for job in jobs]
        yield {"jobs": [job for job in rest if job]}


def timetable(solution: Solution, jobs: Jobs) -> dict[Step, tuple[int, int]]:
    """Each step's start and end, if it waits only for those before it in its job and its order."""
    duration = {(job, machine): time for job, steps in enumerate(jobs) for machine, time in steps}
    routes = [[(job, machine) for machine, _ in steps] for job, steps in enumerate(jobs)]
    queues = [[(job, machine) for job in order] for machine, order in enumerate(solution)]
    awaited: dict[Step, list[Step]] = {step: [] for step in duration}
    for chain in routes + queues:
        for earlier, later in pairwise(chain):
            awaited[later].append(earlier)
    times: dict[Step, tuple[int, int]] = {}
    for step in TopologicalSorter(awaited).static_order():
        start = max((times[other][1] for other in awaited[step]), default=0)
        times[step] = start, start + duration[step]
    return times
