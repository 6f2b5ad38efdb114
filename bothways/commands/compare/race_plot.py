"""Each run's best value and bound against time. Only `--plot` loads this module."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from bothways.core.results import Comparison
from bothways.core.runs import Run
from bothways.text.phrases import printable
from bothways.text.plots import COLOURS, STYLE, save, time_tick

EARLIEST = 1e-4  # seconds; a log scale has no zero
GREY = "#555555"


def plot_race(found: Comparison, path: Path) -> None:
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(9.6, 5.4), layout="constrained")
        axes = figure.subplots()
        legend = []
        for at, (run, colour) in enumerate(zip(found.runs, cycle(COLOURS))):
            # Runs often share a stretch, and then the later one leaves the earlier one's edges.
            _draw(axes, run, colour, width=1.2 + 1.8 * (1 - at / len(found.runs)))
            label = printable(_label(run, run.solver in found.blamed))
            legend.append(
                Line2D([], [], color=colour, linewidth=2 * bool(run.history), label=label)
            )
        legend += [
            Line2D([], [], color=GREY, label="best solution so far"),
            Line2D([], [], color=GREY, linestyle=":", label="bound"),
            Line2D([], [], color=GREY, linestyle="", marker="o", label="proved"),
            Line2D([], [], color=GREY, linestyle="", marker="x", label="stopped"),
        ]
        runs = len(found.runs)
        figure.legend(handles=legend[:runs], loc="outside lower left", ncols=2, frameon=False)
        axes.legend(
            handles=legend[runs:], loc="lower right", bbox_to_anchor=(1, 1), ncols=4, frameon=False
        )
        better = "higher" if found.rules.sense == "max" else "lower"
        axes.set(xscale="log", xlabel="search time", ylabel=f"objective ({better} is better)")
        axes.xaxis.set_major_formatter(FuncFormatter(time_tick))
        axes.xaxis.set_minor_formatter(NullFormatter())
        left, right = axes.get_xlim()
        axes.set_xlim(min(left, right / 100), right)  # room for two ticks
        axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.ticklabel_format(axis="y", useOffset=False)
        axes.grid(color="#e6e6e6")
        axes.spines[["top", "right"]].set_visible(False)
        _zoom(axes, found.runs)
        for run, colour in zip(found.runs, cycle(COLOURS)):
            _mark_hidden_start(axes, run, colour)
        save(figure, found.rules.title, path)


def _draw(axes: Axes, run: Run, colour: str, width: float) -> None:
    if not run.history:
        return
    last, is_proved = run.history[-1], run.incumbent == run.bound
    end = last._replace(seconds=last.seconds if is_proved else max(last.seconds, run.elapsed))
    for part, style in (("incumbent", "-"), ("bound", ":")):
        known = [point for point in (*run.history, end) if getattr(point, part) is not None]
        times = [max(point.seconds, EARLIEST) for point in known]
        values = [getattr(point, part) for point in known]
        axes.step(times, values, style, where="post", color=colour, linewidth=width)
        marker = "o" if is_proved else "x"
        axes.plot(times[-1:], values[-1:], marker, color=colour, markeredgewidth=2, zorder=3)


def _label(run: Run, is_wrong: bool) -> str:
    if is_wrong:
        return f"{run.solver}: wrong"
    if run.incumbent is not None:
        return f"{run.solver}: {run.incumbent:,}"
    without = {"complete": "there is no solution", "stopped": "no solution seen"}
    return f"{run.solver}: {without.get(run.status, run.status)}"


def _zoom(axes: Axes, runs: Sequence[Run]) -> None:
    """A first solution may be so poor that the rest of the race would be one flat line."""
    if ends := [value for run in runs for value in (run.incumbent, run.bound) if value is not None]:
        low, high = min(ends), max(ends)
        room = max(2 * (high - low), abs(high) / 2, 10)
        bottom, top = max(axes.dataLim.y0, low - room), min(axes.dataLim.y1, high + room)
        margin = (top - bottom) / 20 or 1
        axes.set_ylim(bottom - margin, top + margin)


def _mark_hidden_start(axes: Axes, run: Run, colour: str) -> None:
    """An arrowhead on the edge says when a first solution came, if it is off the scale."""
    bottom, top = axes.get_ylim()
    firsts = [(at, value) for at, value, _ in run.history if value is not None][:1]
    for at, value in firsts:
        if not bottom <= value <= top:
            edge, marker = (top, "^") if value > top else (bottom, "v")
            axes.plot(max(at, EARLIEST), edge, marker, color=colour, clip_on=False)
