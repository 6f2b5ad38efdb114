"""Choose the instances. Nothing here looks at a clock, so a seed always gives the same ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from bothways.commands.check.functions import edge_cases, generator
from bothways.commands.check.scope import Scope
from bothways.commands.check.shrinking import spelled
from bothways.commands.grade.reference_answers import ReferenceAnswers
from bothways.commands.grade.result import Question
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance
from bothways.core.progress import Progress
from bothways.core.puzzle import Case, Puzzle
from bothways.formats.instances import as_words
from bothways.problem.rules import PuzzleRules
from bothways.text.phrases import listed, program, task_options

USUAL_LARGEST = 8  # on the generator's scale
MOST_SOLVABLE = 43
MOST_UNSOLVABLE = 7  # for `return []` is right on all of these
MOST_PUBLISHED = 5  # and a table of answers on these
MOST_WORKED = 120
DRAWS = 60  # from each step of the scale


@dataclass(frozen=True, kw_only=True)
class Draw:
    seed: int = 0
    largest: int = USUAL_LARGEST
    size: int | None = None
    without: Sequence[str] = ()  # optional parameters that the assignment leaves out


def given(answers: ReferenceAnswers, cases: Sequence[Case], progress: Progress) -> list[Question]:
    questions = list[Question]()
    for case in cases:
        progress.running("working out the answers", len(questions), len(cases))
        questions.append(_question(answers, case))
    return questions


def drawn(answers: ReferenceAnswers, draw: Draw, progress: Progress) -> list[Question]:
    """From the smallest to the largest."""
    chosen: list[tuple[int, Question]] = []
    for worked, (step, instance) in enumerate(_varied_first(answers.puzzle, draw, chosen), 1):
        progress.running("working out the answers", worked)
        if _has_room(chosen, step, question := _question(answers, Case(instance))):
            chosen.append((step, question))
        if len(chosen) == MOST_SOLVABLE + MOST_UNSOLVABLE or worked == MOST_WORKED:
            break
    if not chosen:
        raise BadInput(f"{answers.puzzle.name} makes no instance that suits; give some with --file")
    chosen.sort(key=lambda pair: (pair[0], len(spelled(pair[1].instance))))
    return [question for _, question in chosen]


def _has_room(chosen: list[tuple[int, Question]], step: int, question: Question) -> bool:
    """Instances with no solution are commonest among the small ones, so each step gets one."""
    alike = [own for own, other in chosen if other.solvable == question.solvable]
    if question.solvable:
        return len(alike) < MOST_SOLVABLE
    return len(alike) < MOST_UNSOLVABLE and not (step and step in alike)


def _varied_first(
    puzzle: Puzzle, draw: Draw, chosen: list[tuple[int, Question]]
) -> Iterator[tuple[int, Instance]]:
    """Only a few with a published answer, unless the puzzle has little else. `chosen` grows."""
    published, spare = 0, []
    for step, instance in _candidates(puzzle, draw):
        is_published, before = PuzzleRules(puzzle, instance).published is not None, len(chosen)
        if is_published and published >= MOST_PUBLISHED:
            spare.append((step, instance))
        else:
            yield step, instance
            published += is_published and len(chosen) > before
    if len(chosen) < 2 * published:
        yield from spare


def _candidates(puzzle: Puzzle, draw: Draw) -> Iterator[tuple[int, Instance]]:
    """The edge cases, as step 0, and then round after round of one from each step."""
    if not puzzle.random:
        raise BadInput(f"give {puzzle.name} a `random` function, or give instances with --file")
    scope, rng, seen = Scope(puzzle, draw.size), Random(draw.seed), set[str]()
    random = generator(scope)
    steps = [step for _ in range(DRAWS) for step in range(draw.largest, 0, -1)]
    edges = [(0, instance) for instance in edge_cases(scope)]
    for step, instance in (*edges, *((step, random(rng, step)) for step in steps)):
        suits = scope.admits(instance) and instance.keys().isdisjoint(draw.without)
        if suits and (name := spelled(instance)) not in seen:
            seen.add(name)
            yield step, instance


def _question(answers: ReferenceAnswers, case: Case) -> Question:
    found, puzzle = answers.worked(case.instance, LIMITS.model).comparison, answers.puzzle
    if found.verdict == "agree":
        solvable = found.solvable or bool(found.seen)
        implied = found.rules.ask(puzzle.conventions.silence, "conventions")
        return Question(case.instance, solvable, needs_answer=solvable and not implied)
    if found.faults or any(run.status == "error" for run in found.runs):
        problem = "do not agree on"
        advice = "mend them first"
    else:
        problem = f"do not both finish in {LIMITS.model:g} s on"
        advice = "leave it out" if case.origin else "try a lower --largest"
    words = [*as_words(puzzle, case.instance), *task_options(found.task)]
    raise BadInput(
        f"nobody was marked, for {listed(puzzle.references)} {problem} "
        f"{case.origin or 'an instance'}; {advice}. To see it:",
        program(puzzle.reference, *words, "--solvers", ",".join(puzzle.references)),
    )
