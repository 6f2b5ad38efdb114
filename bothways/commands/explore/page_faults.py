"""What a replay says of the verdict, and of the place at which a search goes wrong."""

from collections.abc import Sequence
from typing import Any

from bothways.commands.explore.result import (
    MOST_LOSSES,
    Fate,
    LostSolution,
    Mistake,
    RecordedSearch,
    Trace,
    Untried,
)
from bothways.core.errors import brief
from bothways.core.faults import BreaksRule, Discarded, Fault
from bothways.core.plain import jsonable
from bothways.core.results import Comparison
from bothways.text import faults, sentences
from bothways.text.phrases import counted, listed

MOST_NAMED = 3  # solutions or moves in one sentence
WIDTH = 60  # of a solution or a move in words

Story = tuple[str, str, str]  # a node's sign, its headline and its sentences


def verdict(found: Comparison) -> str:
    return f"{found.verdict.upper()}  {' '.join(sentences.finding(found))}"


def charges(found: Comparison) -> list[str]:
    """A sentence for each kind of fault that is proved against each run, and its cause if known."""
    firsts: dict[tuple[str, str], Fault] = {}
    for fault in found.faults:
        if fault.blamed:
            firsts.setdefault((fault.solver, fault.kind), fault)
    lines = []
    for fault in firsts.values():
        line, why = f"{faults.charge(fault)}.", faults.diagnosis(fault, found.rules.problem)
        if isinstance(fault.cause, BreaksRule):
            line += f" It gives {brief(fault.solution, WIDTH)}: {faults.reason(fault)}."
        lines.append(f"{line}\n{why}" if why else line)
    return lines


def lost_lines(search: RecordedSearch, side: str) -> list[str]:
    """The first mistake and a few lost solutions, each with the end of its address."""
    first = search.first_mistake
    return (
        ([f"  The first mistake is at {_address(first, side)}"] if first else [])
        + [
            f"  {brief(loss.solution, WIDTH)} is lost"
            + (f" by {search.run.solver}" if loss.node is None else f" at #{side}={loss.node + 1}")
            for loss in search.losses[:MOST_NAMED]
        ]
        + (["  The page lists more."] if len(search.losses) > MOST_NAMED else [])
    )


def _address(mistake: Mistake, side: str) -> str:
    return f"#{side}={mistake.node + 1}" + (f".{mistake.inside}" if mistake.inside else "")


def fault_data(search: RecordedSearch, found: Comparison) -> dict[str, Any]:
    at: dict[int, list[LostSolution]] = {}
    for loss in search.losses:
        if loss.node is not None:
            at.setdefault(loss.node, []).append(loss)
    own = (fault.diagnosis for fault in found.faults if fault.solver == search.run.solver)
    is_plugins_fault = any(isinstance(each, Discarded) for each in own)
    first = search.first_mistake
    return {
        "firstMistake": first and (first.node, first.inside),
        "losingSteps": {
            node: sorted({x.step for x in own if x.step is not None}) for node, own in at.items()
        },
        "blamed": search.run.solver in found.blamed,
        "lostInFull": len(search.losses) < MOST_LOSSES,
        "lost": [{"text": brief(x.solution, WIDTH), "node": x.node} for x in search.losses],
        "untried": {
            node: [
                {
                    "partial": jsonable(m.partial),
                    "changes": jsonable(m.changes),
                    "loses": not m.tried_by,
                }
                for m in moves
            ]
            for node, moves in search.untried.items()
        },
        "mistakes": {
            node: _mistake(search, at.get(node, []), search.untried.get(node, ()), is_plugins_fault)
            for node in sorted({*at, *search.untried})
        }
        | (_own_story(first) if first else {}),
    }


def _own_story(mistake: Mistake) -> dict[int, Story]:
    """Empty for a loss or an invalid solution, which has a story already."""
    if mistake.breaks:
        words = f"The solver carries on, and reports {brief(mistake.leads_to, WIDTH)} later."
        return {mistake.node: ("!", "A rule is broken here", f"{mistake.breaks} {words}")}
    if mistake.is_aliased:
        words = "The search succeeds here, but the solver goes on changing what it gives."
        return {mistake.node: ("!", "A solution is not copied", words)}
    return {}


def _mistake(
    search: RecordedSearch,
    losses: Sequence[LostSolution],
    moves: Sequence[Untried],
    is_plugins_fault: bool,
) -> Story:
    """A move that a solver tests and rejects leaves no node, so none is said to be untested."""
    theirs = _some([_move(move) for move in moves if move.tried_by], "or")
    plain = next((move.tried_by for move in moves if move.tried_by), None)
    if not losses:
        skipped = f"From here the solver makes no call with {theirs}, and {plain} does."
        return "▽", "A move is not followed", f"{skipped} That loses none of the listed solutions."
    lost = _some([brief(loss.solution, WIDTH) for loss in losses], "and")
    fates, words = {loss.fate for loss in losses}, []
    if Fate.UNTRIED in fates:
        legal = _some([_move(move) for move in moves if not move.tried_by], "or")
        words.append(f"From here the solver makes no call with {legal}, which the rules allow.")
    if Fate.UNREPORTED in fates:
        words.append("The solver holds a whole solution here, and does not report it.")
    if Fate.REMOVED in fates and search.trace and (variables := search.trace.variables):
        needs = dict.fromkeys(loss.needs for loss in losses if loss.needs)
        values = _some([f"{variables[k].name} = {value}" for k, value in needs], "and")
        plugin = _plugin_behind(losses, search.trace)
        who = plugin if is_plugins_fault else plugin and f"The model or {plugin}"
        words.append(f"{who or 'The model'} rules out {values}, which the puzzle's rules allow.")
    if Fate.REJECTED in fates:
        words.append("These choices all belong to a solution, and the model takes them no further.")
    words.append(f"That loses {lost}.")
    if theirs:
        words.append(f"Nor does it make one with {theirs}, as {plain} does.")
    amount = "A solution is" if len(losses) == 1 else f"{counted(len(losses), 'solution')} are"
    return "▼", f"{amount} lost here", " ".join(words)


def _plugin_behind(losses: Sequence[LostSolution], trace: Trace) -> str | None:
    """The user's inference, if it made one of the removals that lose these solutions."""
    if not ((log := trace.reasoning) and any(reason.is_plugin for reason in log.reasons)):
        return None
    moves, removals = list(log.moves), list(log.removals)
    for loss in losses:
        if loss.node is not None and loss.step is not None:
            number = removals[moves[log.tries[loss.node]].removals[loss.step]].reason
            if number >= 0 and log.reasons[number].is_plugin:
                return log.reasons[number].formula
    return None


def _move(move: Untried) -> str:
    """The whole partial solution if it is short and ends with the move, and else the move alone."""
    key, *value = move.changes[0]
    if not value or (len(repr(move.partial)) <= WIDTH and key == len(move.partial) - 1):
        return brief(move.partial, WIDTH)
    is_member = key == value[0] and not isinstance(key, int)
    return brief(value[0], WIDTH) + ("" if is_member else f" at position {brief(key, WIDTH)}")


def _some(items: Sequence[str], conjunction: str) -> str:
    shown = list(items[:MOST_NAMED])
    if len(items) > MOST_NAMED:
        shown.append(f"{len(items) - MOST_NAMED} more")
    return listed(shown, conjunction) if shown else ""
