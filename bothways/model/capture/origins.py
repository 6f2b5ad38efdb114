"""Note which line of source adds each variable and constraint, while a model is being built."""

import functools
import linecache
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import accumulate, takewhile
from operator import itemgetter
from types import CodeType, FrameType
from typing import Any, NamedTuple
from unittest import mock

from ortools.sat.python.cp_model import CpModel

from bothways.core.captured import LARGEST, Origins
from bothways.core.errors import BadInput
from bothways.core.faults import DecidedByPython, Line, Slip
from bothways.core.paths import is_library
from bothways.core.sources import Function
from bothways.model.capture.loops import Loops, all_written, running
from bothways.model.capture.refusals import announced
from bothways.model.capture.slips import watching_comparisons


class Span(NamedTuple):
    """The lines of one call, and the variables of the loops that it is in."""

    file: str
    first: int
    last: int
    names: tuple[str, ...]


Place = tuple[Span, ...]  # a call and its callers
Site = tuple[Place, tuple[object, ...]]  # with the loop variables' values, the outermost first

NOWHERE: Site = (), ()
_UNSET = object()
MOST_LINES = 8  # of one call


class Calls:
    """After each call on one model: where it came from, and how large the model had become."""

    def __init__(self) -> None:
        self.places: list[Place] = []
        self.loop_values: list[object] = []  # of one call after another
        self.variables: list[int] = []
        self.constraints: list[int] = []
        self.objective: Place = ()
        self.slips: list[Slip] = []

    def note(self, site: Site, variables: int, constraints: int) -> None:
        if variables + constraints > LARGEST:
            limit = f"bothways takes a model of at most {LARGEST:,} variables and constraints"
            raise announced(BadInput(f"{limit}, and this one has more"))
        self.places.append(site[0])
        self.loop_values += site[1]
        self.variables.append(variables)
        self.constraints.append(constraints)

    def move(self, first: int, site: Site) -> None:
        """Put the calls from this one on down to another site."""
        moved = self.places[first:]
        kept = len(self.loop_values) - sum(len(_loop_names(place)) for place in moved)
        self.places[first:] = [site[0]] * len(moved)
        self.loop_values[kept:] = site[1] * len(moved)

    def note_decided(self, place: Place, file: str, number: int, links: int) -> None:
        """Python has decided a comparison. That is a slip if it was for the call at this place."""
        is_for_it = place and place[0].file == file and place[0].first <= number <= place[0].last
        line = line_at(place[:1]) if is_for_it else None
        if line and all(slip.line != line for slip in self.slips):
            self.slips.append(DecidedByPython(line, links))

    def origins(self) -> Origins:
        """Callers that all the lines share, such as a call of `main`, explain nothing."""
        # By identity, since hashing a place for every call would be slow.
        by_id = dict(zip(map(id, self.places), self.places))
        places = set(filter(None, by_id.values()))
        callers = [place[:0:-1] for place in places]
        shared = len(list(takewhile(lambda calls: len(set(calls)) == 1, zip(*callers))))
        numbers = {place: at for at, place in enumerate(dict.fromkeys(by_id.values()))}
        lines = [line_at(place[: len(place) - shared]) for place in numbers]
        number_of = {key: numbers[place] for key, place in by_id.items()}
        calls = list(map(number_of.__getitem__, map(id, self.places)))
        names = list(map(_loop_names, numbers))
        return Origins(
            lines,
            calls,
            self.variables,
            self.constraints,
            line_at(self.objective[:1]),
            names,
            all_written(self.loop_values),
            list(accumulate(map(len, map(names.__getitem__, calls)))),
            tuple(self.slips),
        )


def _loop_names(place: Place) -> tuple[str, ...]:
    return tuple(name for span in place[::-1] for name in span.names)


def line_at(place: Place) -> Line | None:
    def alone(file: str, first: int, last: int) -> Line:
        rows = [linecache.getline(file, number).strip() for number in range(first, last + 1)]
        return Line(
            file, first, " ".join(rows[:MOST_LINES] + (["..."] if rows[MOST_LINES:] else []))
        )

    if not place:
        return None
    own, *callers = (alone(*call[:3]) for call in place)
    return Line(own.file, own.number, own.source, tuple(callers))


class Locator:
    """Where in the user's code the present call comes from."""

    def __init__(self) -> None:
        self._frame: FrameType | None = None
        self._callers: Place = ()
        self._outer_values: tuple[object, ...] = ()  # of the loops in its callers
        self._places: dict[int, Place] = {}  # in that frame, by instruction
        self._spans: dict[tuple[int, int], tuple[CodeType, Span]] = {}
        self._loops = functools.cache(Loops)

    def site(self) -> Site:
        frame: FrameType | None = sys._getframe(2)  # noqa: SLF001 (it is documented)
        # Nearly every call in a loop is from a known place in the same frame as the last.
        if not (frame and frame is self._frame and (place := self._places.get(frame.f_lasti))):
            while frame and is_library(frame.f_code.co_filename):
                frame = frame.f_back
            if frame is None:
                return NOWHERE
            place = self._place(frame)
        return place, self._outer_values + _values(frame, place[0].names)

    def _place(self, frame: FrameType) -> Place:
        if frame is not self._frame:
            callers = [(caller, self._span(caller)) for caller in _callers(frame)]
            self._frame, self._places = frame, {}
            self._callers = tuple(span for _, span in callers)
            self._outer_values = sum((_values(f, span.names) for f, span in callers[::-1]), ())
        return self._places.setdefault(frame.f_lasti, (self._span(frame), *self._callers))

    def _span(self, frame: FrameType) -> Span:
        code, key = frame.f_code, (id(frame.f_code), frame.f_lasti)
        if key not in self._spans:
            extent, file = running(frame), code.co_filename
            span = Span(file, extent[0][0], extent[1][0], self._loops(file).around(extent))
            self._spans[key] = code, span  # the code is kept, so that its id is not reused
        return self._spans[key][1]


def _is_inline(frame: FrameType) -> bool:
    return frame.f_code.co_name.endswith(("comp>", "<genexpr>"))


def _callers(frame: FrameType) -> Iterator[FrameType]:
    while caller := frame.f_back:
        if not _is_inline(frame) and not is_library(caller.f_code.co_filename):
            yield caller
        frame = caller


def _values(frame: FrameType, names: tuple[str, ...]) -> tuple[object, ...]:
    if not names:
        return ()
    own = frame.f_locals
    try:
        return itemgetter(*names)(own) if names[1:] else (own[names[0]],)
    except KeyError:  # a comprehension has only those of its function's variables that it uses
        if frame.f_code.co_name == "<module>":
            return tuple(own.get(name, frame.f_globals.get(name, _UNSET)) for name in names)
        is_part = frame.f_code.co_name.endswith("comp>")
        outer = _values(frame.f_back, names) if is_part and frame.f_back else [_UNSET] * len(names)
        return tuple(own.get(name, value) for name, value in zip(names, outer))


def calls_on(model: Any) -> Calls:
    calls: Calls = vars(model).setdefault("bothways_calls", Calls())
    return calls


@contextmanager
def watching_models() -> Iterator[None]:
    locate = Locator().site
    decided: set[tuple[str, int, int]] = set()  # by Python, since the last call of `add`

    def noted(method: Function) -> Function:
        sets_objective = method.__name__ in ("minimize", "maximize")
        takes_comparison = method.__name__ == "add"

        @functools.wraps(method)
        def call(model: CpModel, *arguments: Any, **named: Any) -> Any:
            result = method(model, *arguments, **named)
            try:
                note, variables, constraints = model.bothways_sizes  # type: ignore[attr-defined]
            except AttributeError:
                sizes = calls_on(model).note, model.proto.variables, model.proto.constraints
                note, variables, constraints = vars(model)["bothways_sizes"] = sizes
            note(site := locate(), len(variables), len(constraints))
            if sets_objective:
                calls_on(model).objective = site[0]
            while decided and takes_comparison:
                calls_on(model).note_decided(site[0], *decided.pop())
            return result

        return call

    def clone(model: CpModel, original: Function = CpModel.clone) -> Any:
        copy = original(model)
        vars(calls_on(copy)).update({k: v[:] for k, v in vars(calls_on(model)).items()})
        return copy

    with ExitStack() as stack:
        stack.enter_context(watching_comparisons(lambda *where: decided.add(where)))
        stack.enter_context(mock.patch.object(CpModel, "clone", clone))
        for name, method in list(vars(CpModel).items()):
            if name.startswith(("add", "new_", "minimize", "maximize")):
                stack.enter_context(mock.patch.object(CpModel, name, noted(method)))
        yield
