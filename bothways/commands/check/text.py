"""A check's result: the smallest failing case, what was expected, what came back, and why."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from textwrap import shorten
from typing import Any

from rich.console import RenderableType

from bothways.commands.check.next_commands import check_command, repeat_command, replay_command
from bothways.commands.check.result import LARGEST, Check, Failure, Skip, Trial, Unproven
from bothways.core.errors import brief
from bothways.core.faults import OwnWords
from bothways.core.plain import Instance, in_order, jsonable
from bothways.core.runs import UNUSABLE, StopReason
from bothways.text.advice import advice
from bothways.text.faults import ToldFault, diagnosis, reason, told
from bothways.text.phrases import counted, listed, number
from bothways.text.report import STYLES, banner, boards, indented, troubles
from bothways.text.terminal import Verbatim, text

MOST_LINES = 30


def as_dict(check: Check) -> dict[str, Any]:
    return {
        "schema": 1,
        "verdict": check.verdict,
        **({"reason": _why_inconclusive(check)} if check.inconclusive else {}),
        **({"adapter": check.adapter} if check.adapter else {}),
        "one_solution": check.is_for_one,
        "tried": check.tried,
        "by_one_half": check.by_one_half,
        "without_solution": check.without_solution,
        "largest_size": check.largest_size,
        "limited_by_time": check.limited_by_time,
        "faults": [fault.to_dict() for fault in faults(check)],
        "counterexample": jsonable(counterexample(check)),
        "reproduce": repeat_command(check, check.trouble) if check.trouble else None,
        "explore": replay_command(check, check.trouble) if check.trouble else None,
        "notes": list(notes(check)),
    }


def faults(check: Check) -> tuple[ToldFault, ...]:
    if check.verdict != "disagree" or not (trial := check.trouble):
        return ()
    return tuple(told(fault, trial.comparisons[0].rules.problem) for fault in trial.faults)


def counterexample(check: Check) -> Mapping[str, Any] | None:
    if check.verdict != "disagree" or not (trial := check.trouble):
        return None
    return {"instance": trial.instance, **({"input": trial.texts[0]} if trial.texts else {})}


def notes(check: Check) -> Iterator[str]:
    if check.trouble:
        yield from (
            f"{sentence} {code}".strip() if "\n" not in code else f"{sentence}\n{code}"
            for sentence, code in _advice(check)
        )
        return
    if check.largest:
        largest = "; ".join(each.rules.title for each in check.largest.comparisons)
        yield f"Among the largest tried: {shorten(largest, 100, placeholder=' ...')}."
    ours = "our own solvers did not finish"
    for why in sorted({why or ours for skip, why in check.skipped if skip is not Skip.UNPROMISED}):
        yield f"Some instances were left out: {why}."
    kinds = check.largest.comparisons[0].rules.problem.conventions.kinds if check.largest else ()
    if usual := [kind.rest for kind in kinds if kind.size and kind.size == check.size]:
        yield f"This size keeps to {', and to '.join(reversed(usual))}."
    console = check.largest and check.largest.comparisons[0].rules.problem.conventions.console
    if check.is_printed and not check.ignores_input and console and console.keeps_to:
        yield f"A solver that prints is asked only about {console.keeps_to}."
    if check.threads > 1:
        yield f"The timings shared the machine, with {check.threads} instances at a time."
    if check.limited_by_time:
        yield "A larger --budget and --timeout go further."


def render(check: Check) -> Iterator[RenderableType]:
    yield from findings(check)
    if trial := check.trouble:
        yield text("\nTo see it again:", "bold")
        yield indented(Verbatim(repeat_command(check, trial)))
        if replay := replay_command(check, trial):
            yield from (text("\nTo step through its search:", "bold"), indented(Verbatim(replay)))


def findings(check: Check) -> Iterator[RenderableType]:
    """The report without its closing commands, which are for this machine."""
    yield from (text(f"{check.solver} on {check.subject}", "bold"), "")
    yield banner(check.verdict.upper(), STYLES[check.verdict], _finding(check))
    if check.adapter and not (check.trouble and check.trouble.never_called):
        yield from ("", text(f"Adapter: {check.adapter}."))
    if not (trial := check.trouble):
        if remarks := list(notes(check)):
            yield from map(text, ["", *remarks])
        return
    yield from _of_program(trial, *trial.texts) if trial.texts else _of_function(trial)
    for sentence, code in _advice(check):
        yield from ("", text(sentence, "bold"))
        if code:
            yield indented(Verbatim(code))


def _advice(check: Check) -> Iterator[tuple[str, str]]:
    """How to leave out the instances that trouble it, or else how to make it run."""
    assert check.trouble
    found, kinds = check.trouble.comparisons[0], check.confined
    if kinds:
        others = counted(check.passed_elsewhere, "other instance")
        yield f"Every failure is on {_where(check)}. It is right on all {others} tried.", ""
    formats = [f for k in kinds for f in k.formats if all(f in e.formats or e.size for e in kinds)]
    if formats and not check.is_printed:  # for a format has its own layout
        yield f"The format {formats[0]} leaves those out:", check_command(check, formats[0])
    elif check.inconclusive is Unproven.FIXED or (kinds and all(kind.size for kind in kinds)):
        yield (
            f"Size {check.size} leaves those out:" if kinds else f"To keep to size {check.size}:",
            check_command(check, found.rules.problem.reference, found.task, check.size),
        )
    elif check.inconclusive is Unproven.UNUSABLE:
        for run in (run for run in found.runs if run.stop_reason in UNUSABLE):
            yield from advice(run, found.rules)


def _where(check: Check) -> str:
    return listed((kind.name for kind in check.confined), "or")


def _finding(check: Check) -> Iterator[str]:
    instances = counted(check.tried, "instance")
    if check.inconclusive:
        yield f"Nothing is proved: {_why_inconclusive(check)}."
    elif check.trouble:
        blamed = check.trouble.faults[0].blamed
        what = "It fails" if blamed else "It differs from the puzzle's own solvers"
        smallest = f"This is the smallest case found, after {instances}."
        own = "It ignores its input, and this is the instance that it solves."
        yield f"{what}. {own if check.ignores_input else smallest}"
    else:
        checked = check.largest and check.largest.comparisons[0].rules.checked
        how = "is right" if checked else "has the same answers"
        empty = number(check.without_solution)
        if check.ignores_input and check.largest:
            title = check.largest.comparisons[0].rules.title
            yield f"It ignores its input, and {how} on the one instance that it solves: {title}."
        else:
            yield f"It {how} on all {instances} tried, of which {empty} had no solution."
        if check.is_for_one:
            yield "It gives one solution, so it was checked for one solution, and not for all."
        if check.limited_by_time:
            yield _how_far(check.largest_size)
        if check.by_one_half:
            rung, model = check.references
            confirmed = number(check.tried - check.by_one_half)
            yield f"The answers came from {rung}, and {model} confirmed {confirmed} of them."
        elif check.references:
            yield f"The answers came from {listed(check.references)}."
        elif check.largest and len(check.largest.comparisons[0].runs) > 1:
            yield "The answers came from both halves, which agreed on each."


def _how_far(size: int) -> str:
    if size == LARGEST:
        return "It reached the largest size, but ran out of time on some instances."
    small = "only small instances: " if size <= LARGEST // 2 else ""
    return f"Time allowed {small}sizes up to {size} on a scale of {LARGEST}."


def _why_inconclusive(check: Check) -> str:
    tried = number(check.tried)
    sentences: dict[Unproven | StopReason, str] = {
        StopReason.INTERRUPTED: "interrupted",
        Unproven.NOTHING_TRIED: "no instance could be tried",
        StopReason.DECLINED: (
            f"it declined {counted(check.declined, 'instance')}, and is right on the other {tried}"
        ),
        Unproven.UNUSABLE: "it cannot be used as it is, which does not show that it is wrong",
        Unproven.CONFINED: f"it runs only on {listed([k.rest for k in check.confined] or [''])}",
        Unproven.FIXED: f"it seems to be written for size {check.size}, and is right on no other",
        Unproven.STUCK: "it gave no answer to this instance, and may be slow or may never end",
        Unproven.UNCONFIRMED: (
            f"no fault showed on {counted(check.tried, 'instance')}, but {check.subject} has no "
            "solvers of its own that would show a lost solution"
        ),
    }
    return sentences[check.inconclusive or Unproven.NOTHING_TRIED]


def _of_program(trial: Trial, given: str, expected: str, actual: str) -> Iterator[RenderableType]:
    (fault,) = trial.faults
    why = reason(fault)
    yield from ("", text(f"{why[0].upper()}{why[1:]}.", "bold"))
    blocks = {"Input": given.rstrip("\n"), "Expected": _excerpt(expected)}
    blocks["Came back"] = _excerpt(actual)
    if isinstance(fault.diagnosis, OwnWords):
        blocks["Its stderr"] = _excerpt(fault.diagnosis.text)
    elif fault.diagnosis:
        yield text(diagnosis(fault, trial.comparisons[0].rules.problem) or "")
    for name, block in blocks.items():
        yield from (text(f"\n{name}:", "bold"), Verbatim(block))


def _of_function(trial: Trial) -> Iterator[RenderableType]:
    (found,), first = trial.comparisons, trial.faults[0]
    theirs = next(run for run in found.runs if run.solver == first.solver)
    has_one_answer = found.rules.problem.conventions.has_one_answer
    yield from ("", banner("Instance ", "bold", [arguments(trial.instance)]))
    if empty_board := found.rules.picture(()):
        yield indented(Verbatim(empty_board), 11)
    if found.sound:
        expected = _amount(found.count, found.best, bool(found.sample))
        if has_one_answer:
            expected = "this answer" if found.sample else "failure"
        yield banner("Expected ", "bold", [expected])
        if 0 < len(found.sample) <= 4:
            yield indented(boards(found, found.sample), 11)
    if theirs.status != "complete":
        crashes = trial.failure is Failure.CRASH and trial.recurs == "always"
        came = "a crash" if crashes else "no answer"
        came = "nothing that can be checked" if trial.failure is Failure.UNUSABLE else came
    elif has_one_answer:
        came = "failure" if first.kind == "missing" else "the answer below"
    else:
        came = (
            _amount(theirs.raw_count, theirs.best, True) if found.task != "first" else "see below"
        )
        if trial.recurs == "on a second call" and found.task != "first":
            came += ", on the first of two calls"
    yield banner("Came back", "bold", [came])
    wrong = tuple(fault for fault in trial.faults if fault.kind not in ("crash", "hang"))
    yield from troubles(replace(found, faults=wrong), every_reason=True, advise=False)
    if not wrong and not isinstance(first.diagnosis, OwnWords | None):
        yield from ("", text(diagnosis(first, found.rules.problem) or ""))


def _amount(count: int | None, best: float | None, exists: bool) -> str:
    words = (
        ("a solution" if exists else "no solution") if count is None else counted(count, "solution")
    )
    return words if best is None else f"{words} of value {best}"


def arguments(instance: Instance) -> str:
    return ", ".join(f"{key}={_literal(value)}" for key, value in instance.items())


def _literal(value: object) -> str:
    if isinstance(value, frozenset):
        return "{" + ", ".join(map(repr, in_order(value))) + "}"
    return brief(value, 1000)


def _excerpt(output: str) -> str:
    lines = [line[:200] for line in output[:20_000].rstrip("\n").split("\n")]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = ["..."]
    return "\n".join(lines) or "(nothing)"
