"""Which searches to record, and where the page goes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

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


@dataclass(frozen=True)
class Options:
    problem: Problem
    case: Case
    request: Request
    nodes: int = NODES
    output: Path | None = None

    @classmethod
    def of(cls, problem: Problem, given: Arguments) -> "Options":
        problem = with_model_options(problem, given)
        request, nodes = request_from(given, problem), given.whole("nodes", 1, 10 * NODES) or NODES
        choices(problem, request)  # a mistyped name is refused before anything is read
        case = Instances.of(problem, given).one("a page")
        output = output_path(given, "output", ENDINGS, problem) if given["output"] else None
        return cls(problem, case, request, nodes, output)


def from_words(words: Sequence[str]) -> Options:
    parser = Parser(
        "explore PUZZLE [ARGUMENTS] -o PAGE.html",
        "Write a page that replays two searches side by side.",
    )
    parser.option("-o --output", "PAGE.html", "the file to write")
    parser.option("--nodes", "N", f"cut each trace off here (default: {NODES:,})")
    parser.one_of("task", first="stop at the first solution")
    add_instance_options(parser)
    add_solver_options(parser, backend=WATCHABLE, seconds=f"{LIMITS.diagnosis:g}")
    options = Options.of(*parser.read_puzzle(words))
    if not options.output:
        raise BadInput("say where to write the page, as in -o page.html")
    return options
