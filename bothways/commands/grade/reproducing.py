"""For each part that lost marks, a test that fails in the same way on the student's own machine."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bothways.commands.grade.answer_key import KeyWriter
from bothways.commands.grade.part import Part
from bothways.commands.grade.result import Mark, Row, TestSet
from bothways.core.errors import BadInput
from bothways.engine.pool import Pool
from bothways.formats.python_values import as_literal

ROOM = 600  # characters for the solutions, in a command


def with_tests(parts: Sequence[Part], rows: Iterable[Row]) -> Iterator[Row]:
    with Pool(max(part.request.memory for part in parts)) as pool:
        writers = [KeyWriter(part, pool) for part in parts]
        for row in rows:
            marked = (
                (
                    test_set,
                    replace(mark, test=_test(writer, test_set, mark, row.submission.function)),
                )
                for writer, (test_set, mark) in zip(writers, row.parts)
            )
            yield replace(row, parts=tuple(marked))


def _test(writer: KeyWriter, test_set: TestSet, mark: Mark, function: str) -> str:
    """Empty if it lost nothing, or had no file to run, or the answer cannot be written down."""
    if mark.trouble is None or not mark.copy:
        return ""
    trial = mark.check and mark.check.trouble
    instance = trial.instance if trial else test_set.questions[mark.trouble].instance
    calls = 2 if trial and trial.recurs != "always" else 1
    with contextlib.suppress(BadInput):
        key = writer.key([instance] * calls, ROOM)
        key = replace(key, name="", weight=1, function=function or key.function)
        return as_literal(key.stated())
    return ""
