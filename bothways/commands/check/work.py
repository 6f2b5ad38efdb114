"""Find the smallest input that a function or a program gets wrong."""

from collections.abc import Sequence
from dataclasses import replace

from bothways import puzzles
from bothways.commands.check.kinds import check_function
from bothways.commands.check.programs import check_program
from bothways.commands.check.result import Check
from bothways.core.errors import BadInput
from bothways.core.progress import Progress
from bothways.core.puzzle import Solver
from bothways.engine.plan import Request
from bothways.engine.problems import find_problem


def check(
    wanted: object,
    subject: Solver | Sequence[str],
    request: Request,
    seed: int,
    budget: float,
    progress: Progress,
    size: int | None = None,
) -> Check:
    """`wanted` is a puzzle or a judge's format, and the subject a function or a command."""
    name = wanted if isinstance(wanted, str) else ""
    if isinstance(subject, Solver) and (
        name in puzzles.names() or name.lower() not in puzzles.formats()
    ):
        request = replace(request, user_solvers=[subject])
        return check_function(find_problem(wanted), request, seed, budget, progress, size)
    if name in puzzles.names():
        formats = ", ".join(f.name for f in puzzles.formats().values() if f.puzzle.name == name)
        raise BadInput(
            f"a program is checked against a judge's format; {name} has {formats or 'none'}"
        )
    return check_program(puzzles.find_format(name), subject, request, seed, budget, progress, size)
