"""Compare many times over: on random instances of each size, or with a shuffled search."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bothways.backends.textbook.names import is_textbook, recipe
from bothways.commands.sampling.result import Samples
from bothways.core.errors import BadInput, brief
from bothways.core.progress import Progress
from bothways.core.puzzle import Case, Puzzle
from bothways.engine.compare import compare
from bothways.engine.plan import Request
from bothways.engine.pool import Pool


def over_instances(
    puzzle: Puzzle,
    sizes: Sequence[int],
    count: int,
    case: Callable[[int, int], Case],
    request: Request,
    progress: Progress,
) -> Iterator[tuple[int, Samples]]:
    """`case` makes an instance of a size from a seed. Nothing is dropped: work may fall again."""
    with Pool(request.memory) as pool:
        for done, size in enumerate(sizes):
            samples = Samples()
            try:
                for seed in range(count):
                    progress.instances(done * count + seed, len(sizes) * count)
                    report = compare(puzzle, case(size, seed), request, pool).whole()
                    samples.add(report, [run.solver for run in report.runs])
            except KeyboardInterrupt:
                samples.interrupted = True
            yield size, samples
            if samples.interrupted:
                return


def with_and_without_restarts(searches: Sequence[str]) -> list[str]:
    for name in searches:
        if not is_textbook(name):
            raise BadInput(f"seeds needs a textbook search such as mac+mrv, not {brief(name)}")
        if recipe(name).seed is not None or "restarts" in recipe(name).options:
            raise BadInput(f"seeds adds the seed and the restarts, so leave them out of {name}")
    return [name + option for name in searches for option in ("", "+restarts")]


def over_seeds(
    puzzle: Puzzle, case: Case, count: int, request: Request, progress: Progress
) -> Samples:
    """Each of the request's backends searches the one instance, shuffled by each seed."""
    samples = Samples()
    with Pool(request.memory) as pool:
        try:
            for seed in range(count):
                progress.instances(seed, count)
                option = f"+seed={seed}"
                seeded = replace(request, backends=[name + option for name in request.backends])
                report = compare(puzzle, case, seeded, pool).whole()
                samples.add(report, [run.solver.removesuffix(option) for run in report.runs])
        except KeyboardInterrupt:
            samples.interrupted = True
    return samples
