"""For a puzzle whose functions return one answer: make them list solutions, as the others do."""

from collections.abc import Iterator
from functools import wraps
from typing import Any

from bothways.core.domains import read_domains
from bothways.core.errors import Misshapen
from bothways.core.puzzle import Gives
from bothways.core.sources import Function
from bothways.solvers import shapes
from bothways.solvers.adapter import main_argument


def listing(function: Function, gives: Gives) -> Function:
    """The function, with its answer in a list, which is empty if it reports failure."""
    if gives == "solutions":
        return function

    @wraps(function)
    def listed(**arguments: Any) -> Any:
        answer = function(**arguments)
        if shapes.is_model(answer):
            return answer
        if answer is ...:
            raise Misshapen("it returned `...`; fill in that blank")
        if gives == "domains":
            try:
                answer = read_domains(answer, main_argument(arguments))
            except ValueError as error:
                raise Misshapen(f"it {error}") from None
        elif isinstance(answer, Iterator):
            answer = list(answer)
        return [] if answer is None else [answer]

    return listed
