"""Show a standalone model's first answer at once, ahead of the report."""

from bothways.core.faults import Slip
from bothways.core.runs import Run
from bothways.text.lines import source_line
from bothways.text.report import indented, shortened
from bothways.text.sentences import first_answer
from bothways.text.slips import sentence
from bothways.text.terminal import Bars, Verbatim, show, text


class FirstAnswer(Bars):
    has_shown_the_answer = False  # and not merely an incumbent
    has_shown_the_slips = False
    drawn: str | None = None

    def slipped(self, slips: tuple[Slip, ...]) -> None:
        """At once, for there is no use in waiting for the answer to a model that was not meant."""
        self.has_shown_the_slips = self._announce
        for slip in slips if self._announce else ():
            with self.aside():
                show(text(sentence(slip), "bold"), indented(Verbatim(source_line(slip.line))), "")

    def answered(self, run: Run, picture: str | None) -> None:
        if not self._announce:
            return
        self._announce, self.has_shown_the_answer = False, run.status == "complete"
        self.drawn = picture
        drawing = [] if picture is None else [shortened(picture)]
        with self.aside():
            show(text(first_answer(run, picture is not None), "bold"), *drawing, "")
