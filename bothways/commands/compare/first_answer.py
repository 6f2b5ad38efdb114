"""Show a standalone model's first answer at once, ahead of the report."""

from bothways.core.runs import Run
from bothways.text.report import shortened
from bothways.text.sentences import first_answer
from bothways.text.terminal import Bars, show, text


class FirstAnswer(Bars):
    has_shown_the_answer = False  # and not merely an incumbent
    drawn: str | None = None

    def answered(self, run: Run, picture: str | None) -> None:
        if not self._announce:
            return
        self._announce, self.has_shown_the_answer = False, run.status == "complete"
        self.drawn = picture
        drawing = [] if picture is None else [shortened(picture)]
        with self.aside():
            show(text(first_answer(run, picture is not None), "bold"), *drawing, "")
