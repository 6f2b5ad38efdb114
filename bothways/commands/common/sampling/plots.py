"""Plots of samples, in type large enough for a slide. Only `--plot` loads this module."""

import math
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from bothways.commands.common.sampling.result import Samples, percentile
from bothways.commands.common.sampling.text import short_names
from bothways.text.phrases import listed, number, printable
from bothways.text.plots import STYLE, looks_for, save, time_tick

SLIDE: Any = STYLE | {
    "font.size": 14,
    "lines.linewidth": 2.2,
    "axes.titlelocation": "left",
    "axes.titlesize": 15,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
}
GREY = "#555555"

Measure = Callable[[Samples, str], list[float]]


def plot_transition(points: Mapping[int, Samples], title: str, across: str, path: Path) -> None:
    """The share of instances with a solution and, below it, the work that they took."""
    with matplotlib.rc_context(SLIDE):
        figure = Figure(figsize=(12, 6.75), layout="constrained")
        shares, work = figure.subplots(2, 1, sharex=True)
        least = [100 * each.solvable / each.total for each in points.values()]
        most = [100 - 100 * each.unsolvable / each.total for each in points.values()]
        shares.plot(list(points), least, "o-", color=GREY)
        if any(each.undecided for each in points.values()):
            band = {"color": GREY, "alpha": 0.25, "label": "undecided: it may be this high"}
            shares.fill_between(list(points), least, most, **band)
            shares.legend()
        shares.set(title="share that has a solution", ylim=(-5, 105))
        shares.yaxis.set_major_formatter("{x:g}%")

        solvers = list(dict.fromkeys(s for each in points.values() for s in each.runs))
        by_nodes = all(
            any(run.nodes for each in points.values() for run in each.runs[s]) for s in solvers
        )
        _medians(work, points, solvers, Samples.nodes if by_nodes else Samples.seconds)
        what = "nodes" if by_nodes else "search time"
        work.set(title=f"median {what}, with the middle half shaded", xlabel=across)
        work.yaxis.set_major_formatter(FuncFormatter(_count_tick if by_nodes else time_tick))
        work.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        work.set_ylim(bottom=0)
        work.legend()
        save(figure, _owning_up(title, points.values()), path, size=17)


def _medians(
    axes: Axes, points: Mapping[int, Samples], solvers: list[str], measure: Measure
) -> None:
    for solver, look in looks_for(solvers).items():
        low, median, high = (
            [percentile(measure(each, solver), percent) or math.nan for each in points.values()]
            for percent in (25, 50, 75)
        )
        axes.plot(list(points), median, label=printable(solver), **look)
        axes.fill_between(list(points), low, high, color=look["color"], alpha=0.15, linewidth=0)
        if beyond := [size for size, value in zip(points, median) if math.isnan(value)]:
            top = {"transform": axes.get_xaxis_transform(), "color": look["color"]}
            label = f"{printable(solver)}: beyond the limit"
            axes.plot(beyond, [0.96] * len(beyond), "x", markeredgewidth=2, label=label, **top)


def plot_tails(samples: Samples, title: str, path: Path) -> None:
    """How many runs are still going after so much work. A heavy tail is a long, gentle slope."""
    with matplotlib.rc_context(SLIDE):
        figure = Figure(figsize=(12, 6.75), layout="constrained")
        times, nodes = figure.subplots(1, 2, sharey=True, gridspec_kw={"wspace": 0.06})
        names = short_names(samples)
        for solver, look in looks_for(list(names)).items():
            left = samples.unfinished(solver)
            label = printable(names[solver]) + (f" (× {left} unfinished)" if left else "")
            _tail(times, samples.seconds(solver), color=look["color"], label=label)
            _tail(nodes, samples.nodes(solver), color=look["color"])
        floor = 50 / samples.total
        times.set(xlabel="search time", ylabel="share of runs that need more")
        nodes.set(xlabel="nodes", yscale="log", ylim=(floor, 115))
        _logarithmic(nodes.yaxis, lambda share, _: f"{share:g}%", decades=0)
        for axes, tick in ((times, time_tick), (nodes, _count_tick)):
            low, high = axes.get_xlim()
            _logarithmic(axes.xaxis, tick, math.log10(high / low))
        figure.legend(loc="outside lower center", ncols=2)
        save(figure, _owning_up(title, [samples]), path, size=17)


def _tail(axes: Axes, ordered: list[float], **look: Any) -> None:
    finished = [value for value in ordered if value < math.inf]
    steps = finished[:1] + finished
    shares = [100 * (1 - done / len(ordered)) for done in range(len(steps))]
    axes.set_xscale("log")
    axes.step(steps, shares, where="post", **look)
    if 0 < len(finished) < len(ordered):
        axes.plot(steps[-1], shares[-1], "x", color=look["color"], markersize=11, mew=2.5)


def _logarithmic(axis: Axis, tick: Callable[[float, Any], str], decades: float) -> None:
    axis.set_major_locator(LogLocator(subs=(1,) if decades > 2 else (1, 2, 5)))
    axis.set_major_formatter(FuncFormatter(tick))
    axis.set_minor_formatter(NullFormatter())


def _count_tick(value: float, _: object) -> str:
    return number(value) if value == round(value) else ""


def _owning_up(title: str, groups: Iterable[Samples]) -> str:
    wrong = dict.fromkeys(solver for each in groups for solver in each.wrong)
    return title + (f"; wrong answers from {listed(wrong)}" if wrong else "")
