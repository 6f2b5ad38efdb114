"""Search one instance on each backend, shuffled by each seed."""

from dataclasses import replace

from bothways.commands.common.sampling.result import Samples
from bothways.commands.seeds.options import Options
from bothways.commands.seeds.result import Seeds
from bothways.core.problem import StandaloneModel
from bothways.core.progress import Progress
from bothways.engine.compare import adapted, compare
from bothways.engine.pool import Pool
from bothways.problem.rules import PuzzleRules


def run(options: Options, progress: Progress) -> Seeds:
    problem, case, request, samples = options.problem, options.case, options.request, Samples()
    with Pool(request.memory) as pool:
        try:
            request = adapted(problem, case, request, pool)
            for seed in range(options.runs):
                progress.instances(seed, options.runs)
                option = f"+seed={seed}"
                seeded = replace(request, backends=[name + option for name in request.backends])
                found = compare(problem, case, seeded, pool).whole()
                samples.add(found, [each.solver.removesuffix(option) for each in found.runs])
        except KeyboardInterrupt:
            if not samples.total:
                raise
            samples.interrupted = True
    title = (
        problem.name
        if isinstance(problem, StandaloneModel)
        else PuzzleRules(problem, case.instance).title
    )
    return Seeds(title, samples)
