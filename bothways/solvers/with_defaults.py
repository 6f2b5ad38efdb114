"""A puzzle's formulation as a function that takes the instance alone."""

from dataclasses import dataclass
from typing import Any

from bothways.core.plain import Instance
from bothways.core.sources import Function, Source
from bothways.solvers.shapes import arguments_for


@dataclass(frozen=True)
class WithDefaults:
    source: Source
    defaults: Instance  # the puzzle's, for the parameters that the function insists on

    @property
    def family(self) -> object:
        return self.source.family

    def load(self) -> Function:
        function = self.source.load()

        def build(**instance: Any) -> Any:
            return function(**arguments_for(function, instance, self.defaults))

        return build

    def idea(self) -> str:
        return self.source.idea()
