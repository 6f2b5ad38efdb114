"""The console, and a progress bar that appears only on a terminal."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from typing import IO, Any, Self

from rich import progress as bars
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.text import Text

from bothways.core.progress import Progress
from bothways.core.runs import Run
from bothways.core.scores import Score, rounded
from bothways.text.phrases import counted, duration, printable, standing
from bothways.text.prose import Prose

_LITERAL: dict[str, Any] = {"highlight": False, "markup": False, "emoji": False}


def text(words: str, style: str = "") -> Prose:
    if "utf" not in (getattr(sys.stdout, "encoding", None) or "utf").lower():
        words = words.replace("×", "x")
    return Prose(printable(words), style)


@dataclass(frozen=True)
class Verbatim:
    """Lines that must not be wrapped: a wide board, or a command to paste."""

    lines: str
    style: str = ""

    def __rich_console__(self, console: Console, options: object) -> Iterator[Segment]:
        yield Segment(text(self.lines).plain, console.get_style(self.style) if self.style else None)
        yield Segment.line()


def console(file: IO[str] | None = None) -> Console:
    stream = file or sys.stdout
    width = None if stream.isatty() else 80
    return Console(file=stream, width=width, **_LITERAL)


def show(*parts: RenderableType, file: IO[str] | None = None) -> None:
    out = console(file)
    if out.legacy_windows:  # such a console would print the escape sequences, not obey them
        out = Console(file=out.file, width=out.width, color_system=None, **_LITERAL)
    out.file.write(_rendered(out, parts))
    out.file.flush()


def as_text(parts: Iterable[RenderableType]) -> str:
    plain = Console(file=io.StringIO(), width=80, color_system=None, force_jupyter=False)
    return _rendered(plain, parts)


def _rendered(out: Console, parts: Iterable[RenderableType]) -> str:
    """Without the spaces that Rich pads its tables with."""
    with out.capture() as captured:
        for part in parts:
            out.print(part, crop=False)
    return re.sub(r" +$", "", captured.get(), flags=re.MULTILINE)


class _BarsUnderRows(bars.Progress):
    rows: tuple[str, ...] = ()

    def get_renderables(self) -> Iterable[RenderableType]:
        yield from (Text(row, no_wrap=True, overflow="ellipsis") for row in self.rows)
        yield from super().get_renderables()


class Bars(Progress):
    """The runs that have ended, a line for the one that is running, and one for the instances."""

    def __init__(self, announce: bool = False) -> None:
        self._announce = announce  # whether stdout may get news before the report
        self._console = console(sys.stderr)
        self._live = self._console.is_terminal and not self._console.is_dumb_terminal
        self._bars = _BarsUnderRows(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(bar_width=24),
            bars.TextColumn("{task.fields[figures]}"),
            bars.TextColumn("{task.fields[standing]}"),
            bars.TimeElapsedColumn(),
            bars.TextColumn("{task.fields[left]}"),
            console=self._console,
            transient=True,
            refresh_per_second=5,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._lines: dict[str, tuple[str, bars.TaskID]] = {}
        self._quiet_until = monotonic() + 0.3

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bars.live.is_started:
            self._bars.stop()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Clear the bars while something is printed. The next update brings them back."""
        self.__exit__()
        yield

    def running(self, what: str, done: float = 0, total: float | None = None) -> None:
        self._update("solver", what, done, total)

    def improving(self, incumbent: Score | None, bound: Score | None) -> None:
        if "solver" in self._lines and (words := standing(rounded(incumbent), rounded(bound))):
            self._bars.update(self._lines["solver"][1], standing=words)

    def finished(self, run: Run) -> None:
        if self._live and "instances" not in self._lines:
            is_done = run.status == "complete"
            ending = (
                f"{duration(run.seconds.search):>8}"
                if is_done
                else f"{run.status:>8}  {standing(run.incumbent, run.bound) or run.reason}"
            )
            found = (
                f"  {counted(run.count, 'solution')}" if is_done and run.count is not None else ""
            )
            self._bars.rows += (text(f"{run.solver:<32} {ending}{found}").plain,)
            self.running("")

    def proved(self, optimum: Score) -> None:
        shown = rounded(optimum)
        if self._announce:
            self._announce = False
            with self.aside():
                show(
                    text(f"The optimum is {shown}. Now listing the solutions that tie for it."),
                    "",
                )

    def instances(self, done: int, total: int | None) -> None:
        self._update("instances", "instances", done, total)

    def _update(self, line: str, label: str, done: float, total: float | None) -> None:
        if not self._live:
            return
        if line in self._lines and self._lines[line][0] != label:
            self._bars.remove_task(self._lines.pop(line)[1])
        if line not in self._lines:
            blank: dict[str, Any] = dict.fromkeys(("figures", "standing", "left"), "")
            added = self._bars.add_task(
                printable(label), total=total or None, completed=int(done), **blank
            )
            self._lines[line] = label, added
        task = next(task for task in self._bars.tasks if task.id == self._lines[line][1])
        figures = f"{done:,.0f} of {total:,.0f}" if total else f"{done:,.0f}" if done else ""
        left = f"about {duration(task.time_remaining)} left" if task.time_remaining else ""
        self._bars.update(task.id, completed=done, figures=figures, left=left)
        if monotonic() > self._quiet_until:
            self._bars.start()
