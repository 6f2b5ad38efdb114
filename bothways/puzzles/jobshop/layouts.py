"""Job shops in two layouts. Comments may stand anywhere, and titles and rules between the shops.

OR-Library's has `JOBS MACHINES`, and then a line of `machine duration` pairs for each job.
Taillard's has a line that starts with those two numbers, and then tables of `Times` and `Machines`.
"""

import re
from collections.abc import Iterator

from bothways.core.errors import BadInput, brief
from bothways.core.puzzle import Case
from bothways.formats import cells
from bothways.formats.lines import MOST_SKIPPED, Ahead, Lines
from bothways.formats.values import whole
from bothways.puzzles.jobshop.shops import LONGEST, MOST_JOBS, MOST_MACHINES, Job, as_job
from bothways.text.phrases import counted

Row = tuple[int, list[str]]  # a line's number and its words


def read_file(lines: Lines) -> Iterator[Case | BadInput]:
    rows = Ahead((number, found) for number, text in lines if (found := _words(text)))
    begun = False
    while row := rows.peek():
        words = row[1]
        if not _is_data(words):
            next(rows)
            continue
        taillard = _starts_taillard(rows)
        bare = not begun and len(words) > 2 and len(words) % 2 == 0
        read = _taillard_shop if taillard else _bare_shop if bare else _shop
        begun = True
        try:
            yield read(lines, next(rows), rows)
        except BadInput as error:
            yield error
            _skip_to_next_shop(lines, rows, taillard)


def _skip_to_next_shop(lines: Lines, rows: Ahead[Row], taillard: bool) -> None:
    """Pass over a refused shop. In Taillard's tables, two numbers are a row and not a size."""
    for _ in range(MOST_SKIPPED):
        if (
            not (row := rows.peek())
            or _starts_taillard(rows)
            or (_is_size(row[1]) and not taillard)
        ):
            return
        next(rows)
    raise lines.error(lines.last, "no other shop has begun, so the rest of the file was not read")


def _size(lines: Lines, header: Row, has_extras: bool = False) -> tuple[int, int]:
    """The numbers of jobs and of machines. Taillard puts seeds and bounds after them."""
    number, words = header
    with lines.at(number):
        if not _is_size(words[:2] if has_extras else words):
            given = brief(" ".join(words), 40)
            raise BadInput(f"expected the numbers of jobs and of machines, not {given}")
        jobs = whole(words[0], "the number of jobs", 1, MOST_JOBS)
        return jobs, whole(words[1], "the number of machines", 1, MOST_MACHINES)


def _shop(lines: Lines, header: Row, rows: Ahead[Row]) -> Case:
    first, (count, machines) = header[0], _size(lines, header)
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
    """A shop with no size line, in which every job has to visit every machine."""
    body, width = [first], len(first[1])
    while (row := rows.peek()) and _is_data(row[1]):
        body.append(next(rows))
        if len(row[1]) != width or len(body) > MOST_JOBS:
            expected = f"at most {MOST_JOBS} jobs, each with {width} numbers like the first"
            raise lines.error(row[0], f"with no line JOBS MACHINES above, expected {expected}")
    note = f"No line gives the size, so this was read as one shop of {counted(len(body), 'job')}."
    return _case(lines, first[0], body, width // 2, note)


def _starts_taillard(rows: Ahead[Row]) -> bool:
    below = rows.peek(1)
    return bool(below and _is_heading(below[1], "Times"))


def _taillard_shop(lines: Lines, header: Row, rows: Ahead[Row]) -> Case:
    first, (count, machines) = header[0], _size(lines, header, has_extras=True)
    promise = f"line {first} gives {counted(count, 'job')}"

    def table(heading: str, what: str, least: int, most: int) -> list[tuple[int, list[int]]]:
        if not (row := rows.peek()) or not _is_heading(row[1], heading):
            raise lines.error(row[0] if row else lines.last, f"{promise}, so expected {heading}")
        next(rows)
        found: list[tuple[int, list[int]]] = []
        while len(found) < count:
            if not (row := rows.peek()) or not _is_data(row[1]):
                problem = f"{promise}, and the table of {heading} ends after {len(found)}"
                raise lines.error(row[0] if row else lines.last, problem)
            number, words = next(rows)
            with lines.at(number):
                if len(words) != machines:
                    raise BadInput(f"this row has {counted(len(words), 'number')}, not {machines}")
                found.append((number, [whole(word, what, least, most) for word in words]))
        return found

    times = table("Times", "a duration", 0, LONGEST)
    routes = table("Machines", "a machine", 1, machines)
    if (row := rows.peek()) and _is_data(row[1]) and not _starts_taillard(rows):
        raise lines.error(row[0], f"{promise}, and this would be one more")
    body = []
    for (number, durations), (route_number, route) in zip(times, routes):
        if len(set(route)) < machines:
            raise lines.error(
                route_number, "this job visits a machine twice, and once is the limit"
            )
        steps = zip((machine - 1 for machine in route), durations)
        body.append((number, [str(value) for step in steps for value in step]))
    return _case(lines, first, body, machines)


def _case(lines: Lines, first: int, body: list[Row], machines: int, *notes: str) -> Case:
    jobs, partial, instant = list[Job](), [], []
    for number, words in body:
        with lines.at(number):
            jobs.append(_job(words, f"job {len(jobs)}", machines))
        if len(words) < 2 * machines:
            partial.append(f"The job on line {number} does not visit all {machines} machines.")
        if len(words) > 2 * len(jobs[-1]):
            instant.append(f"Steps that take no time were left out, the first on line {number}.")
    return Case({"jobs": tuple(jobs)}, lines.place(first), (*notes, *partial[:1], *instant[:1]))


def _job(words: list[str], name: str, machines: int) -> Job:
    numbers = [whole(word, f"a machine or a duration in {name}", 0) for word in words]
    if len(numbers) % 2:
        expected = "pairs of a machine and a duration"
        raise BadInput(f"expected {expected}, and {name} has {counted(len(numbers), 'number')}")
    if (highest := max(numbers[::2])) >= machines:
        raise BadInput(f"machines count from 0 to {machines - 1}, and {name} has {brief(highest)}")
    return as_job([step for step in zip(numbers[::2], numbers[1::2]) if step[1]], name)


def _words(text: str) -> list[str]:
    return cells.words(cells.without_comment(text).replace("|", " "))


def _is_heading(words: list[str], heading: str) -> bool:
    return "".join(words).rstrip(":").lower() == heading.lower()


def _is_data(words: list[str]) -> bool:
    """Whether most words are numbers, so that a mistyped job does not pass for a title."""
    return 2 * sum(bool(re.fullmatch(r"[-+]?[0-9.]*[0-9]", word)) for word in words) > len(words)


def _is_size(words: list[str]) -> bool:
    return len(words) == 2 and _is_data(words)


def _starts_a_shop(words: list[str], machines: int) -> bool:
    """Whether this is a size, and not a job of one step, which would start with a machine."""
    return _is_size(words) and words[0] not in map(str, range(machines))
