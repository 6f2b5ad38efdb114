"""Job shops in OR-Library's layout: `JOBS MACHINES`, then a line of `machine duration` pairs a job.

Comments may stand anywhere, and titles and rules between the shops.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from bothways.core.errors import BadInput, brief
from bothways.core.puzzle import Case
from bothways.formats.lines import Ahead, Lines, cells, unquoted, without_exponents
from bothways.formats.values import whole
from bothways.puzzles.jobshop.shops import MOST_JOBS, MOST_MACHINES, Job, as_job
from bothways.text.phrases import counted

Row = tuple[int, list[str]]  # a line's number and its words


def read_file(lines: Lines) -> Iterator[Case | BadInput]:
    rows = Ahead((number, words) for number, text in lines if (words := _words(text)))
    begun = False
    for number, words in rows:
        if _is_data(words):
            bare = not begun and len(words) > 2 and len(words) % 2 == 0
            begun = True
            try:
                yield (_bare_shop if bare else _shop)(lines, (number, words), rows)
            except BadInput as error:
                yield error
                while (row := rows.peek()) and not _is_size(row[1]):
                    next(rows)


def _shop(lines: Lines, header: Row, rows: Ahead[Row]) -> Case:
    first, words = header
    with _at(lines, first):
        if not _is_size(words):
            given = brief(" ".join(words), 40)
            raise BadInput(f"expected the numbers of jobs and of machines, not {given}")
        count = whole(words[0], "the number of jobs", 1, MOST_JOBS)
        machines = whole(words[1], "the number of machines", 1, MOST_MACHINES)
    body: list[Row] = []
    promise = f"line {first} gives {counted(count, 'job')}"
    while len(body) < count:
        row = rows.peek()
        if not row or not _is_data(row[1]) or _starts_a_shop(row[1], machines):
            place = row[0] if row else [header, *body][-1][0]
            raise lines.error(place, f"{promise}, and this shop ends after {len(body)}")
        body.append(next(rows))
    if (row := rows.peek()) and _is_data(row[1]) and not _is_size(row[1]):
        raise lines.error(row[0], f"{promise}, and this would be one more")
    return _case(lines, first, body, machines)


def _bare_shop(lines: Lines, first: Row, rows: Ahead[Row]) -> Case:
    """With no size line to go by, every job has to visit every machine."""
    body, width = [first], len(first[1])
    while (row := rows.peek()) and _is_data(row[1]):
        body.append(next(rows))
        if len(row[1]) != width or len(body) > MOST_JOBS:
            expected = f"at most {MOST_JOBS} jobs, each with {width} numbers like the first"
            raise lines.error(row[0], f"with no line JOBS MACHINES above, expected {expected}")
    note = f"No line gives the size, so this was read as one shop of {counted(len(body), 'job')}."
    return _case(lines, first[0], body, width // 2, note)


def _case(lines: Lines, first: int, body: list[Row], machines: int, *notes: str) -> Case:
    jobs, partial, instant = list[Job](), [], []
    for number, words in body:
        with _at(lines, number):
            jobs.append(_job(words, f"job {len(jobs)}", machines))
        if len(words) < 2 * machines:
            partial.append(f"The job on line {number} does not visit all {machines} machines.")
        if len(words) > 2 * len(jobs[-1]):
            instant.append(f"Steps that take no time were left out, the first on line {number}.")
    return Case({"jobs": tuple(jobs)}, lines.place(first), (*notes, *partial[:1], *instant[:1]))


@contextmanager
def _at(lines: Lines, number: int) -> Iterator[None]:
    try:
        yield
    except BadInput as problem:
        raise lines.error(number, problem) from None


def _job(words: list[str], name: str, machines: int) -> Job:
    numbers = [whole(word, f"a machine or a duration in {name}", 0) for word in words]
    if len(numbers) % 2:
        expected = "pairs of a machine and a duration"
        raise BadInput(f"expected {expected}, and {name} has {counted(len(numbers), 'number')}")
    if (highest := max(numbers[::2])) >= machines:
        raise BadInput(f"machines count from 0 to {machines - 1}, and {name} has {brief(highest)}")
    return as_job([step for step in zip(numbers[::2], numbers[1::2]) if step[1]], name)


def _words(text: str) -> list[str]:
    text = without_exponents(re.split("#|//|%", text)[0])
    words = " ".join(cells(text) or [text.strip(",;")]).replace("|", " ").split()
    return [word for word in (re.sub(r"\.0+$", "", unquoted(w)).strip('"') for w in words) if word]


def _is_data(words: list[str]) -> bool:
    """Mostly numbers. A title may hold some, and a mistyped job must not pass for a title."""
    return 2 * sum(bool(re.fullmatch(r"[-+]?[0-9.]*[0-9]", word)) for word in words) > len(words)


def _is_size(words: list[str]) -> bool:
    return len(words) == 2 and _is_data(words)


def _starts_a_shop(words: list[str], machines: int) -> bool:
    """Two numbers may also be a job of one step, but then the first is one of the machines."""
    return _is_size(words) and words[0] not in map(str, range(machines))
