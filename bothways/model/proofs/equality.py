"""Compare two models: their solutions in each direction, their objectives and their optima.

The questions take turns. Each first gets a short one, so that a hard question does not hold up an
easy one. Those that are still open then share all the time that is left.
"""

import contextlib
from collections import Counter
from dataclasses import replace
from typing import Literal

from bothways.core.findings import Findings, Proof
from bothways.core.limits import LIMITS
from bothways.model.cpsat.logic import Undecided
from bothways.model.messages import ComparedModel, FoundSoFar
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.pair import ModelPair
from bothways.process.messages import Send

FIRST_TURN = 1 / 5  # of the time that is left

Question = Literal["only in old", "only in new", "scoring", "optima"]


def compare_models(
    send: Send,
    old: ComparedModel,
    new: ComparedModel,
    seconds: float,
    listing: bool = True,
    allow_tighter: bool = False,
) -> Findings:
    """What is established so far is also sent, in case CP-SAT should abort."""
    pair = ModelPair(old, new, listing)
    clock = Clock.for_models(seconds, *(subject.model for subject in pair.subjects))
    scoring = None if any(pair.senses) else Proof()
    findings = Findings(senses=pair.senses, scoring=scoring, allow_tighter=allow_tighter)
    turns, dropped = Counter[Question](), set[Question]()
    while clock.left > 0 and (waiting := [q for q in _open(findings) if q not in dropped]):
        question = min(waiting, key=turns.__getitem__)
        if aside := _is_aside(question, findings):
            turn = clock.share(1, most=LIMITS.run)
        elif turns[question] or len(waiting) == 1:
            turn = clock.share(1 / sum(turns[each] == turns[question] for each in waiting))
        else:
            turn = clock.share(FIRST_TURN)
        turns[question] += 1
        allowed = turn.left
        try:
            findings = _answered(question, findings, pair, turn)
            send(FoundSoFar(findings))
        except Undecided:
            # Each side's optimum has half a turn. What stops well before that did not lack time.
            if aside or turn.left > allowed * 3 / 4:
                dropped.add(question)
    return findings


def _open(findings: Findings) -> list[Question]:
    """The questions that have no answer yet, with the most pressing first."""
    wants_optima = any(findings.senses) or (findings.allow_tighter and not findings.equal)
    is_open: dict[Question, bool] = {
        "only in old": findings.directions[0] is None,
        "only in new": findings.directions[1] is None,
        "scoring": findings.same_solutions and findings.scoring is None,
        "optima": wants_optima and findings.solvable is None,
    }
    first: list[Question] = ["only in new", "optima"] if findings.allow_tighter else []
    return [question for question in dict.fromkeys([*first, *is_open]) if is_open[question]]


def _is_aside(question: Question, findings: Findings) -> bool:
    """Whether it only adds detail to a verdict that is settled."""
    return (findings.agree or findings.differ) and (question == "optima" or findings.allow_tighter)


def _answered(question: Question, findings: Findings, pair: ModelPair, clock: Clock) -> Findings:
    if question == "scoring":
        return replace(findings, scoring=pair.scoring(clock))
    if question == "optima":
        return _with_optima(findings, pair, clock)
    at = int(question == "only in new")
    return findings.with_direction(at, pair.direction(at, clock))


def _with_optima(findings: Findings, pair: ModelPair, clock: Clock) -> Findings:
    """Optima that differ also give an example."""
    old, new = wholes = pair.optima(clock)
    best = (pair.score(0, old), pair.score(1, new)) if any(pair.senses) else None
    findings = replace(findings, best=best, solvable=(old is not None, new is not None))
    if findings.allow_tighter and best and not findings.differ:
        moved = pair.rescored_among([None, new], clock)
        if moved and moved.scores[0] is not None:
            return replace(findings, scoring=moved)
    if findings.same_solutions and not findings.scoring:
        with contextlib.suppress(Undecided):
            return replace(findings, scoring=pair.rescored_among(wholes, clock))
    elif findings.allow_tighter and findings.differ and old is not None:
        with contextlib.suppress(Undecided):
            return findings.with_direction(0, pair.confirmed(0, old))
    return findings
