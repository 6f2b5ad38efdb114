"""Run a backtracker again, and undo for it what each choice leaves changed.

A choice is one turn of the `for` loop around a recursive call. When the turn is over, a backtracker
has usually put everything back. What it has not may be a bug, and may be a counter or a list of
results: only the answer that it gives with that variable put back can tell which.
"""

import ast
import linecache
import random
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

from bothways.core.faults import Change, Line
from bothways.core.plain import Solution, plain
from bothways.process.messages import Send
from bothways.solvers import shapes
from bothways.solvers.spec import RunSpec, forget
from bothways.solvers.tracing import Enough, Tracer
from bothways.solvers.variables import Fact, Snapshot, Variable, variables_of

Place = tuple[str, int]  # a file and a line


@dataclass(frozen=True)
class Rerun:
    solutions: tuple[Solution, ...]
    count: int | None  # if it only counts
    changes: tuple[Change, ...]  # what some choice left changed


def rerun(send: Send, spec: RunSpec, undone: list[str], seconds: float) -> Rerun | None:
    """Its answer when these variables are put back after each choice. None if it gives none.

    The changes are theirs, with lines. With no variables, they are all that there are, without.
    """
    forget(None, spec.source)
    state = random.getstate()
    try:
        function, arguments = spec.bind()
        undoer = _Undoer(tracer := Tracer(function), undone, perf_counter() + seconds)
        random.seed(0)  # so that two runs differ only in what is undone
        with tracer.watching(lambda frame: None, undoer.on_return, undoer.on_line):
            result = function(**arguments)
            count = int(result) if shapes.is_count(result) else None
            given = spec.solutions(result, arguments) if count is None else ()
            solutions = tuple(map(plain, islice(given, 1 if spec.task == "first" else None)))
        return None if tracer.was_displaced else Rerun(solutions, count, undoer.changes())
    except (Enough, Exception):  # to put back the wrong variable may break it in any way
        return None
    finally:
        random.setstate(state)
        forget(None, spec.source)


class _Undoer:
    def __init__(self, tracer: Tracer, undone: Collection[str], deadline: float) -> None:
        self._tracer, self._undone, self._deadline = tracer, undone, deadline
        self._loops: dict[CodeType, dict[int, int]] = {}
        self._choices: dict[FrameType, tuple[int, dict[str, Snapshot]]] = {}  # now being tried
        self._variables: dict[FrameType, dict[str, Variable]] = {}
        self._left: dict[str, set[Place]] = {}
        # To find the line that made each change:
        self._running: Place | None = None
        self._watched: tuple[FrameType, list[Snapshot]] | None = None
        self._written_at: dict[Fact, Place] = {}

    def changes(self) -> tuple[Change, ...]:
        return tuple(
            Change(name, tuple(Line(*at, linecache.getline(*at).strip()) for at in sorted(places)))
            for name, places in sorted(self._left.items())
        )

    def on_line(self, frame: FrameType) -> None:
        if perf_counter() > self._deadline:
            raise Enough
        self._note_writes()
        code, line = frame.f_code, frame.f_lineno
        if code not in self._loops:
            names = {routine.code.co_name for routine in self._tracer.search}
            self._loops[code] = _loops_of_choices(code, names)
        head, self._running = self._loops[code].get(line), (code.co_filename, line)
        if frame in self._choices and self._choices[frame][0] != head:
            loop, before = self._choices.pop(frame)
            if line == loop:  # or else it has left the loop, perhaps to keep this choice
                self._end_choice(frame, before)
        elif head and frame not in self._choices:
            self._choices[frame] = head, self._snapshots(frame)
        self._watch(frame)

    def on_return(self, frame: FrameType, value: Any) -> None:
        self._note_writes()
        caller = frame.f_back
        while caller and not self._tracer.is_node(caller):
            caller = caller.f_back
        self._running = caller and (caller.f_code.co_filename, caller.f_lineno)
        self._watch(caller)

    def _snapshots(self, frame: FrameType) -> dict[str, Snapshot]:
        if frame not in self._variables:  # one that a choice first assigns is that choice's own
            every = variables_of(frame)
            self._variables[frame] = {k: every[k] for k in self._undone or every if k in every}
        _refresh(frame)
        return {name: Snapshot(variable) for name, variable in self._variables[frame].items()}

    def _end_choice(self, frame: FrameType, before: dict[str, Snapshot]) -> None:
        self._running = None  # what we change is not the solver's doing
        _refresh(frame)
        for name, snapshot in before.items():
            if facts := snapshot.differences():
                places = {self._written_at[fact] for fact in facts if fact in self._written_at}
                self._left.setdefault(name, set()).update(places)
                if self._undone:
                    snapshot.restore()

    def _watch(self, frame: FrameType | None) -> None:
        """Follow the variables as the innermost choice sees them."""
        while frame and frame not in self._choices:
            frame = frame.f_back
        if not (frame and self._undone and self._running):
            self._watched = None
        elif not self._watched or self._watched[0] is not frame:
            _refresh(frame)
            self._watched = frame, [Snapshot(each) for each in self._variables[frame].values()]

    def _note_writes(self) -> None:
        if self._watched and self._running:
            frame, snapshots = self._watched
            _refresh(frame)
            for at, snapshot in enumerate(snapshots):
                if facts := snapshot.differences():
                    self._written_at |= dict.fromkeys(facts, self._running)
                    snapshots[at] = Snapshot(snapshot.variable)


def _refresh(frame: FrameType) -> None:
    """Before Python 3.13, `f_locals` is a copy, which is kept in step only when it is asked for."""
    _ = frame.f_locals


def _loops_of_choices(code: CodeType, search: Collection[str]) -> dict[int, int]:
    """For each line in the innermost `for` loop around a call of the search, that loop's line."""

    def recurs(statements: list[ast.stmt]) -> bool:
        calls = (each.func for each in _within(statements) if isinstance(each, ast.Call))
        return any(getattr(f, "id", getattr(f, "attr", None)) in search for f in calls)

    linecache.checkcache(code.co_filename)
    loops = []
    with suppress(SyntaxError):
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
        loops = [each for each in ast.walk(tree) if isinstance(each, ast.For) and recurs(each.body)]
    return {
        line: loop.lineno
        for loop in loops
        if not any(inner in loops for inner in _within(loop.body))
        for line in range(loop.body[0].lineno, (loop.body[-1].end_lineno or 0) + 1)
    }


def _within(statements: list[ast.stmt]) -> Iterator[ast.AST]:
    return (node for statement in statements for node in ast.walk(statement))
