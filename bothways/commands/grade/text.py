"""A class's marks: as rows for other programs, and as a table with the commonest faults."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType

from bothways.commands.check.text import counterexample
from bothways.commands.grade.result import Deduction, Mark, Miss, Penalty, Standing, TestSet
from bothways.core.plain import jsonable
from bothways.core.runs import Budgeted, StopReason
from bothways.text.phrases import counted, listed, number
from bothways.text.report import figures
from bothways.text.terminal import Verbatim, text

COLUMNS = (
    *("submission", "score", "passed", "tried", "status"),
    *("function", "limited_by_time", "flags", "notes"),
)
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
    Penalty.NO_SOLVER: "has no clear solver",
    StopReason.UNREADABLE: "cannot be used as it is",
    Penalty.ONLY_COUNTS: "gives a count in place of solutions",
    StopReason.DECLINED: "declines",
    StopReason.LACKS_PARAMETER: "lacks a parameter",
    Budgeted.UNWATCHED: "searches where nodes cannot be counted",
    Budgeted.NO_RECURSION: "has no recursive search, so no nodes to count",
    Penalty.CONFINED: "crashes on unusual kinds",
    Penalty.FINDS_NOTHING: "solves none, so earns nothing for an empty answer",
}
_STYLES: dict[Standing, str] = {"right": "", "wrong": "red", "slow": "yellow", "unusable": "yellow"}


def as_dict(test_set: TestSet, mark: Mark) -> dict[str, Any]:
    smallest = counterexample(mark.check) if mark.check else None
    return {**dict(zip(COLUMNS, _cells(test_set, mark))), "counterexample": jsonable(smallest)}


def as_row(test_set: TestSet, mark: Mark) -> dict[str, object]:
    cells = (str(c).lower() if type(c) is bool else c for c in _cells(test_set, mark))
    return dict(zip(COLUMNS, cells))


def _cells(test_set: TestSet, mark: Mark) -> tuple[object, ...]:
    score = int(mark.score) if mark.score.is_integer() else mark.score
    return (
        *(mark.submission.name, score, mark.passed, len(mark.losses), mark.status),
        *(mark.submission.function, mark.limited_by_time),
        *("; ".join(flags(test_set)), "; ".join(notes(mark))),
    )


def flags(test_set: TestSet) -> list[str]:
    """Reasons to doubt the marks."""
    return [] if test_set.is_confined else ["not confined"]


def warning(test_set: TestSet) -> str | None:
    """For instances that were drawn. Those that the teacher gave are her own affair."""
    if len(test_set.questions) >= FEWEST_INSTANCES:
        return None
    variants = test_set.puzzle.conventions.variants
    unused = [v for v in variants if not any(v in q.instance for q in test_set.questions)]
    options = [*(f"--include {name}" for name in unused), "--file"]
    return (
        f"with only {counted(len(test_set.questions), 'instance')}, a table of their answers would "
        f"pass; read the submissions, or ask for more with {listed(options, 'or')}"
    )


def notes(mark: Mark, details: bool = True) -> Iterator[str]:
    """Where its marks went, in the order in which they were lost."""
    for miss, times in mark.misses.items():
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


def render(test_set: TestSet, marks: Sequence[Mark]) -> Iterator[RenderableType]:
    yield from (text(asked(test_set), "bold"), "")
    names = _names(marks)
    width = max(len("submission"), *(len(text(name).plain) for name in names))
    yield Verbatim(f"{'submission':<{width}}  score  status    notes", "dim")
    for label, mark in zip(names, marks):
        name, remarks = text(label).plain, "; ".join(notes(mark, False))
        row = f"{name:<{width}}  {mark.score:>5g}  {mark.status:<8}  {remarks}"
        yield Verbatim(row, _STYLES[mark.status])
    consequences = (StopReason.NOT_BEGUN, Penalty.FINDS_NOTHING)
    common = Counter(miss for mark in marks for miss in mark.misses if miss not in consequences)
    if common and len(marks) > 1:
        rows = [(FAULTS[miss], str(many)) for miss, many in common.most_common(MOST_FAULTS)]
        yield from ("", figures([("commonest faults", "submissions"), *rows], words_last=False))
    if unusable := [(name, mark) for name, mark in zip(names, marks) if mark.status == "unusable"]:
        yield from ("", text("These have not been shown to be wrong, so look at them:", "bold"))
        yield from (text(f"{name} {'; '.join(notes(mark))}") for name, mark in unusable)
    if common[Penalty.CONFINED] and (
        sizes := {k.size for k in test_set.puzzle.conventions.kinds} - {None}
    ):
        yield from ("", text(f"To ask only the usual instances, add --size {sizes.pop()}."))
    if common[StopReason.LACKS_PARAMETER]:
        yield from (
            "",
            text("To leave out instances that need another parameter, use --without or --file."),
        )


def _names(marks: Sequence[Mark]) -> list[str]:
    """Each one's path, with its function if the file is marked more than once."""
    submissions = [mark.submission for mark in marks]
    times = Counter(each.name for each in submissions)
    names = (f"{s.name}:{s.function}" if times[s.name] > 1 else s.name for s in submissions)
    return [name.replace("\n", "\\n") for name in names]
