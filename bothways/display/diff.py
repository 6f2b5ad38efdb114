"""How two models compare."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType

from bothways.core.captured import at_solve
from bothways.core.findings import Diff, Direction, Proof, Witness
from bothways.core.phrases import counted, stretch
from bothways.core.plain import jsonable
from bothways.display import lines
from bothways.display.report import STYLES, banner, indented
from bothways.display.terminal import Verbatim, text
from bothways.display.variables import layout
from bothways.verdict.equality import verdict_on

MOST_LINES = 60  # of a solution
MOST_FAMILIES = 12
SIDES = ("old", "new")


def as_dict(diff: Diff) -> dict[str, Any]:
    def witness(names: tuple[str, ...], found: Direction) -> dict[str, Any] | None:
        if not isinstance(found, Witness):
            return None
        solution = jsonable(dict(zip(names, found.solution)))
        return {"solution": solution, "rejected_by": lines.as_list(found.rejected_by)}

    verdict, findings = verdict_on(diff), diff.findings
    sizes = {"size": diff.size, "agreed": list(diff.agreed), "unproved": list(diff.unproved)}
    return {
        "schema": 1,
        "old": diff.old,
        "new": diff.new,
        **({"solve": diff.solve} if diff.solve else {}),
        "instance": jsonable(diff.instance),
        **({} if diff.size is None else sizes),
        "verdict": verdict,
        **({"reason": " ".join(finding(diff))} if verdict == "inconclusive" else {}),
        "variables": list(diff.names[0]),
        "only_in_old": witness(diff.names[0], findings.directions[0]),
        "only_in_new": witness(diff.names[1], findings.directions[1]),
        "best": jsonable(findings.best),
    }


def render(diff: Diff) -> Iterator[RenderableType]:
    verdict = verdict_on(diff)
    arguments = "".join(f", {key}={value!r}" for key, value in diff.instance.items())
    shown = diff.size is None or verdict != "agree"
    old, new = map(at_solve, (diff.old, diff.new), diff.solves)
    yield from (text(f"{old} against {new}{arguments[:200] * shown}", "bold"), "")
    yield banner(verdict.upper(), STYLES[verdict], finding(diff))
    yield from ("", text(_compared(diff)))
    for at, found in enumerate(diff.findings.directions):
        if isinstance(found, Witness):
            how = "finds this solution optimal" if diff.findings.among_optimal else "allows this"
            yield from ("", text(f"Only the {SIDES[at]} model {how}:", "bold"), "")
            rows = layout(diff.names[at], found.solution).split("\n")
            rows[MOST_LINES:] = ["... (--json gives all of it)"] * (len(rows) > MOST_LINES)
            yield indented(Verbatim("\n".join(rows)))
            doubt = "" if found.rejected_by.minimal else " (time ran out, so fewer lines may do)"
            yield from ("", text(f"The {SIDES[1 - at]} model rejects it here{doubt}:"))
            yield indented(text(lines.as_text(found.rejected_by)))


def finding(diff: Diff) -> list[str]:
    said = [*_solutions(diff), *_optima(diff)]
    if verdict_on(diff) == "inconclusive":
        said.append(
            f"The proof ended early: {diff.failure}."
            if diff.failure
            else "Try a longer --timeout, or a smaller instance."
        )
    if diff.size is not None and verdict_on(diff) == "disagree":
        said.insert(
            0,
            f"The smallest size that is shown to differ is {diff.size}.",
        )
    said += [f"They are equal at {stretch(diff.agreed)}."] if diff.agreed else []
    return said + ([f"Nothing was proved at {stretch(diff.unproved)}."] if diff.unproved else [])


def _solutions(diff: Diff) -> Iterator[str]:
    old, new = diff.findings.directions
    if diff.findings.among_optimal or old == new == Proof():
        yield "The two models have the same solutions, and that is proved."
        if isinstance(old, Witness) or isinstance(new, Witness):
            yield "But their objectives prefer different ones."
        elif None in (old, new):
            yield "Whether the same ones are optimal is not known."
    elif isinstance(old, Witness) and isinstance(new, Witness):
        yield "The new model is both tighter and looser: each has a solution of its own."
    elif isinstance(old, Witness):
        yield "The new model is tighter: it rejects a solution of the old one."
        yield "It allows nothing new." if new else "Whether it also allows new ones is not known."
    elif isinstance(new, Witness):
        yield "The new model is looser: it allows a solution that the old one rejects."
        yield "It keeps all the old ones." if old else "Whether it also loses some is not known."
    elif old or new:
        a, b = SIDES if old else SIDES[::-1]
        yield f"Every solution of the {a} model is one of the {b}, but the converse is not proved."
    else:
        yield "No difference turned up, but nothing is proved in either direction."


def _optima(diff: Diff) -> Iterator[str]:
    findings = diff.findings
    if not any(findings.optimising) or findings.best == (None, None):
        return
    if findings.best is None:
        same = "They have the same objective, so the same optimum, but it was not found in time."
        yield same if findings.same_objective else "The optima were not found in time."
    elif findings.same_optimum:
        at = f" at {diff.size}" * (diff.size is not None)
        yield f"Both have the optimum {findings.best[0]}{at}."
    else:
        old, new = (
            f"the optimum {best}" if best is not None else "no solution" if has else "no objective"
            for best, has in zip(findings.best, findings.optimising)
        )
        yield f"The old model has {old}, and the new one has {new}."


def _families(names: Sequence[str]) -> str:
    """A family of variables is given by its first and its last."""
    members: dict[str, list[str]] = {}
    for name in names:
        members.setdefault(re.sub(r"[\[(].*|-?\d+", "", name), []).append(name)
    told = [
        f"{own[0]} to {own[-1]}" if len(own) > 2 else ", ".join(own) for own in members.values()
    ]
    return ", ".join(
        told[:MOST_FAMILIES] + ["and others, which --json lists"] * (len(told) > MOST_FAMILIES)
    )


def _compared(diff: Diff) -> str:
    old, new = map(_families, diff.names)
    names = old if old == new else f"{old} in the old, and {new} in the new"
    at = f" at {diff.size}" * (diff.size is not None)
    sentence = f"Compared{at} on {counted(len(diff.names[0]), 'variable')}: {names}."
    others = [f"the {side} model's other {n:,}" for side, n in zip(SIDES, diff.others) if n]
    return sentence + f" Any values will do for {' and '.join(others)}." * bool(others)
