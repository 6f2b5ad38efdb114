"""What there is to run, in words."""

from collections.abc import Iterable, Iterator, Mapping

from rich.console import RenderableType
from rich.table import Table

from bothways.backends.textbook import names as textbook
from bothways.commands.list.result import Catalogue
from bothways.core.problem import Problem
from bothways.formats.instances import usage
from bothways.text.phrases import program
from bothways.text.report import indented
from bothways.text.terminal import Verbatim, text


def render(found: Problem | Catalogue) -> Iterator[RenderableType]:
    return _everything(found) if isinstance(found, Catalogue) else _puzzle(found)


def _everything(catalogue: Catalogue) -> Iterator[RenderableType]:
    yield text("Puzzles, each with an example and its solvers", "bold")
    for puzzle in catalogue.puzzles:
        yield ""
        yield indented(text(f"{puzzle.name}: {puzzle.wording.about}"))
        yield Verbatim(f"    {program()} {puzzle.name} {puzzle.wording.example}")
        yield indented(indented(text(", ".join(solver.name for solver in puzzle.solvers), "dim")))
    parts = ((exercise.name, exercise.wording.about) for exercise in catalogue.exercises)
    yield from _section("Exercises: write a part of a solver, and check it", parts)
    yield from _section("Judges' formats", catalogue.formats.items())
    yield from ("", text("Backends", "bold"), indented(text(_backends(catalogue.backends))))
    yield from ("", text(f"`{program()} list PUZZLE` says what each solver adds."))


def _backends(installed: Mapping[str, bool]) -> str:
    solvers = (name if installed[name] else f"{name} (not installed)" for name in installed)
    searches = f"{textbook.GROUP}: {', '.join(textbook.SEARCHES)}"
    return f"{', '.join(solvers)}\n{searches}\nwith options: +{' +'.join(textbook.OPTIONS)}"


def _puzzle(problem: Problem) -> Iterator[RenderableType]:
    yield text(f"{problem.name} {usage(problem)}", "bold")
    about = problem.wording.about or f"your own puzzle, {problem.name}"
    noun = "The answer" if problem.conventions.has_one_answer else "A solution"
    yield text(f"{about[:1].upper()}{about[1:]}. {noun} is {problem.wording.shape}.")
    for side, heading in (("handwritten", "Hand-written"), ("model", "Models (the default first)")):
        ideas = [(s.name, s.source.idea()) for s in problem.solvers if s.side == side]
        yield from _section(heading, ideas)
    if problem.wording.example:
        yield from ("", Verbatim(f"Try: {program()} {problem.name} {problem.wording.example}"))


def _section(heading: str, entries: Iterable[tuple[str, str]]) -> Iterator[RenderableType]:
    layout = Table.grid(padding=(0, 2))
    layout.add_column(no_wrap=True)
    for name, description in entries:
        layout.add_row(text(name), text(description))
    if layout.row_count:
        yield from ("", text(heading, "bold"), indented(layout))
