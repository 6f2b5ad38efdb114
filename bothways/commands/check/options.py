"""What to check, against what, and for how long."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bothways import puzzles
from bothways.commands.common.arguments import (
    Arguments,
    Style,
    request_from,
    user_solvers,
    workers_from,
)
from bothways.commands.common.parser import (
    Parser,
    add_backend_option,
    add_limit_options,
    add_task_options,
    split_at_dashes,
)
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.paths import is_file
from bothways.core.puzzle import Puzzle, Solver
from bothways.engine.plan import Request
from bothways.engine.problems import find_puzzle
from bothways.puzzles.common.format import Format
from bothways.solvers.programs import Command
from bothways.text.shell import typed

USAGE = "check PUZZLE|FORMAT FILE.py[:FUNCTION], or check PUZZLE|FORMAT -- COMMAND..."


@dataclass(frozen=True, kw_only=True)
class Options:
    target: Puzzle | Format
    solver: Solver | Sequence[str]  # or the command of a program that speaks a judge's format
    request: Request
    seed: int
    budget: float
    size: int | None
    style: Style = None

    @classmethod
    def of(cls, wanted: object, solver: object, given: Arguments) -> "Options":
        """`wanted` names a puzzle or a judge's format. A list of words is a program's command."""
        request = replace(request_from(given), threads=workers_from(given) or 1)
        words = solver if isinstance(solver, list) else []
        command = [] if any(map(callable, words)) else [*map(str, words)]
        target = _target(wanted, bool(command))
        puzzle = target.puzzle if isinstance(target, Format) else target
        program = Solver(typed(command), Command(tuple(command))) if target is puzzle else command
        return cls(
            target=target,
            solver=program if command else user_solvers([solver], puzzle)[0],
            request=request,
            seed=given.whole("seed") or 0,
            budget=given.positive("budget") or LIMITS.budget,
            size=given.whole("size", 0),
            style=given["style"],
        )


def from_words(words: Sequence[str]) -> Options:
    parser = Parser(USAGE, "Find the smallest case that your solver, model or program fails.")
    parser.option("--seed", "N", "for other random instances")
    parser.option("--budget", "S", f"seconds to look for (default: {LIMITS.budget:g})")
    parser.option("--size", "N", "keep to one size, such as 9 for sudoku")
    add_limit_options(parser, f"{LIMITS.instance:g}")
    add_task_options(parser)
    add_backend_option(parser, "for models (default: cpsat)")
    parser.option("--workers", "K", "try K instances at a time")
    parser.one_of("style", json="print one object")
    ours, command = split_at_dashes(words)
    given = parser.read(ours)
    if len(given["words"]) != (1 if command else 2):
        raise BadInput(f"expected: {USAGE}")
    return Options.of(given["words"][0], list(command) or given["words"][1], given)


def _target(wanted: object, is_program: bool) -> Puzzle | Format:
    name = wanted if isinstance(wanted, str) else ""
    is_word = bool(name) and not is_file(name) and not puzzles.resolve(name)
    if name not in puzzles.names() and (
        name.lower() in puzzles.formats() or (is_program and is_word)
    ):
        return puzzles.find_format(name)
    puzzle = find_puzzle(wanted, "check")
    if is_program and not puzzle.conventions.console:
        formats = [f.name for f in puzzles.formats().values() if f.puzzle.name == puzzle.name]
        has = f"it has {', '.join(formats) or 'none'}"
        raise BadInput(f"a program for {puzzle.name} is checked against a judge's format; {has}")
    return puzzle
