"""Find the puzzles, the judges' formats and the backends."""

from bothways import backends, puzzles
from bothways.commands.list.options import Options
from bothways.commands.list.result import Catalogue
from bothways.core.problem import Problem
from bothways.engine.problems import find_problem


def run(options: Options) -> Problem | Catalogue:
    """The puzzle that was named, or else everything."""
    if options.puzzle:
        return options.puzzle
    installed = backends.installed()
    return Catalogue(
        puzzles=[*map(find_problem, puzzles.classics())],
        exercises=[*map(find_problem, puzzles.exercise_names())],
        formats={name: each.about for name, each in puzzles.formats().items()},
        backends={name: name in installed for name in backends.names()},
    )
