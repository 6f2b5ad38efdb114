"""The job shop: order the jobs on each machine, so that the last step ends as soon as it can."""

from graphlib import CycleError

from bothways.core.errors import Misshapen
from bothways.core.plain import Solution
from bothways.core.puzzle import Answer, Conventions, Puzzle, Wording, formulations, rungs
from bothways.puzzles.common.shapes import numbers
from bothways.puzzles.jobshop import picture, shops
from bothways.puzzles.jobshop.gantt import chart
from bothways.puzzles.jobshop.layouts import read_file
from bothways.puzzles.jobshop.optima import published
from bothways.puzzles.jobshop.shops import Jobs, machines_in, timetable
from bothways.text.phrases import counted, listed

SHAPE = "a tuple of each machine's jobs, in the order that it takes them, like ((0, 1), (1, 0))"


def check(solution: Solution, jobs: Jobs) -> str | None:
    if type(solution) is not tuple or not all(map(numbers, solution)):
        raise Misshapen(f"expected {SHAPE}")
    if len(solution) != (machines := machines_in(jobs)):
        return f"it has orders for {counted(len(solution), 'machine')}, not {machines}"
    for machine, order in enumerate(solution):
        visitors = [job for job, steps in enumerate(jobs) if machine in dict(steps)]
        if sorted(order) != visitors:
            return f"machine {machine} must take " + _once_each(visitors)
    try:
        timetable(solution, jobs)
    except CycleError as error:
        circle = [f"job {job} on machine {machine}" for job, machine in reversed(error.args[1])]
        return f"it is deadlocked: {circle[0]} waits for {', which waits for '.join(circle[1:])}"
    return None


def _once_each(visitors: list[int]) -> str:
    if len(visitors) > 1:
        return f"jobs {listed(visitors)}, once each"
    return f"job {visitors[0]} alone" if visitors else "no job"


def makespan(solution: Solution, jobs: Jobs) -> int:
    return max(end for _, end in timetable(solution, jobs).values())


def orders_in(plan: Solution, jobs: Jobs) -> Solution:
    """A rung's plan is its bookings in order of time, each a start, an end, a job and a machine."""
    return tuple(tuple(job for *_, job, on in plan if on == m) for m in range(machines_in(jobs)))


def draw(solution: Solution, jobs: Jobs) -> str:
    if check(solution, jobs):
        return ""  # such orders have no schedule
    times = timetable(solution, jobs)
    return chart([[(job, *times[job, m]) for job in order] for m, order in enumerate(solution)])


def title(jobs: Jobs) -> str:
    return f"job shop with {counted(len(jobs), 'job')} on {counted(machines_in(jobs), 'machine')}"


def conclude(answer: Answer, jobs: Jobs) -> str:
    return "" if answer.best is None else f"The least makespan is {answer.best}."


PUZZLE = Puzzle(
    name="jobshop",
    read=shops.read,
    check=check,
    handwritten=rungs("jobshop", "every_plan by_job by_machine active"),
    models=formulations("jobshop", "intervals"),
    minimise=makespan,
    draw=draw,
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=published,
    validate=shops.validate,
    read_file=read_file,
    random=shops.random,
    edge_cases=[
        shops.read(shop) for shop in ("0:1", "0:1/0:1", "0:1,1:1/1:1,0:1", "0:1/1:2", "0:1,2:1")
    ],
    smaller=shops.smaller,
    wording=Wording(
        about="order the jobs on each machine so that the last one ends soonest",
        usage="[SHOP] [--seed S]",
        example=shops.EXAMPLE,
        aliases={"job-shop": "jobshop"},
        shape=SHAPE,
        repeats="Schedules that differ only in when a step starts have the same orders, and are "
        "the same solution. Start every step as early as it can, or ask for --first.",
        title=title,
        conclude=conclude,
        write=shops.write,
    ),
    conventions=Conventions(watched=picture.WATCHED, choice=picture.choice, incumbent=orders_in),
)
