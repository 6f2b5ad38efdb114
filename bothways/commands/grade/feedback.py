"""What a student gets back: a page of Markdown, or Gradescope's results.json."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bothways import puzzles
from bothways.commands.check import text as check
from bothways.commands.check.next_commands import replay_words
from bothways.commands.grade.result import Mark, Penalty, Row, TestSet
from bothways.commands.grade.text import FAULTS, asked, flags, notes, worth
from bothways.core.paths import LESSONS
from bothways.core.runs import StopReason
from bothways.text.exports import escaped
from bothways.text.phrases import printable
from bothways.text.terminal import as_text

_BEFORE_ANY_CALL = {
    Penalty.NO_FILE,
    Penalty.UNCLEAR_FILE,
    Penalty.NO_SOLVER,
    StopReason.UNLOADABLE,
    StopReason.LOADING,
}


def as_markdown(row: Row, title: str) -> str:
    parts = [f"# {escaped(title)}", *([f"**{_total(row)}**"] if row.has_parts else [])]
    for test_set, mark in row.parts:
        parts += [f"## {escaped(_title(row, test_set))}"] if row.has_parts else []
        parts += _in_markdown(test_set, mark)
    return "\n\n".join(filter(None, parts)) + "\n"


def _in_markdown(test_set: TestSet, mark: Mark) -> list[str]:
    parts = [f"**{_score(mark)}**", escaped(asked(test_set))]
    parts.append("\n".join(f"- {escaped(point)}" for point in _points(mark)))
    if evidence := _evidence(test_set, mark):
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", evidence)))
        parts += [f"{fence}text\n{evidence}\n{fence}"]
    return parts


def as_plain(row: Row) -> str:
    parts = [_total(row)] if row.has_parts else []
    for test_set, mark in row.parts:
        parts += [_title(row, test_set)] if row.has_parts else []
        parts += [_score(mark), asked(test_set), "\n".join(_points(mark))]
        parts.append(_evidence(test_set, mark))
    return printable("\n\n".join(filter(None, parts)))


def as_gradescope(row: Row) -> str:
    results = {
        "score": row.score,
        "output": as_plain(row),
        "output_format": "text",
        "test_output_format": "text",
        "extra_data": {"status": row.status, "flags": flags(row)},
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
    return [_without_paths(f"It {each}.", mark) for each in notes(mark)]


def _evidence(test_set: TestSet, mark: Mark) -> str:
    if mark.trouble is None:
        return ""
    if mark.check:
        shown = as_text(check.findings(mark.check)).strip("\n")
    else:
        instance = test_set.questions[mark.trouble].instance
        was_called = mark.misses.keys() - _BEFORE_ANY_CALL
        shown = f"Instance  {check.arguments(instance)}" if was_called else ""
    parts = [_without_paths(shown, mark), *_commands(test_set, mark)]
    return printable("\n\n".join(filter(None, parts)))


def _commands(test_set: TestSet, mark: Mark) -> Iterator[str]:
    """For the student's own folder, whatever the teacher typed to start us."""
    trial, file = mark.check and mark.check.trouble, mark.submission.path
    if mark.test:
        is_sure = not trial or trial.recurs != "never"
        lead = "To see it again" if is_sure else "To try it again, though it does not always fail"
        yield f'{lead}:\n  bothways selftest "{mark.test}" {shlex.quote(file.name)}'
    can_explore = puzzles.resolve(test_set.puzzle.reference) and file.suffix == ".py"
    if mark.check and trial and can_explore and (words := replay_words(mark.check, trial)):
        yield f"To step through its search:\n  {shlex.join(['bothways', *words])}"


def _without_paths(text: str, mark: Mark) -> str:
    """Each path is cut down to what lies inside the student's folder, or inside a library's."""
    folders = [*sys.path, sys.prefix, sys.base_prefix, str(LESSONS), os.path.expanduser("~")]
    folders += [str(folder) for folder in mark.copy.parents[:2]] if mark.copy else []
    named = {f for f in folders if os.path.isabs(f) and Path(f).name}
    pattern = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    found = rf"(?<![\w.])(?:{pattern})(?:([/\\]+)|(?![\w.-]))"
    return re.sub(found, lambda match: "" if match[1] else ".", text)
