"""A plan as the user wrote it: a mapping, `NAME=VALUE`, a JSON object or a CSV file."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from bothways.core.errors import BadInput, brief
from bothways.formats.cells import cells, is_comment, separator_of, trimmed

Row = tuple[int, list[str]]  # a line's number, and its cells

_HEADINGS = ({"name", "names", "variable", "variables", "var"}, {"value", "values", "val"})


@dataclass(frozen=True)
class Entry:
    """A name and its value, neither of them checked. A value of None leaves the variable open."""

    place: str  # for a message
    name: str
    value: object


def from_setting(setting: str) -> Entry:
    name, _, value = (part.strip() for part in setting.rpartition("="))
    if not (name and value):
        raise BadInput(f"--set needs NAME=VALUE, as in --set 'x[2]=1', and not {brief(setting)}")
    return Entry("--set", name, value)


@dataclass(frozen=True)
class PlanFile:
    name: str
    lines: Sequence[tuple[int, str]]

    def entries(
        self, is_name: Callable[[str], bool], is_value: Callable[[str], bool]
    ) -> list[Entry]:
        """Only the model can tell a variable from a heading, hence the two questions."""
        whole = "\n".join("" if is_comment(line) else line for _, line in self.lines)
        if re.match(r'\s*(\{|\[\s*[\[{"])', whole):
            return self._from_json(whole)
        split = ((number, line, _cells(line)) for number, line in self.lines)
        rows = [
            (number, row)
            for number, line, row in split
            if any(row) and (is_name(row[0]) or not is_comment(line))
        ]

        def is_data(row: list[str]) -> bool:
            first = re.split(r"[\s:]", trimmed(row)[0])[0]  # `x: 1` is a mistake, and not a title
            return any(is_name(cell) or is_value(cell) for cell in [first, *row] if cell)

        # Any row may be a title, if the columns' usual headings come after it.
        start = next((at for at, (_, row) in enumerate(rows) if is_data(row)), len(rows))
        for at, (_, row) in enumerate(rows):
            if (columns := _columns(row)) and not all(is_name(row[each]) for each in columns):
                start = at + 1
                break
            if any(map(is_name, row)):
                break
        header, body = rows[start - 1][1] if start else [], rows[start:]
        if not body:
            raise BadInput(f"{self.name} has no variable with a value; write each as in x,3")
        if (
            len(body) == 2
            and not any(map(is_value, body[0][1]))
            and all(map(is_value, filter(None, body[1][1])))
        ):
            return list(self._across(*body))
        return [self._down(row, header) for row in body if row[1] != header]

    def _place(self, number: int) -> str:
        return f"{self.name}, line {number}"

    def _from_json(self, text: str) -> list[Entry]:
        try:
            pairs = json.loads(text, object_pairs_hook=tuple)  # a dict would hide a repeated name
        except (ValueError, RecursionError) as error:
            raise BadInput(f"{self.name} is not JSON: {error}") from None
        if not isinstance(pairs, tuple):
            raise BadInput(f'{self.name} must hold an object of names and values, as in {{"x": 3}}')
        return [Entry(self.name, name, value) for name, value in pairs]

    def _across(self, above: Row, below: Row) -> Iterator[Entry]:
        """A row of names, over a row of values."""
        (number, names), (_, values) = above, below
        for column, (name, value) in enumerate(zip_longest(names, values)):
            if name:
                yield Entry(self._place(number), name, value or None)
            elif value and column:  # the first may be the row's own number
                raise BadInput(f"{self._place(below[0])}: {brief(value)} has no name above it")

    def _down(self, numbered: Row, header: list[str]) -> Entry:
        """One name and its value. Other columns may stand beside them, if they have headings."""
        place, row = self._place(numbered[0]), numbered[1]
        if columns := _columns(header):
            unheaded = row[len(trimmed(header)) + header.index(trimmed(header)[0]) :]
            name, value = ((row + [""] * len(header))[at] for at in columns)
        else:
            name, value, *unheaded = [*trimmed(row), ""]
        if any(unheaded) or not name:
            found = brief(", ".join(trimmed(row)))
            advice = "head their columns name and value if there are others"
            raise BadInput(f"{place}: expected a name and a value, and not {found}; {advice}")
        return Entry(place, name, value or None)


def _columns(header: list[str]) -> tuple[int, int] | None:
    """Where the names and the values are, if the headings say."""
    names, values = (
        [at for at, cell in enumerate(header) if cell.lower() in usual] for usual in _HEADINGS
    )
    return (names[0], values[0]) if len(names) == len(values) == 1 else None


def _cells(line: str) -> list[str]:
    """The commas of `x[1,2]` belong to the name, even if it has no quotes. `x = 1` is two cells."""
    line = re.sub(r"[\[(][^\"\t;]*[\])]", _hide_commas, line)
    if not (separator := separator_of(line)):
        name, equals, value = (alone := cells(line)[0]).rpartition("=")
        found = [name.strip(), value.strip()] if equals else [alone]
    else:  # beside a plain number, `cells` does not take 1,000 for 1
        found = cells(f"0{separator}{line}", separator)[1:]
    return [cell.replace("\0", ",") for cell in found]


def _hide_commas(match: re.Match[str]) -> str:
    depth, kept = 0, []
    for character in match[0]:
        depth += (character in "[(") - (character in "])")
        kept.append("\0" if character == "," and depth > 0 else character)
    return "".join(kept)
