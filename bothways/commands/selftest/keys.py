"""Read a handout, or the test that a feedback file quotes."""

import os
from dataclasses import fields
from pathlib import Path
from typing import Any

from bothways.commands.grade.answer_key import AnswerKey
from bothways.commands.grade.feedback_files import HANDOUT
from bothways.core.errors import BadInput
from bothways.formats.lines import opened
from bothways.formats.python_values import from_literal

_NUMBERS = ("weight", "timeout", "memory", "max_nodes", "size")


def read_keys(word: str) -> tuple[list[AnswerKey], Path]:
    """The key of each part, and the folder that the test is in."""
    if word.startswith("{"):
        where, text, folder = "the test in this command", word, Path()
    else:
        where = os.path.join(word, HANDOUT) if os.path.isdir(word) else word
        with opened(where) as lines:
            text, folder = "\n".join(line for _, line in lines), Path(where).parent
    advice = "take a new copy from your teacher, and use the same version of bothways"
    try:
        found = from_literal(text.strip())
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno and "\n" in text else ""
        raise BadInput(f"{where}{line}: this is not a whole test; {advice}") from None
    parts = found if isinstance(found, list) else [found]
    if not parts or not all(map(_is_key, parts)):
        raise BadInput(f"{where}: this is not what `grade` writes; {advice}")
    return [AnswerKey(**part) for part in parts], folder


def _is_key(part: Any) -> bool:
    if not isinstance(part, dict) or not {"puzzle", "questions"} <= part.keys():
        return False
    usual = AnswerKey(puzzle="", questions=[])

    def fits(name: str, value: Any) -> bool:
        if name in _NUMBERS:
            return type(value) in (int, float) and (value > 0 or name == "size")
        return type(value) is type(getattr(usual, name))

    return (
        part.keys() <= {each.name for each in fields(AnswerKey)}
        and all(fits(*item) for item in part.items())
        and part.get("task") in (None, "all", "first", "count")
        and bool(part["questions"])
        and all(map(_is_question, part["questions"]))
    )


def _is_question(question: Any) -> bool:
    match question:
        case {"instance": dict(), "solutions": list()} | {"instance": dict(), "count": int()}:
            return True
    return False
