"""The instances that a check keeps to: those of one size, or all but some kinds."""

from collections.abc import Callable, Sized
from dataclasses import dataclass
from random import Random

from bothways.commands.check.result import LARGEST
from bothways.core.errors import BadInput
from bothways.core.plain import Instance
from bothways.core.puzzle import Kind, Puzzle
from bothways.formats.instances import from_python
from bothways.problem.rules import PuzzleRules
from bothways.solvers.adapter import Layout
from bothways.text.phrases import stretch

Generator = Callable[[Random, int], Instance]

SAMPLES = 30  # from each step of the generator's scale
TRIES = 2000


def size_of(puzzle: Puzzle, instance: Instance) -> int | None:
    if puzzle.conventions.size:
        return int(PuzzleRules(puzzle, instance).ask(puzzle.conventions.size, "conventions"))
    first = next(iter(instance.values()), None)
    return first if type(first) is int else len(first) if isinstance(first, Sized) else None


def bare(puzzle: Puzzle, like: Instance, size: int) -> Instance | None:
    """The instance that is nothing but this number, such as {"n": 8}, if there is one."""
    key, value = next(iter(like.items()), ("", None))
    try:
        return from_python(puzzle, {key: size}) if type(value) is int else None
    except BadInput:
        return None


def is_of(kind: Kind, puzzle: Puzzle, instance: Instance, solvable: bool) -> bool:
    holds = PuzzleRules(puzzle, instance).ask(kind.holds, "conventions")
    return bool(holds) and not (kind.unsolvable and solvable)


@dataclass(frozen=True)
class Scope:
    puzzle: Puzzle
    size: int | None = None
    without: tuple[Kind, ...] = ()
    layout: Layout | None = None  # of a solver that prints, which is not asked about every instance

    def admits(self, instance: Instance, solvable: bool = True) -> bool:
        if self.layout and (console := self.puzzle.conventions.console):
            suits = PuzzleRules(self.puzzle, instance).ask(console.suits, "console")
            if not suits or self.layout.only not in (None, instance):
                return False
        if self.size is not None and size_of(self.puzzle, instance) != self.size:
            return False
        unusual = (k for k in self.puzzle.conventions.kinds if k.size and k.size == self.size)
        return not any(is_of(k, self.puzzle, instance, solvable) for k in (*self.without, *unusual))

    def narrowed(self, random: Generator) -> Generator:
        """The generator's steps that reach this size, stretched over the whole scale."""
        if self.layout and (built_in := self.layout.only):
            return lambda rng, step: built_in
        if self.size is None:
            return random
        sizes = sizes_from(self.puzzle, random)
        if not (steps := sizes.get(self.size)):
            if only := bare(self.puzzle, random(Random(0), 1), self.size):
                return lambda rng, step: only
            known = f"its sizes are {stretch(sorted(sizes))}" if sizes else "it has no sizes"
            raise BadInput(f"{self.puzzle.name} makes no instance of size {self.size}; {known}")

        def sized(rng: Random, step: int) -> Instance:
            for _ in range(TRIES):
                if self.admits(found := random(rng, steps[(step - 1) * len(steps) // LARGEST])):
                    break
            return found

        return sized


def sizes_from(puzzle: Puzzle, random: Generator) -> dict[int, list[int]]:
    """Each size that the generator makes, and the steps of its scale at which it does."""
    found: dict[int, list[int]] = {}
    rng = Random(0)
    for step in range(1, LARGEST + 1):
        for size in {size_of(puzzle, random(rng, step)) for _ in range(SAMPLES)} - {None}:
            found.setdefault(size or 0, []).append(step)
    return found
