"""Causes and diagnoses, as sentences."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from bothways.core import faults as causes
from bothways.core.errors import brief
from bothways.core.faults import Fault, FaultKind, Line
from bothways.core.findings import CitedLines
from bothways.core.plain import Solution, jsonable
from bothways.core.problem import Problem
from bothways.core.scores import Score, told_apart
from bothways.text import slips
from bothways.text.lines import as_text, source_line
from bothways.text.phrases import counted, listed, number

MOST_LINES = 12


@dataclass(frozen=True)
class ToldFault:
    """A fault as the API and the JSON give it."""

    solver: str
    kind: FaultKind
    reason: str
    solution: Solution
    total: int
    diagnosis: str | None
    blamed: bool
    unrestored: list[dict[str, Any]] | None = None  # each `variable`, with its `lines`

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self) | {"solution": jsonable(self.solution)}
        return {key: value for key, value in fields.items() if value is not None}


def told(fault: Fault, problem: Problem) -> ToldFault:
    words = (reason(fault), fault.solution, fault.total, diagnosis(fault, problem))
    changes = fault.diagnosis.changes if isinstance(fault.diagnosis, causes.Unrestored) else ()
    unrestored = [
        {"variable": each.variable, "lines": [_line_data(line) for line in each.lines]}
        for each in changes
    ]
    return ToldFault(fault.solver, fault.kind, *words, fault.blamed, unrestored or None)


def _line_data(line: Line) -> dict[str, Any]:
    return {"file": line.file, "line": line.number, "source": line.source}


def reason(fault: Fault) -> str:
    when = f"on repetition {fault.repetition}, " if fault.repetition > 1 else ""
    return when + _cause(fault)


def charge(fault: Fault) -> str:
    """The sentence that leads a run's faults of one kind, without its full stop."""
    amount = counted(fault.total, "solution")
    match fault.cause:
        case causes.Lacks():
            return f"{fault.solver} misses {amount}: {reason(fault)}"
        case causes.BreaksRule():
            return f"{fault.solver} gives {counted(fault.total, 'invalid solution')}"
        case causes.Repeats():
            return f"{fault.solver} repeats {amount}: {reason(fault)}"
    return f"{fault.solver}: {reason(fault)}"


def claim(cause: causes.Differs, figure: Score) -> str:
    """What one side of a difference says."""
    if cause.measure != "optimum":
        return counted(int(figure), "solution")
    return f"optimum {told_apart([figure, cause.own, *(f for _, f in cause.rivals)])[0]}"


def _cause(fault: Fault) -> str:
    match fault.cause:
        case causes.BreaksRule(words) | causes.EndsEarly(words):
            return words
        case causes.Aliased():
            is_dict = isinstance(fault.solution, dict)
            kind, copy = ("dict", "dict") if is_dict else ("list", "tuple")
            return (
                f"it yields one {kind} and goes on changing it, so a caller who keeps the "
                f"solutions is left with wrong ones; keep or yield a copy, such as {copy}(solution)"
            )
        case causes.Repeats(reported, distinct):
            return f"it reports {number(reported)} solutions, and only {number(distinct)} distinct"
        case causes.Lacks(silent=True):
            return "it finds none at all"
        case causes.Lacks(found, known):
            return f"it finds {number(found)} out of {number(known)}"
        case causes.Beaten(value, best, rival):
            who = "it also" if rival == fault.solver else rival
            worse, better = told_apart([value, best])
            return f"it gives a solution of value {worse}, but {who} has one of value {better}"
        case causes.FalseBound(bound, value, rival):
            who = "it also" if rival == fault.solver else rival
            claimed, better = told_apart([bound, value])
            return (
                f"it claims that no solution beats {claimed}, but {who} has one of value {better}"
            )
        case causes.Contradicts(own, right, authority, source):
            if own is None:
                return f"it finds no solution, but by {source} there is one"
            if fault.kind == "best":
                return f"its best value is {own}, but {source} gives {right}"
            objection = {
                "published": f"{source} gives {number(right)}",
                "list": f"{source} finds {number(right)}",
                "found": f"{number(right)} have been found",
            }
            return f"it counts {counted(own, 'solution')}, but {objection[authority]}"
        case causes.Differs() as cause:
            others = listed(f"{name} has {claim(cause, figure)}" for name, figure in cause.rivals)
            same = ", though not the same" if any(f == cause.own for _, f in cause.rivals) else ""
            return f"it has {claim(cause, cause.own)}, and {others}{same}; either may be right"
        case causes.WrongOutput(line=0, expected=lost):
            return "wrong answer" + (f": {lost} is missing" if lost else "")
        case causes.WrongOutput(line, expected, actual):
            a, b = ("the end" if text is None else brief(text) for text in (expected, actual))
            what = "the answer is right, but the white space differs"
            what = what if fault.kind == "whitespace" else "wrong answer"
            return f"{what}: line {line} should be {a}, and it is {b}"
    raise AssertionError(fault)


def diagnosis(fault: Fault, problem: Problem) -> str | None:
    match fault.diagnosis:
        case causes.LostBranch() as branch:
            return "\n".join(_lost_branch(branch))
        case causes.Unrestored(changes, branch):
            return "\n".join([*(_lost_branch(branch) if branch else ()), *_unrestored(changes)])
        case causes.NoAnswer():
            return problem.wording.gives_up or None
        case causes.Rejected() as rejected:
            listing = textwrap.indent(as_text(CitedLines(rejected.lines, minimal=True)), "  ")
            return "\n".join(
                filter(None, [_rejected(rejected), listing, *map(_slip, rejected.slips)])
            )
        case causes.Discarded() as discarded:
            return _discarded(discarded)
        case causes.Slips(found):
            return "\n".join(map(_slip, found))
        case causes.LeftFree(solution, names, lines, decoded_alike=True):
            sentence = (
                f"Different values of {', '.join(names)} all stand for {brief(solution, 200)}:"
            )
            return _with_lines(sentence, lines)
        case causes.LeftFree(solution, names, lines, by_itself):
            sentence = f"For {brief(solution, 200)}, nothing fixes the value of {', '.join(names)}:"
            advice = "\nIf that is meant, name the variables of a solution with --vars."
            return _with_lines(sentence, lines) + (advice if by_itself else "")
        case causes.SameSolution(first, second, only_fault):
            why = problem.wording.repeats or "One solution can be written in several ways."
            rest = " Nothing else is wrong with its answers." if only_fault else ""
            return f"{why} It gives {brief(first)} and {brief(second)}.{rest}"
        case causes.Unsteady(repeatable=True):
            return (
                "its result depends on an earlier call: it is right in a fresh process, and wrong "
                "later. Look for a global, a class attribute, a cache or a default argument that "
                "outlives a call"
            )
        case causes.Unsteady():
            return (
                "It does not always give the same answer to this instance. That happens when "
                "something outlives a call, such as a global, and also with random numbers."
            )
        case causes.ValueForCount():
            return (
                "That is the best value, but an integer is read as a count of solutions. Yield the "
                "optimal solutions themselves; with --first, one is enough."
            )
        case causes.Reading.FROM_ONE:
            return "Its answer is right if it counts from 1. We count from 0, so subtract 1."
        case causes.Reading.FROM_ZERO:
            return "Its answer is right if it counts from 0. Here we count from 1, so add 1."
        case causes.Reading.TRANSPOSED:
            return "Its answer is right if it is transposed. Swap the rows and the columns."
        case causes.OwnWords(text):
            return text
    return None


def _discarded(found: causes.Discarded) -> str:
    choices = [f"{name} = {value}" for name, value in found.choices]
    shown = choices if len(choices) <= MOST_LINES else ["...", *choices[-MOST_LINES:]]
    when = f"After {', '.join(shown)}" if choices else "Before any choice"
    variable, value = found.needed
    act = f"removes {value} from {variable}"
    act = f"returns {found.failure}, which means a dead end" if found.failure else act
    return (
        f"The fault is in {found.function}. {when}, it {act}. "
        f"That loses {brief(found.solution, 200)}, which the model allows."
    )


def _slip(slip: causes.Slip) -> str:
    return _with_lines(slips.sentence(slip), [slip.line])


def _with_lines(sentence: str, lines: Sequence[Line]) -> str:
    shown = [f"  {source_line(line)}" for line in lines[:MOST_LINES]]
    if len(lines) > MOST_LINES:
        shown.append(f"  and {len(lines) - MOST_LINES} more lines")
    return "\n".join([sentence, *shown])


def _lost_branch(branch: causes.LostBranch) -> Iterator[str]:
    solution = brief(branch.solution, 200)
    if branch.unreached is not None:
        yield f"Nothing that starts {brief(branch.unreached, 200)} is found."
    if branch.reached == branch.solution:
        yield f"It reaches {solution} itself, but does not yield it."
    elif branch.reached is not None:
        last = brief(branch.reached, 200)
        yield f"On the way to {solution}, the last partial solution that it reaches is {last}."


def _unrestored(changes: Sequence[causes.Change]) -> Iterator[str]:
    for change in changes:
        sentence = f"`{change.variable}` came back changed from a choice that was given up"
        where = "this line" if len(change.lines) == 1 else "these lines"
        yield _with_lines(sentence + (f", by {where}:" if change.lines else "."), change.lines)
    names = listed(f"`{change.variable}`" for change in changes)
    yield f"With {names} put back after each choice, its answer to this instance is right."


def _rejected(rejected: causes.Rejected) -> str:
    alone, k = rejected.members == 1, rejected.constraints
    whom = (
        "it" if alone else "some of them" if rejected.outside or rejected.objective else "them all"
    )
    ways = [
        f"{'it' if alone else 'one'} needs {name} = {value}, which is outside its domain"
        for name, value in rejected.outside
    ]
    if k:
        who = "this constraint rejects" if k == 1 else f"these {k} constraints reject"
        given = f", given the domain of {', '.join(rejected.narrow)}" if rejected.narrow else ""
        ways.append(f"{who} {whom}{' together' if k > 1 else ''}{given}")
    if rejected.objective:
        ways.append("the objective prefers something else")
    images = counted(rejected.members - 1, "symmetric image")
    subject = brief(rejected.solution, 200) + (" is" if alone else f" and its {images} are")
    return f"{subject} right, but {'; '.join(ways)}:"
