"""Choose the instances: first a spread of sizes, and then swaps that catch more naive solvers.

Nothing here looks at a clock, so a seed always gives the same ones.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from bothways.commands.check.functions import edge_cases, generator
from bothways.commands.check.scope import Scope
from bothways.commands.check.shrinking import spelled
from bothways.commands.grade.naive import NaiveSolvers
from bothways.commands.grade.reference_answers import ReferenceAnswers
from bothways.commands.grade.result import Naive, Question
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
ENOUGH_CAUGHT = 40  # instances that catch one naive solver; any more are no gain
FEWEST_OF_A_STEP = 2  # that swaps leave, so that a solver which is slow still earns something
WIDEST_STEP = 1.5  # times its even share, so that swaps do not make the whole set harder

Chosen = list[tuple[int, Question]]  # each with its step on the generator's scale


@dataclass(frozen=True, kw_only=True)
class Draw:
    seed: int = 0
    largest: int = USUAL_LARGEST
    size: int | None = None
    without: Sequence[str] = ()  # optional parameters that the assignment leaves out


def given(
    answers: ReferenceAnswers, naive: NaiveSolvers, cases: Sequence[Case], progress: Progress
) -> list[Question]:
    questions = list[Question]()
    for case in cases:
        progress.running("working out the answers", len(questions), len(cases))
        question = _question(answers, case)
        questions.append(_tried(answers, naive, question) if cases[1:] else question)
    return questions


def drawn(
    answers: ReferenceAnswers, naive: NaiveSolvers, draw: Draw, progress: Progress
) -> list[Question]:
    """From the smallest to the largest."""
    chosen: Chosen = []
    for worked, (step, instance) in enumerate(_varied_first(answers.puzzle, draw, chosen), 1):
        progress.running("working out the answers", worked)
        question = _tried(answers, naive, _question(answers, Case(instance)))
        if _has_room(chosen, step, question):
            chosen.append((step, question))
        elif (at := _best_swap(answers.puzzle, draw, chosen, step, question)) is not None:
            chosen[at] = step, question
        caught = _times_caught(chosen)
        is_settled = naive.is_spent or all(caught[each] >= ENOUGH_CAUGHT for each in naive.tried)
        if (len(chosen) == MOST_SOLVABLE + MOST_UNSOLVABLE and is_settled) or worked == MOST_WORKED:
            break
    if not chosen:
        raise BadInput(f"{answers.puzzle.name} makes no instance that suits; give some with --file")
    chosen.sort(key=lambda pair: (pair[0], len(spelled(pair[1].instance))))
    return [question for _, question in chosen]


def uncaught(naive: NaiveSolvers, questions: Sequence[Question]) -> tuple[Naive, ...]:
    """Halves of lines only guide the choice, for half of a line may well follow from the rest."""
    caught = {each for question in questions for each in question.catches}
    return tuple(each for each in naive.tried if not each.half and each not in caught)


def _tried(answers: ReferenceAnswers, naive: NaiveSolvers, question: Question) -> Question:
    worked = answers.worked(question.instance, LIMITS.model)
    return replace(question, catches=naive.caught_by(question, worked))


def _best_swap(
    puzzle: Puzzle, draw: Draw, chosen: Chosen, step: int, question: Question
) -> int | None:
    """The place of the instance that this one should replace. Edge cases always stay."""
    if PuzzleRules(puzzle, question.instance).published:
        return None
    caught, steps = _times_caught(chosen), Counter(own for own, _ in chosen)
    widest = WIDEST_STEP * (MOST_SOLVABLE + MOST_UNSOLVABLE) / draw.largest
    best, place = _sharpness(caught), None
    is_new = not caught.keys() >= question.catches
    for at, (own, other) in enumerate(chosen):
        keeps_spread = own == step or (steps[own] > FEWEST_OF_A_STEP and steps[step] < widest)
        if own and other.solvable == question.solvable and (keeps_spread or is_new):
            after = _sharpness(caught + Counter(question.catches) - Counter(other.catches))
            if after > best and not PuzzleRules(puzzle, other.instance).published:
                best, place = after, at
    return place


def _times_caught(chosen: Chosen) -> Counter[Naive]:
    return Counter(naive for _, question in chosen for naive in question.catches)


def _sharpness(caught: Counter[Naive]) -> tuple[int, int]:
    """How many are caught at all, and then a product, which gains most from the least caught."""
    wholes = sum(not naive.half for naive in caught)
    return wholes, math.prod(1 + min(times, ENOUGH_CAUGHT) for times in caught.values())


def _has_room(chosen: Chosen, step: int, question: Question) -> bool:
    """Instances with no solution are commonest among the small ones, so each step gets one."""
    alike = [own for own, other in chosen if other.solvable == question.solvable]
    if question.solvable:
        return len(alike) < MOST_SOLVABLE
    return len(alike) < MOST_UNSOLVABLE and not (step and step in alike)


def _varied_first(puzzle: Puzzle, draw: Draw, chosen: Chosen) -> Iterator[tuple[int, Instance]]:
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
    for step, instance in chain(edges, ((step, random(rng, step)) for step in steps)):
        suits = scope.admits(instance) and instance.keys().isdisjoint(draw.without)
        if suits and (name := spelled(instance)) not in seen:
            seen.add(name)
            yield step, instance


def _question(answers: ReferenceAnswers, case: Case) -> Question:
    found, puzzle = answers.worked(case.instance, LIMITS.model).comparison, answers.puzzle
    is_alone = len(puzzle.references) == 1
    if is_alone and found.verdict == "solved" and not found.runs[0].listed:
        raise BadInput(
            f"nobody was marked, for {puzzle.references[0]} only counts, so nothing checks its "
            "answers; have it give the solutions"
        )
    if found.verdict == ("solved" if is_alone else "agree"):
        solvable = found.solvable or bool(found.seen)
        implied = found.rules.ask(puzzle.conventions.silence, "conventions")
        return Question(case.instance, solvable, needs_answer=solvable and not implied)
    if found.faults or any(run.status == "error" for run in found.runs):
        problem = "fails on" if is_alone else "do not agree on"
        advice = f"mend {'it' if is_alone else 'them'} first"
    else:
        problem = f"{'does not' if is_alone else 'do not both'} finish in {LIMITS.model:g} s on"
        advice = "leave it out" if case.origin else "try a lower --largest"
    words = [*as_words(puzzle, case.instance), *task_options(found.task)]
    raise BadInput(
        f"nobody was marked, for {listed(puzzle.references)} {problem} "
        f"{case.origin or 'an instance'}; {advice}. To see it:",
        program(puzzle.reference, *words, "--solvers", ",".join(puzzle.references)),
    )
