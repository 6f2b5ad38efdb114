"""Which models to search, on which backends, and under how many seeds."""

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
from bothways.core.problem import Problem, StandaloneModel
from bothways.core.puzzle import Case
from bothways.engine.plan import Request, choices

SEARCH, SOLVER = "forward-checking+mrv", "cpsat"  # for a puzzle, and for a standalone model
TEXTBOOK_RUNS, RUNS, MOST_RUNS = 50, 10, 10_000


@dataclass(frozen=True)
class Options:
    problem: Problem
    case: Case
    request: Request
    runs: int
    is_textbook: bool  # the question is then what restarts do, and not which contender wins
    style: Style = None
    plot: Path | None = None


def from_words(words: Sequence[str]) -> Options:
    problem, given = _parser().read_puzzle(words)
    problem = with_model_options(problem, given)
    request, plot = request_from(given, problem), plot_path(given, problem)
    models = [solver.name for solver in problem.solvers if solver.side == "model"]
    if not models and not request.user_solvers:
        raise BadInput(f"seeds runs a model, and {problem.name} has none; add one with --with")
    usual = SOLVER if isinstance(problem, StandaloneModel) else SEARCH
    engines = backends.choose(request.backends or [usual])
    is_textbook = _are_textbook(engines)
    request = replace(
        request,
        task="first",
        solvers=request.solvers or models[:1],
        only_user_solvers=not models,
        backends=_with_and_without_restarts(engines) if is_textbook else list(engines),
    )
    chosen = choices(problem, request)
    for choice in chosen:
        is_model = choice.solver.side == "model" or choice.solver in request.user_solvers
        if not is_model or list(choice.backends) != request.backends:
            example = f", such as {models[0]}" if models else ""
            raise BadInput(f"seeds takes a model by its name alone{example}")
    share = max(round(LIMITS.seed / (len(chosen) * len(engines)), 2), LIMITS.short_slice)
    timeout = request.timeout or (LIMITS.time_slice if is_textbook else share)
    runs = given.whole("runs", 1, MOST_RUNS) or (TEXTBOOK_RUNS if is_textbook else RUNS)
    case, request = Instances.of(problem, given).one("seeds"), replace(request, timeout=timeout)
    return Options(problem, case, request, runs, is_textbook, given["style"], plot)


def _parser() -> Parser:
    parser = Parser(
        "seeds PUZZLE|MODEL [ARGUMENTS] [OPTIONS]",
        "Find one solution, an optimal one, under many random seeds, to tell a real gain from "
        "luck. CP-SAT compares formulations and settings. A textbook search runs with and without "
        "restarts.",
    )
    about = f"how many seeds (default: {RUNS}, or {TEXTBOOK_RUNS} for a textbook search)"
    parser.option("--runs", "K", about)
    parser.option("--solvers", "A,B", "the formulations (default: the first)", action="append")
    about = "add a formulation of your own"
    parser.option("--with", "FILE.py:FUNCTION", about, dest="user_solvers", action="append")
    add_backend_option(
        parser,
        f"settings of CP-SAT, or textbook searches (default: {SOLVER} for a model by itself, and "
        f"{SEARCH} for a puzzle)",
    )
    parser.one_of("task", first="this is implied")
    parser.option("--plot", "FILE", "plot the spread, as PNG or SVG")
    add_instance_options(parser)
    seconds = (
        f"{LIMITS.seed:g} shared by one seed's runs, or {LIMITS.time_slice:g} for a textbook search"
    )
    add_limit_options(parser, seconds)
    parser.one_of(
        "style",
        json="print a line for each run",
        csv="print a row for each run",
        markdown="print the tables",
    )
    return parser


def _are_textbook(names: Sequence[str]) -> bool:
    """Whether they are all textbook searches. Those that `seeds` cannot run are refused."""
    for name in names:
        if not (option := backends.capabilities(name).seed_option):
            raise BadInput(
                f"seeds needs cpsat, or a textbook search such as mac+mrv, not {brief(name)}"
            )
        if {option, "restarts"} & {word.partition("=")[0] for word in name.split("+")}:
            raise BadInput(f"seeds adds the seed and any restarts, so leave them out of {name}")
    kinds = {backends.capabilities(name).height is not None for name in names}
    if len(kinds) > 1:
        raise BadInput("seeds runs either CP-SAT or textbook searches, so name only one kind")
    return kinds.pop()


def _with_and_without_restarts(searches: Sequence[str]) -> list[str]:
    return [name + option for name in searches for option in ("", "+restarts")]
