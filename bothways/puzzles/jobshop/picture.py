"""The plan in a replay, as a Gantt chart. The steps that are still to come wait below it."""

from functools import cache

from bothways.core.canvas import BEST, Canvas, Node, Unknowns, require, together
from bothways.puzzles.common.pictures import colour, goal
from bothways.puzzles.jobshop.gantt import TICKS
from bothways.puzzles.jobshop.shops import Jobs, machines_in

Booking = tuple[int, int, int, int]  # start, end, job, machine
Outlook = list[tuple[tuple[int, ...], int]]  # for each job, its steps' earliest starts, and its end

WATCHED = ("best", "margin")
WIDTH, HEIGHT = 8.0, 7.2


@cache
def _pitch(jobs: Jobs) -> float:
    return HEIGHT / (machines_in(jobs) + 0.7 * len(jobs))


@cache
def _least(jobs: Jobs) -> int:
    loads = [sum(dict(steps).get(m, 0) for steps in jobs) for m in range(machines_in(jobs))]
    return max(*loads, *(sum(time for _, time in steps) for steps in jobs))


def _chart(canvas: Canvas, machines: int, pitch: float, span: int) -> None:
    canvas.frame(-1.2, -0.8, WIDTH + 1.6, HEIGHT + 2.1)
    for machine in range(machines):
        canvas.box(0, machine * pitch, WIDTH, 0.92 * pitch, "light", layer=0)
        canvas.text(
            -0.15, (machine + 0.46) * pitch, f"M{machine}", min(0.42, 0.7 * pitch), "ink end"
        )
    for time in range(0, span + 1, next(tick for tick in TICKS if span <= 8 * tick)):
        canvas.text(WIDTH * time / span, machines * pitch + 0.25, time, 0.34, "soft", 0.95)


def _booked(canvas: Canvas, booking: Booking, unit: float, pitch: float, is_new: bool) -> None:
    start, end, job, machine = booking
    says = f"Job {job} has machine {machine} from {start} to {end}."
    style, width = colour(job) + (" latest" if is_new else " edged"), (end - start) * unit
    canvas.box(
        start * unit, machine * pitch, width, 0.92 * pitch, style, says=says, layer=1 + is_new
    )
    canvas.text(
        start * unit + width / 2,
        (machine + 0.46) * pitch,
        job,
        min(0.45, 0.7 * pitch),
        "black bold",
        width,
    )


def _waiting(canvas: Canvas, jobs: Jobs, job: int, starts: tuple[int, ...], unit: float) -> None:
    pitch = 0.7 * _pitch(jobs)
    y, size = machines_in(jobs) * _pitch(jobs) + 0.9 + job * pitch, min(0.34, 0.7 * pitch)
    canvas.text(-0.15, y + 0.42 * pitch, f"job {job}", size, "soft end", 1)
    for time, (machine, duration) in zip(starts, jobs[job][len(jobs[job]) - len(starts) :]):
        says = f"Job {job} still needs machine {machine} for {duration}."
        canvas.box(time * unit, y, duration * unit, 0.84 * pitch, f"{colour(job)} wash", says=says)
        canvas.text(
            (time + duration / 2) * unit,
            y + 0.42 * pitch,
            f"M{machine}",
            size,
            "ink",
            duration * unit,
        )


def _limit(canvas: Canvas, x: float, words: str) -> None:
    canvas.line(x, -0.1, x, HEIGHT + 1, "forced dashed", layer=3)
    canvas.text(WIDTH / 2, -0.45, words, 0.44, "forced bold", WIDTH)


def _outlook(jobs: Jobs, plan: list[Booking]) -> Outlook:
    """A step to come waits for its job, for its machine, and for the start of the last booking."""
    machine_free, outlook = {machine: end for _, end, _, machine in plan}, []
    for job, steps in enumerate(jobs):
        ends, starts = [booking[1] for booking in plan if booking[2] == job], []
        time = max(ends, default=0)
        for machine, duration in steps[len(ends) :]:
            starts.append(max(time, machine_free.get(machine, 0), plan[-1][0] if plan else 0))
            time = starts[-1] + duration
        outlook.append((tuple(starts), time))
    return outlook


def of_node(canvas: Canvas, node: Node, jobs: Jobs) -> None:
    require(node.solver)  # a booking is the lesson's own encoding
    plan, best, pitch = node.values, node.watched["best"], _pitch(jobs)
    outlook = _outlook(jobs, plan)
    ends = [end for _, end in outlook]
    span = 3 * _least(jobs) // 2 + 1
    while span < max(*ends, best if type(best) is int else 0):
        span += span // 2 + 1
    unit = WIDTH / span
    canvas.part(_chart, machines_in(jobs), pitch, span)
    canvas.part(
        Canvas.key, "Above, each machine's bookings by job. Below, what each job still has to do."
    )
    for booking in plan:
        canvas.part(_booked, booking, unit, pitch, booking is plan[-1])
    for job, (starts, _) in enumerate(outlook):
        canvas.part(_waiting, jobs, job, starts, unit)
    is_bounded = "margin" in node.watched and type(best) is int
    if type(best) is int:
        words = (
            f"the makespan must be {goal(node, 'less')}" if is_bounded else f"best so far: {best}"
        )
        canvas.part(_limit, best * unit, words)
    if is_bounded and not node.depth:
        canvas.note(f"No plan is shorter than {best}. The search starts again, to list the ties.")
    if node.is_dead_end:
        canvas.part(Canvas.cause, _cause(canvas, node, jobs, outlook))


def choice(node: Node, jobs: Jobs) -> tuple[str, str]:
    _, _, job, _ = node.values[-1]
    return "", f"job {job}"


def _cause(canvas: Canvas, node: Node, jobs: Jobs, outlook: Outlook) -> str:
    plan, best = node.values, node.watched["best"]
    if len(plan) == sum(map(len, jobs)):
        end = max(end for _, end in outlook)
        if "margin" in node.watched:
            return f"The bound cuts it off: it ends at {end}, and must end at {goal(node, 'less')}."
        verdict = f"the best so far is {best}" if end > best else "none so far is shorter"
        return f"The plan is complete. It ends at {end}, and {verdict}."
    machine_free = {machine: end for _, end, _, machine in plan}
    job_free = {job: end for _, end, job, _ in plan}
    most = best - node.watched["margin"] if "margin" in node.watched else float("inf")
    need = f"and the makespan must be {goal(node, 'less')}." if "margin" in node.watched else ""
    queues: dict[int, list[tuple[int, int, int]]] = {}  # each step's head, duration and tail
    nexts = []
    for job, (starts, finish) in enumerate(outlook):
        rest = jobs[job][len(jobs[job]) - len(starts) :]
        tail = sum(time for _, time in rest)
        for head, (machine, time) in zip(starts, rest):
            tail -= time
            queues.setdefault(machine, []).append((head, time, tail))
        if finish > most:
            pitch = _pitch(jobs)
            canvas.part(_mark, machines_in(jobs) * pitch + 0.9 + 0.7 * pitch * job, 0.59 * pitch)
            return f"The bound cuts it off: job {job} cannot end before {finish}, {need}"
        for machine, time in rest[:1]:
            start = max(job_free.get(job, 0), machine_free.get(machine, 0))
            nexts.append((start, start + time, job, machine))
    for machine, queue in queues.items() if node.solver != "by_job" else ():
        heads, times, tails = zip(*queue)
        if (end := min(heads) + sum(times) + min(tails)) > most:
            canvas.part(_mark, machine * _pitch(jobs), 0.92 * _pitch(jobs))
            return (
                f"The bound cuts it off: machine {machine} resumes at {min(heads)} at best, "
                f"has {sum(times)} of work, and at least {min(tails)} follows. "
                f"That makes {end}, {need}"
            )
    start, end, job, machine = min(nexts, key=lambda booking: booking[1])
    if all(booking < plan[-1] for booking in nexts):
        return (
            f"Steps are booked in order of time, and every waiting one belongs before the last: "
            f"job {job} could have had machine {machine} from {start} to {end}."
        )
    return (
        f"This plan leaves a gap: job {job} fits on machine {machine} from {start} to {end}, "
        "before any step that may come next."
    )


def _mark(canvas: Canvas, y: float, height: float) -> None:
    canvas.box(0, y, WIDTH, height, "clash wash", layer=3)


def of_model(canvas: Canvas, variables: Unknowns, jobs: Jobs) -> None:
    span, pitch = (
        sum(time for steps in jobs for _, time in steps),
        (HEIGHT + 0.6) / machines_in(jobs),
    )
    unit, lane = WIDTH / span, 0.92 * pitch / len(jobs)
    _chart(canvas, machines_in(jobs), pitch, span)
    canvas.text(WIDTH / 2, -0.45, "the makespan to beat is {}", 0.5, "forced bold", when=BEST)
    canvas.key(
        "A solid bar is a step with its start fixed. A pale one is the time in which it must lie."
    )
    for job, steps in enumerate(jobs):
        for machine, time in steps:
            start, y = variables[f"start[{job},{machine}]"], machine * pitch + job * lane
            bar, says = (0, y, time * unit, 0.9 * lane), f"{start.name} is {{}}."
            canvas.box(*bar, f"{colour(job)} wash thin", says=says, when=start.unassigned(unit))
            canvas.box(*bar, colour(job), says=says, when=start.assigned(unit))
            canvas.box(0, y, WIDTH, 0.9 * lane, "clash wash", when=together("clash", [start]))
            label = time * unit / 2, y + 0.45 * lane, job, min(0.5, 0.8 * lane)
            canvas.text(*label, "black bold", time * unit, when=start.assigned(unit))
            canvas.text(*label, "soft", time * unit, when=start.unassigned(unit))
