"""Mark a class: everyone gets the same instances, and has processes and a folder of their own."""

import contextlib
from collections import deque
from dataclasses import dataclass, replace

from bothways.commands.check.functions import last_probe
from bothways.commands.check.scope import Scope
from bothways.commands.grade.answer_file import chosen
from bothways.commands.grade.files import Files
from bothways.commands.grade.grading import Grading
from bothways.commands.grade.naive import NaiveSolvers
from bothways.commands.grade.options import Options
from bothways.commands.grade.part import Part
from bothways.commands.grade.reference_answers import ReferenceAnswers
from bothways.commands.grade.result import Deduction, Mark, Marks, Penalty, Row, Submission, TestSet
from bothways.commands.grade.sandbox import Sandbox, copied, started
from bothways.commands.grade.test_set import drawn, given, uncaught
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
    parts, submissions = options.parts, options.submissions
    done: dict[Submission, Row] = {}
    with Pool(max(part.request.memory for part in parts)) as pool:
        named = (each.path for each in submissions if not each.upload)
        files = Files([part.puzzle for part in parts], named, options.provided)
        markers = [
            _Marker(*set_part(part, options, pool, progress), part, options, files, pool)
            for part in parts
        ]

        def mark(submission: Submission) -> None:
            progress.running("marking", len(done), len(submissions))
            marked = list[tuple[TestSet, Mark]]()
            for marker in markers:
                marked.append((marker.test_set, latest := marker.mark(submission)))
                if len(marked) == len(markers):
                    done[submission] = Row(submission, tuple(marked))
                if latest.check and latest.check.interrupted:
                    raise KeyboardInterrupt

        # With the whole class in hand, one that hangs holds up only its own thread.
        work = threads.spread(mark, submissions, options.workers, ahead=len(submissions))
        with contextlib.suppress(KeyboardInterrupt), contextlib.closing(work):
            deque(work, maxlen=0)
    ready = [done[each] for each in submissions if each in done]
    test_sets = tuple(
        replace(
            marker.test_set, refuted=tuple(filter(None, (r.marks[k].refutation for r in ready)))
        )
        for k, marker in enumerate(markers)
    )
    rows = {row.submission: replace(row, parts=tuple(zip(test_sets, row.marks))) for row in ready}
    return Marks(test_sets, rows, interrupted=len(rows) < len(submissions))


def set_part(
    part: Part, options: Options, pool: Pool, progress: Progress
) -> tuple[TestSet, ReferenceAnswers]:
    """Choose a part's instances, and work out their answers."""
    puzzle, request, draw = part.puzzle, part.request, part.draw
    if not part.questions and len(puzzle.references) < (1 if puzzle.check else 2):
        raise BadInput(
            f"to mark a class, {puzzle.name} needs a solver of its own and a checker, "
            "or else both a hand-written solver and a model"
        )
    first = next(s for s in puzzle.solvers if s.name in puzzle.references)
    started(pool.worker(first.source))  # or our own fault would be blamed on the puzzle
    answers, naive = ReferenceAnswers(puzzle, request, pool), NaiveSolvers(pool)
    questions = part.questions or (
        given(answers, naive, part.cases, progress)
        if part.cases
        else drawn(answers, naive, draw, progress)
    )
    test_set = TestSet(
        puzzle=puzzle,
        questions=tuple(questions),
        task=request.task,
        unique=request.unique,
        seconds=request.timeout or LIMITS.instance,
        max_nodes=part.max_nodes,
        seed=draw.seed,
        size=draw.size,
        is_confined=options.confinement == "full",
        name=part.name,
        weight=part.weight,
        function=part.function,
        uncaught=uncaught(naive, questions),
    )
    return test_set, answers


@dataclass
class _Marker:
    """Marks one part. Each part has fresh processes, so a crash in one costs nothing in another."""

    test_set: TestSet
    answers: ReferenceAnswers
    part: Part
    options: Options
    files: Files
    references: Pool

    def mark(self, submission: Submission) -> Mark:
        submission = replace(submission, function=submission.function or self.part.function)
        if isinstance(answer := chosen(submission), Deduction):
            return Mark(submission, (answer,) * len(self.test_set.questions))
        submission = answer
        if not submission.upload and self.files.is_anothers(submission.name):
            loss = Deduction(
                StopReason.UNLOADABLE, "it is a link to a solver that is not the student's"
            )
            return Mark(submission, (loss,) * len(self.test_set.questions))
        memory, confinement = self.part.request.memory, self.options.confinement
        with (
            copied(submission, self.files) as source,
            Sandbox(memory, self.references, self.files, confinement) as pool,
        ):
            file = source.path.name  # as the student knows it, for her feedback quotes this
            name = f"{file}:{source.name}" if source.name else file
            found, check = self._adapted(Solver(name, source), pool), None
            if isinstance(found, Deduction):
                mark = Mark(submission, (found,) * len(self.test_set.questions))
            else:
                grading = Grading(self.test_set, self.answers, found, pool)
                function = found.user_solvers[0].name.rpartition(":")[2]
                mark = Mark(replace(submission, function=function), tuple(grading.losses()))
                mark = replace(mark, refutation=grading.refutation(submission.name))
                check = grading.explained(mark) if self.options.explain else None
            return replace(mark, copy=source.path, check=check)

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
