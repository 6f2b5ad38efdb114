"""Give a solver with fixed-size integers the exact optimum of any objective."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bothways.backends import Emit, Prepare, Search


def in_stages(prepare: Prepare, largest: int) -> Prepare:
    """`largest` is the greatest magnitude that the solver's integers can safely take."""

    def prepare_stages(model: Any, wanted: Sequence[int], first: bool) -> Search:
        # Every command imports this module to see what is installed, and few need OR-Tools.
        from bothways.model.cpsat.readback import read_objective
        from bothways.model.cpsat.stages import last_stage, size

        objective = read_objective(model)
        if not objective or (not objective.floating and size(model, objective.minimise) <= largest):
            return prepare(model, wanted, first)

        def search(emit: Emit) -> dict[str, int]:
            work: Counter[str] = Counter()

            def solve(stage: Any) -> tuple[int, ...] | None:
                found: list[tuple[int, ...]] = []
                work.update(prepare(stage, range(len(stage.proto.variables)), True)(found.append))
                return found[0] if found else None

            if (last := last_stage(model, objective.minimise, largest, solve)) is not None:
                work.update(prepare(last, wanted, first)(emit))
            return dict(work)

        return search

    return prepare_stages
