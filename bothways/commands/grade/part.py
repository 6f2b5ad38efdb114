"""One thing to mark: a puzzle, a function, and the options that say what is asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bothways.commands.check.result import LARGEST
from bothways.commands.common.arguments import Arguments, request_from
from bothways.commands.common.parser import (
    Parser,
    add_instance_options,
    add_limit_options,
    add_task_options,
)
from bothways.commands.grade.result import Question
from bothways.commands.grade.test_set import USUAL_LARGEST, Draw
from bothways.core.errors import BadInput, brief, unknown
from bothways.core.limits import LIMITS
from bothways.core.problem import parameters
from bothways.core.puzzle import Case, Puzzle
from bothways.engine.plan import Request
from bothways.engine.problems import find_puzzle
from bothways.formats.instance_lists import read_list
from bothways.formats.instances import from_caller, from_json
from bothways.formats.lines import opened


@dataclass(frozen=True, kw_only=True)
class Part:
    name: str  # empty for a puzzle that is marked by itself
    weight: float
    function: str  # empty if it is to be found
    puzzle: Puzzle
    request: Request
    draw: Draw
    cases: Sequence[Case]  # the teacher's own, in place of drawn ones
    file: str | None  # that they were read from
    max_nodes: int | None
    questions: Sequence[Question] = ()  # those of a handout, which has chosen them already


def add_part_options(parser: Parser) -> None:
    """The options that may differ from one part of an assignment to the next."""
    option = parser.option
    option("--function", "NAME", "the solver in each file (default: find it)")
    add_task_options(parser)
    add_instance_options(parser)
    option("--seed", "N", "for other random instances")
    option("--largest", "K", f"how large, from 1 to {LARGEST} (default: {USUAL_LARGEST})")
    option("--size", "N", "keep to one size, such as 9 for sudoku")
    option("--include", "NAME", "ask for a variant, such as blocked", action="append")
    option("--without", "NAME", "leave out an optional parameter", action="append")
    option("--max-nodes", "K", "a budget of nodes for each instance")
    add_limit_options(parser, f"{LIMITS.instance:g}")


def part_from(wanted: str, given: Arguments) -> Part:
    """The puzzle that is wanted, as the only part."""
    function = given["function"] or ""
    if function and not all(word.isidentifier() for word in function.split(".")):
        raise BadInput(
            f"{given.label('function')} takes a name, like solve or Solution.solve, "
            f"not {brief(function)}"
        )
    puzzle = find_puzzle(wanted, "grade")
    return Part(
        name="",
        weight=1,
        function=function,
        puzzle=puzzle,
        request=request_from(given),
        draw=_draw(given, puzzle),
        cases=_cases(given, puzzle),
        file=given["file"],
        max_nodes=given.whole("max_nodes", 1),
    )


def _draw(given: Arguments, puzzle: Puzzle) -> Draw:
    stated = getattr(parameters(puzzle), "parameters", {}).values()
    optional = [p.name for p in stated if p.default is not p.empty]
    included, excluded = set(given.several("include")), set(given.several("without"))
    for name in (included | excluded) - {*optional}:
        raise unknown(f"optional parameter of {puzzle.name}", name, optional)
    for name in included & excluded:
        raise BadInput(f"give --include {name} or --without {name}, but not both")
    return Draw(
        seed=given.whole("seed") or 0,
        largest=given.whole("largest", 1, LARGEST) or USUAL_LARGEST,
        size=given.whole("size", 0),
        without=sorted({*puzzle.conventions.variants} - included | excluded),
    )


def _cases(given: Arguments, puzzle: Puzzle) -> list[Case]:
    names = ("file", "instance_json", "largest", "size", "include", "without")
    flags = [given.label(name) for name in names if given[name] is not None]
    if flags[1:] and (given["file"], given["instance_json"]) != (None, None):
        raise BadInput(f"{flags[0]} says which instances to ask, so leave out {flags[1]}")
    if (json := given["instance_json"]) is not None:
        return [replace(from_caller(puzzle, from_json(json)), origin="--instance")]
    if given["file"] is None:
        return []
    with opened(given["file"]) as lines:
        return read_list(puzzle, lines)
