"""See the incumbents of a lesson's branch and bound, which yields nothing until it has a proof.

Such a search keeps its best value in a nonlocal variable. So a copy of it reports its node
wherever it assigns to one, and the puzzle says what that node amounts to.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from bothways.core.plain import Solution, as_tuples, plain
from bothways.core.sources import Function
from bothways.process.messages import Message, Send
from bothways.solvers.copies import edited


@dataclass(frozen=True)
class BestNode(Message):
    """The node at which the search's best value has just changed."""

    seconds: float
    partial: Solution
    watched: dict[str, Any]


def reporting(function: Function, watched: Sequence[str], send: Send) -> Function:
    """A copy of the lesson's function that sends each `BestNode`. Call it straight away."""
    latest = None

    def assigned(values: list[Any], partial: Any, variables: dict[str, Any]) -> None:
        nonlocal latest
        if values != latest:  # or else this is a tie
            latest = values
            seen = {
                name: as_tuples(plain(variables[name])) for name in watched if name in variables
            }
            send(BestNode(perf_counter() - start, as_tuples(plain(partial)), seen))

    copy = edited(function, _report_assignments, _assigned=assigned)
    start = perf_counter()
    return copy or function


def _report_assignments(search: ast.FunctionDef) -> None:
    shared = [name for s in search.body if isinstance(s, ast.Nonlocal) for name in s.names]
    report = f"_assigned([{', '.join(shared)}], {search.args.args[0].arg}, locals())"

    class Reporting(ast.NodeTransformer):
        def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
            parts = (part for target in node.targets for part in ast.walk(target))
            if any(isinstance(part, ast.Name) and part.id in shared for part in parts):
                return [node, *ast.parse(report).body]
            return [node]

    Reporting().visit(search)
