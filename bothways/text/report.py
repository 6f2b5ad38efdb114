"""A report as a person sees it: the verdict, the table, what went wrong, and the lesson."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from rich.columns import Columns
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table

from bothways.core.errors import brief
from bothways.core.faults import Aliased, Differs, Fault, SameSolution, Unsteady
from bothways.core.plain import Solution
from bothways.core.results import Comparison, Verdict
from bothways.core.runs import UNUSABLE
from bothways.text import race, sentences
from bothways.text.advice import advice
from bothways.text.faults import charge, claim, diagnosis, reason
from bothways.text.lines import of_model
from bothways.text.phrases import listed
from bothways.text.prose import Prose
from bothways.text.table import explained_below, table
from bothways.text.terminal import Verbatim, text

STYLES: dict[Verdict, str] = {
    "agree": "bold green",
    "solved": "bold green",
    "disagree": "bold red",
    "inconclusive": "bold yellow",
}
MOST_LINES = 40  # of a solution that is shown unasked


def render(report: Comparison) -> Iterator[RenderableType]:
    yield text(sentences.heading(report), "bold")
    yield ""
    yield banner(report.verdict.upper(), STYLES[report.verdict], sentences.finding(report))
    for note in sentences.notes(report):
        yield from ("", text(note))
    if report.rules.outline:
        yield from ("", text(sentences.size(report.rules.outline)))
    yield ""
    yield table(report)
    yield from after_table(report)


def after_table(report: Comparison) -> Iterator[RenderableType]:
    if standings := race.rows(report):
        yield from ("", figures(standings, words_last=False))
    yield from troubles(report)
    for lead, listing in of_model(report):
        yield from ("", text(lead, "bold"))
        if listing:
            yield indented(Verbatim(listing))
    if report.conflict:
        yield from ("", text("The `why` command looks for other conflicts, and a least repair."))
    if remarks := list(sentences.remarks(report)):
        yield ""
        yield from map(text, remarks)
    yield from _solutions(report)


def banner(word: str, style: str, lines: Iterable[str]) -> Prose:
    return replace(text("\n".join(lines)), indent=len(word) + 2, label=text(word, style))


def figures(
    cells: Sequence[Sequence[str]], styles: Sequence[str] = (), words_last: bool = True
) -> Table:
    """A table, headers first, with names on the left. A last column of words may wrap."""
    layout = Table(box=None, pad_edge=False, header_style="dim")
    for at, column in enumerate(zip(*cells)):
        words = words_last and at == len(cells[0]) - 1
        gives_way = words or not (at or words_last)  # a long name folds, and never a figure
        layout.add_column(
            text(column[0]),
            justify="left" if words or not at else "right",
            overflow="fold",
            width=None if gives_way else min(max(map(len, column)), 40),
        )
    for row, style in zip_longest(cells[1:], styles):
        layout.add_row(*map(text, row), style=style)
    return layout


def first_trouble(report: Comparison, every_reason: bool = False) -> Iterator[RenderableType]:
    """The troubles of the first comparison, in a series, that has any."""
    yield from ("", text(f"The first trouble is with {sentences.heading(report)}.", "bold"))
    yield from troubles(report, every_reason=every_reason)


def troubles(
    report: Comparison, every_reason: bool = False, advise: bool = True
) -> Iterator[RenderableType]:
    """Why runs did not finish, and each fault with its boards."""
    too_long = explained_below(report)
    for run in report.runs:
        if run.reason and (every_reason or run.solver in too_long):
            yield from ("", text(f"{run.solver}: {run.reason}"))
            if run.traceback:
                yield indented(text(run.traceback, "dim"))
        for sentence, code in (
            advice(run, report.rules) if run.stop_reason in UNUSABLE and advise else ()
        ):
            yield from ("", text(sentence))
            if code:
                yield from ("", indented(Verbatim(code), 4))
    told: dict[object, str] = {}
    blamed = (fault for fault in report.faults if fault.blamed)
    for (solver, _), group in groupby(blamed, lambda fault: (fault.solver, fault.kind)):
        faults = list(group)
        story = tuple((fault.kind, fault.cause, fault.solution) for fault in faults)
        if _only_respells(faults[0]):  # whichever solutions each backend happens to meet first
            story = ((faults[0].kind, faults[0].cause, None),)
        yield ""
        if story in told:
            yield text(f"{solver} has the same fault as {told[story]}.", "bold")
        else:
            told[story] = solver
            yield from _explain(report, faults)
    yield from _side_by_side(report)


def _side_by_side(report: Comparison) -> Iterator[RenderableType]:
    """Runs that differ with nobody to blame, grouped by what they say."""
    lacking: dict[tuple[str, str], list[Solution]] = {}
    for fault in report.faults:
        if isinstance(fault.cause, Differs):
            lacks = lacking.setdefault((fault.solver, claim(fault.cause, fault.cause.own)), [])
            if fault.solution is not None:
                lacks.append(fault.solution)
    sides: dict[tuple[str, tuple[Solution, ...]], list[str]] = {}
    for (solver, says), lacks in lacking.items():
        sides.setdefault((says, tuple(lacks)), []).append(solver)
    if sides:
        cards = ["\n".join([says, *(f"  {s}" for s in who)]) for (says, _), who in sides.items()]
        yield from ("", Columns([text(card) for card in cards], padding=(1, 4)))
    for (_, examples), who in sides.items():
        if examples:
            lead = f"These are found by others, and not by {listed(who, 'or')}:"
            yield from ("", text(lead, "bold"), "", indented(boards(report, examples)))


def _only_respells(fault: Fault) -> bool:
    return isinstance(fault.diagnosis, SameSolution) and fault.diagnosis.only_fault


def _explain(report: Comparison, faults: list[Fault]) -> Iterator[RenderableType]:
    first, why = faults[0], diagnosis(faults[0], report.rules.problem)
    if first.diagnosis == Unsteady(repeatable=True):  # the symptoms would mislead
        yield text(f"{first.solver}: {why}.", "bold")
        return
    if isinstance(first.cause, Aliased):
        yield text(f"{charge(first)}.", "bold")
        return
    if why and _only_respells(first):
        yield from (text(f"{charge(first)}.", "bold"), "", indented(text(why)))
        return
    examples = [fault for fault in faults if fault.solution is not None]
    some = f" The first {len(examples)}:" if 1 < len(examples) < first.total else ""
    yield text(f"{charge(first)}.{some}", "bold")
    if first.kind == "invalid":
        for fault in faults:
            yield from ("", indented(text(f"{brief(fault.solution, 200)}: {reason(fault)}")))
            if drawing := report.rules.picture(fault.solution):
                yield indented(Verbatim(drawing))
    elif examples:
        yield from ("", indented(boards(report, [fault.solution for fault in examples])))
    if why:
        yield from ("", indented(text(why)))


def _solutions(report: Comparison) -> Iterator[RenderableType]:
    solutions = report.solutions
    if report.incumbent and not solutions:
        if report.incumbent.solution is not None:
            yield from ("", text("The best solution found:"))
            yield _unasked(report, report.incumbent.solution)
        return
    if solutions is None and report.rules.is_own_checker:
        if report.sample and report.task != "count" and not report.faults:
            lead = "The solution:" if report.count == 1 else "One solution:"
            yield from ("", text(lead), shortened(report.rules.picture(report.sample[0])))
        return
    if solutions is None and report.task != "count" and not report.faults:
        solutions = report.sample if len(report.sample) == 1 else ()
        if solutions:
            yield from ("", _unasked(report, solutions[0]))
            return
    for at in range(0, len(solutions or ()), 60):
        yield from ("", boards(report, (solutions or ())[at : at + 60]))


def _unasked(report: Comparison, solution: Solution) -> RenderableType:
    drawing = report.rules.picture(solution)
    if report.rules.is_own_checker:
        return shortened(drawing)
    if max(map(len, drawing.split("\n"))) > 80:
        return text(brief(solution, 400))  # too wide to draw
    return boards(report, [solution])


def shortened(picture: str) -> Verbatim:
    """As much of a standalone model's solution as is shown unasked."""
    lines = picture.split("\n")
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = ["... (--show 1 gives all of it, and --vars fewer variables)"]
    return Verbatim("\n".join(lines))


def boards(report: Comparison, solutions: Sequence[Solution]) -> RenderableType:
    """Solutions side by side, each under its encoding where that is short enough to read."""
    cards = []
    for solution in solutions:
        drawing, caption = report.rules.picture(solution), repr(solution)
        cards.append(
            f"{caption}\n{drawing}".strip("\n")
            if len(caption) <= 76 and not report.rules.is_own_checker
            else drawing or caption
        )
    if any(len(line) > 76 for card in cards for line in card.split("\n")):
        return Verbatim("\n\n".join(cards))
    tall = any("\n" in card for card in cards)
    return Columns([text(card) for card in cards], padding=(int(tall), 3), equal=True)


def indented(part: RenderableType, by: int = 2) -> RenderableType:
    if isinstance(part, Verbatim):
        return Verbatim("\n".join(" " * by + line for line in part.lines.split("\n")))
    if isinstance(part, Prose):
        return replace(part, indent=part.indent + by)
    return Padding(part, (0, 0, 0, by), expand=False)
