"""An answer key as a part to mark: a puzzle whose only solver looks up the answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bothways.commands.grade.answer_key import AnswerKey
from bothways.commands.grade.part import Part
from bothways.commands.grade.result import Question
from bothways.commands.grade.test_set import Draw
from bothways.core.errors import BadInput
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Conventions, Gives, Published, Puzzle, Solver, Wording
from bothways.core.sources import Function
from bothways.engine.plan import Request
from bothways.engine.problems import find_puzzle
from bothways.formats.instances import from_python
from bothways.problem.rules import PuzzleRules

PROBES = 3


@dataclass(frozen=True, eq=False)
class Answers:
    """The source of that solver."""

    questions: Sequence[Mapping[str, Any]]
    gives: Gives = "solutions"

    @property
    def family(self) -> object:
        return Answers

    def load(self) -> Function:
        return self.solve

    def idea(self) -> str:
        return "Look up the answer."

    def solve(self, **instance: Any) -> Any:
        if not (question := self.question(instance)):
            raise NotImplementedError("the test has no answer for this instance")
        if "count" in question:
            return question["count"]
        solutions = question["solutions"]
        return solutions if self.gives == "solutions" else next(iter(solutions), None)

    def check(self, solution: Solution, /, **instance: Any) -> str | None:
        solutions = self.question(instance).get("solutions", [solution])
        return None if solution in solutions else "it is not one of the right answers"

    def question(self, instance: Instance) -> Mapping[str, Any]:
        return next((q for q in self.questions if q["instance"] == instance), {})


def as_part(key: AnswerKey, folders: Sequence[Path]) -> Part:
    """A file of rules is looked for in these folders."""
    puzzle = _with_rules(key, folders) or _without_rules(key)
    questions = [{**q, "instance": from_python(puzzle, q["instance"])} for q in key.questions]
    answers = Answers(questions, puzzle.conventions.gives)

    def published(**instance: Any) -> Published | None:
        """A bare count has no solutions to speak for it, so it stands as a published figure."""
        if (count := (question := answers.question(instance)).get("count")) is not None:
            return Published("the test", count=count, unique=count, best=question.get("best"))
        return puzzle.published(**instance) if puzzle.published else None

    solver = Solver("answers", answers, "handwritten")
    return Part(
        name=key.name,
        weight=key.weight,
        function=key.function,
        puzzle=replace(puzzle, handwritten=[solver], models=[], published=published),
        request=Request(task=key.task, unique=key.unique, timeout=key.timeout, memory=key.memory),
        draw=Draw(size=key.size),
        cases=[],
        questions=[_question(puzzle, each) for each in questions],
        file=None,
        max_nodes=key.max_nodes,
    )


def _question(puzzle: Puzzle, written: Mapping[str, Any]) -> Question:
    instance, solvable = written["instance"], bool(written.get("solutions") or written.get("count"))
    implied = PuzzleRules(puzzle, instance).ask(puzzle.conventions.silence, "conventions")
    return Question(instance, solvable, needs_answer=solvable and not implied)


def _with_rules(key: AnswerKey, folders: Sequence[Path]) -> Puzzle | None:
    if key.is_built_in:
        return find_puzzle(key.puzzle, "selftest")
    for path in (folder / key.rules for folder in folders if key.rules):
        if path.is_file():
            return find_puzzle(path, "selftest")
    if key.needs_rules:
        raise BadInput(f"this test needs your teacher's {key.rules}; put it beside your solver")
    return None


def _without_rules(key: AnswerKey) -> Puzzle:
    probes = [q["instance"] for q in key.questions if q.get("solutions")][:PROBES]
    return Puzzle(
        key.puzzle,
        read=dict,
        check=Answers(key.questions).check,
        wording=Wording(shape=key.shape),
        conventions=Conventions(implied=lambda **_: key.defaults, probes=probes),
    )
