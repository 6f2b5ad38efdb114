"""Search one instance with each model on each backend, under each seed."""

from contextlib import closing
from dataclasses import replace

from bothways import backends
from bothways.commands.common.sampling.result import Samples
from bothways.commands.seeds.options import Options
from bothways.commands.seeds.result import Seeds
from bothways.core.errors import BadInput
from bothways.core.progress import Progress
from bothways.core.puzzle import Case
from bothways.engine.attempt import Attempt
from bothways.engine.compare import judged, running
from bothways.engine.pool import Pool
from bothways.engine.runner import Runner
from bothways.engine.schedule import run_all
from bothways.engine.store import Store


def run(options: Options, progress: Progress) -> Seeds:
    """A script is run only once, so that the seed is all that differs."""
    request, samples = options.request, Samples()
    with (
        Pool(request.memory) as pool,
        running(options.problem, options.case, request, pool) as runner,
    ):
        try:
            for seed in range(options.runs):
                progress.instances(seed, options.runs)
                _sample(runner, options.case, seed, samples)
        except KeyboardInterrupt:
            if not samples.total:
                raise
            samples.interrupted = True
    rules = runner.rules
    return Seeds(rules.title, samples, rules.sense, options.is_textbook, request.timeout or 0)


def _sample(runner: Runner, case: Case, seed: int, samples: Samples) -> None:
    option = f"+{backends.capabilities(runner.request.backends[0]).seed_option}={seed}"
    request = replace(runner.request, backends=[name + option for name in runner.request.backends])
    attempts: list[Attempt] = []
    with closing(Store()) as store:
        seeded = replace(runner, request=request, store=store)
        run_all(seeded, attempts)
        found = judged(seeded, case, attempts).whole()
    for each in attempts:
        if not each.portable and (each.run.status == "complete" or each.collector.received):
            raise BadInput(f"seeds needs a CpModel, and {each.run.function} does not return one")
    samples.add(found, [each.solver.removesuffix(option) for each in found.runs])
