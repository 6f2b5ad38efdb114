"""What to compare: one instance, or a file of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bothways.commands.common.arguments import (
    Arguments,
    Style,
    plot_path,
    request_from,
    spread_from,
    with_model_options,
)
from bothways.commands.common.instances import Instances
from bothways.commands.common.parser import (
    Parser,
    add_comparison_options,
    add_instance_options,
    add_model_options,
)
from bothways.core.errors import BadInput
from bothways.core.problem import Problem, StandaloneModel
from bothways.core.puzzle import Case, Puzzle
from bothways.engine.plan import Request, Spread, choices
from bothways.engine.problems import find_problem
from bothways.formats.instances import usage


@dataclass(frozen=True)
class Options:
    problem: Problem
    case: Case
    request: Request
    style: Style = None
    plot: Path | None = None
    first_then_list: bool = False  # a standalone model's default on the command line

    @classmethod
    def of(cls, problem: Problem, given: Arguments) -> "Options":
        problem = with_model_options(problem, given)
        request = replace(
            request_from(given, problem), spread=spread_from(given), incumbents=True, baselines=True
        )
        plot = plot_path(given, problem)
        if plot and isinstance(problem, Puzzle) and not (problem.minimise or problem.maximise):
            raise nothing_to_plot(problem)
        choices(problem, request)  # this refuses a mistyped name
        return cls(problem, Instances.of(problem, given).one(), request, given["style"], plot)


def nothing_to_plot(problem: Problem) -> BadInput:
    return BadInput(
        f"--plot on one instance draws the objective against time, and {problem.name} has none "
        "here; to plot several instances, use --file or the command sweep"
    )


@dataclass(frozen=True)
class FileOptions:
    instances: Instances
    request: Request
    style: Style = None
    plot: Path | None = None

    @classmethod
    def of(cls, problem: Problem, given: Arguments) -> "FileOptions":
        problem = with_model_options(problem, given)
        request, spread = request_from(given, problem), spread_from(given)
        is_long_count = request.task == "count" and any(solver.split for solver in problem.solvers)
        if is_long_count or spread != Spread(spread.workers):
            request = replace(request, spread=spread)
        else:
            request = replace(request, threads=spread.workers or 1)
        plot = plot_path(given, problem)
        choices(problem, request)  # a mistyped name is refused before anything is read
        return cls(Instances.of(problem, given), request, given["style"], plot)


def from_words(words: Sequence[str]) -> Options | FileOptions:
    problem = find_problem(words[0])
    parser = _parser(f"{words[0]} {usage(problem)} [OPTIONS]", problem.wording.about or None)
    if isinstance(problem, StandaloneModel):
        _add_redundant_option(parser)
    given = parser.read_for(problem, words[1:])
    if given["file"] is not None:
        return FileOptions.of(problem, given)
    has_no_task = given["task"] is None and given["show"] != "all"
    return replace(Options.of(problem, given), first_then_list=has_no_task)


def options_help() -> str:
    """The options of this command, which the program's own help lists."""
    parser = _parser("", None)
    _add_redundant_option(parser)
    add_model_options(parser)
    parser.switch("--version", "print the version")
    return parser.format_help().partition("\n\n")[2]


def _parser(usage: str, description: str | None) -> Parser:
    parser = Parser(usage, description)
    add_instance_options(parser)
    add_comparison_options(parser)
    parser.option("--show", "K|all", "draw solutions, in sorted order")
    parser.option("--workers", "K", "spread a long count, or a file, over K cores")
    parser.option("--cluster", "ADDRESS", "or over a Dask cluster")
    parser.option("--checkpoint", "FILE", "make a long count resumable")
    return parser


def _add_redundant_option(parser: Parser) -> None:
    parser.switch("--redundant", "name a model's lines that follow from the others")
