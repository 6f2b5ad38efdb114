"""The reports of a sweep: on the whole of it, on one size, and on random samples."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.report import BaseReport
from bothways.commands.common.sampling.report import SamplesReport
from bothways.commands.common.sampling.text import by_size, size_records
from bothways.commands.compare.report import Report
from bothways.commands.sweep import text
from bothways.commands.sweep.result import SampledSweep, Sweep, fastest, growth
from bothways.core.results import worst_verdict
from bothways.text import notebook, output


class SizeReport(Report):
    """What a sweep found at one size, with the growth up to there."""

    def __init__(self, sweep: Sweep, size: int) -> None:
        super().__init__(sweep.reports[size])
        self._sweep, self.size = sweep, size

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict()
        fields.update(size=self.size, fastest=fastest(self._found))
        for run in fields["runs"]:
            times = self._sweep.seconds(run["solver"]).items()
            so_far = {size: seconds for size, seconds in times if size <= self.size}
            run["growth"] = growth(so_far) if run["status"] == "complete" else None
        return fields

    def csv_rows(self) -> Iterable[Mapping[str, object]]:
        return ({**row, "size": self.size} for row in super().csv_rows())


class SweepReport(BaseReport):
    """What `sweep` found. Its verdict is the worst at any size."""

    def __init__(self, found: Sweep) -> None:
        parts = found.reports.values()
        verdict = worst_verdict(each.verdict for each in parts)
        super().__init__(verdict, any(each.interrupted for each in parts))
        self._found = found
        self.reports = {size: SizeReport(found, size) for size in found.reports}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the plot, as PNG or SVG."""
        target = output.writable(os.fspath(path), "save", (".png", ".svg"), ())
        output.write(target, self._plot(target.suffix))

    def render(self) -> Iterable[RenderableType]:
        return text.render(self._found)

    def to_dict(self) -> dict[str, Any]:
        sizes = [each.to_dict() for each in self.reports.values()]
        return {"schema": 1, "verdict": self.verdict, "sizes": sizes}

    def markdown(self) -> str:
        return text.as_markdown(self._found)

    def gist(self) -> str:
        return self._found.heading

    def _repr_html_(self) -> str:
        plot = notebook.image(self._plot(".png"), f"Time and nodes for {self.gist()}")
        return plot + super()._repr_html_()

    def _plot(self, suffix: str) -> bytes:
        from bothways.commands.sweep.plot import growth_plot

        return growth_plot(self._found, suffix)


class SampledSweepReport(SamplesReport):
    """What `sweep --samples` found."""

    def __init__(self, found: SampledSweep) -> None:
        points = found.points
        solvers = {solver for each in points.values() for solver in each.runs}
        heading = found.heading + (f", by {solvers.pop()}" if len(solvers) == 1 else "")
        records = [record for point in points.items() for record in size_records(*point)]
        tables = by_size(points)
        super().__init__(heading, points.values(), "sample", tables, records, found.interrupted)
