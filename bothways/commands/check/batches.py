"""Hand a subject its inputs in batches, which grow for as long as that saves time."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from bothways.commands.check.result import Skip, Trial
from bothways.commands.check.tally import Tried
from bothways.core.runs import StopReason
from bothways.process import threads

T = TypeVar("T")
Batches = Generator[list[Tried[T]], None, None]

MOST = 1000  # inputs in a batch
GROWTH = 4

_COSTLY_SKIPS = (StopReason.DECLINED, Skip.NO_REFERENCE)


def in_batches(
    attempt_some: Callable[[Sequence[T]], list[Trial]],
    inputs: Iterator[tuple[int, T]],
    is_wanted: Callable[[int], bool],
    at_once: int,
) -> Batches[T]:
    """Try each input whose size is still wanted. `attempt_some` may stop after the first."""
    left_over, many = deque[tuple[int, T]](), GROWTH

    def next_batch() -> list[tuple[int, T]]:
        waiting = chain((left_over.popleft() for _ in range(len(left_over))), inputs)
        return list(islice((new for new in waiting if is_wanted(new[0])), many))

    def attempt(batch: list[tuple[int, T]]) -> list[Tried[T]]:
        nonlocal many
        trials = attempt_some([value for _, value in batch])
        left_over.extendleft(reversed(batch[len(trials) :]))
        # The budget cannot stop a batch, so one must not hold many full comparisons.
        compared = sum(map(_was_compared, trials[1:]))
        fits = GROWTH * len(batch) if len(trials) == len(batch) else 3 * len(trials) // 2
        many = min(max(fits // (1 + GROWTH * compared), 1), MOST)
        return [Tried(*new, trial) for new, trial in zip(batch, trials)]

    while first := next_batch():  # again, if the threads' last batches leave some over
        yield from threads.spread(attempt, chain([first], iter(next_batch, [])), at_once, ahead=2)


def _was_compared(trial: Trial) -> bool:
    is_costly = trial.skipped is not None and trial.skipped[0] in _COSTLY_SKIPS
    return is_costly or bool(trial.comparisons)
