"""Read an assignment: a TOML file with a `[[part]]` for each thing to mark."""

import json
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from bothways.commands.common.arguments import Arguments
from bothways.commands.common.parser import Parser
from bothways.commands.grade.part import Part, add_part_options, part_from
from bothways.core.errors import BadInput, brief, unknown
from bothways.core.paths import is_file
from bothways.formats.lines import Lines, opened

MOST_PARTS = 50
MOST_LINES = 5000
MOST_WEIGHT = 10**6

_OWN = ("puzzle", "weight", "name")  # the keys that are not options
_SWITCHES = ("all", "count", "first", "unique")
_LISTS = ("include", "without")
_HEADER = re.compile(r"""\s*\[\[\s*["']?part["']?\s*\]\]""")


def is_assignment(word: str) -> bool:
    return word.lower().endswith(".toml")


def read_assignment(path: str, given: Arguments, vet: Callable[[str], None]) -> list[Part]:
    """An option that is `given` holds for every part. `vet` sees a puzzle before it is loaded."""
    with opened(path := os.path.expanduser(path)) as lines:
        tables, starts = _tables(lines)
    if given["function"] and len(tables) > 1:
        raise BadInput(f"{path} has several parts, so name each one's function there")
    parts = list[Part]()
    for number, table in enumerate(tables, 1):
        line = f", line {starts[number - 1]}" if len(starts) == len(tables) else ""
        try:
            if parts and ("weight" in table) != ("weight" in tables[0]):
                raise BadInput("give every part a weight, or none of them")
            part = _part(table, os.path.dirname(path), given, vet)
        except BadInput as error:
            raise BadInput(f"{path}{line}, part {number}: {error}", error.details) from None
        parts.append(part)
    names = [part.name for part in parts]
    return [
        replace(part, name=f"{part.name} ({number})") if names.count(part.name) > 1 else part
        for number, part in enumerate(parts, 1)
    ]


def _tables(lines: Lines) -> tuple[list[dict[str, Any]], list[int]]:
    """The parts, and the lines on which their headers stand."""
    if len(numbered := lines.head(MOST_LINES + 1)) > MOST_LINES:
        raise lines.error(lines.last, f"an assignment may have {MOST_LINES:,} lines at most")
    try:
        document = tomllib.loads("\n".join(text for _, text in numbered) + "\n")
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{lines.name} is not TOML: {error}") from None
    tables = document.pop("part", None)
    for key in document:
        raise BadInput(
            f"{lines.name}: {brief(key)} is outside the parts; each starts with a line [[part]]"
        )
    if not (tables and isinstance(tables, list) and all(type(t) is dict for t in tables)):
        raise BadInput(f"{lines.name} has no parts; each starts with a line [[part]]")
    if len(tables) > MOST_PARTS:
        raise BadInput(f"{lines.name} has {len(tables):,} parts, and the limit is {MOST_PARTS}")
    return tables, [number for number, text in numbered if _HEADER.match(text)]


def _part(
    table: Mapping[str, Any], folder: str, given: Arguments, vet: Callable[[str], None]
) -> Part:
    options = _options(table, folder, given)
    if "puzzle" not in table:
        raise BadInput('it needs a puzzle, as in puzzle = "queens"')
    weight, puzzle = table.get("weight", 1), _text(table, "puzzle")
    if type(weight) not in (int, float) or not 0 < weight <= MOST_WEIGHT:
        raise BadInput(
            f"weight must be a number above 0 and up to {MOST_WEIGHT:,}, not {brief(weight)}"
        )
    vet(puzzle := _within(folder, puzzle) if is_file(puzzle) else puzzle)
    part = part_from(puzzle, options)
    name = _text(table, "name") if "name" in table else part.function or part.puzzle.name
    return replace(part, name=" ".join(name.split()), weight=weight)


def _options(table: Mapping[str, Any], folder: str, given: Arguments) -> Arguments:
    """The part's options go through the parser of the command line, so both mean the same."""
    add_part_options(parser := Parser(""))
    known = [flag.removeprefix("--") for flag in parser.known if flag not in ("-h", "--help")]
    words, seen = list[str](), set[str]()
    for key, value in table.items():
        if (option := key.replace("_", "-")) in seen:
            raise BadInput(f"{option} is given twice")
        seen.add(option)
        if option in known:
            words += _words(option, _within(folder, _text(table, key)) if key == "file" else value)
        elif key in given.flags or key in ("json", "csv"):
            raise BadInput(f"{key} is for the whole class, so give --{key} on the command line")
        elif key not in _OWN:
            raise unknown("key", key, [*_OWN, *known])
    own = parser.read(words)
    overriding = {name: given[name] for name in own.flags if given[name] not in (None, False)}
    flags = {name: f if name in overriding else f[2:] for name, f in own.flags.items()}
    return Arguments({**own.values, **overriding}, flags)


def _words(option: str, value: object) -> Iterator[str]:
    if option in _SWITCHES:
        if not isinstance(value, bool):
            raise BadInput(f"{option} must be true or false, with no quotes, not {brief(value)}")
        yield from [f"--{option}"] if value else []
    elif option == "instance" and isinstance(value, dict):
        yield f"--instance={json.dumps(value, default=str)}"
    else:
        for each in value if option in _LISTS and isinstance(value, list) else [value]:
            if type(each) not in (str, int, float):
                raise BadInput(f"{option} takes a number or a text, not {brief(each)}")
            yield f"--{option}={each}"


def _text(table: Mapping[str, Any], key: str) -> str:
    if not (isinstance(value := table[key], str) and value.strip() and "\0" not in value):
        raise BadInput(f"{key} must be a text in quotes, not {brief(value)}")
    return value.strip()


def _within(folder: str, file: str) -> str:
    """A path in an assignment starts from the assignment's own folder."""
    return os.path.join(folder, os.path.expanduser(file))
