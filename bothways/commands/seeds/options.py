"""Which model to search, with which textbook searches, and how many times."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bothways import backends
from bothways.commands.common.arguments import Style, plot_path, request_from, with_model_options
from bothways.commands.common.instances import Instances
from bothways.commands.common.parser import (
    Parser,
    add_backend_option,
    add_instance_options,
    add_limit_options,
)
from bothways.core.errors import BadInput, brief
from bothways.core.limits import LIMITS
from bothways.core.problem import Problem
from bothways.core.puzzle import Case
from bothways.engine.plan import Request, choices

SEARCH = "forward-checking+mrv"
RUNS, MOST_RUNS = 50, 10_000


@dataclass(frozen=True)
class Options:
    problem: Problem
    case: Case
    request: Request
    runs: int
    style: Style = None
    plot: Path | None = None


def from_words(words: Sequence[str]) -> Options:
    problem, given = _parser().read_puzzle(words)
    problem = with_model_options(problem, given)
    request, plot = request_from(given), plot_path(given, problem)
    runs = given.whole("runs", 1, MOST_RUNS) or RUNS
    models = [solver.name for solver in problem.solvers if solver.side == "model"]
    if not models:
        raise BadInput(f"seeds runs a model, and {problem.name} has none")
    request = replace(
        request,
        task="first",
        solvers=request.solvers or models[:1],
        backends=_with_and_without_restarts(backends.choose(request.backends or [SEARCH])),
        timeout=request.timeout or LIMITS.time_slice,
    )
    for choice in choices(problem, request):
        if choice.solver.side != "model" or list(choice.backends) != request.backends:
            raise BadInput(f"seeds takes a model by its name alone, such as {models[0]}")
    case = Instances.of(problem, given).one("seeds")
    return Options(problem, case, request, runs, given["style"], plot)


def _parser() -> Parser:
    parser = Parser(
        "seeds PUZZLE [ARGUMENTS] [OPTIONS]",
        "Find one solution many times, each time in another random order, with and without "
        "restarts, and show the spread of the work.",
    )
    parser.option("--runs", "K", f"how many seeds (default: {RUNS})")
    parser.option("--solvers", "A", "the formulation (default: the first)", action="append")
    add_backend_option(parser, f"textbook searches (default: {SEARCH})")
    parser.one_of("task", first="this is implied")
    parser.option("--plot", "FILE", "plot the spread, as PNG or SVG")
    add_instance_options(parser)
    add_limit_options(parser, f"{LIMITS.time_slice:g}")
    parser.one_of(
        "style",
        json="print a line for each run",
        csv="print a row for each run",
        markdown="print the tables",
    )
    return parser


def _with_and_without_restarts(searches: Sequence[str]) -> list[str]:
    for name in searches:
        if not backends.capabilities(name).takes_seed:
            raise BadInput(f"seeds needs a textbook search such as mac+mrv, not {brief(name)}")
        if backends.capabilities(name).is_random:
            raise BadInput(f"seeds adds the seed and the restarts, so leave them out of {name}")
    return [name + option for name in searches for option in ("", "+restarts")]
