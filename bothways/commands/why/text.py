"""Whether a plan is allowed, and why not, for people and for programs."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from bothways.commands.why.result import Named, Why
from bothways.core.captured import at_solve
from bothways.core.errors import brief
from bothways.core.findings import CitedLines
from bothways.core.plain import jsonable
from bothways.core.results import PlanVerdict, Verdict
from bothways.core.scores import rounded, told_apart
from bothways.text import lines, slips
from bothways.text.phrases import counted, listed, number
from bothways.text.report import STYLES, banner, indented
from bothways.text.terminal import Verbatim, text
from bothways.text.variables import layout

MOST_CONFLICTS = 5
MOST_VALUES = 4  # of those outside their domains
MOST_ROWS = 16  # of a solution, which is left out if it has more

_LOOKS_LIKE: dict[PlanVerdict, Verdict] = {
    "allowed": "agree",
    "rejected": "disagree",
    "inconclusive": "inconclusive",
}


def as_dict(why: Why) -> dict[str, Any]:
    found = why.judgement
    rejected = {
        "conflicts_minimal": [each.minimal for each in found.conflicts],
        "conflicts_complete": found.no_more_conflicts,
        "repairable": found.repairable,
        "relax_least": found.relax and found.relax.minimal,
    }
    return {
        "schema": 1,
        "model": why.model,
        **({"solve": why.solve} if why.solve else {}),
        "instance": jsonable(why.instance),
        "verdict": why.verdict,
        **({"reason": " ".join(finding(why))} if why.verdict == "inconclusive" else {}),
        "incumbent": rounded(found.incumbent),
        "best": rounded(found.best),
        "optimum": rounded(found.optimum),
        "conflicts": [lines.as_list(each) for each in found.conflicts],
        "relax": found.relax and lines.as_list(found.relax),
        "shortfall": found.shortfall,
        **(rejected if why.verdict == "rejected" else {}),
        **({"slips": list(map(slips.as_dict, why.slips))} if why.slips else {}),
        "solution": None if why.solution is None else jsonable(dict(why.solution)),
    }


def render(why: Why) -> Iterator[RenderableType]:
    found = why.judgement
    arguments = "".join(f", {key}={value!r}" for key, value in why.instance.items())
    plan = f", with a plan for {number(len(why.plan))} of {counted(why.variables, 'variable')}"
    heading = at_solve(why.model, why.solve) + arguments[:200] + (plan if why.plan else "")
    yield from (text(heading, "bold"), "")
    yield banner(why.verdict.upper(), STYLES[_LOOKS_LIKE[why.verdict]], finding(why))
    for slip in why.slips:
        source = Verbatim(lines.source_line(slip.line))
        yield from ("", text(slips.sentence(slip), "bold"), indented(source))
    for at, conflict in enumerate(found.conflicts[:MOST_CONFLICTS], 1):
        yield from _listing(_conflict_lead(why, at, conflict), conflict)
    if (more := len(found.conflicts) - MOST_CONFLICTS) > 0:
        yield from ("", text(f"--json lists the other {counted(more, 'conflict')}."))
    if found.relax:
        lead = "A least repair:" if found.relax.minimal else "The best repair found:"
        yield from _listing(lead, found.relax)
    if found.allowed and why.solution and len(why.plan) < why.variables:
        yield from _solution(why, why.solution)


def _listing(lead: str, cited: CitedLines) -> Iterator[RenderableType]:
    yield from ("", text(lead, "bold"), indented(Verbatim(lines.as_text(cited))))


def _conflict_lead(why: Why, at: int, conflict: CitedLines) -> str:
    if why.outside:
        return "The domain is declared here:"
    one = sum(each.meant for each in conflict.lines) == 1
    lead = "This cannot hold" if one else "These cannot hold together"
    lead += " under the plan" if why.plan else ""
    lead += "" if conflict.minimal else " (time ran out, so some may have no part in it)"
    return f"Conflict {at}. {lead}:" if len(why.judgement.conflicts) > 1 else f"{lead}:"


def _solution(why: Why, solution: Named) -> Iterator[RenderableType]:
    kind = "A solution" if why.judgement.best is None else "A best solution"
    kind += " that completes the plan" if why.plan else ""
    picture = layout(*zip(*solution))
    if picture.count("\n") < MOST_ROWS:
        yield from ("", text(f"{kind}:", "bold"), "", indented(Verbatim(picture)))
    else:
        yield from ("", text(f"--json gives {kind.lower()}."))


def finding(why: Why) -> list[str]:
    """The verdict in sentences, with whatever is left unproved."""
    if why.verdict == "allowed":
        said = "The model allows this plan." if why.plan else "The model has a solution."
        return [said, *_scores(why)]
    if why.verdict == "rejected":
        return list(_outside(why.outside) if why.outside else _rejection(why))
    question = "allows this plan" if why.plan else "has a solution"
    return [f"Whether the model {question} is not known: {_stop_reason(why)}."]


def _stop_reason(why: Why) -> str:
    if why.failure:
        return f"the solver stopped early ({why.failure})"
    if why.judgement.too_large:
        return "the numbers are too large for CP-SAT"
    return "time ran out, so try a longer --timeout"


def _scores(why: Why) -> Iterator[str]:
    best, optimum = why.judgement.best, why.judgement.optimum
    own = "It scores" if len(why.plan) == why.variables else "Its best completion scores"
    if best is not None and optimum is not None:
        ours, theirs = told_apart([best, optimum])
        if not why.plan:
            yield f"The optimum is {theirs}."
        elif best == optimum:
            yield f"{own} {ours}, which is the optimum."
        else:
            gap = rounded(max(best, optimum) - min(best, optimum))
            yield f"{own} {ours}, which is {gap} from the optimum, {theirs}."
    elif best is not None:
        yield f"{own} {rounded(best)}. The optimum is not known: {_stop_reason(why)}."
    elif (incumbent := why.judgement.incumbent) is not None:
        kind = "completion" if why.plan else "solution"
        yield f"One {kind} scores {rounded(incumbent)}."
        yield f"Whether another is better is not known: {_stop_reason(why)}."
        if optimum is not None:
            yield f"The optimum is {rounded(optimum)}."


def _outside(values: Named) -> Iterator[str]:
    named = [f"{name} = {brief(value)}" for name, value in values[:MOST_VALUES]]
    named += [f"{number(len(values) - MOST_VALUES)} more"] if values[MOST_VALUES:] else []
    lies = "is outside its domain" if len(values) == 1 else "are outside their domains"
    yield f"The model rejects this plan: {listed(named)} {lies}."
    yield "A repair cannot widen a domain, so change the plan or the declaration."


def _rejection(why: Why) -> Iterator[str]:
    found = why.judgement
    yield "The model rejects this plan." if why.plan else "The model has no solution."
    if len(found.conflicts) > 1:
        yield f"There are {number(len(found.conflicts))} conflicts that share no constraint."
    if not found.conflicts:
        yield f"No conflict was found: {_stop_reason(why)}."
    elif not found.no_more_conflicts:
        yield "Time ran out, so there may be more conflicts."
    if found.relax and found.relax.minimal:
        yield f"The least repair has a shortfall of {found.shortfall:,}."
    elif found.relax:
        yield f"A repair has a shortfall of {found.shortfall:,}."
        yield "A smaller one was not ruled out in the time."
    elif found.repairable is False:
        kept = {"the plan": why.plan, "the domains": True, "the kept lines": why.keeps_lines}
        yield f"There is no repair within {listed(part for part in kept if kept[part])}."
    else:
        yield f"No repair was found: {_stop_reason(why)}."
