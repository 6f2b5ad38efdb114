"""The report on the spread of a search's work."""

from bothways.commands.common.sampling.report import SamplesReport
from bothways.commands.common.sampling.text import by_seed, seed_records
from bothways.commands.seeds.result import Seeds
from bothways.core.captured import at_solve
from bothways.text.phrases import counted


class SeedsReport(SamplesReport):
    def __init__(self, found: Seeds) -> None:
        samples = found.samples
        orders = counted(samples.total, "random order")
        self.heading = f"{at_solve(found.title, samples.solve)}, searched in {orders}"
        tables, records = by_seed(samples), seed_records(samples)
        super().__init__(self.heading, [samples], "seed", tables, records, samples.interrupted)
