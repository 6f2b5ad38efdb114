"""Compare at each size, dropping the solvers that have become too slow."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from bothways.core.progress import Progress
from bothways.core.puzzle import Case, Puzzle
from bothways.core.results import Comparison
from bothways.core.rules import Rules
from bothways.engine.compare import compare
from bothways.engine.plan import Request, choices, require_within_limit
from bothways.engine.pool import Pool


def at_each_size(
    puzzle: Puzzle, cases: Mapping[int, Case], request: Request, progress: Progress
) -> Iterator[tuple[int, Comparison]]:
    # A mistyped name, or a size past the limit, is refused before anything runs.
    for case, choice in product(cases.values(), choices(puzzle, request)):
        require_within_limit(Rules(puzzle, case.instance, request.unique), choice.solver)
    with Pool(request.memory) as pool:
        for done, (size, case) in enumerate(cases.items()):
            progress.instances(done, len(cases))
            yield size, (found := compare(puzzle, case, request, pool, progress))
            too_slow = {run.solver for run in found.runs if run.status in ("stopped", "skipped")}
            request = replace(request, dropped=too_slow)
            if found.interrupted or len(too_slow) == len(found.runs):
                return
