"""Settle one function's adapter, by trying it.

The function is called on probes, which are tiny instances: first with the instance as it is, then
with lists, and then in the puzzle's other forms. The first call that gives a valid solution settles
the adapter. If none does, the adapter is the plainest one that gave a well-formed answer.
A function that only prints, and a program, are left to printed.py.
"""

import contextlib
import inspect
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum, auto
from random import Random
from typing import Any

from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.paths import is_library
from bothways.core.plain import Instance, Solution, plain
from bothways.core.progress import Progress
from bothways.core.puzzle import Puzzle, Solver
from bothways.core.rules import Rules
from bothways.core.runs import StopReason, Unfinished
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.preloading import load_submission
from bothways.engine.printed import printed_adapter
from bothways.formats.instances import from_python
from bothways.problem.calls import guarded
from bothways.problem.rules import PuzzleRules
from bothways.process.worker import Listener
from bothways.solvers.adapter import Adapter, Returns, main_argument, validity
from bothways.solvers.printed import Printout
from bothways.solvers.probe import MOST_ITEMS, Observation, Signature, observe, printout, signature
from bothways.solvers.programs import Program
from bothways.solvers.spec import RunSpec, forget, spec_for
from bothways.solvers.submission import Submitted

PROBE_SIZES = (3, 3, 2, 3, 2, 4)  # on the scale of a puzzle's `random`, if it has no probes
MOST_OVERRUNS = 2  # calls that may reach a limit before the probing ends


class _Support(IntEnum):
    """How much speaks for an adapter that has not settled the matter, the least first."""

    FITS = auto()  # the function has the parameters for it
    CRASHED = auto()  # but not in the way that an argument of the wrong type would cause
    RETURNED = auto()
    EMPTY = auto()  # a count of 0, or a model with no solution
    WELL_FORMED = auto()
    VALID = auto()  # but another reading of the same answer is valid too


class Probing:
    """The search for one function's adapter."""

    def __init__(
        self, solver: Solver, is_named: bool, request: Request, pool: Pool, progress: Progress
    ) -> None:
        self._source, self._is_named = solver.source, is_named
        self._request, self._pool = request, pool
        self._listen: Listener = lambda _: progress.running(f"{solver.name}: a first try")
        self._fallbacks: list[tuple[_Support, Adapter]] = []
        self._prints = False

    def settle(self, last: Rules) -> Adapter:
        puzzle = last.problem
        if isinstance(self._source, Program) and isinstance(puzzle, Puzzle):
            return printed_adapter(
                puzzle, [Adapter(is_program=True)], self._printout, self._source.code()
            )
        adapter = self._first_proven(last)
        if self._prints and not adapter and isinstance(puzzle, Puzzle):
            adapter = self._by_what_it_prints(puzzle)
        with contextlib.suppress(Unfinished):  # so that the probes leave nothing in its globals
            self._call(forget, self._source)
        unseen = (_Support.FITS, Adapter(is_documented=False))
        return adapter or max(self._fallbacks, key=lambda pair: pair[0], default=unseen)[1]

    def _by_what_it_prints(self, puzzle: Puzzle) -> Adapter | None:
        console = puzzle.conventions.console
        is_ours = console and is_library(inspect.getfile(console.read))
        if not console or (isinstance(self._source, Submitted) and not is_ours):
            return None  # the teacher's file must never be in a submission's process
        ways = _ways_to_call(PuzzleRules(puzzle, console.probes[0]), is_probe=True)
        adapter = printed_adapter(puzzle, ways, self._printout)
        has_answered = any(support > _Support.RETURNED for support, _ in self._fallbacks)
        return adapter if adapter.is_proven or not has_answered else None

    def _printout(self, rules: Rules, adapter: Adapter) -> Printout:
        spec, limit = spec_for(self._source, rules, adapter), self._request.timeout or LIMITS.run
        printed: Printout = self._call(printout, spec, limit=limit)
        return printed

    def _first_proven(self, last: Rules) -> Adapter | None:
        overruns, probes = 0, _probes(last)
        limit = self._request.timeout or (LIMITS.instance if probes else LIMITS.run)
        for rules in (*probes, last):
            try:
                for adapter in _ways_to_call(rules):
                    if settled := self._try(adapter, rules, limit):
                        return settled
            except Unfinished as why:
                overruns += 1
                is_overrun = why.stop_reason in (StopReason.TIME, StopReason.MEMORY)
                if overruns == MOST_OVERRUNS or not is_overrun:
                    break
        return None

    def _try(self, adapter: Adapter, rules: Rules, limit: float) -> Adapter | None:
        """Call it in one way. Raises Unfinished if no other way could do better."""
        spec = spec_for(self._source, rules, replace(adapter, by_position=True))
        try:
            fit: Signature = self._call(signature, spec)
        except Unfinished as why:
            if why.stop_reason in (StopReason.UNCALLABLE, StopReason.LACKS_PARAMETER):
                return None
            raise
        if not {*fit.renamed} <= {*spec.instance, *(spec.given or ())}:
            return None  # a default would not show whether we have matched that parameter rightly
        is_plain = self._is_named and fit.has_loaded_fully and not adapter.form
        adapter = replace(adapter, is_documented=is_plain and not fit.renamed)
        if not adapter.form:
            self._fallbacks.append((_Support.FITS, adapter))
        if (seen := self._observe(spec, adapter, limit)) is None:
            return None
        # The first parameter may have any name, once a call has shown that it takes the instance.
        # True or a number shows nothing, for a script's `solve(row)` gives those for any n.
        first = list(rules.instance)[:1] if seen.readings.keys() - {Returns.COUNT} else []
        is_documented = is_plain and {*fit.renamed} <= {*first}
        adapter = replace(adapter, is_documented=is_documented, by_position=fit.is_by_position)
        settled = self._read(adapter, seen, rules)
        is_enough = settled and (self._request.task == "first" or not settled.gives_one)
        if seen.uses_solver and not is_enough:
            spec = replace(spec, adapter=replace(spec.adapter, returns=Returns.OWN_MODEL))
            with contextlib.suppress(Unfinished):
                self._call(signature, spec)
                own = self._observe(spec, adapter, limit)
                return (own and self._read(adapter, own, rules)) or settled
        return settled

    def _observe(self, spec: RunSpec, adapter: Adapter, limit: float) -> Observation | None:
        """What the call gives, or None if it crashes or declines."""
        try:
            seen: Observation = self._call(observe, spec, not adapter.is_documented, limit=limit)
        except Unfinished as why:
            if why.stop_reason.status == "stopped" and why.stop_reason is not StopReason.GAVE_UP:
                raise
            if not adapter.form and not str(why).startswith(("TypeError", "AttributeError")):
                self._fallbacks.append((_Support.CRASHED, adapter))
            return None
        self._prints |= seen.prints
        return seen

    def _read(self, adapter: Adapter, seen: Observation, rules: Rules) -> Adapter | None:
        """The adapter, if this observation settles it. Any weaker evidence is kept for later."""
        valid = []
        if not adapter.form:
            self._fallbacks.append((_Support.RETURNED, replace(adapter, by_position=False)))
        for returns, answers in seen.readings.items():
            reading = replace(adapter, returns=returns)
            answers = answers[:MOST_ITEMS]  # a submission may send anything
            is_count = returns is Returns.COUNT and any(answers)
            if returns is Returns.ONE and self._request.task != "first":
                reading = replace(reading, is_documented=False)
            if any(_proves(returns, answer, rules) for answer in answers):
                valid.append(replace(reading, is_proven=rules.checked))
            elif reading.is_documented and (is_count or returns is Returns.MODEL):
                return reading
            elif not adapter.form and (evidence := _evidence(returns, answers, rules)):
                self._fallbacks.append((evidence, reading))
        if len(valid) > 1 and rules.checked:  # such as [[1]], so another probe has to decide
            self._fallbacks.append((_Support.VALID, valid[0]))
            return None
        return next(iter(valid), None)

    def _call(self, job: Any, *arguments: Any, limit: float = LIMITS.loading) -> Any:
        worker, setup = self._pool.worker(self._source), max(LIMITS.loading, limit)
        if job in (observe, printout) and isinstance(self._source, Submitted):
            loading = (load_submission, self._source, arguments[0].adapter)
            worker.call(
                *loading,
                limit=setup,
                setup_limit=setup,
                strict=True,
            )
        return worker.call(
            job, *arguments, limit=limit, setup_limit=setup, listen=self._listen, strict=True
        )


def _probes(last: Rules) -> list[Rules]:
    """The puzzle's own probes, or else some small random instances, which are always the same."""
    if not isinstance(last, PuzzleRules):
        return []
    puzzle, rng = last.problem, Random(0)
    instances = list(puzzle.conventions.probes)
    if puzzle.random and not instances:
        with contextlib.suppress(BadInput), guarded("random"):  # only `check` depends on it
            instances = [from_python(puzzle, puzzle.random(rng, size)) for size in PROBE_SIZES]
    return [PuzzleRules(puzzle, instance) for instance in instances]


def _ways_to_call(rules: Rules, is_probe: bool = False) -> Iterator[Adapter]:
    """Those that differ on this instance, the plainest first."""
    seen: list[Instance] = []
    for sets_as in (None, set, list):
        adapter = Adapter(sets_as=sets_as)
        if repr(given := adapter.converted(rules.instance)) not in map(repr, seen):
            seen.append(given)
            yield adapter
    conventions = rules.problem.conventions
    # On any other instance, a graph in the wrong form might be coloured rightly by luck.
    if is_probe or not conventions.probes or rules.instance in conventions.probes:
        yield from (Adapter(form=form) for form in conventions.forms)


def _proves(returns: Returns, answer: Solution, rules: Rules) -> bool:
    """Whether this answer shows that the function has been called and read rightly."""
    if returns is Returns.COUNT:
        return bool(answer and rules.published and answer == rules.published.count)
    if not rules.checked:  # then only its shape can tell
        return returns is not Returns.SOLUTIONS or isinstance(answer, tuple | dict)
    is_echo = returns is Returns.ONE and answer == plain(main_argument(rules.instance))
    return not is_echo and validity(rules, answer) == "valid"


def _evidence(returns: Returns, answers: list[Solution], rules: Rules) -> _Support | None:
    """What speaks for a reading that gave no valid solution."""
    if returns is Returns.COUNT:
        return _Support.WELL_FORMED if any(answers) else _Support.EMPTY
    if not answers:
        return _Support.EMPTY if returns in (Returns.MODEL, Returns.OWN_MODEL) else None
    is_shaped = any(validity(rules, answer) != "misshapen" for answer in answers)
    # Which variables of its own model make a solution is our guess.
    return _Support.WELL_FORMED if is_shaped and returns is not Returns.OWN_MODEL else None
