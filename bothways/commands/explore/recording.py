"""Record a search as it really runs: every node, its parent, and what changed on the way down."""

import contextlib
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from time import perf_counter
from types import FrameType
from typing import TYPE_CHECKING, Any

from bothways import backends
from bothways.backends.textbook.names import recipe
from bothways.commands.explore.aliasing import noting_changes
from bothways.commands.explore.partials import PartialOf, survey
from bothways.commands.explore.result import Trace
from bothways.commands.explore.walking import State
from bothways.core.errors import Misshapen, Unsupported
from bothways.core.lessons import Lesson
from bothways.core.plain import Solution, as_tuples, plain
from bothways.process.messages import Send, Timing
from bothways.solvers import shapes
from bothways.solvers.plugins import load_plugins
from bothways.solvers.spec import RunSpec
from bothways.solvers.tracing import Enough, Tracer, first_argument

if TYPE_CHECKING:
    from bothways.backends.common.propagators import Propagator
    from bothways.model.form import Form
    from bothways.model.form.formulas import Formulas

LONGEST_FORMULA = 110  # beyond this, a broken constraint goes by its kind


class _Recorder:
    def __init__(self, most: int, seconds: float) -> None:
        self.trace = Trace()
        self._most, self._seconds, self._deadline = most, seconds, perf_counter() + seconds

    def check_limits(self, nodes: int) -> None:
        trace = self.trace
        if nodes == self._most:
            trace.cut_off = f"at the limit of {self._most:,} nodes"
        elif perf_counter() > self._deadline:
            trace.cut_off = f"after {self._seconds:g} s of recording"
        if trace.cut_off:
            raise Enough

    def add(self, parent: int, before: State, state: State) -> int:
        trace = self.trace
        self.check_limits(len(trace.parents))
        changed: list[tuple[Any, ...]] = [
            (k, v) for k, v in state.items() if before.get(k, self) != v
        ]
        changed += [(key,) for key in before.keys() - state.keys()]
        trace.parents.append(parent)
        trace.changes.append(
            [trace.entries.setdefault(entry, len(trace.entries)) for entry in changed]
        )
        return len(trace.parents) - 1

    def collect(self, solutions: Iterable[Any], first: bool) -> None:
        for solution in islice(solutions, 1 if first else None):
            self.trace.solutions.append((len(self.trace.parents) - 1, plain(solution)))
            if len(self.trace.solutions) > 10 * self._most:
                self.trace.cut_off = f"after {10 * self._most:,} solutions"
                return


def record(
    send: Send,
    spec: RunSpec,
    most: int,
    seconds: float,
    known_as: Sequence[str],
    watched: Sequence[str] = (),
) -> Trace:
    """Record up to `most` nodes. Raises Unsupported if the solver has no tree that we can see."""
    partial_of: PartialOf
    if isinstance(spec.source, Lesson):
        searcher = None if spec.source.family == "models" else spec.bind()[0]
        tracer, partial_of = Tracer(searcher), _first_argument
    else:
        tracer, partial_of = survey(spec)
    tracer.settle()
    function, arguments = spec.bind()
    send(Timing())
    recorder = _Recorder(most, seconds)
    watchable = backends.capabilities(spec.backend).replay is not None
    if not tracer.search and not watchable:
        raise Unsupported("no tree")
    with contextlib.suppress(Enough):
        with _noting_lines(spec.backend), _recording_calls(recorder, tracer, partial_of, watched):
            result = function(**arguments)
            is_model = shapes.is_model(result)
            # A model may be built by recursion, and that is no search.
            if tracer.search and not is_model and not shapes.is_problem(result):
                _read(recorder, result, spec, arguments)
                return recorder.trace
        if not (is_model and watchable):
            raise Unsupported("no tree")
        _record_model(recorder := _Recorder(most, seconds), result, spec, known_as)
    return recorder.trace


def _noting_lines(backend: str) -> contextlib.AbstractContextManager[None]:
    """Only a textbook search says which constraint did what, so only it needs their lines."""
    if backends.capabilities(backend).replay != "reasoning":
        return contextlib.nullcontext()
    from bothways.model.capture.origins import watching_models

    return watching_models()


def _read(recorder: _Recorder, result: Any, spec: RunSpec, arguments: dict[str, Any]) -> None:
    if shapes.is_count(result):
        recorder.trace.count = int(result)
        return
    try:
        solutions = noting_changes(spec.solutions(result, arguments), recorder.trace)
        recorder.collect(solutions, spec.task == "first")
    except Misshapen:
        recorder.trace.is_unreadable = True
    finally:
        _credit_searches(recorder.trace)


def _credit_searches(trace: Trace) -> None:
    """A root that proves to be a solution, as a game's first move does, is one only at its end.

    No node holds it, for the last line of play that the proof tries may even be a lost one.
    """
    roots = [node for node, parent in enumerate(trace.parents) if parent < 0]
    reported = {solution for _, solution in trace.solutions}
    for root, following in pairwise([*roots, len(trace.parents)]):
        if following > root + 1 and root in trace.remarks and trace.offers.get(root) in reported:
            del trace.offers[root]


def _first_argument(frame: FrameType, depth: int) -> Any:
    return first_argument(frame)


def _recording_calls(
    recorder: _Recorder, tracer: Tracer, partial_of: PartialOf, watched: Sequence[str]
) -> contextlib.AbstractContextManager[None]:
    trace = recorder.trace
    live: dict[int, tuple[int, State, int]] = {}  # by a frame's id; callers outlive their callees

    def on_node(frame: FrameType) -> None:
        caller = frame.f_back
        while caller and not tracer.is_node(caller):
            caller = caller.f_back
        parent, before, depth = live[id(caller)] if caller else (-1, {}, 0)
        partial = partial_of(frame, depth)
        snapshot = plain(partial)
        state = _state(partial, as_tuples(snapshot), may_be_grid=not caller or (0, 0) in before)
        node = recorder.add(parent, before, state)
        if watched:
            trace.watched.append(_watched(watched, frame, caller))
        live[id(frame)] = node, state, depth + 1
        trace.offers[node] = snapshot
        if parent >= 0 and trace.parents[parent] >= 0 and parent not in trace.succeeded:
            trace.offers.pop(parent, None)  # only a leaf or a root can stand for a solution

    def on_return(frame: FrameType, value: Any) -> None:
        if value is None:
            return
        node = live[id(frame)][0]
        if not frame.f_code.co_flags & inspect.CO_GENERATOR:
            if isinstance(value, int):
                trace.remarks[node] = f"This call returns {value}."
            if isinstance(value, int | tuple | list) and value:
                trace.succeeded.add(node)
        elif node == len(trace.parents) - 1:  # or else it is passing up what a child has found
            trace.offers[node] = plain(value)
            trace.succeeded.add(node)

    return tracer.watching(on_node, on_return) if tracer.search else contextlib.nullcontext()


def _watched(names: Sequence[str], frame: FrameType, caller: FrameType | None) -> dict[str, Any]:
    own, above = frame.f_locals, caller.f_locals if caller else {}
    found = {}
    for name in names:
        scope, variable = above if "." in name else own, name.removeprefix("caller.")
        if variable in scope:
            found[name] = as_tuples(plain(scope[variable]))
    return found


def _state(partial: Any, snapshot: Solution, may_be_grid: bool) -> State:
    """A growing list of tuples is square for a moment, so only one that began so is a grid."""
    if isinstance(partial, Mapping):
        return dict(snapshot)
    if isinstance(partial, set | frozenset):
        return {item: item for item in snapshot}
    if (
        may_be_grid
        and isinstance(snapshot, tuple)
        and len(snapshot) > 2
        and all(isinstance(row, tuple) and len(row) == len(snapshot) for row in snapshot)
    ):
        return {(r, c): cell for r, row in enumerate(snapshot) for c, cell in enumerate(row)}
    return dict(enumerate(snapshot)) if isinstance(snapshot, tuple) else {"partial": snapshot}


def _record_model(recorder: _Recorder, result: Any, spec: RunSpec, known_as: Sequence[str]) -> None:
    from bothways.backends.common.domains import listable
    from bothways.backends.textbook.solving import TranslatedModel
    from bothways.commands.explore import network
    from bothways.commands.explore.reasoning import ReasoningRecorder
    from bothways.model.capture.origins import calls_on
    from bothways.model.cpsat.formulation import Formulation
    from bothways.model.cpsat.readback import read_back
    from bothways.model.form.formulas import Formulas

    formulation, trace, first = Formulation(result), recorder.trace, spec.task == "first"
    form, is_lesson = read_back(formulation.model), isinstance(spec.source, Lesson)
    trace.variables = network.variables_of(listable(form), formulation, known_as, is_lesson)
    formulas = Formulas([variable.name for variable in trace.variables])
    trace.constraints = network.constraints_of(form, formulas)
    trace.origins = calls_on(formulation.model).origins()

    def decoded(values: Mapping[int, int]) -> Solution:
        return plain(formulation.decode(values[variable] for variable in formulation.reported))

    def reported(values: Mapping[int, int]) -> Solution:
        solution, trace.optimum = decoded(values), formulation.optimum
        return solution

    if backends.capabilities(spec.backend).replay == "reasoning":
        problem = TranslatedModel(form, recipe(spec.backend), load_plugins(spec.backend))
        found = ReasoningRecorder(
            problem, trace, formulas, decoded, recorder.check_limits
        ).solutions(first)
    else:
        found = _on_python_constraint(recorder, form, formulas, decoded, first)
    recorder.collect(map(reported, found), first=False)  # each search knows when to stop


def _on_python_constraint(
    recorder: _Recorder,
    form: "Form",
    formulas: "Formulas",
    decoded: Callable[[dict[int, int]], Solution],
    first: bool,
) -> Iterator[dict[int, int]]:
    """A node is an assignment. Its state has each variable's value, or a tuple of those left."""
    from bothways.backends.python_constraint import Network
    from bothways.commands.explore.network import bound_on, reason_for

    trace = recorder.trace
    stack: list[tuple[int, State]] = []

    @cache
    def failure(broken: "Propagator", limit: int | None) -> int:
        if limit is None:
            reason = reason_for(search.origins[broken], formulas)
            is_long = len(reason.formula) > LONGEST_FORMULA
            trace.failures.append(
                replace(reason, formula=f"the {broken.rule}") if is_long else reason
            )
        else:
            assert form.minimise
            trace.failures.append(bound_on(form.minimise, limit, formulas))
        return len(trace.failures) - 1

    def observe(
        domains: Mapping[int, list[int]], assigned: dict[int, int], broken: "Propagator | None"
    ) -> None:
        del stack[len(assigned) :]
        parent, before = stack[-1] if stack else (-1, {})
        state = {
            v: assigned[v] if v in assigned else _values(domain, before.get(v))
            for v, domain in domains.items()
        }
        node = recorder.add(parent, before, state)
        stack.append((node, state))
        if broken:
            trace.failed_at[node] = failure(
                broken, None if broken in search.origins else search.limit
            )
        elif len(assigned) == len(domains):
            trace.offers[node] = decoded(assigned)
            trace.succeeded.add(node)

    search = Network(form, observe)
    return search.solutions(first)


def _values(domain: list[int], before: Any) -> Any:
    """Domains only shrink on the way down, so one of the same size has not changed."""
    return before if before is not None and len(before) == len(domain) else tuple(sorted(domain))
