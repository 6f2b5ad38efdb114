"""Lines of a model's source, for people and for programs."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from bothways.core.faults import CitedLine, Line, Loop
from bothways.core.findings import CitedLines
from bothways.core.results import Comparison
from bothways.text import slips
from bothways.text.phrases import counted, number

MOST_LINES = 25
MOST_PARTS = 6
MOST_VALUES = 10  # of one loop variable, where a range counts as one

_WHOLE = re.compile(r"0|-?[1-9][0-9]*")


def source_line(line: Line) -> str:
    place = os.path.basename(line.file) + (f", line {line.number}" if line.number else "")
    return f"{place}: {line.source}".removesuffix(": ")


def of_model(report: Comparison) -> Iterator[tuple[str, str]]:
    """What is known about the lines of a model by itself: sentences, each with its lines."""
    for slip in report.slips:
        yield slips.sentence(slip), source_line(slip.line)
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
    """Each line once, and under it the turns of its loops that are meant."""
    own = groupby(sorted(cited.lines), lambda each: replace(each.line, called_from=()))
    blocks = [
        [source_line(line), *(f"    {row}" for each in uses for row in _rows(each))]
        for line, uses in own
    ]
    rows = [row for block in blocks[:MOST_LINES] for row in block]
    if (more := len(blocks) - MOST_LINES) > 0:
        rows.append(f"and {counted(more, 'more line')}, which --json lists")
    return "\n".join(rows)


def as_list(cited: CitedLines) -> list[dict[str, Any]]:
    return [
        _as_dict(each.line)
        | ({"domains" if each.is_domain else "constraints": list(each.parts)} if each.parts else {})
        | ({"loops": list(map(_as_values, each.loops))} if any(each.loops) else {})
        | ({"by": sum(each.by)} if each.by else {})
        for each in cited.lines
    ]


def _rows(each: CitedLine) -> Iterator[str]:
    for depth, caller in enumerate(each.line.called_from):
        yield f"{'  ' * depth}called from {source_line(caller)}"
    if each.is_domain and each.line.number:
        yield from _first(each.parts, each.meant)
    elif each.total == 1 or not each.line.number:
        yield from (f"missed by {number(by)}" for by in each.by)
    elif each.parts:
        if each.meant > 1:
            share = "all" if each.meant == each.total else f"{number(each.meant)} of"
            amount = f", missed by {number(sum(each.by))} in all" if each.by else ""
            yield f"{share} its {number(each.total)} constraints{amount}:"
        amounts = each.by or (0,) * each.meant
        if each.loops and all(each.loops):
            yield from _first(turns := list(_turns(each.loops, amounts)), len(turns))
        else:  # nothing but their terms tells them apart
            terms = [part + _missed(by, 1) for part, by in zip(each.parts, amounts)]
            yield from _first(terms, each.meant)


def _first(rows: Sequence[str], total: int) -> Iterator[str]:
    yield from rows[:MOST_PARTS]
    if total > MOST_PARTS:
        yield f"and {number(total - MOST_PARTS)} more"


def _missed(by: int, constraints: int) -> str:
    return f": {'each ' * (constraints > 1)}missed by {number(by)}" if by else ""


def _turns(loops: Sequence[Loop], amounts: Sequence[int]) -> Iterator[str]:
    """Rows such as "day = 3..5; shift = 'late'". Each means every combination of its values."""
    alike: dict[tuple[int, tuple[str, ...]], list[tuple[tuple[str, ...], ...]]] = {}
    for loop, by in zip(loops, amounts):
        names = tuple(name for name, _ in loop)
        alike.setdefault((by, names), []).append(tuple((value,) for _, value in loop))
    for (by, names), rows in alike.items():
        for row in _merged(rows):
            turn = "; ".join(f"{name} = {_ranges(values)}" for name, values in zip(names, row))
            yield turn + _missed(by, max(map(len, row)))


def _merged(rows: list[tuple[tuple[str, ...], ...]]) -> list[tuple[tuple[str, ...], ...]]:
    """Join rows that differ in one column only, from the innermost loop outwards."""
    for at in reversed(range(len(rows[0]))):
        joined: dict[tuple[tuple[str, ...], ...], dict[str, None]] = {}
        for row in rows:
            joined.setdefault(row[:at] + row[at + 1 :], {}).update(dict.fromkeys(row[at]))
        rows = [(*rest[:at], tuple(values), *rest[at:]) for rest, values in joined.items()]
    return rows


def _ranges(values: Sequence[str]) -> str:
    runs = [[value] for value in values]
    if all(map(_WHOLE.fullmatch, values)):
        steps = groupby(enumerate(sorted(map(int, values))), lambda pair: pair[1] - pair[0])
        runs = [[str(value) for _, value in run] for _, run in steps]
    told = [", ".join(run) if len(run) < 3 else f"{run[0]}..{run[-1]}" for run in runs]
    more = sum(map(len, runs[MOST_VALUES:]))
    return ", ".join(told[:MOST_VALUES]) + (f" and {number(more)} more" if more else "")


def _as_values(loop: Loop) -> dict[str, int | str]:
    """Whole numbers and strings are themselves, and any other value is its text."""
    return {
        name: int(text) if _WHOLE.fullmatch(text) else re.sub(r"""^(['"])(.*)\1$""", r"\2", text)
        for name, text in loop
    }


def _as_dict(line: Line) -> dict[str, Any]:
    callers = {"called_from": list(map(_as_dict, line.called_from))} if line.called_from else {}
    return {"file": line.file, "line": line.number or None, "source": line.source, **callers}
