"""The online judges' formats: how each one asks, and how it wants the answer."""

from bothways._errors import unknown
from bothways._judges import others, queens
from bothways._judges.format import Format

FORMATS = {each.name: each for each in (*queens.FORMATS, *others.FORMATS)}


def find(name: str) -> Format:
    if name.lower() not in FORMATS:
        raise unknown("format", name, FORMATS)
    return FORMATS[name.lower()]
