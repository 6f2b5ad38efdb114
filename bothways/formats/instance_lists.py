"""A list of instances for any puzzle: its own file layout, JSON lines, or lines of arguments."""

import re
from itertools import islice

from bothways.core.errors import BadInput
from bothways.core.introspection import signature_of
from bothways.core.problem import parameters
from bothways.core.puzzle import Case, Puzzle
from bothways.formats.cells import is_comment
from bothways.formats.instances import from_caller, from_json, from_lines, from_words
from bothways.formats.lines import Lines

MOST = 1000

_STRAIGHT = str.maketrans("“”", '""')


def read_list(puzzle: Puzzle, lines: Lines) -> list[Case]:
    """All of them or none, for a line that was passed over would change everyone's mark."""
    if puzzle.read_file and not _is_json_lines(puzzle, lines):
        found = from_lines(puzzle, lines, {})
    else:
        found = (_case(puzzle, lines, *line) for line in lines if not _is_remark(line[1]))
    cases = []
    for case in islice(found, MOST + 1):
        if isinstance(case, BadInput):
            raise case
        cases.append(case)
    if len(cases) > MOST:
        raise lines.error(lines.last, f"there are over {MOST:,} instances, which is the limit")
    if not cases:
        raise lines.error(lines.last, f"the file ends without an instance of {puzzle.name}")
    return cases


def _is_remark(text: str) -> bool:
    """Whether the line is empty, a comment, or a bracket around the list."""
    return text.strip() in ("", "[", "]") or is_comment(text)


def _is_json_lines(puzzle: Puzzle, lines: Lines) -> bool:
    """Whether the first key is the puzzle's own. A graph's layouts may be JSON too."""
    text = " ".join(text for _, text in lines.head(100) if not _is_remark(text))
    first = re.match(r"""[\s\[]*\{\s*["'“](\w+)""", text)
    keys = {*signature_of(puzzle.read).parameters, *getattr(parameters(puzzle), "parameters", ())}
    return lines.name.lower().endswith(".jsonl") or bool(first and first[1] in keys)


def _case(puzzle: Puzzle, lines: Lines, number: int, text: str) -> Case:
    text = text.strip()
    try:
        if not text.startswith(("{", "[")):
            return Case(from_words(puzzle, text.split(), {}).instance, lines.place(number))
        if text == "{" or text.startswith("["):
            raise BadInput("write each instance as one JSON object, on a line of its own")
        if '"' not in text:  # a word processor has been at it
            text = text.translate(_STRAIGHT)
        value = from_json(text.removesuffix(","), what="this line")
        return Case(from_caller(puzzle, value).instance, lines.place(number))
    except BadInput as error:
        problem = re.sub(r": line 1 (column \d+) \(char \d+\)$", r", at \1", str(error))
        raise lines.error(number, problem) from None
