"""Find what the user named: a puzzle of ours, one in a file or in hand, or a standalone model."""

import os
from collections.abc import Sequence
from dataclasses import replace

from bothways.core.errors import BadInput, unknown
from bothways.core.paths import existing, is_file
from bothways.core.problem import AnyProblem, Problem, StandaloneModel
from bothways.core.puzzle import Conventions, Puzzle, Solver, Wording
from bothways.core.runs import Side
from bothways.core.sources import Function, Source
from bothways.engine import references
from bothways.engine.assertions import require_assertions
from bothways.problem.calls import guarded
from bothways.puzzles import module_of, names, resolve
from bothways.solvers.loading import InFile, user_module

_HALVES: dict[str, Side] = {"handwritten": "handwritten", "models": "model"}


_FUNCTIONS = "check maximise minimise canonical symmetries draw published validate read_file random"


def find_problem(wanted: object) -> Problem:
    """A puzzle by its name or its file, one in hand, or a standalone model, ready to run."""
    if isinstance(wanted, Puzzle):
        return _ready(wanted)
    if not isinstance(wanted, str | os.PathLike):
        origin = references.from_object(wanted)
        return StandaloneModel(origin.name, origin)
    if not is_file(word := os.fspath(wanted)):
        if name := resolve(word):
            return _ready(replace(module_of(name).PUZZLE, reference=name))
        if not os.path.isfile(word):
            raise unknown("puzzle", word, names())
    if reference := references.from_word(word):
        return StandaloneModel(reference.name, reference)
    with guarded(word):
        found = getattr(user_module(existing(word)), "PUZZLE", None)
    if not isinstance(found, Puzzle):
        raise BadInput(f"{word} should contain PUZZLE = Puzzle(...), with Puzzle from bothways")
    return _ready(replace(found, reference=word))


def find_puzzle(wanted: object, command: str) -> Puzzle:
    """For a command that needs a puzzle's instances and its checker."""
    if isinstance(found := find_problem(wanted), StandaloneModel):
        raise BadInput(
            f"{command} needs a puzzle's instances, and {found.name} is a model by itself; "
            "to hold a solver to the model, add it to a comparison with --with"
        )
    return found


def focused(problem: AnyProblem, patterns: tuple[str, ...], solve: int | None) -> AnyProblem:
    """The problem on the variables that `--vars` names, at the call that `--solve` names."""
    if isinstance(problem, StandaloneModel):
        return replace(problem, origin=replace(problem.origin, patterns=patterns, solve=solve))
    if patterns or solve not in (None, 1):
        raise BadInput(
            f"--vars and --solve are for a model by itself, and {problem.name} is a puzzle"
        )
    return problem


def named(function: Function, taken: set[str]) -> str:
    """The function's name, made different from those taken, which it then joins."""
    base = name = getattr(function, "__name__", "solver").strip("<>")
    copies = 1
    while name in taken:
        name = f"{base}_{(copies := copies + 1)}"
    taken.add(name)
    return name


def source_of(problem: Problem, part: str, at: int | None = None) -> Source:
    """How a worker gets one of the puzzle's functions."""
    if problem.reference and not resolve(problem.reference):
        return InFile(
            existing(problem.reference), f"PUZZLE.{part}" + ("" if at is None else f".{at}")
        )
    from bothways.solvers.pickling import Pickled

    return Pickled.of(getattr(problem, part) if at is None else getattr(problem, part)[at])


def _ready(puzzle: Puzzle) -> Puzzle:
    where, taken = puzzle.reference or puzzle.name, {"all", *_HALVES}
    for part in ("read", "smaller", "picture", "model_picture", *_FUNCTIONS.split()):
        if not callable(value := getattr(puzzle, part)) and (value is not None or part == "read"):
            raise BadInput(f"{where}: `{part}` must be a function")
    for part, kind in (
        ("edge_cases", Sequence),
        ("wording", Wording),
        ("conventions", Conventions),
    ):
        if not isinstance(getattr(puzzle, part), kind):
            expected = "list of instances" if kind is Sequence else f"Puzzle.{kind.__name__}"
            raise BadInput(f"{where}: `{part}` must be a {expected}")
    if puzzle.maximise and puzzle.minimise:
        raise BadInput(f"{where}: give `maximise` or `minimise`, not both")
    require_assertions(puzzle.check)
    require_assertions(puzzle.validate)

    def solvers(half: str) -> list[Solver]:
        given = getattr(puzzle, half)
        if not isinstance(given, Sequence) or not all(
            callable(each) or isinstance(each, Solver) for each in given
        ):
            raise BadInput(f"{where}: `{half}` must be a list of functions")
        return [
            Solver(named(each, taken), source_of(puzzle, half, at), _HALVES[half])
            if callable(each)
            else each
            for at, each in enumerate(given)
        ]

    return replace(puzzle, handwritten=solvers("handwritten"), models=solvers("models"))
