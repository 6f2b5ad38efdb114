"""What the plots share. Matplotlib is slow to import, so only `--plot` loads this module."""

import io
import math
import warnings
from collections.abc import Mapping
from itertools import cycle
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from bothways.text import output
from bothways.text.phrases import printable

Position = tuple[float, float]

# Okabe and Ito's palette, which colour-blind readers can tell apart, less its yellow, and
# two dark colours more.
COLOURS = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#b37700",
    "#3a9bd1",
    "#555555",
    "#332288",
    "#882255",
)
MARKERS = "os^Dv<>ph"
STYLE: Any = {"font.size": 10, "text.parse_math": False, "svg.fonttype": "none"}


def looks_for(solvers: list[str]) -> dict[str, dict[str, Any]]:
    return {
        solver: {"color": colour, "marker": marker, "linestyle": "--" if "@" in solver else "-"}
        for solver, colour, marker in zip(solvers, cycle(COLOURS), cycle(MARKERS))
    }


def draw_line(
    axes: Axes, name: str, points: Mapping[int, float], look: dict[str, Any]
) -> dict[str, Position]:
    """Draw it, and return where it ends."""
    if not points:
        return {}
    axes.plot(
        list(points), list(points.values()), markersize=4, markevery=1 + len(points) // 20, **look
    )
    return {name: max(points.items())}


def label_axes(
    axes: Axes,
    title: str,
    across: str,
    ends: dict[str, Position],
    looks: dict[str, dict[str, Any]],
    tick: Any,
) -> None:
    axes.set_yscale("log")
    axes.set_title(title, loc="left")
    axes.set_xlabel(across)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(FuncFormatter(tick))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="y", color="#e6e6e6")
    axes.spines[["top", "right"]].set_visible(False)
    low, high = map(math.log10, axes.get_ylim())
    if high - low < 2:  # make room for two ticks
        low, high = math.floor(low), math.ceil(high)
    axes.set_ylim(10**low, 10**high)
    # Labels stand to the right of their lines' ends, pushed apart where they would collide.
    ceiling = 1.0
    for name, (x, y) in sorted(ends.items(), key=lambda end: -end[1][1]):
        left, right = axes.get_xlim()
        if x < left + 0.55 * (right - left):  # it ends early, with room beside it
            axes.annotate(
                printable(name),
                (x, y),
                (7, 4),
                textcoords="offset points",
                color=looks[name]["color"],
            )
            continue
        height = min(ceiling, (math.log10(y) - low) / (high - low))
        ceiling, colour = height - 0.045, looks[name]["color"]
        leader = {
            "arrowstyle": "-",
            "color": colour,
            "alpha": 0.3,
            "linewidth": 0.7,
            "relpos": (0, 0.5),
            "shrinkB": 5,
        }
        axes.annotate(
            printable(name),
            (x, y),
            (1.02, height),
            textcoords="axes fraction",
            color=colour,
            va="center",
            arrowprops=leader,
        )


def time_tick(value: float, _: object) -> str:
    size, unit = next(
        (pair for pair in ((1, "s"), (1e-3, "ms")) if value >= pair[0] * 0.999), (1e-6, "µs")
    )
    return f"{value / size:g} {unit}"


def save(figure: Figure, title: str, path: Path, size: int = 13) -> None:
    output.write(path, rendered(figure, title, path.suffix, size))


def rendered(figure: Figure, title: str, suffix: str, size: int = 13) -> bytes:
    figure.suptitle(printable(title), x=0.005, ha="left", fontsize=size, fontweight="bold")
    picture = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # such as a glyph that the font lacks
        figure.savefig(picture, format=suffix[1:].lower(), dpi=120)
    return picture.getvalue()
