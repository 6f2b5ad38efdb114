"""Each run as a dot, in a row for its contender. Only `--plot` loads this module."""

from collections.abc import Callable, Sequence
from itertools import cycle
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bothways.commands.common.sampling.plots import SLIDE
from bothways.commands.seeds.spread import Spread
from bothways.commands.seeds.text import time_label
from bothways.core.rules import Sense
from bothways.core.runs import Run
from bothways.text.phrases import printable
from bothways.text.plots import COLOURS, save, time_tick


def plot_spreads(spreads: Sequence[Spread], sense: Sense | None, title: str, path: Path) -> None:
    runs = [run for each in spreads for run in each.runs]
    has_values = any(run.status != "complete" and run.incumbent is not None for run in runs)
    has_times = any(each.finished for each in spreads) or not has_values
    with matplotlib.rc_context(SLIDE):
        height = (has_times + has_values) * (1.2 + 0.9 * len(spreads)) + 0.6
        figure = Figure(figsize=(12, height), layout="constrained")
        panels = figure.subplots(has_times + has_values, squeeze=False)[:, 0]
        if has_times:
            _dots(panels[0], spreads, _seconds, "stopped")
            panels[0].set_xlabel(time_label(sense is not None))
            panels[0].set_xlim(left=0)
            panels[0].xaxis.set_major_formatter(lambda t, at: time_tick(t, at) if t else "0")
        if has_values:
            _dots(panels[-1], spreads, lambda run: run.incumbent, "with no solution")
            better = "higher" if sense == "max" else "lower"
            panels[-1].set_xlabel(f"best value found ({better} is better)")
        save(figure, title, path, size=17)


def _seconds(run: Run) -> float | None:
    return run.seconds.search if run.status == "complete" else None


def _dots(
    axes: Axes, spreads: Sequence[Spread], measure: Callable[[Run], float | None], without: str
) -> None:
    labels = []
    for row, (each, colour) in enumerate(zip(spreads, cycle(COLOURS))):
        values = [value for value in map(measure, each.runs) if value is not None]
        heights = [row + 0.1 * (at % 5 - 2) for at in range(len(values))]  # so that ties show
        axes.plot(values, heights, "o", color=colour, alpha=0.8)
        if values:
            axes.fill_between(
                [min(values), max(values)], row - 0.3, row + 0.3, color=colour, alpha=0.15
            )
        missing = len(each.runs) - len(values)
        labels.append(printable(each.solver) + (f"\n({missing} {without})" if missing else ""))
    axes.set_yticks(range(len(spreads)), labels)
    axes.set_ylim(len(spreads) - 0.4, -0.6)
    axes.locator_params(axis="x", nbins=5)  # long names leave little room
    axes.grid(axis="y", visible=False)
