"""Give a solver with fixed-size integers the exact optimum of any objective."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bothways.backends import UNMONITORED, Emit, Monitor, Prepare, Search


def in_stages(prepare: Prepare, largest: int) -> Prepare:
    """`largest` is the greatest magnitude that the solver's integers can safely take."""

    def prepare_stages(model: Any, wanted: Sequence[int], first: bool) -> Search:
        # Every command imports this module to see what is installed, and few need OR-Tools.
        from bothways.model.cpsat.readback import read_objective
        from bothways.model.cpsat.stages import last_stage, size

        objective = read_objective(model)
        if not objective or (not objective.floating and size(model, objective.minimise) <= largest):
            return prepare(model, wanted, first)

        def search(emit: Emit, monitor: Monitor = UNMONITORED) -> dict[str, int]:
            work: Counter[str] = Counter()
            staged = Restated(monitor, wanted)

            def solve(stage: Any) -> tuple[int, ...] | None:
                found: list[tuple[int, ...]] = []
                every = range(len(stage.proto.variables))
                work.update(prepare(stage, every, True)(found.append, staged))
                return found[0] if found else None

            last = last_stage(model, objective.minimise, largest, solve, staged.enter)
            if last is not None:
                staged.places = range(len(wanted))
                work.update(prepare(last, wanted, first)(emit, staged))
            return dict(work)

        return search

    return prepare_stages


class Restated(Monitor):
    """Passes on what a search reports: only the wanted variables, and in the whole's units."""

    def __init__(self, whole: Monitor, places: Sequence[int]) -> None:
        self.places = places  # of the wanted variables, among those that the search reports
        self._whole, self._unit, self._shift = whole, 1, 0

    def enter(self, unit: int, shift: int) -> None:
        self._unit, self._shift = unit, shift

    def improved(self, values: tuple[int, ...]) -> None:
        self._whole.improved(tuple([values[at] for at in self.places]))

    def bounded(self, least: int) -> None:
        self._whole.bounded(self._unit * least + self._shift)
