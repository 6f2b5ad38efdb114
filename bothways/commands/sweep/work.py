"""Compare at each size: on one instance, or on many random ones."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

from bothways.commands.common.sampling.result import Samples
from bothways.commands.sweep.options import Options, SampleOptions
from bothways.commands.sweep.result import SampledSweep, Sweep
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.puzzle import Puzzle
from bothways.engine.compare import adapted, compare
from bothways.engine.plan import choices, require_within_limit
from bothways.engine.pool import Pool
from bothways.problem.rules import PuzzleRules


def run(
    options: Options, progress: Progress, each: Callable[[Sweep, int], None] | None = None
) -> Sweep:
    """Solvers are dropped as they become too slow. `each` is told when a size is done."""
    problem, cases, request = options.problem, options.cases, options.request
    # A mistyped name, or a size past the limit, is refused before anything runs.
    for case, choice in product(cases.values(), choices(problem, request)):
        if isinstance(problem, Puzzle):
            require_within_limit(PuzzleRules(problem, case.instance, request.unique), choice.solver)
    sweep = Sweep(options.heading, request.timeout or LIMITS.run)
    with Pool(request.memory) as pool:
        for done, (size, case) in enumerate(cases.items()):
            progress.instances(done, len(cases))
            request = adapted(problem, case, request, pool)
            sweep.reports[size] = found = compare(problem, case, request, pool, progress)
            if each:
                each(sweep, size)
            too_slow = {r.solver for r in found.runs if r.status in ("stopped", "skipped")}
            request = replace(request, dropped=too_slow)
            if found.interrupted or len(too_slow) == len(found.runs):
                break
    return sweep


def run_samples(
    options: SampleOptions, progress: Progress, each: Callable[[SampledSweep], None]
) -> SampledSweep:
    """No solver is dropped, for the work may fall again. `each` gets one size at a time."""
    problem, request, count = options.instances.problem, options.request, options.samples
    points: dict[int, Samples] = {}
    with Pool(request.memory) as pool:
        for done, size in enumerate(options.sizes):
            samples = Samples()
            try:
                for sample in range(count):
                    progress.instances(done * count + sample, len(options.sizes) * count)
                    request = adapted(problem, case := options.case(size, sample), request, pool)
                    found = compare(problem, case, request, pool).whole()
                    samples.add(found, [r.solver for r in found.runs])
            except KeyboardInterrupt:
                samples.interrupted = True
            if samples.total:
                points[size] = samples
                each(SampledSweep(options.heading, {size: samples}))
            if samples.interrupted:
                break
    return SampledSweep(options.heading, points, samples.interrupted)
