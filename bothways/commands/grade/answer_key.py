"""Instances with their answers, as plain data: all that a student needs to be judged as in marking.

The handout and the command in a feedback file both hold one, and `selftest` runs it.
"""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from bothways import puzzles
from bothways.commands.check.shrinking import spelled
from bothways.commands.grade.part import Part
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance
from bothways.core.puzzle import Case, Conventions, Puzzle, Wording
from bothways.core.results import Comparison
from bothways.core.runs import Task
from bothways.engine.compare import adapted, compare
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.formats.python_values import as_literal, is_literal
from bothways.problem.rules import PuzzleRules

LONGEST_LIST = 50_000  # characters; a command line holds little more

_APART = "put the rules in a file with no solvers, as docs/grading.md shows, and hand that out too"
_CALLING = ("gives", "implied", "silence", "forms", "synonyms", "console")
_JUDGING = ("check", "canonical", "maximise", "minimise", "symmetries")


@dataclass(frozen=True, kw_only=True)
class AnswerKey:
    """For one part of an assignment. A field is written only if it is not the default."""

    puzzle: str
    name: str = ""
    weight: float = 1
    function: str = ""
    is_built_in: bool = True  # a teacher's own puzzle may have the name of one of ours
    rules: str = ""  # the file of her own puzzle's rules, if students have one
    needs_rules: bool = False  # or else the lists of solutions can stand in for the checker
    shape: str = Wording.shape
    defaults: Instance = field(default_factory=dict)  # of the puzzle's optional parameters
    task: Task = "all"
    unique: bool = False
    timeout: float = LIMITS.instance
    memory: float = Request.memory
    max_nodes: int | None = None
    size: int | None = None
    # Each has an "instance" and its "solutions", or else their "count" and their "best" value.
    questions: Sequence[Mapping[str, Any]] = ()

    def stated(self) -> dict[str, Any]:
        usual = AnswerKey(puzzle="")
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: value for name, value in values.items() if value != getattr(usual, name)}


class KeyWriter:
    """Works out the answers to one part's instances, with the teacher's solvers."""

    def __init__(self, part: Part, pool: Pool) -> None:
        self._part, self._pool = part, pool
        self._is_built_in = bool(puzzles.resolve(part.puzzle.reference))
        self._rules = "" if self._is_built_in else _rules_file(part.puzzle)
        self._request = replace(
            part.request,
            solvers=part.puzzle.references,
            backends=["cpsat"],
            timeout=LIMITS.run,
            show=LONGEST_LIST // 3,
            node_seconds=0,
            diagnose=False,
        )
        self._solved: dict[tuple[str, Task], Comparison] = {}

    def key(self, instances: Sequence[Instance], room: int) -> AnswerKey:
        """A list of solutions that takes over `room` characters gives way to a count, if it can.

        An instance whose answer cannot be written is left out. Raises BadInput if all are.
        """
        part, puzzle, task = self._part, self._part.puzzle, self._part.request.task
        if not is_literal(list(instances)):
            raise BadInput(
                f"{puzzle.name}'s instances are not plain data, so no test can hold them"
            )
        found = [self._solve(instance, task) for instance in instances]
        # A checker cannot tell whether one solution is the best, if only a model has the objective.
        is_unscored = task == "first" and any(
            c.best is not None and not c.rules.sense for c in found
        )
        has_rules = self._is_built_in or bool(self._rules and not is_unscored)
        is_listable = _is_listable(puzzle, instances) and not part.request.unique
        if not (has_rules or is_listable):
            raise BadInput(f"students cannot test {puzzle.name} without its rules; {_APART}")
        if task == "first" and not has_rules:
            found = [self._solve(instance, "all") for instance in instances]
        room = room if has_rules else LONGEST_LIST
        questions = [q for c in found if (q := _question(c, room, has_rules or task == "count"))]
        if not questions:
            raise BadInput(f"the solutions of {puzzle.name} are too many to list; {_APART}")
        key = AnswerKey(
            puzzle=puzzle.name,
            name=part.name,
            weight=part.weight,
            function=part.function,
            task=task,
            unique=part.request.unique,
            timeout=part.request.timeout or LIMITS.instance,
            memory=part.request.memory,
            max_nodes=part.max_nodes,
            size=part.draw.size if has_rules else None,
            questions=questions,
        )
        if self._is_built_in:
            return key
        is_whole = task == "count" or (task == "all" and all("solutions" in q for q in questions))
        key = replace(key, is_built_in=False, rules=self._rules if has_rules else "")
        if has_rules and not (is_listable and is_whole):
            return replace(key, needs_rules=True)
        defaults = PuzzleRules(puzzle, instances[0]).defaults
        return replace(key, shape=puzzle.wording.shape, defaults=defaults)

    def _solve(self, instance: Instance, task: Task) -> Comparison:
        puzzle, case = self._part.puzzle, Case(instance)
        if (name := (spelled(instance), task)) not in self._solved:
            self._request = adapted(puzzle, case, self._request, self._pool)
            found = compare(puzzle, case, replace(self._request, task=task), self._pool)
            self._solved[name] = found.whole()
        return self._solved[name]


def _question(found: Comparison, room: int, may_count: bool) -> dict[str, Any] | None:
    if found.verdict not in ("agree", "solved"):
        return None
    instance = found.case.instance
    solutions = list(found.solutions or ())
    is_all = len(solutions) == found.count and len(as_literal(solutions)) <= room
    if is_all or found.task == "first":
        return {"instance": instance, "solutions": solutions}
    best = {"best": found.best} if found.rules.sense else {}
    return {"instance": instance, "count": found.count, **best} if may_count else None


def _is_listable(puzzle: Puzzle, instances: Sequence[Instance]) -> bool:
    """Whether an answer can be judged by looking it up, with none of the puzzle's own code."""
    own, usual = puzzle.conventions, Conventions()
    is_usual = all(getattr(own, part) == getattr(usual, part) for part in _CALLING)
    defaults = PuzzleRules(puzzle, instances[0]).defaults
    return is_usual and not puzzle.canonical and is_literal(defaults)


def _rules_file(puzzle: Puzzle) -> str:
    """The name of the file with the checker, if its PUZZLE has the same rules and no solvers."""
    module = inspect.getmodule(puzzle.check) if puzzle.check else None
    theirs = getattr(module, "PUZZLE", None)
    if not (module and isinstance(theirs, Puzzle)) or theirs.handwritten or theirs.models:
        return ""
    is_same = all(getattr(theirs, part) == getattr(puzzle, part) for part in _JUDGING)
    return Path(inspect.getfile(module)).name if is_same else ""
