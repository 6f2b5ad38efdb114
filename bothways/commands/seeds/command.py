"""`compare.py seeds PUZZLE [ARGUMENTS]`: how much a search depends on luck, and on restarts."""

import sys
from dataclasses import replace

from bothways import backends
from bothways.commands import instances
from bothways.commands import options as shared
from bothways.commands.sampling import text as tables
from bothways.commands.sampling.work import over_seeds, with_and_without_restarts
from bothways.core.captured import at_solve
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.results import worst_status
from bothways.core.rules import Rules
from bothways.engine.plan import choices
from bothways.engine.references import reference_of
from bothways.formats.values import whole
from bothways.text.phrases import counted
from bothways.text.terminal import Bars, show

SEARCH = "forward-checking+mrv"
MOST_RUNS = 10_000


def run(words: list[str]) -> int:
    parser = shared.Parser(
        "seeds PUZZLE [ARGUMENTS] [OPTIONS]",
        "Find one solution many times, each time in another random order, with and without "
        "restarts, and show the spread of the work.",
    )
    parser.add_argument("--runs", metavar="K", default="50", help="how many seeds (default: 50)")
    which = "the formulation (default: the first)"
    parser.add_argument("--solvers", metavar="A", action="append", help=which)
    parser.add_argument(
        "--backend", metavar="A,B", action="append", help=f"textbook searches (default: {SEARCH})"
    )
    parser.add_argument("--first", action="store_true", help="this is implied")
    parser.add_argument("--plot", metavar="FILE", help="plot the spread, as PNG or SVG")
    shared.add_file_option(parser)
    shared.add_limit_options(parser, f"{LIMITS.time_slice:g}")
    shared.add_style_options(parser, "a line for each run", "a row for each run", "the tables")
    puzzle, options = instances.read_command(parser, words)
    request, plot = shared.request_from(options), shared.plot_path(options, puzzle)
    count = whole(options.runs, "--runs", 1, MOST_RUNS)
    models = [solver.name for solver in puzzle.solvers if solver.side == "model"]
    if not models:
        raise BadInput(f"seeds runs a model, and {puzzle.name} has none")
    request = replace(
        request,
        task="first",
        solvers=request.solvers or models[:1],
        backends=with_and_without_restarts(backends.choose(request.backends or [SEARCH])),
        timeout=request.timeout or LIMITS.time_slice,
    )
    for choice in choices(puzzle, request):
        if choice.solver.side != "model" or list(choice.backends) != request.backends:
            raise BadInput(f"seeds takes a model by its name alone, such as {models[0]}")
    case = instances.the_one(puzzle, options, "seeds")
    with Bars() as bars:
        samples = over_seeds(puzzle, case, count, request, bars)
    if not samples.total:
        return 130
    title = puzzle.name if reference_of(puzzle) else Rules(puzzle, case.instance).title
    heading = (
        f"{at_solve(title, samples.solve)}, searched in {counted(samples.total, 'random order')}"
    )
    if options.style == "markdown":
        sys.stdout.write(tables.as_markdown(heading, [samples], "seed", tables.by_seed(samples)))
    elif options.style:
        sys.stdout.write(tables.for_programs(tables.seed_records(samples), options.style))
    else:
        show(*tables.render(heading, [samples], "seed", tables.by_seed(samples)))
    if plot:
        from bothways.commands.sampling.plots import plot_tails

        plot_tails(samples, heading, plot)
    return 130 if samples.interrupted else worst_status(samples.verdicts)
