"""Each solver's times over a file. Matplotlib is slow to import, so only `--plot` loads this."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from bothways.text.phrases import number
from bothways.text.plots import STYLE, Position, draw_line, label_axes, looks_for, save, time_tick


def plot_cactus(times: Mapping[str, Iterable[float]], total: int, title: str, path: Path) -> None:
    """Each solver's times, sorted. Lower is faster, and further right has solved more."""
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(8, 5.2), layout="constrained")
        axes, ends = figure.subplots(), dict[str, Position]()
        looks = looks_for(list(times))
        for solver, look in looks.items():
            ends |= draw_line(axes, solver, dict(enumerate(times[solver], 1)), look)
        label = f"instances solved, quickest first, out of {number(total)}"
        label_axes(axes, "search time for one instance", label, ends, looks, time_tick)
        save(figure, title, path)
