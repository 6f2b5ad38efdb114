"""Time and nodes against size. Matplotlib is slow to import, so only `--plot` loads this."""

import matplotlib
from matplotlib.figure import Figure

from bothways.commands.sweep.result import Sweep
from bothways.core.runs import StopReason
from bothways.text.phrases import listed, number
from bothways.text.plots import (
    STYLE,
    Position,
    draw_line,
    label_axes,
    looks_for,
    rendered,
    time_tick,
)

_NOT_SLOW = (StopReason.NOT_BEGUN, StopReason.INTERRUPTED)


def growth_plot(sweep: Sweep, suffix: str) -> bytes:
    with matplotlib.rc_context(STYLE):
        has_nodes = any(map(sweep.nodes, sweep.solvers()))
        figure = Figure(figsize=(13 if has_nodes else 8, 5.2), layout="constrained")
        times, *others = figure.subplots(
            1, 1 + has_nodes, squeeze=False, width_ratios=[1.2, 1][: 1 + has_nodes]
        )[0]
        looks = looks_for(sweep.solvers())
        ends: dict[str, Position] = {}
        for solver, look in looks.items():
            ends |= draw_line(times, solver, sweep.seconds(solver), look)
            for size, run in sweep.runs(solver).items():
                if run.status in ("stopped", "skipped") and run.stop_reason not in _NOT_SLOW:
                    stop = (size, run.seconds.search if run.status == "stopped" else sweep.limit)
                    times.plot(*zip(ends.get(solver, stop), stop), ":", color=look["color"])
                    times.plot(*stop, "x", color=look["color"], markersize=9, markeredgewidth=2)
                    ends[solver] = stop
        label_axes(
            times, "search time (× would not finish in time)", "size", ends, looks, time_tick
        )
        for nodes in others:
            ends, shared = {}, dict[str, list[str]]()
            for solver in looks:  # rungs that walk one tree get one line
                mine = sweep.nodes(solver).items()
                twin = next(
                    (
                        s
                        for s in shared
                        if mine <= sweep.nodes(s).items() or mine >= sweep.nodes(s).items()
                    ),
                    solver,
                )
                if mine:
                    shared.setdefault(twin, []).append(solver)
            for solvers in shared.values():
                longest, name = max(solvers, key=lambda s: len(sweep.nodes(s))), ", ".join(solvers)
                looks[name] = looks[longest]
                ends |= draw_line(nodes, name, sweep.nodes(longest), looks[name])
            label_axes(nodes, "nodes", "size", ends, looks, lambda value, _: number(value))
        wrong = dict.fromkeys(solver for r in sweep.reports.values() for solver in r.blamed)
        title = sweep.heading + (f"; wrong answers from {listed(wrong)}" if wrong else "")
        return rendered(figure, title, suffix)
