"""The report on how much each search depends on its seed."""

from bothways.commands.common.sampling.report import SamplesReport
from bothways.commands.common.sampling.text import by_seed, seed_records
from bothways.commands.seeds import text
from bothways.commands.seeds.result import Seeds
from bothways.commands.seeds.spread import spreads
from bothways.text.phrases import counted


class SeedsReport(SamplesReport):
    def __init__(self, found: Seeds) -> None:
        samples, records = found.samples, seed_records(found.samples)
        if found.is_textbook:
            self.heading = f"{found.title}, searched in {counted(samples.total, 'random order')}"
            tables, said = by_seed(samples), []
        else:
            seeds, ranked = counted(samples.total, "seed"), spreads(samples, found.sense)
            self.heading = f"{found.title}, under {seeds}, with {found.timeout:g} s of CPU a run"
            tables = text.tables(ranked, found.sense is not None)
            said = list(text.conclusions(ranked))
        super().__init__(
            self.heading, [samples], "seed", tables, records, samples.interrupted, said
        )
