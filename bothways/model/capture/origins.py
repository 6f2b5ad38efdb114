"""Note which line of source adds each variable and constraint, while a model is being built."""

import functools
import linecache
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice, takewhile
from types import CodeType, FrameType
from typing import Any
from unittest import mock

from ortools.sat.python.cp_model import CpModel

from bothways.core.captured import LARGEST, Origins
from bothways.core.errors import BadInput
from bothways.core.faults import Line
from bothways.core.paths import is_library
from bothways.core.sources import Function
from bothways.model.capture.refusals import announced

Place = tuple[tuple[str, int, int], ...]  # a call and its callers: each one's file and lines

MOST_LINES = 8  # of one call


class Calls:
    """After each call on one model: where it came from, and how large the model had become."""

    def __init__(self) -> None:
        self.places: list[Place] = []
        self.variables: list[int] = []
        self.constraints: list[int] = []
        self.objective: Place = ()

    def note(self, place: Place, variables: int, constraints: int) -> None:
        if variables + constraints > LARGEST:
            limit = f"bothways takes a model of at most {LARGEST:,} variables and constraints"
            raise announced(BadInput(f"{limit}, and this one has more"))
        self.places.append(place)
        self.variables.append(variables)
        self.constraints.append(constraints)

    def origins(self) -> Origins:
        """Callers that all the lines share, such as a call of `main`, explain nothing."""
        places = set(filter(None, self.places))
        callers = [place[:0:-1] for place in places]
        shared = len(list(takewhile(lambda calls: len(set(calls)) == 1, zip(*callers))))
        numbers = {place: at for at, place in enumerate(dict.fromkeys(self.places))}
        lines = [_line(place[: len(place) - shared]) for place in numbers]
        calls = [numbers[place] for place in self.places]
        return Origins(lines, calls, self.variables, self.constraints, _line(self.objective[:1]))


def _line(place: Place) -> Line | None:
    def alone(file: str, first: int, last: int) -> Line:
        rows = [linecache.getline(file, number).strip() for number in range(first, last + 1)]
        return Line(
            file, first, " ".join(rows[:MOST_LINES] + (["..."] if rows[MOST_LINES:] else []))
        )

    if not place:
        return None
    own, *callers = (alone(*call) for call in place)
    return Line(own.file, own.number, own.source, tuple(callers))


class Locator:
    """Where in the user's code the present call comes from."""

    def __init__(self) -> None:
        self._frame: FrameType | None = None
        self._callers: Place = ()
        self._places: dict[int, Place] = {}  # in that frame, by instruction
        self._spans: dict[tuple[int, int], tuple[CodeType, tuple[str, int, int]]] = {}

    def place(self) -> Place:
        frame: FrameType | None = sys._getframe(2)  # noqa: SLF001 (it is documented)
        if frame and frame is self._frame and (known := self._places.get(frame.f_lasti)):
            return known  # as for nearly every call in a loop
        while frame and is_library(frame.f_code.co_filename):
            frame = frame.f_back
        if frame is None:
            return ()
        if frame is not self._frame:
            self._frame, self._places, self._callers = frame, {}, tuple(self._above(frame))
        if frame.f_lasti not in self._places:
            self._places[frame.f_lasti] = (self._span(frame), *self._callers)
        return self._places[frame.f_lasti]

    def _above(self, frame: FrameType) -> Iterator[tuple[str, int, int]]:
        while caller := frame.f_back:
            inline = frame.f_code.co_name.endswith(("comp>", "<genexpr>"))
            if not inline and not is_library(caller.f_code.co_filename):
                yield self._span(caller)
            frame = caller

    def _span(self, frame: FrameType) -> tuple[str, int, int]:
        code, key = frame.f_code, (id(frame.f_code), frame.f_lasti)
        if key not in self._spans:
            first, last, *_ = next(islice(code.co_positions(), frame.f_lasti // 2, None))
            span = (code.co_filename, first or frame.f_lineno, last or frame.f_lineno)
            self._spans[key] = code, span  # the code is kept, so that its id is not reused
        return self._spans[key][1]


def calls_on(model: Any) -> Calls:
    calls: Calls = vars(model).setdefault("bothways_calls", Calls())
    return calls


@contextmanager
def watching_models() -> Iterator[None]:
    locate = Locator().place

    def noted(method: Function) -> Function:
        sets_objective = method.__name__ in ("minimize", "maximize")

        @functools.wraps(method)
        def call(model: CpModel, *arguments: Any, **named: Any) -> Any:
            result = method(model, *arguments, **named)
            try:
                note, variables, constraints = model.bothways_sizes  # type: ignore[attr-defined]
            except AttributeError:
                sizes = calls_on(model).note, model.proto.variables, model.proto.constraints
                note, variables, constraints = vars(model)["bothways_sizes"] = sizes
            note(place := locate(), len(variables), len(constraints))
            if sets_objective:
                calls_on(model).objective = place
            return result

        return call

    def clone(model: CpModel, original: Function = CpModel.clone) -> Any:
        copy = original(model)
        vars(calls_on(copy)).update({k: v[:] for k, v in vars(calls_on(model)).items()})
        return copy

    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(CpModel, "clone", clone))
        for name, method in list(vars(CpModel).items()):
            if name.startswith(("add", "new_", "minimize", "maximize")):
                stack.enter_context(mock.patch.object(CpModel, name, noted(method)))
        yield
