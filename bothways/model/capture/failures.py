"""Why a user's script or function gave no model, and what to do about it."""

import sys
from collections.abc import Sequence
from typing import Any

from bothways.core.captured import ModelReference
from bothways.core.errors import BadInput
from bothways.core.tracebacks import describe
from bothways.text.phrases import counted

_OTHER_SOLVERS = (
    "ortools.constraint_solver.pywrapcp",
    "ortools.linear_solver.pywraplp",
    "ortools.math_opt.python.mathopt",
)


def failure(
    reference: ModelReference, words: Sequence[Any], error: BaseException, complaints: str
) -> BadInput:
    name, (line, trace) = reference.name, describe(error)
    advice = "; if it needs arguments, put them after --"
    if not reference.script:
        advice = ""
    elif words:
        advice = "; check the arguments after --"
    if isinstance(error, EOFError):
        advice = "give it its data in a file, as arguments after --, or as a function's arguments"
        return BadInput(f"{name} waits for input before it solves; {advice}", trace)
    if isinstance(error, SystemExit):
        said = error.code if isinstance(error.code, str) else complaints.strip()[-2000:]
        return BadInput(f"{name} exits before it solves{advice}", said)
    if isinstance(error, PermissionError) or "permission denied" in line.lower():
        limit = "bothways lets a script change no file, which may be why"
        return BadInput(f"{name} is refused access before it solves: {line}; {limit}", trace)
    needs_them = isinstance(error, IndexError | ValueError) and "argv" in (trace or "")
    return BadInput(f"{name} fails before it solves: {line}{advice * needs_them}", trace)


def never_solves(reference: ModelReference, solves: int) -> BadInput:
    name = reference.name
    if solves:
        return BadInput(
            f"{name} solves {counted(solves, 'time')}, so --solve can be {solves} at most"
        )
    if other := next((module for module in _OTHER_SOLVERS if module in sys.modules), None):
        return BadInput(
            f"{name} never solves a model with CP-SAT or python-constraint; it imports {other}, "
            "which is another solver, and bothways takes a cp_model.CpModel"
        )
    if reference.function:
        return BadInput(f"{name} neither returns a model nor solves one")
    return BadInput(
        f"{name} never solves a model; name a function that builds one, as in {name}:build. "
        "A puzzle's file should contain PUZZLE = Puzzle(...), with Puzzle from bothways"
    )
