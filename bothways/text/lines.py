"""Lines of a model's source, for people and for programs."""

import os
from collections.abc import Iterator
from typing import Any

from bothways.core.faults import Line
from bothways.core.findings import CitedLine, CitedLines
from bothways.core.results import Comparison
from bothways.text.phrases import counted, number

MOST_LINES = 25
MOST_PARTS = 6


def source_line(line: Line) -> str:
    place = os.path.basename(line.file) + (f", line {line.number}" if line.number else "")
    return f"{place}: {line.source}".removesuffix(": ")


def of_model(report: Comparison) -> Iterator[tuple[str, str]]:
    """What is known about the lines of a model by itself: sentences, each with its lines."""
    if conflict := report.conflict:
        lead = (
            "This line cannot hold:"
            if len(conflict.lines) == 1
            else "These lines cannot hold together, and none of them can be left out:"
        )
        if not conflict.minimal:
            lead = "These lines cannot hold together. Time ran out, so the set may not be minimal:"
        yield (
            lead if conflict.lines else "The lines that conflict could not be found.",
            as_text(conflict),
        )
    elif spare := report.redundant:
        lead = "No line was found that follows from the others."
        if spare.lines:
            lead = (
                "These lines follow from the others, and can all be removed together without "
                "changing the solutions. An implied constraint may still be there for speed."
            )
        yield lead + ("" if spare.minimal else " Time ran out on some lines."), as_text(spare)


def as_text(cited: CitedLines) -> str:
    rows = [row for each in cited.lines[:MOST_LINES] for row in _rows(each)]
    if (more := len(cited.lines) - MOST_LINES) > 0:
        rows.append(f"and {counted(more, 'more line')}, which --json lists")
    return "\n".join(rows)


def as_list(cited: CitedLines) -> list[dict[str, Any]]:
    return [
        _as_dict(each.line)
        | ({"domains" if each.is_domain else "constraints": list(each.parts)} if each.parts else {})
        for each in cited.lines
    ]


def _rows(each: CitedLine) -> Iterator[str]:
    yield source_line(each.line)
    yield from (f"    called from {source_line(caller)}" for caller in each.line.called_from)
    if each.parts and each.line.number and (each.total > 1 or each.is_domain):
        if not each.is_domain:
            share = "all" if each.meant == each.total else f"{number(each.meant)} of"
            yield f"    {share} its {number(each.total)} constraints:"
        yield from (f"      {part}" for part in each.parts[:MOST_PARTS])
        if each.meant > MOST_PARTS:
            yield f"      and {number(each.meant - MOST_PARTS)} more"


def _as_dict(line: Line) -> dict[str, Any]:
    callers = {"called_from": list(map(_as_dict, line.called_from))} if line.called_from else {}
    return {"file": line.file, "line": line.number or None, "source": line.source, **callers}
