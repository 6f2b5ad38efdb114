"""The order in which a check draws its inputs: small ones first, and none twice."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, takewhile
from random import Random
from typing import Generic, TypeVar

from bothways.commands.check.result import LARGEST
from bothways.commands.check.shrinking import spelled

T = TypeVar("T")

AT_FIRST = 3  # inputs of each size
PER_SIZE = 12
DRAWS = 500  # with nothing new that the subject takes, after which the inputs have run out


class InputSource(Generic[T]):
    """Draws inputs with their sizes, and is told how each one went."""

    def __init__(
        self, edge_cases: Callable[[], Iterable[T]], random: Callable[[Random, int], T], seed: int
    ) -> None:
        self.ceiling = LARGEST  # larger sizes are too slow to linger on
        self.reached = 0  # the largest size that has passed, even with an input that is not new
        self._edge_cases, self._random, self._rng = edge_cases, random, Random(seed)
        self._passed: dict[str, bool] = {}  # by the text of each input that has been tried
        self._skipped = 0  # inputs since the subject last took one

    def note(self, size: int, value: T, passed: bool, skipped: bool) -> None:
        self._passed[spelled(value)] = passed
        self._skipped = self._skipped + 1 if skipped else 0
        self.reached = max(self.reached, size if passed else 0)

    def up_to_ceiling(self) -> Iterator[tuple[int, T]]:
        """New inputs until they run out. The ceiling may come down meanwhile."""
        return self._new(self._rounds())

    def of_size(self, size: int) -> Iterator[tuple[int, T]]:
        """New inputs of this size, until they run out."""
        return self._new((size, self._random(self._rng, size)) for _ in count())

    def can_grow(self) -> bool:
        """Whether there are larger inputs than it has reached. Many generators stop early."""

        def samples(size: int) -> list[str]:
            return [spelled(self._random(Random(seed), size)) for seed in range(10)]

        size = self.reached
        return size < LARGEST and (not size or samples(size) != samples(LARGEST))

    def _new(self, draws: Iterable[tuple[int, T]]) -> Iterator[tuple[int, T]]:
        drawn = set[str]()  # some of these may still be under way
        repeats = self._skipped = 0
        for size, value in draws:
            repeats += 1
            if repeats + self._skipped > DRAWS:
                return
            if self._passed.get(key := spelled(value)):
                self.reached = max(self.reached, size)
            elif key not in self._passed and key not in drawn:
                drawn.add(key)
                repeats = 0
                yield size, value

    def _rounds(self) -> Iterator[tuple[int, T]]:
        rng = self._rng
        yield from ((0, value) for value in self._edge_cases())
        # A slow subject gets few inputs, so visit every size before lingering on any.
        for many in (AT_FIRST, PER_SIZE):
            sizes = (size for size in count(1) for _ in range(many))
            for size in takewhile(lambda size: size <= self.ceiling, sizes):
                yield size, self._random(rng, size)
        while True:
            size = min(rng.randint(1, self.ceiling + 1), rng.randint(2, 2 * LARGEST), self.ceiling)
            yield size, self._random(rng, size)
