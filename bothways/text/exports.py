"""Reports for other programs: JSON lines, CSV and Markdown."""

import csv
import io
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from bothways.core.errors import brief
from bothways.core.findings import CitedLines
from bothways.core.plain import jsonable
from bothways.core.results import Comparison
from bothways.text import lines, race, sentences, slips
from bothways.text.faults import told
from bothways.text.phrases import printable
from bothways.text.table import rows

CSV_HEADER = (
    *("puzzle", "instance", "task", "verdict", "solver", "side", "backend", "status", "count"),
    *("best", "nodes", "setup", "build", "search", "faults", "reason"),
)


def as_dict(report: Comparison) -> dict[str, Any]:
    problem, case, outline = report.rules.problem, report.case, report.rules.outline
    return {
        "schema": 1,
        "puzzle": problem.name,
        "instance": jsonable(case.instance),
        **({"names": list(case.names)} if case.names else {}),
        **({"origin": case.origin} if case.origin else {}),
        "task": report.task,
        "unique": report.rules.unique,
        "verdict": report.verdict,
        **({"reason": sentences.why_inconclusive(report)} if report.inconclusive else {}),
        "count": report.count,
        "best": report.best,
        **({"incumbent": jsonable(vars(report.incumbent))} if report.incumbent else {}),
        **({} if report.solutions is None else {"solutions": jsonable(report.solutions)}),
        **(
            {"variables": list(outline.names), "constraints": dict(outline.constraints)}
            if outline
            else {}
        ),
        **({"solve": report.rules.solve} if report.rules.solve else {}),
        "runs": [run.to_dict() for run in report.runs],
        "faults": [told(fault, problem).to_dict() for fault in report.faults],
        "notes": list(sentences.notes(report)),
        **({"slips": list(map(slips.as_dict, report.slips))} if report.slips else {}),
        **_cited_lines("conflict", report.conflict),
        **_cited_lines("redundant", report.redundant),
    }


def _cited_lines(name: str, cited: CitedLines | None) -> dict[str, Any]:
    return {name: lines.as_list(cited), f"{name}_complete": cited.minimal} if cited else {}


def csv_rows(report: Comparison) -> Iterable[Sequence[object]]:
    """One row for each run."""
    instance = report.case.origin or report.rules.title
    return (
        (
            *(report.rules.problem.name, instance, report.task, report.verdict),
            *(run.solver, run.side, run.backend, run.status, run.count, run.best, run.nodes),
            *(round(seconds, 7) for seconds in vars(run.seconds).values()),
            " ".join(dict.fromkeys(f.kind for f in report.faults if f.solver == run.solver)),
            run.reason,
        )
        for run in report.runs
    )


def csv_lines(table: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_inert, row) for row in table)
    return out.getvalue()


def _inert(cell: object) -> object:
    """Keep a spreadsheet from taking text for a formula."""
    if not isinstance(cell, str):
        return cell
    return ("'" if cell.lstrip().startswith(tuple("=+-@")) else "") + printable(cell)


def as_markdown(report: Comparison) -> str:
    parts = [
        f"### {escaped(sentences.heading(report))}",
        f"**{report.verdict.upper()}** {escaped(' '.join(sentences.finding(report)))}",
        *map(escaped, sentences.notes(report)),
        markdown_table(rows(report), words_last=True),
    ]
    if standings := race.rows(report):
        parts.append(markdown_table(standings))
    points = [f"{run.solver}: {run.reason}" for run in report.runs if run.reason]
    for fault in (told(fault, report.rules.problem) for fault in report.faults):
        example = "" if fault.solution is None else f" {brief(fault.solution, 200)}"
        points.append(
            f"{fault.solver}, {fault.kind}{example}: {fault.reason}. {fault.diagnosis or ''}"
        )
    parts.append("\n".join(f"- {escaped(point).strip()}" for point in points))
    for lead, listing in lines.of_model(report):
        parts += [escaped(lead), textwrap.indent(printable(listing), "    ")]
    parts += map(escaped, sentences.remarks(report))
    parts += [f"    {printable(repr(solution))}" for solution in report.solutions or ()]
    return "\n\n".join(filter(None, parts)) + "\n\n"


def markdown_table(cells: Sequence[Sequence[str]], words_last: bool = False) -> str:
    header, *body = ([escaped(cell) for cell in row] for row in cells)
    rule = ["---", *["---:"] * (len(header) - 2), "---" if words_last else "---:"]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))


def escaped(words: str) -> str:
    # An underscore inside a word, as in all_different, is already plain text.
    special = r"[\\`*\[\]<>|&#~$]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(special, r"\\\g<0>", printable(words).replace("\n", " "))
