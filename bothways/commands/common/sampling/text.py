"""Samples as tables: of random instances at each size, and of one search under many seeds."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.sampling.result import Samples, percentile
from bothways.core.results import Verdict
from bothways.text import exports
from bothways.text.phrases import counted, duration, listed, number
from bothways.text.report import STYLES, banner, figures, first_trouble
from bothways.text.terminal import text

PERCENTILES = {"median": 50, "90%": 90, "worst": 100}
UNKNOWN = "?"

TextTable = list[list[str]]


def render(
    heading: str,
    groups: Collection[Samples],
    noun: str,
    tables: list[TextTable],
    conclusions: Sequence[str],
) -> Iterator[RenderableType]:
    yield from (text(heading, "bold"), "")
    for verdict, line in _verdicts(groups, noun):
        yield banner(verdict.upper(), STYLES[verdict], [line])
    for table in tables:
        yield from ("", figures(table, words_last=False))
    for remark in (*conclusions, *_remarks(groups, tables)):
        yield from ("", text(remark))
    if wrong := next((each.trouble for each in groups if each.trouble), None):
        yield from first_trouble(wrong, every_reason=True)


def as_markdown(
    heading: str,
    groups: Collection[Samples],
    noun: str,
    tables: list[TextTable],
    conclusions: Sequence[str],
) -> str:
    parts = [
        f"### {exports.escaped(heading)}",
        *(f"**{verdict.upper()}** {line}" for verdict, line in _verdicts(groups, noun)),
        *map(exports.markdown_table, tables),
        *map(exports.escaped, (*conclusions, *_remarks(groups, tables))),
    ]
    return "\n\n".join(parts) + "\n"


def _verdicts(groups: Collection[Samples], noun: str) -> Iterator[tuple[Verdict, str]]:
    verdicts = sum((each.verdicts for each in groups), Counter[Verdict]())
    for verdict in filter(verdicts.get, STYLES):
        yield verdict, f"on {number(verdicts[verdict])} of {counted(verdicts.total(), noun)}."


def _remarks(groups: Collection[Samples], tables: list[TextTable]) -> Iterator[str]:
    if any(UNKNOWN in row for table in tables for row in table):
        yield (
            f"A {UNKNOWN} falls on a run that did not finish, or whose nodes were not counted. "
            "Such runs rank above all the others. A longer --timeout may help."
        )
    if wrong := dict.fromkeys(solver for each in groups for solver in each.wrong):
        yield f"There were wrong answers from {listed(wrong)}."


def _cell(values: list[float], percent: int, written: Callable[[float], str]) -> str:
    value = percentile(values, percent) if values else None
    return UNKNOWN if value is None else written(value)


def by_size(points: Mapping[int, Samples]) -> list[TextTable]:
    """What is known of the instances, beside the first solver's work. Others get a table each."""
    known = [["size", "solvable", "unsolvable", "undecided"]]
    for size, each in points.items():
        counts = (each.solvable, each.unsolvable, each.undecided)
        known.append([str(size), *map(number, counts)])
    solvers = dict.fromkeys(solver for each in points.values() for solver in each.runs)
    work = [_work(points, solver) for solver in solvers]
    if len(work) == 1:
        return [[left + right[1:] for left, right in zip(known, work[0])]]
    return [known, *work]


def _work(points: Mapping[int, Samples], solver: str) -> TextTable:
    has_nodes = any(run.nodes for each in points.values() for run in each.runs.get(solver, ()))
    table = [[solver, *(["median nodes"] if has_nodes else []), "median time", "unfinished"]]
    for size, each in points.items():
        nodes = [_cell(each.nodes(solver), 50, number)] if has_nodes else []
        time = _cell(each.seconds(solver), 50, duration)
        table.append([str(size), *nodes, time, number(each.unfinished(solver))])
    return table


def short_names(samples: Samples) -> dict[str, str]:
    """Where all the runs are of one model, their backends are enough to tell them apart."""
    one_model = len({runs[0].function for runs in samples.runs.values()}) == 1
    return {name: name.rpartition("@")[2] if one_model else name for name in samples.runs}


def by_seed(samples: Samples) -> list[TextTable]:
    nodes, times = [["nodes", *PERCENTILES]], [["search time", *PERCENTILES, "unfinished"]]
    for solver, name in short_names(samples).items():
        nodes.append(
            [name, *(_cell(samples.nodes(solver), p, number) for p in PERCENTILES.values())]
        )
        cells = (_cell(samples.seconds(solver), p, duration) for p in PERCENTILES.values())
        times.append([name, *cells, number(samples.unfinished(solver))])
    return [nodes, times]


def size_records(size: int, samples: Samples) -> list[dict[str, Any]]:
    """One for each solver."""
    return [
        {
            "size": size,
            "samples": samples.total,
            "solvable": samples.solvable,
            "unsolvable": samples.unsolvable,
            "undecided": samples.undecided,
            "disagreements": samples.verdicts["disagree"],
            "solver": solver,
            "unfinished": samples.unfinished(solver),
            "median_nodes": percentile(samples.nodes(solver), 50),
            "median_seconds": percentile(samples.seconds(solver), 50),
        }
        for solver in samples.runs
    ]


def seed_records(samples: Samples) -> list[dict[str, Any]]:
    """One for each run. The time of one that was stopped is how long it had run."""
    return [
        {
            "solver": solver,
            "seed": seed,
            "status": run.status,
            "nodes": run.nodes,
            "seconds": run.seconds.search,
            "incumbent": run.incumbent,
            "bound": run.bound,
            **({"solve": samples.solve} if samples.solve else {}),
        }
        for solver, runs in samples.runs.items()
        for seed, run in enumerate(runs)
    ]
