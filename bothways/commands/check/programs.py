"""Check a program in any language that speaks a judge's format, or a function for LeetCode."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from bothways.commands.check.functions import last_probe
from bothways.commands.check.leetcode import answer
from bothways.commands.check.outputs import difference
from bothways.commands.check.result import Check, Failure, Skip, Trial
from bothways.commands.check.scope import Scope
from bothways.commands.check.search import CounterexampleSearch
from bothways.commands.check.shrinking import smaller
from bothways.commands.judge.work import answers
from bothways.core.errors import BadInput
from bothways.core.faults import EndsEarly, Fault, OwnWords, Unsteady
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.puzzle import Solver
from bothways.core.runs import Run, StopReason, Unfinished
from bothways.engine.adapting import with_function
from bothways.engine.compare import compare
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.formats.lines import from_text
from bothways.problem.rules import PuzzleRules
from bothways.process.programs import Output, run_program
from bothways.puzzles.common.format import Format
from bothways.solvers.loading import InFile
from bothways.text.shell import typed

Cases = tuple[Any, ...]  # one input: a value for each of its cases

SPARE_OUTPUT = 1_000_000  # bytes, beyond ten times the right answer


def check_program(
    judge: Format,
    subject: Sequence[str] | Solver,
    request: Request,
    seed: int,
    budget: float,
    progress: Progress,
    size: int | None = None,
) -> Check:
    """The subject is a program's command or, for LeetCode, a function."""
    if isinstance(subject, Solver) and not judge.leetcode:
        raise BadInput(f"{judge.name} is for programs; expected: check {judge.name} -- COMMAND...")
    if request.task != "all" or request.unique or request.backends:
        raise BadInput(f"{judge.name} says what the answer is, so only limits, seed and size apply")
    with Pool(request.memory) as pool:
        if isinstance(subject, Solver):
            probe = PuzzleRules(judge.puzzle, last_probe(Scope(judge.puzzle)).instance)
            subject = with_function(subject, probe, pool)
        program = _Program(judge, subject, size, pool)
        return (
            CounterexampleSearch(program, progress, request.timeout, seed, request.threads)
            .look(budget)
            .conclude(
                solver=program.name,
                command=() if isinstance(subject, Solver) else tuple(subject),
                in_file=not isinstance(subject, Solver) or isinstance(subject.source, InFile),
                subject=judge.name,
                references=(),
                size=size,
            )
        )


class _Program:
    def __init__(
        self, judge: Format, subject: Sequence[str] | Solver, size: int | None, pool: Pool
    ) -> None:
        self._judge, self._subject, self._pool = judge, subject, pool
        self._scope, self._afresh = Scope(judge.puzzle, size), False
        self.name = subject.name if isinstance(subject, Solver) else typed(subject)

    def edge_cases(self) -> Iterable[Cases]:
        return [(case,) for case in self._judge.inputs.edge_cases]

    def random(self, rng: Random, size: int) -> Cases:
        inputs = self._judge.inputs
        return tuple(
            inputs.random(rng, size) for _ in range(rng.randint(1, 3) if inputs.several else 1)
        )

    def smaller(self, value: Cases) -> Iterable[Cases]:
        if len(value) > 1:
            yield from (value[:at] + value[at + 1 :] for at in range(len(value)))
        for at, case in enumerate(value):
            for less in smaller(case):
                if (proper := self._judge.inputs.repair(less)) is not None:
                    yield (*value[:at], proper, *value[at + 1 :])

    def is_final(self, trial: Trial) -> bool:
        return trial.failure is not Failure.WHITESPACE

    def narrow_down(self, search: CounterexampleSearch[Cases]) -> None:
        """LeetCode runs all its tests in one process, and so do we, until one of them fails."""
        assert search.failing
        if isinstance(self._subject, Solver):
            self._afresh, trial = True, search.failing.trial
            if not self.attempt(search.failing.value, search.limit).failure:
                faults = (replace(trial.faults[0], diagnosis=Unsteady(repeatable=False)),)
                search.failing = replace(search.failing, trial=replace(trial, faults=faults))
                return
        search.shrink()

    def _run(self, text: str, seconds: float, most: int) -> Output:
        if not isinstance(self._subject, Solver):
            return run_program(self._pool.supervisor, self._subject, text, seconds, most)
        source = self._subject.source
        if self._afresh:
            self._pool.retire(source)
        try:
            worker = self._pool.worker(source)
            written = worker.call(
                answer,
                source,
                text,
                self._judge.in_place,
                limit=seconds,
                setup_limit=LIMITS.loading,
                strict=True,
            )
        except Unfinished as why:
            return Output("", why.traceback or "", 0.0, why.stop_reason, str(why))
        return Output(written, "", worker.used, None, "")

    def by_plainest(self, value: Cases) -> list[Run]:
        puzzle = self._judge.puzzle
        request = Request(
            task=self._judge.task,
            solvers=[puzzle.solvers[0].name],
            timeout=LIMITS.warm_up,
            node_seconds=LIMITS.short_slice,
        )
        cases = self._judge.cases(from_text(self._judge.inputs.text(value)))
        return [compare(puzzle, case, request, self._pool).whole().runs[0] for case in cases]

    def attempt(self, value: Cases, seconds: float) -> Trial:
        judge, text = self._judge, self._judge.inputs.text(value)
        cases = judge.cases(from_text(text))
        if not all(self._scope.admits(case.instance) for case in cases):
            return Trial(skipped=(Skip.UNPROMISED, ""))
        answered = answers(
            judge, cases, Request(timeout=LIMITS.probe), True, self._pool, Progress()
        )
        right = tuple(found.whole() for found in answered)
        if any(found.verdict != "agree" for found in right):
            return Trial(skipped=(Skip.NO_REFERENCE, ""))
        if not judge.inputs.promised(right):
            return Trial(skipped=(Skip.UNPROMISED, ""))
        expected, name = judge.write(right), self.name
        most = 10 * len(expected) + SPARE_OUTPUT
        output = self._run(text, seconds, most)
        trial = Trial(seconds=output.seconds, comparisons=right)
        if stop := output.stop_reason:
            if stop.status == "unsupported":
                return Trial(skipped=(StopReason.DECLINED, output.reason))
            is_crash = stop.status == "error" or stop is StopReason.LOADING
            fault = Fault(name, "crash" if is_crash else "hang", EndsEarly(output.reason, stop))
        elif wrong := difference(expected, output.stdout, judge.leetcode, ordered=judge.in_place):
            fault = Fault(name, *wrong)
        else:
            return trial
        if stderr := output.stderr.strip():
            fault = replace(fault, diagnosis=OwnWords(stderr))
        return replace(trial, faults=(fault,), texts=(text, expected, output.stdout))
