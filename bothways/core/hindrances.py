"""Why we could not use someone's function as it is. None of these shows that it is wrong."""

from enum import Enum, auto

WRAPPER = "wrapper"  # the usual name for a function that adapts another


class Obstacle(Enum):
    LOADING = auto()  # its file fails while it is imported
    MISSING_PACKAGE = auto()
    INPUT = auto()  # it reads standard input
    PARAMETERS = auto()  # it wants some that the puzzle does not have
    FIXED = auto()  # it solves one instance, whatever it is asked
    MISFIT = auto()  # it treats a value as one of another type, and that may be our argument
    PRINTS = auto()
    UNREADABLE = auto()  # what it returns
    ONLY_ONE = auto()  # it gives one solution, where all were wanted
    OBJECTS = auto()  # it raises a ValueError of its own, which may be its word for "no solution"

    @property
    def is_before_the_call(self) -> bool:
        """Then neither the instance nor its form makes any difference."""
        return self.value <= Obstacle.FIXED.value
