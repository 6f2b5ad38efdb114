"""The plan in a replay, as a Gantt chart. The steps that are still to come wait below it."""

from functools import cache

from bothways.core.canvas import BEST, Canvas, Node, Unknowns, require, together
from bothways.core.plain import Solution
from bothways.puzzles.common.pictures import colour, goal
from bothways.puzzles.jobshop.gantt import TICKS
from bothways.puzzles.jobshop.shops import Jobs, machines_in, timetable

Booking = tuple[int, int, int, int]  # start, end, job, machine
Outlook = list[tuple[tuple[int, ...], int]]  # for each job, its steps' earliest starts, and its end

WATCHED = ("best", "margin")
WIDTH, HEIGHT = 8.0, 7.2
WIDE, FEW_STEPS = 18.0, 12  # with more steps, a rung's chart takes the whole width of its side
NARROWEST = 0.3  # the room that a label gets, even on a bar that is narrower


@cache
def _pitch(jobs: Jobs) -> float:
    return HEIGHT / (machines_in(jobs) + 0.7 * len(jobs))


@cache
def _width(jobs: Jobs) -> float:
    return WIDE if sum(map(len, jobs)) > FEW_STEPS else WIDTH


@cache
def _least(jobs: Jobs) -> int:
    loads = [sum(dict(steps).get(m, 0) for steps in jobs) for m in range(machines_in(jobs))]
    return max(*loads, *(sum(time for _, time in steps) for steps in jobs))


def _chart(canvas: Canvas, machines: int, pitch: float, span: int, width: float) -> None:
    canvas.frame(-1.3, -1, width + 1.7, HEIGHT + 2.3)
    for machine in range(machines):
        canvas.box(0, machine * pitch, width, 0.92 * pitch, "light", layer=0)
        canvas.text(
            -0.15, (machine + 0.46) * pitch, f"M{machine}", min(0.6, 0.7 * pitch), "ink end", 1.15
        )
    for time in range(0, span + 1, next(tick for tick in TICKS if span <= 0.75 * width * tick)):
        canvas.text(width * time / span, machines * pitch + 0.3, time, 0.5, "soft", 1.1)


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
        min(0.65, 0.8 * pitch),
        "black bold",
        max(width, NARROWEST),
    )


def _waiting(canvas: Canvas, jobs: Jobs, job: int, starts: tuple[int, ...], unit: float) -> None:
    pitch = 0.7 * _pitch(jobs)
    y, size = machines_in(jobs) * _pitch(jobs) + 0.9 + job * pitch, min(0.5, 0.8 * pitch)
    canvas.text(-0.15, y + 0.42 * pitch, f"job {job}", size, "soft end", 1.5)
    for time, (machine, duration) in zip(starts, jobs[job][len(jobs[job]) - len(starts) :]):
        says = f"Job {job} still needs machine {machine} for {duration}."
        canvas.box(time * unit, y, duration * unit, 0.84 * pitch, f"{colour(job)} wash", says=says)
        canvas.text(
            (time + duration / 2) * unit,
            y + 0.42 * pitch,
            f"M{machine}" if duration * unit > 1.4 * size else machine,
            size,
            "ink",
            max(duration * unit, NARROWEST),
        )


def _finish(canvas: Canvas, jobs: Jobs, makespan: int, unit: float) -> None:
    y = machines_in(jobs) * _pitch(jobs) + 1.2
    canvas.box(0, y, makespan * unit, 0.14, "ink")
    canvas.text(0, y + 0.65, f"makespan {makespan}", 0.7, "ink bold start")


def _limit(canvas: Canvas, x: float, words: str, width: float) -> None:
    canvas.line(x, -0.1, x, HEIGHT + 1, "forced dashed", layer=3)
    canvas.text(width / 2 - 0.5, -0.55, words, 0.6, "forced bold", width + 2)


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


def _plan_of(solution: Solution, jobs: Jobs) -> list[Booking]:
    steps = [(job, machine) for job, route in enumerate(jobs) for machine, _ in route]
    require(sorted((job, m) for m, order in enumerate(solution) for job in order) == sorted(steps))
    return sorted((*times, *step) for step, times in timetable(solution, jobs).items())


def _completed(end: int, node: Node) -> str:
    best = node.watched["best"]
    if type(best) is not int:
        return f"This is the first whole plan, and its makespan is {end}."
    verb = "beats" if end < best else "ties with" if end == best else "is worse than"
    return f"The plan is whole. Its makespan of {end} {verb} the best so far, {best}."


def of_node(canvas: Canvas, node: Node, jobs: Jobs) -> None:
    # A booking is the lesson's own encoding, so of anyone else's search only a solution is drawn.
    plan = node.values if node.solver else _plan_of(node.solution, jobs)
    best, pitch = node.watched.get("best"), _pitch(jobs)
    outlook = _outlook(jobs, plan)
    ends = [end for _, end in outlook]
    span = 6 * _least(jobs) // 5 + 1
    while span < max(*ends, best if type(best) is int else 0):
        span += span // 5 + 1
    unit = _width(jobs) / span
    canvas.part(_chart, machines_in(jobs), pitch, span, _width(jobs))
    canvas.part(
        Canvas.key, "Above, each machine's bookings by job. Below, what each job still has to do."
    )
    for booking in plan:
        canvas.part(_booked, booking, unit, pitch, bool(node.solver) and booking is plan[-1])
    if len(plan) == sum(map(len, jobs)):
        canvas.part(_finish, jobs, max(ends), unit)
        if node.solver and not node.is_dead_end:
            canvas.part(Canvas.note, _completed(max(ends), node))
    else:
        for job, (starts, _) in enumerate(outlook):
            canvas.part(_waiting, jobs, job, starts, unit)
    is_bounded = "margin" in node.watched and type(best) is int
    if type(best) is int:
        words = (
            f"the makespan must be {goal(node, 'less')}" if is_bounded else f"best so far: {best}"
        )
        canvas.part(_limit, best * unit, words, _width(jobs))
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
        return _completed(end, node)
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
            canvas.part(
                _mark, jobs, machines_in(jobs) * pitch + 0.9 + 0.7 * pitch * job, 0.59 * pitch
            )
            return f"The bound cuts it off: job {job} cannot end before {finish}, {need}"
        for machine, time in rest[:1]:
            start = max(job_free.get(job, 0), machine_free.get(machine, 0))
            nexts.append((start, start + time, job, machine))
    for machine, queue in queues.items() if node.solver != "by_job" else ():
        heads, times, tails = zip(*queue)
        if (end := min(heads) + sum(times) + min(tails)) > most:
            canvas.part(_mark, jobs, machine * _pitch(jobs), 0.92 * _pitch(jobs))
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


def _mark(canvas: Canvas, jobs: Jobs, y: float, height: float) -> None:
    canvas.box(0, y, _width(jobs), height, "clash wash", layer=3)


def of_model(canvas: Canvas, variables: Unknowns, jobs: Jobs) -> None:
    span, pitch = (
        sum(time for steps in jobs for _, time in steps),
        (HEIGHT + 0.6) / machines_in(jobs),
    )
    unit, lane = WIDTH / span, 0.92 * pitch / len(jobs)
    _chart(canvas, machines_in(jobs), pitch, span, WIDTH)
    canvas.text(WIDTH / 2, -0.55, "best so far: {}", 0.6, "forced bold", when=BEST)
    canvas.key(
        "Each job has a colour. A tall bar is a step with its start fixed, "
        "and a thin one is the time in which a step must lie."
    )
    for job, steps in enumerate(jobs):
        for machine, time in steps:
            start, y = variables[f"start[{job},{machine}]"], machine * pitch + job * lane
            bar, says = (0, y, time * unit, 0.9 * lane), f"{start.name} is {{}}."
            needs = f"Job {job} needs machine {machine} for {time}, within this bar."
            canvas.box(*bar, f"{colour(job)} faint", says=needs, when=start.unassigned(unit))
            label = time * unit / 2, y + 0.45 * lane, job, min(0.6, 1.25 * lane)
            canvas.text(*label, "ink", when=start.unassigned(unit), layer=1)
            canvas.box(0, y, WIDTH, 0.9 * lane, "clash wash", when=together("clash", [start]))
            fixed, top = start.assigned(unit), machine * pitch
            style, room = f"{colour(job)} edged", max(time * unit, NARROWEST)
            canvas.box(0, top, time * unit, 0.92 * pitch, style, says=says, layer=2, when=fixed)
            canvas.text(
                time * unit / 2, top + 0.46 * pitch, job, 0.65, "black bold", room, when=fixed
            )
