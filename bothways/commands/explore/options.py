"""Which searches to record, and where the page goes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bothways.commands.common.arguments import (
    Arguments,
    output_path,
    request_from,
    with_model_options,
)
from bothways.commands.common.instances import Instances
from bothways.commands.common.parser import Parser, add_instance_options, add_solver_options
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.problem import Problem
from bothways.core.puzzle import Case
from bothways.engine.plan import Request, choices

NODES = 100_000  # at which a recording is cut off, unless the user asks for up to ten times that
WATCHABLE = "python-constraint"
ENDINGS = (".html", ".htm")
FIGURE = ".svg"
MOST_MOMENTS = 12  # in one figure
TREE_NODES = 1000  # no figure has room for so many, so the recording of a tree stops there


class Moment(NamedTuple):
    """A place in a replay, as in its address: 5, or 5.2 for after node 5's second removal."""

    number: int
    made: int | None = None

    def __str__(self) -> str:
        return f"{self.number}" if self.made is None else f"{self.number}.{self.made}"


@dataclass(frozen=True)
class Options:
    problem: Problem
    case: Case
    request: Request
    nodes: int = NODES
    output: Path | None = None
    is_figure: bool = False
    moments: Sequence[Moment] = ()  # that a figure shows; with none, it shows the tree

    @classmethod
    def of(cls, problem: Problem, given: Arguments) -> "Options":
        problem = with_model_options(problem, given)
        request = request_from(given, problem)
        is_figure = str(given["output"]).lower().endswith(FIGURE)
        moments = _moments(given) if is_figure else []
        if is_figure:
            nodes = NODES if moments else TREE_NODES
        else:
            nodes = given.whole("nodes", 1, 10 * NODES) or NODES
        choices(problem, request)  # a mistyped name is refused before anything is read
        case = Instances.of(problem, given).one("a figure" if is_figure else "a page")
        endings = (*ENDINGS, FIGURE)
        output = output_path(given, "output", endings, problem) if given["output"] else None
        return cls(problem, case, request, nodes, output, is_figure, moments)


def _moments(given: Arguments) -> list[Moment]:
    if given["nodes"] is None:
        return []
    words = re.findall(r"[^,\s]+", str(given["nodes"]))
    found = [re.fullmatch(r"([1-9][0-9]{0,8})(?:\.([0-9]{1,9}))?", word) for word in words]
    if not (all(found) and 0 < len(found) <= MOST_MOMENTS):
        raise BadInput(
            f"for a figure, --nodes lists up to {MOST_MOMENTS} nodes, counted from 1, as in "
            f"--nodes 1,2,5; not {given['nodes']!r}"
        )
    return [Moment(int(each[1]), int(each[2]) if each[2] else None) for each in found if each]


def from_words(words: Sequence[str]) -> Options:
    parser = Parser(
        "explore PUZZLE [ARGUMENTS] -o PAGE.html",
        "Write a page that replays two searches side by side, or a still figure of them.",
    )
    parser.option("-o --output", "PAGE.html", "the file to write; FILE.svg is a figure")
    parser.option(
        "--nodes",
        "N",
        f"cut each trace off here (default: {NODES:,}); "
        "for a figure, the nodes to draw, as in 1,2,5 (default: the tree)",
    )
    parser.one_of("task", first="stop at the first solution")
    add_instance_options(parser)
    add_solver_options(parser, backend=WATCHABLE, seconds=f"{LIMITS.diagnosis:g}")
    options = Options.of(*parser.read_puzzle(words))
    if not options.output:
        raise BadInput("say where to write the page, as in -o page.html")
    return options
