"""Mark a class: everyone gets the same instances, and has processes and a folder of their own."""

import contextlib
from collections import deque
from dataclasses import dataclass, field, replace

from bothways.commands.check.functions import last_probe
from bothways.commands.check.scope import Scope
from bothways.commands.grade.files import Files
from bothways.commands.grade.grading import Grading
from bothways.commands.grade.options import Options
from bothways.commands.grade.reference_answers import ReferenceAnswers
from bothways.commands.grade.result import Deduction, Mark, Marks, Penalty, Submission, TestSet
from bothways.commands.grade.sandbox import Sandbox, copied, started
from bothways.commands.grade.test_set import drawn, given
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.puzzle import Solver
from bothways.core.rules import Rules
from bothways.core.runs import StopReason, Unfinished
from bothways.engine.adapting import NoSolver, with_adapters
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.preloading import load_submission
from bothways.problem.rules import PuzzleRules
from bothways.process import threads
from bothways.solvers.adapter import Adapter


def run(options: Options, progress: Progress) -> Marks:
    puzzle, submissions = options.puzzle, options.submissions
    if len(puzzle.references) < 2:
        raise BadInput(
            f"to mark a class, {puzzle.name} needs both a hand-written solver and a model, "
            "which must agree on every answer"
        )
    request, draw = options.request, options.draw
    with Pool(request.memory) as pool:
        first = next(s for s in puzzle.solvers if s.name in puzzle.references)
        started(pool.worker(first.source))  # or our own fault would be blamed on the puzzle
        answers = ReferenceAnswers(puzzle, request, pool)
        questions = (
            given(answers, options.cases, progress)
            if options.cases
            else drawn(answers, draw, progress)
        )
        test_set = TestSet(
            puzzle=puzzle,
            questions=tuple(questions),
            task=request.task,
            unique=request.unique,
            seconds=request.timeout or LIMITS.instance,
            max_nodes=options.max_nodes,
            seed=draw.seed,
            size=draw.size,
            is_confined=options.confinement == "full",
        )
        marker = _Marker(
            test_set, answers, options, Files(puzzle, (s.path for s in submissions)), pool
        )

        def mark(submission: Submission) -> None:
            progress.running("marking", len(marker.marks), len(submissions))
            marker.mark(submission)

        # With the whole class in hand, one that hangs holds up only its own thread.
        work = threads.spread(mark, submissions, request.threads, ahead=len(submissions))
        with contextlib.suppress(KeyboardInterrupt), contextlib.closing(work):
            deque(work, maxlen=0)
    marks = {each: marker.marks[each] for each in submissions if each in marker.marks}
    return Marks(test_set, marks, interrupted=len(marks) < len(submissions))


@dataclass
class _Marker:
    test_set: TestSet
    answers: ReferenceAnswers
    options: Options
    files: Files
    references: Pool
    marks: dict[Submission, Mark] = field(default_factory=dict)

    def mark(self, submission: Submission) -> None:
        if self.files.is_anothers(submission.name):
            loss = Deduction(
                StopReason.UNLOADABLE, "it is a link to a solver that is not the student's"
            )
            self.marks[submission] = Mark(submission, (loss,) * len(self.test_set.questions))
            return
        memory, confinement = self.options.request.memory, self.options.confinement
        with (
            copied(submission, self.files) as source,
            Sandbox(memory, self.references, self.files, confinement) as pool,
        ):
            name = f"{submission.name}:{source.name}" if source.name else submission.name
            found, check = self._adapted(Solver(name, source), pool), None
            if isinstance(found, Deduction):
                mark = Mark(submission, (found,) * len(self.test_set.questions))
            else:
                grading = Grading(self.test_set, self.answers, found, pool)
                function = found.user_solvers[0].name.rpartition(":")[2]
                mark = Mark(replace(submission, function=function), tuple(grading.losses()))
                check = grading.explained(mark) if self.options.explain else None
            self.marks[submission] = replace(mark, copy=source.path, check=check)
            if check and check.interrupted:
                raise KeyboardInterrupt

    def _adapted(self, solver: Solver, pool: Pool) -> Request | Deduction:
        """A request for the submission's function, with its adapter, or why there is none."""
        test_set, rules = self.test_set, self._probe
        seconds = max(LIMITS.loading, test_set.seconds)
        request = Request(
            task=test_set.task,
            unique=test_set.unique,
            timeout=test_set.seconds,
            user_solvers=[solver],
            only_user_solvers=True,
        )
        try:
            pool.worker(solver.source).call(
                load_submission,
                solver.source,
                Adapter(),
                limit=seconds,
                setup_limit=seconds,
                strict=True,
            )
            request = with_adapters(rules, request, pool, Progress())
        except NoSolver as unclear:
            return Deduction(Penalty.NO_SOLVER, names=tuple(unclear.names))
        except (Unfinished, BadInput) as why:
            is_late = isinstance(why, Unfinished) and why.stop_reason is StopReason.LOADING
            miss = StopReason.LOADING if is_late else StopReason.UNLOADABLE
            return Deduction(miss, str(why), is_timed=is_late)
        return request

    @property
    def _probe(self) -> Rules:
        """A question serves only as a last resort, since a probe gives extra time for it."""
        puzzle, questions = self.test_set.puzzle, self.test_set.questions
        if puzzle.random:
            return PuzzleRules(puzzle, last_probe(Scope(puzzle, self.test_set.size)).instance)
        return PuzzleRules(puzzle, max(questions, key=lambda question: question.solvable).instance)
