"""`compare.py sweep PUZZLE FIRST..LAST --samples K`: many random instances of each size."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from bothways.commands import instances
from bothways.commands.sampling import text as tables
from bothways.commands.sampling.result import Samples
from bothways.commands.sampling.work import over_instances
from bothways.core.errors import BadInput
from bothways.core.introspection import signature_of
from bothways.core.puzzle import Case, Puzzle
from bothways.core.results import worst_status
from bothways.core.rules import Rules
from bothways.engine.plan import Request, choices
from bothways.formats.instances import usage
from bothways.formats.ranges import RANGE
from bothways.formats.values import whole
from bothways.text.phrases import counted
from bothways.text.terminal import Bars, show

MOST_SAMPLES = 10_000


def run(
    puzzle: Puzzle, options: argparse.Namespace, step: int, request: Request, plot: Path | None
) -> int:
    count = whole(options.samples, "--samples", 1, MOST_SAMPLES)
    if not hasattr(options, "puzzle_seed"):
        raise BadInput(f"--samples needs random instances, and {puzzle.name} has no option --seed")
    if options.count or options.instance:
        flag = "--count" if options.count else "--instance"
        raise BadInput(f"--samples cannot be combined with {flag}")
    start = whole(options.puzzle_seed or 0, "--seed", 0)
    usual = puzzle.references if request.backends else puzzle.references[:1]
    request = replace(request, task="first", solvers=request.solvers or usual, diagnose=False)
    choices(puzzle, request)

    def case(size: int, sample: int) -> Case:
        seeded = vars(options) | {"puzzle_seed": str(start + sample)}
        return instances.of_size(puzzle, argparse.Namespace(**seeded), size)

    sizes = instances.sizes(options, step)
    for size in sizes:  # one that is out of bounds is refused before anything runs
        first = case(size, 0)
    if Rules(puzzle, first.instance).sense:
        raise BadInput(
            "--samples asks whether there is a solution, and this asks for the best one; "
            f"give a bound: {puzzle.name} {usage(puzzle)}"
        )
    points: dict[int, Samples] = {}
    with Bars() as bars:
        for size, samples in over_instances(puzzle, sizes, count, case, request, bars):
            if options.style in ("json", "csv"):  # programs get each size as soon as it is done
                records = tables.size_records(size, samples)
                with bars.aside():
                    print(
                        tables.for_programs(records, options.style, not points), end="", flush=True
                    )
            if samples.total:
                points[size] = samples
    named = instances.puzzle_options(options).items()
    given = [puzzle.name, *options.words, *(f"--{name} {value}" for name, value in named)]
    heading = f"{' '.join(given)}, {counted(count, 'sample')} of each size"
    solvers = {solver for each in points.values() for solver in each.runs}
    by = f", by {solvers.pop()}" if len(solvers) == 1 else ""
    report = heading + by, points.values(), "sample", tables.by_size(points)
    if options.style == "markdown":
        sys.stdout.write(tables.as_markdown(*report))
    elif not options.style:
        show(*tables.render(*report))
    if plot and points:
        from bothways.commands.sampling.plots import plot_transition

        plot_transition(points, heading, _across(puzzle, options), plot)
    verdicts = (verdict for each in points.values() for verdict in each.verdicts)
    return 130 if samples.interrupted else worst_status(verdicts)


def _across(puzzle: Puzzle, options: argparse.Namespace) -> str:
    """What the range stands for, such as the edges, or else the argument that it is."""
    for word, name in zip(options.words, signature_of(puzzle.read).parameters):
        if RANGE.fullmatch(word):
            return name
    meanings = puzzle.wording.ranges.items()
    return next(
        (name for form, name in meanings if re.search(form, " ".join(options.words))), "size"
    )
