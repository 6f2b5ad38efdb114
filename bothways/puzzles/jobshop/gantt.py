"""A schedule as a Gantt chart, in plain text: a row for each machine, and time running right."""

from collections.abc import Sequence

Bar = tuple[int, int, int]  # a job, and the start and end of its step

WIDTH = 62  # columns, so that a chart and its margin fit in a report
WIDEST_UNIT = 3
TICKS = [first * 10**power for power in range(10) for first in (1, 2, 5)]


def chart(machines: Sequence[Sequence[Bar]]) -> str:
    """A bar is its job's number and then `=`. Dots are idle time."""
    span = max(end for bars in machines for _, _, end in bars)
    columns = span * min(WIDEST_UNIT, WIDTH // span) or WIDTH
    # Where numbers may have two digits, each needs a mark after it to part it from the next.
    mark = "=" if any(job > 9 for bars in machines for job, _, _ in bars) else ""

    def column(time: int) -> int:
        return round(time * columns / span)

    def row(bars: Sequence[Bar]) -> str:
        line = ""
        for job, start, end in bars:  # a bar too short for its number pushes the next one along
            line = f"{line.ljust(column(start), '.')}{job}{mark}".ljust(column(end), "=")
        return line.ljust(columns, ".")

    axis, tick = "", next(tick for tick in TICKS if column(tick) >= len(str(span)) + 4)
    for time in range(0, span, tick):
        if column(time) + len(str(time)) < columns:
            axis = f"{axis.ljust(column(time))}{time}"
    rows = {f"machine {machine}": row(bars) for machine, bars in enumerate(machines)}
    rows["time"] = f"{axis.ljust(columns)}{span}"
    margin = max(map(len, rows))
    return "\n".join(f"{name:{margin}} {line}" for name, line in rows.items())
