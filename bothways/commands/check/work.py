"""Find the smallest input that a function or a program gets wrong."""

from dataclasses import replace

from bothways.commands.check.kinds import check_function
from bothways.commands.check.options import Options
from bothways.commands.check.programs import check_program
from bothways.commands.check.result import Check
from bothways.core.progress import Progress
from bothways.core.puzzle import Solver
from bothways.puzzles.common.format import Format


def run(options: Options, progress: Progress) -> Check:
    target, solver, request = options.target, options.solver, options.request
    search = options.seed, options.budget, progress, options.size
    if isinstance(target, Format):
        return check_program(target, solver, request, *search)
    assert isinstance(solver, Solver)
    return check_function(target, replace(request, user_solvers=[solver]), *search)
