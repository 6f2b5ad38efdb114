"""What a student gets back: a page of Markdown, or Gradescope's results.json."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any

from bothways import puzzles
from bothways.commands.check import text as check
from bothways.commands.grade.result import Mark, Row, TestSet
from bothways.commands.grade.text import FAULTS, asked, flags, notes, worth
from bothways.core.plain import Instance, jsonable
from bothways.core.runs import Budgeted
from bothways.formats.instances import as_words
from bothways.text.exports import escaped
from bothways.text.phrases import printable, program, task_options
from bothways.text.terminal import as_text


def as_markdown(row: Row) -> str:
    parts = [
        f"# {escaped(row.submission.name)}",
        *([f"**{_total(row)}**"] if row.has_parts else []),
    ]
    for test_set, mark in row.parts:
        parts += [f"## {escaped(_title(row, test_set))}"] if row.has_parts else []
        parts += _in_markdown(test_set, mark)
    return "\n\n".join(filter(None, parts)) + "\n"


def _in_markdown(test_set: TestSet, mark: Mark) -> list[str]:
    parts = [f"**{_score(mark)}**", escaped(asked(test_set))]
    parts.append("\n".join(f"- {escaped(point)}" for point in _points(mark)))
    if evidence := _evidence(test_set, mark):
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", evidence)))
        parts += [f"{fence}text\n{evidence}\n{fence}", escaped(_with_the_rules(test_set, mark))]
    return parts


def as_gradescope(row: Row) -> str:
    parts = [_total(row)] if row.has_parts else []
    for test_set, mark in row.parts:
        evidence = _evidence(test_set, mark)
        parts += [_title(row, test_set)] if row.has_parts else []
        parts += [_score(mark), asked(test_set), "\n".join(_points(mark)), evidence]
        parts.append(evidence and _with_the_rules(test_set, mark))
    results = {
        "score": row.score,
        "output": printable("\n\n".join(filter(None, parts))),
        "output_format": "text",
        "test_output_format": "text",
        "extra_data": {"status": row.status, "flags": flags(row.parts[0][0])},
        "tests": [test for part, mark in row.parts for test in _tests(row, part, mark)],
    }
    return json.dumps(results, indent=2) + "\n"


def _tests(row: Row, test_set: TestSet, mark: Mark) -> Iterator[dict[str, Any]]:
    """The tests do not name their instances, for students may submit again."""
    points = round(100 * row.share(test_set) / len(mark.losses), 4)
    for k, loss in enumerate(mark.losses, 1):
        yield {
            "name": f"{test_set.name}, instance {k}" if test_set.name else f"Instance {k}",
            "score": 0 if loss else points,
            "max_score": points,
            "status": "failed" if loss else "passed",
            "output": f"It {FAULTS[loss.miss]}." if loss else "Right.",
        }


def _total(row: Row) -> str:
    return f"Total: {row.score:g} out of 100."


def _title(row: Row, test_set: TestSet) -> str:
    return f"{test_set.name} ({worth(row, test_set)} of the total)"


def _score(mark: Mark) -> str:
    return f"Score: {mark.score:g} out of 100, with {mark.passed} of {len(mark.losses)} right."


def _points(mark: Mark) -> list[str]:
    return [f"It {each}." for each in notes(mark)]


def _evidence(test_set: TestSet, mark: Mark) -> str:
    if mark.trouble is None:
        return ""
    if mark.check and mark.copy:
        evidence = as_text(check.render(mark.check)).strip("\n")
        return evidence.replace(f"{mark.copy.parent}{os.sep}", "")
    instance = test_set.questions[mark.trouble].instance
    return printable("\n".join(_briefly(test_set, mark, instance)))


def _briefly(test_set: TestSet, mark: Mark, instance: Instance) -> Iterator[str]:
    puzzle, submission = test_set.puzzle, mark.submission
    options = task_options(test_set.task, test_set.unique)
    solver = f"{submission.name}:{submission.function or 'solve'}"
    if submission.function:
        yield f"Instance  {check.arguments(instance)}\n"
    if _is_about_nodes(mark):
        options += ["--instance", json.dumps(jsonable(instance)), "--max-nodes"]
        words = ["grade", puzzle.reference, solver, *options, str(test_set.max_nodes)]
    else:
        words = [puzzle.reference, *as_words(puzzle, instance), "--with", solver, *options]
    yield f"To see it again:\n  {program(*words)}"


def _is_about_nodes(mark: Mark) -> bool:
    loss = None if mark.trouble is None else mark.losses[mark.trouble]
    return bool(loss and isinstance(loss.miss, Budgeted))


def _with_the_rules(test_set: TestSet, mark: Mark) -> str:
    if puzzles.resolve(reference := test_set.puzzle.reference) or _is_about_nodes(mark):
        return ""
    return (
        f"If you do not have {reference}, put the file of rules that you were given in its place."
    )
