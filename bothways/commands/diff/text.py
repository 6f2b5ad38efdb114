"""How two models compare."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType

from bothways.commands.diff.result import Diff
from bothways.commands.diff.verdict import verdict_on
from bothways.core.captured import at_solve
from bothways.core.findings import Direction, Proof, Rescored, Witness
from bothways.core.plain import Solution, jsonable
from bothways.core.scores import Score, rounded, told_apart
from bothways.text import lines
from bothways.text.phrases import counted, stretch
from bothways.text.report import STYLES, banner, indented
from bothways.text.terminal import Verbatim, text
from bothways.text.variables import layout

MOST_LINES = 60  # of a solution
MOST_FAMILIES = 12
SIDES = ("old", "new")
AIMS = {"min": "minimises", "max": "maximises", None: "has no objective"}
SOLVABLE = {
    (True, True): "Both have a solution.",
    (True, False): "But the new model has no solution at all.",
    (False, True): "The old model has no solution at all.",
    (False, False): "Neither has a solution.",
    None: "Whether the new model still has a solution is not known.",
}


def as_dict(diff: Diff) -> dict[str, Any]:
    def witness(names: tuple[str, ...], found: Direction) -> dict[str, Any] | None:
        if not isinstance(found, Witness):
            return None
        solution = jsonable(dict(zip(names, found.solution)))
        return {"solution": solution, "rejected_by": lines.as_list(found.rejected_by)}

    def rescored(found: Proof | Rescored | None) -> dict[str, Any] | None:
        if not isinstance(found, Rescored):
            return None
        solution = jsonable(dict(zip(diff.names[0], found.solution)))
        return {"solution": solution, **dict(zip(SIDES, map(rounded, found.scores)))}

    verdict, findings = verdict_on(diff), diff.findings
    sizes = {"size": diff.size, "agreed": list(diff.agreed), "unproved": list(diff.unproved)}
    return {
        "schema": 1,
        "old": diff.old,
        "new": diff.new,
        **({"solve": diff.solve} if diff.solve else {}),
        "instance": jsonable(diff.instance),
        **({} if diff.size is None else sizes),
        **({"allow": "tighter"} if findings.allow_tighter else {}),
        "verdict": verdict,
        **({"reason": " ".join(finding(diff))} if verdict == "inconclusive" else {}),
        "variables": list(diff.names[0]),
        "only_in_old": witness(diff.names[0], findings.directions[0]),
        "only_in_new": witness(diff.names[1], findings.directions[1]),
        "scored_differently": rescored(findings.scoring),
        "best": findings.best and list(map(rounded, findings.best)),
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
            yield from ("", text(f"Only the {SIDES[at]} model allows this:", "bold"), "")
            yield _solution(diff.names[at], found.solution)
            caveat = "" if found.rejected_by.minimal else " (time ran out, so fewer lines may do)"
            yield from ("", text(f"The {SIDES[1 - at]} model rejects it here{caveat}:"))
            yield indented(Verbatim(lines.as_text(found.rejected_by)))
    if isinstance(rescored := diff.findings.scoring, Rescored):
        old, new = (score or "nothing" for score in _apart(rescored.scores))
        heading = f"This solution scores {old} in the old model, and {new} in the new:"
        yield from ("", text(heading, "bold"), "", _solution(diff.names[0], rescored.solution))


def _solution(names: tuple[str, ...], solution: Solution) -> RenderableType:
    rows = layout(names, solution).split("\n")
    if len(rows) > MOST_LINES:
        rows[MOST_LINES:] = ["... (--json gives all of it)"]
    return indented(Verbatim("\n".join(rows)))


def _apart(scores: Sequence[Score | None]) -> list[str | None]:
    texts = iter(told_apart([score for score in scores if score is not None]))
    return [None if score is None else next(texts) for score in scores]


def finding(diff: Diff) -> list[str]:
    said = [*_solutions(diff), *_objectives(diff), *_optima(diff), *_tightening(diff)]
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
    alike = "agree" if diff.findings.allow_tighter else "are equal"
    said += [f"They {alike} at {stretch(diff.agreed)}."] if diff.agreed else []
    return said + ([f"Nothing was proved at {stretch(diff.unproved)}."] if diff.unproved else [])


def _solutions(diff: Diff) -> Iterator[str]:
    old, new = diff.findings.directions
    if old == new == Proof():
        yield "The two models have the same solutions, and that is proved."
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


def _objectives(diff: Diff) -> Iterator[str]:
    findings, (old, new) = diff.findings, diff.findings.senses
    if not (old or new) or findings.directions != (Proof(), Proof()):
        return
    if findings.scoring is None:
        yield "Whether their objectives give each one the same score is not known."
    elif findings.scoring == Proof():
        yield "Their objectives give each one the same score."
    elif old == new:
        yield "But their objectives score some of them differently."
    else:
        yield f"But the old one {AIMS[old]}, and the new one {AIMS[new]}."


def _optima(diff: Diff) -> Iterator[str]:
    findings = diff.findings
    if not any(findings.senses) or findings.best == (None, None):
        return
    if findings.best is None:
        yield "The optima were not found in time."
    elif findings.best[0] == findings.best[1]:
        at = f" at {diff.size}" if diff.size is not None else ""
        yield f"Both have the optimum {rounded(findings.best[0])}{at}."
    else:
        old, new = (
            f"the optimum {best}" if best else "no solution" if sense else "no objective"
            for best, sense in zip(_apart(findings.best), findings.senses)
        )
        yield f"The old model has {old}, and the new one has {new}."


def _tightening(diff: Diff) -> Iterator[str]:
    """What else bears on whether a tighter model is allowed."""
    findings, (old, new) = diff.findings, diff.findings.senses
    if not findings.allow_tighter or findings.equal:
        return
    if not (old or new) or findings.solvable == (False, False):
        yield SOLVABLE[findings.solvable]
    elif old != new and not findings.scoring:
        yield f"The old one {AIMS[old]}, and the new one {AIMS[new]}."
    elif findings.optimum_moved:
        yield "An optimal solution of the new model is not optimal in the old."
    elif findings.agree and not findings.same_solutions:
        yield "Other scores were not compared."


def _families(names: Sequence[str]) -> str:
    """A family of variables is given by its first and its last."""
    members: dict[str, list[str]] = {}
    for name in names:
        members.setdefault(re.sub(r"[\[(].*|-?\d+", "", name), []).append(name)
    told = [
        f"{own[0]} to {own[-1]}" if len(own) > 2 else ", ".join(own) for own in members.values()
    ]
    if len(told) > MOST_FAMILIES:
        told[MOST_FAMILIES:] = ["and others, which --json lists"]
    return ", ".join(told)


def _compared(diff: Diff) -> str:
    old, new = map(_families, diff.names)
    names = old if old == new else f"{old} in the old, and {new} in the new"
    at = f" at {diff.size}" if diff.size is not None else ""
    sentence = f"Compared{at} on {counted(len(diff.names[0]), 'variable')}: {names}."
    others = [f"the {side} model's other {n:,}" for side, n in zip(SIDES, diff.others) if n]
    return sentence + (f" Any values will do for {' and '.join(others)}." if others else "")
