"""A replay as one HTML file that needs nothing else. The page's own files are in `page/`."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from bothways import backends
from bothways.commands.explore.page_faults import charges, fault_data, lost_lines, verdict
from bothways.commands.explore.page_models import model_data
from bothways.commands.explore.page_pictures import picture_data
from bothways.commands.explore.result import RecordedSearch, Replay
from bothways.core.errors import brief
from bothways.core.lessons import Lesson
from bothways.core.plain import jsonable
from bothways.core.results import Comparison
from bothways.core.runs import Run
from bothways.text import sentences
from bothways.text.phrases import counted, duration, printable

FOLDER = Path(__file__).parent / "page"
MOST_PICTURES = 300
NO_CAUSE = "The solver goes no further, and the recording does not show why."
SCRIPTS = (
    "trace.js",
    "reasoning.js",
    "scene.js",
    "drawing.js",
    "domains.js",
    "graph.js",
    "tree.js",
    "steps.js",
    "mistakes.js",
    "pane.js",
    "player.js",
)


def as_page(replay: Replay) -> str:
    found, rules, cpsat = replay.comparison, replay.comparison.rules, replay.cpsat
    aside = cpsat and f"For comparison, {cpsat.solver}: {', '.join(_facts(cpsat))}. {_why(cpsat)}"
    data: dict[str, Any] = {
        "title": f"{rules.title}, to the first solution" if found.task == "first" else rules.title,
        "checked": rules.checked,
        "objection": " ".join(sentences.finding(found)) if found.faults else "",
        "charges": charges(found),
        "sides": [_side(search, found) | fault_data(search, found) for search in replay.searches],
        "aside": aside or "",
    }

    def read(name: str) -> str:
        return (FOLDER / name).read_text(encoding="utf-8")

    parts = {
        "title": escape(data["title"]),
        "kind": "words" if rules.problem.wording.title else "name",
        "style": read("style.css") + read("pictures.css"),
        # With every < escaped, no text of the user's can close the element that holds the data.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": "\n".join(map(read, SCRIPTS)),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], read("page.html"))


def summary(replay: Replay) -> str:
    """What the command prints: each search's size, the verdict, and what went wrong where."""
    found, searches = replay.comparison, replay.searches
    lines = [*map(outline, searches), verdict(found), *charges(found)]
    lines += [line for pair in zip(searches, ("left", "right")) for line in lost_lines(*pair)]
    if found.rules.solve:
        lines.append(sentences.which_solve(found.rules.solve))
    return printable("\n".join(lines))


def outline(search: RecordedSearch) -> str:
    if not (search.trace and search.leaves):
        return f"{search.run.solver}: no tree; {', '.join(_facts(search.run))}"
    nodes, cut_off = counted(search.trace.nodes, "node"), search.trace.cut_off
    invalid = len(search.leaves.invalid_at)
    figures = f"{nodes}, {counted(len(search.leaves.found_at) - invalid, 'solution')}"
    if invalid:
        figures += f", {invalid:,} invalid"
    return f"{search.run.solver}: {figures}" + (f", cut off {cut_off}" if cut_off else "")


def _side(search: RecordedSearch, found: Comparison) -> dict[str, Any]:
    rules = found.rules
    source, trace, leaves = search.solver.source, search.trace, search.leaves
    side = {"name": search.run.solver, "idea": source.idea() if isinstance(source, Lesson) else ""}
    if not (trace and leaves):
        why = "It settled this before its first node." if trace else _why(search.run)
        if trace and trace.cut_off:
            why = f"The recording was cut off before its first node, {trace.cut_off}."
        return {**side, "facts": _facts(search.run), "why": why}
    valid = [node for node in leaves.solutions if node not in leaves.invalid][:MOST_PICTURES]
    # The puzzle's account of a dead end holds only for its own solvers, and only if they are right.
    trusted = search.solver in rules.problem.solvers and not search.is_suspect
    return {
        **side,
        "deadEnd": rules.problem.wording.dead_end if trusted else NO_CAUSE,
        "toParent": [node - parent for node, parent in enumerate(trace.parents)],  # short numbers
        "nodes": trace.nodes,
        "changes": trace.changes,
        "entries": jsonable(list(trace.entries)),
        **model_data(trace, rules.labels),
        **picture_data(search, rules),
        "remarks": trace.remarks,
        "cutOff": trace.cut_off,
        "foundAt": leaves.found_at,
        "solutions": sorted(leaves.solutions),
        "complete": leaves.complete,
        "opaque": search.is_opaque,
        "invalid": leaves.invalid,
        "invalidAt": leaves.invalid_at,
        "assembled": {
            node: [
                {"solution": jsonable(solution), "text": brief(solution, 200), "broken": broken}
                for solution, broken in solutions[:MOST_PICTURES]
            ]
            for node, solutions in leaves.assembled.items()
        },
        "pictures": {n: drawn for n in valid if (drawn := rules.picture(leaves.solutions[n]))},
    }


def _facts(run: Run) -> list[str]:
    """What a solver with no tree says of its own run."""
    if run.status != "complete":
        return [f"{run.status}: {run.reason}"]
    facts = [] if run.count is None else [counted(run.count, "solution")]
    facts += [f"{n:,} {unit}" for unit, n in run.statistics.items()]
    return [*facts, f"{duration(run.seconds.search)} of search"]


def _why(run: Run) -> str:
    if run.status != "complete":
        return ""
    if not run.backend:
        return "It has no recursive search in Python, so there is no tree."
    engine = backends.capabilities(run.backend).title or run.backend
    return f"{engine} offers no way to watch this search, so there is no tree."
