"""A class's marks: as rows for other programs, and as a table with the commonest faults."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rich.console import RenderableType

from bothways.commands.check.text import arguments, counterexample
from bothways.commands.grade.result import Deduction, Mark, Miss, Penalty, Row, Standing, TestSet
from bothways.core.errors import brief
from bothways.core.plain import jsonable
from bothways.core.runs import Budgeted, StopReason
from bothways.text.phrases import counted, listed, number
from bothways.text.report import figures
from bothways.text.terminal import Verbatim, text

MOST_FAULTS = 5
FEWEST_INSTANCES = 20

FAULTS: dict[Miss, str] = {
    "invalid": "gives invalid solutions",
    "missing": "misses solutions",
    "duplicate": "repeats solutions",
    "count": "miscounts",
    "best": "misses the best value",
    Penalty.ALIASED: "changes a solution after giving it",
    StopReason.CRASH: "crashes",
    StopReason.TIME: "exceeds the time limit",
    StopReason.MEMORY: "exceeds the memory limit",
    StopReason.NOT_BEGUN: "is then not tried",
    Budgeted.OVER: "exceeds the budget of nodes",
    StopReason.UNLOADABLE: "cannot be loaded",
    StopReason.LOADING: "exceeds the time limit for loading",
    Penalty.NO_FILE: "has no file to mark",
    Penalty.UNCLEAR_FILE: "has several files that might be the answer",
    Penalty.NO_SOLVER: "has no clear solver",
    StopReason.UNREADABLE: "cannot be used as it is",
    Penalty.ONLY_COUNTS: "gives a count in place of solutions",
    StopReason.DECLINED: "declines",
    StopReason.LACKS_PARAMETER: "lacks a parameter",
    Budgeted.UNWATCHED: "searches where nodes cannot be counted",
    Budgeted.NO_RECURSION: "has no recursive search, so no nodes to count",
    Penalty.CONFINED: "crashes on unusual kinds",
    Penalty.FINDS_NOTHING: "gets no solvable instance right, so earns nothing for an empty answer",
}
_STYLES: dict[Standing, str] = {"right": "", "wrong": "red", "slow": "yellow", "unusable": "yellow"}


def as_dict(row: Row) -> dict[str, Any]:
    by_part = [
        {"name": part.name, "weight": part.weight, **_alone(row, part, mark)}
        for part, mark in row.parts
    ]
    smallest = next(filter(None, (each["counterexample"] for each in by_part)), None)
    scores = {"parts": [each["score"] for each in by_part], "by_part": by_part}
    return {**_cells(row), "counterexample": smallest, **(scores if row.has_parts else {})}


def as_row(row: Row) -> dict[str, object]:
    cells = {name: str(c).lower() if type(c) is bool else c for name, c in _cells(row).items()}
    return cells | {f"part: {part.name}": _plain(m.score) for part, m in row.parts if part.name}


def _alone(row: Row, test_set: TestSet, mark: Mark) -> dict[str, object]:
    """What would be said of this part if it were the whole assignment."""
    cells = _cells(Row(row.submission, ((replace(test_set, name=""), mark),)))
    smallest = counterexample(mark.check) if mark.check else None
    own = {name: cell for name, cell in cells.items() if name not in ("submission", "flags")}
    return {**own, "counterexample": jsonable(smallest)}


def _cells(row: Row) -> dict[str, object]:
    return {
        "submission": row.submission.name,
        "score": _plain(row.score),
        "passed": sum(mark.passed for mark in row.marks),
        "tried": sum(len(mark.losses) for mark in row.marks),
        "status": row.status,
        "function": "; ".join(mark.submission.function for mark in row.marks),
        "limited_by_time": any(mark.limited_by_time for mark in row.marks),
        "flags": "; ".join(flags(row)),
        "notes": _remarks(row.parts),
    }


def _plain(score: float) -> float:
    return int(score) if score.is_integer() else score


def _remarks(parts: Sequence[tuple[TestSet, Mark]], details: bool = True) -> str:
    """The notes on each part, after its name unless they are the same for all the parts."""
    said = {part.name: "; ".join(notes(mark, details)) for part, mark in parts}
    if len(said) > 1 and len(set(said.values())) == 1:
        return said.popitem()[1]
    return "; ".join(f"{name}: {note}" if name else note for name, note in said.items() if note)


def flags(row: Row) -> list[str]:
    """Reasons to doubt the marks."""
    parts = [part for part, _ in row.parts]
    reasons = {
        "not confined": not all(part.is_confined for part in parts),
        "one reference": any(len(part.puzzle.references) == 1 for part in parts),
        "reference refuted": any(part.refuted for part in parts),
    }
    return [reason for reason, holds in reasons.items() if holds]


def warnings(test_set: TestSet, were_drawn: bool) -> Iterator[str]:
    """What the teacher should know about the instances. How many she gives is her own affair."""
    if were_drawn and len(test_set.questions) < FEWEST_INSTANCES:
        yield _too_few(test_set)
    advice = "add one to the puzzle's edge_cases, or give your own with --file"
    if names := [naive.name for naive in test_set.uncaught if not naive.without]:
        yield f"no instance was found to catch {listed(names, 'or')}; {advice}"
    if lines := [naive.without for naive in test_set.uncaught if naive.without]:
        places = [f"{os.path.basename(line.file)}:{line.number}" for line in lines]
        yield (
            f"no instance was found to catch the model without {listed(places, 'or')}; "
            f"if such a line is a rule that the others do not imply, {advice}"
        )
    if test_set.refuted:
        yield _refuted(test_set)


def _refuted(test_set: TestSet) -> str:
    first, *others = test_set.refuted
    also = f" (as did {counted(len(others), 'other')})" if others else ""
    return (
        f"do not release these marks: {first.submission} found a solution that the checker accepts "
        f"and {listed(test_set.puzzle.references)} did not find{also}, and lost nothing for it. "
        f"Mend the reference or the checker, and mark again. It is {brief(first.solution, 300)}, "
        f"for {arguments(first.instance)}"
    )


def _too_few(test_set: TestSet) -> str:
    variants = test_set.puzzle.conventions.variants
    unused = [v for v in variants if not any(v in q.instance for q in test_set.questions)]
    options = [*(f"--include {name}" for name in unused), "--file"]
    return (
        f"with only {counted(len(test_set.questions), 'instance')}, a table of their answers would "
        f"pass; read the submissions, or ask for more with {listed(options, 'or')}"
    )


def notes(mark: Mark, details: bool = True) -> Iterator[str]:
    """Where its marks went, in the order of their loss, but with a cause before its effect."""
    for miss, times in sorted(mark.misses.items(), key=lambda m: m[0] is Penalty.FINDS_NOTHING):
        first = next(loss for loss in mark.losses if loss and loss.miss == miss)
        where = f" on {counted(times, 'instance')}" if times < len(mark.losses) else ""
        detail = _detail(first) if details else ""
        if miss is StopReason.NOT_BEGUN and first.is_timed and StopReason.TIME not in mark.misses:
            where += ", for exceeding the time limit as well"
        yield f"{FAULTS[miss]}{where}" + (f" ({detail})" if detail else "")


def _detail(loss: Deduction) -> str:
    if loss.miss is not Penalty.NO_SOLVER:
        return listed(loss.names) if loss.names else loss.words[:300]
    which = f"it might be {listed(loss.names, 'or')}" if loss.names else "it defines no function"
    return f"{which}; call it solve, or name it with --function"


def asked(test_set: TestSet) -> str:
    task = {"all": "all solutions", "count": "the count", "first": "one solution"}[test_set.task]
    empty = sum(not question.solvable for question in test_set.questions)
    nodes = f" and {counted(test_set.max_nodes, 'node')}" if test_set.max_nodes else ""
    return (
        f"{test_set.puzzle.name}, {task}{' up to symmetry' if test_set.unique else ''}: "
        f"{counted(len(test_set.questions), 'instance')}, {number(empty)} with no solution, "
        f"{test_set.seconds:g} s{nodes} for each"
    )


def render(rows: Sequence[Row]) -> Iterator[RenderableType]:
    for k, (part, _) in enumerate(rows[0].parts, 1):
        title = f"{k}. {part.name} ({worth(rows[0], part)}): " if part.name else ""
        yield text(title + asked(part), "bold")
        if len(references := part.puzzle.references) == 1:
            yield text(f"Only {references[0]} says that no solution is missing.", "dim")
    names = _names(rows)
    yield from ("", *_table(names, rows))
    consequences = (StopReason.NOT_BEGUN, Penalty.FINDS_NOTHING)
    misses = (dict.fromkeys(miss for mark in row.marks for miss in mark.misses) for row in rows)
    common = Counter(miss for own in misses for miss in own if miss not in consequences)
    if common and len(rows) > 1:
        faults = [(FAULTS[miss], str(many)) for miss, many in common.most_common(MOST_FAULTS)]
        yield from ("", figures([("commonest faults", "submissions"), *faults], words_last=False))
    doubtful = ([pair for pair in row.parts if pair[1].status == "unusable"] for row in rows)
    if unusable := [(name, parts) for name, parts in zip(names, doubtful) if parts]:
        heading = "These marks were lost with no evidence of a mistake, so look at them:"
        yield from ("", text(heading, "bold"))
        yield from (text(f"{name} {_remarks(parts)}") for name, parts in unusable)
    if common[Penalty.CONFINED] and (
        sizes := {k.size for part, _ in rows[0].parts for k in part.puzzle.conventions.kinds}
        - {None}
    ):
        yield from ("", text(f"To ask only the usual instances, add --size {sizes.pop()}."))
    if common[StopReason.LACKS_PARAMETER]:
        yield from (
            "",
            text("To leave out instances that need another parameter, use --without or --file."),
        )


def worth(row: Row, test_set: TestSet) -> str:
    return f"{round(100 * row.share(test_set), 1):g}%"


def _table(names: Sequence[str], rows: Sequence[Row]) -> Iterator[RenderableType]:
    width = max(len("submission"), *(len(text(name).plain) for name in names))
    headings = "".join(f"{f'part {k}':>7}  " for k, (p, _) in enumerate(rows[0].parts, 1) if p.name)
    yield Verbatim(f"{'submission':<{width}}  score  {headings}status    notes", "dim")
    for name, row in zip(names, rows):
        scores = "".join(f"{mark.score:>7g}  " for part, mark in row.parts if part.name)
        line = f"{text(name).plain:<{width}}  {row.score:>5g}  {scores}{row.status:<8}  "
        yield Verbatim(line + text(_remarks(row.parts, False)).plain, _STYLES[row.status])


def _names(rows: Sequence[Row]) -> list[str]:
    """Each one's path, with its function if the file is marked more than once."""
    submissions = [row.marks[0].submission for row in rows]
    times = Counter(each.name for each in submissions)
    names = (f"{s.name}:{s.function}" if times[s.name] > 1 else s.name for s in submissions)
    return [name.replace("\n", "\\n") for name in names]
