"""The instances that a command line names: one in its arguments, or any number in a file.

A puzzle's own command line is the signature of its `read`: each positional parameter is an
argument, and each keyword-only one an option, which may be repeated if its default is a tuple.
"""

import argparse
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from bothways.commands.options import Parser, add_model_options
from bothways.core.errors import BadInput
from bothways.core.introspection import signature_of
from bothways.core.puzzle import Case, Puzzle
from bothways.engine.problems import find_problem
from bothways.engine.references import adjusted, patterns_in, reference_of
from bothways.formats.instances import from_caller, from_json, from_lines, from_words, usage
from bothways.formats.lines import Ahead, opened
from bothways.formats.ranges import RANGE, sizes_in
from bothways.formats.values import whole

PATIENCE = 20  # a file that starts with this many errors is the wrong file


def read_command(parser: Parser, words: Sequence[str]) -> tuple[Puzzle, argparse.Namespace]:
    """Read `PUZZLE [ARGUMENTS] [OPTIONS]`, where the puzzle brings options of its own."""
    if not words or words[0].startswith("-"):
        parser.read(words)  # this prints the help, if that was the request
        raise BadInput(f"name the puzzle first: {parser.usage}")
    puzzle = find_problem(words[0])
    return read_options(parser, puzzle, words[1:])


def read_options(
    parser: Parser, puzzle: Puzzle, words: Sequence[str], redundant: bool = False
) -> tuple[Puzzle, argparse.Namespace]:
    if not reference_of(puzzle):
        add_puzzle_options(parser, puzzle)
        return puzzle, parser.read(words)
    add_model_options(parser, redundant)
    options = read_with_script_arguments(parser, words)
    return with_model_options(puzzle, options), options


def read_with_script_arguments(parser: Parser, words: Sequence[str]) -> argparse.Namespace:
    split = words.index("--") if "--" in words else len(words)
    options = parser.read(words[:split])
    options.words += words[split + 1 :]
    return options


def with_model_options(puzzle: Puzzle, options: argparse.Namespace) -> Puzzle:
    if options.vars is not None and not patterns_in(options.vars):
        raise BadInput("--vars needs at least one name or pattern")
    solve = None if options.solve is None else whole(options.solve, "--solve", 1)
    return adjusted(puzzle, patterns_in(options.vars or ""), solve)


def add_puzzle_options(parser: Parser, puzzle: Puzzle) -> None:
    for p in signature_of(puzzle.read).parameters.values():
        if p.kind is p.KEYWORD_ONLY:
            action = {tuple: "append", bool: "store_true"}.get(type(p.default), "store")
            flag, dest = "--" + p.name.replace("_", "-"), f"puzzle_{p.name}"
            try:
                others = [
                    alias for alias, meaning in puzzle.wording.aliases.items() if meaning == flag
                ]
                parser.add_argument(flag, *others, dest=dest, action=action, help=argparse.SUPPRESS)
            except argparse.ArgumentError:
                raise BadInput(f"{puzzle.name} cannot have an option {flag}: it is taken") from None


def puzzle_options(options: argparse.Namespace) -> dict[str, Any]:
    return {
        name.removeprefix("puzzle_"): value
        for name, value in vars(options).items()
        if name.startswith("puzzle_") and value not in (None, False)
    }


@contextmanager
def given(puzzle: Puzzle, options: argparse.Namespace) -> Iterator[Iterator[Case | BadInput]]:
    named = puzzle_options(options)
    if options.instance is not None:
        if options.words or named or options.file is not None:
            raise BadInput("--instance describes the whole instance, so give nothing else with it")
        as_is = bool(reference_of(puzzle))
        yield iter([from_caller(puzzle, from_json(options.instance, as_is))])
        return
    if options.file is None:
        yield iter([from_words(puzzle, options.words, named)])
        return
    if not puzzle.read_file:
        raise BadInput(f"{puzzle.name} reads no files; expected: {puzzle.name} {usage(puzzle)}")
    if options.words:
        raise BadInput(f"give either --file or {options.words[0]!r}, not both")
    for name in named.keys() - signature_of(puzzle.read_file).parameters.keys():
        raise BadInput(f"--{name} cannot be combined with --file; put it in the file")
    with opened(options.file) as lines:
        cases = Ahead(from_lines(puzzle, lines, named))
        if not any(isinstance(cases.peek(distance), Case) for distance in range(PATIENCE)):
            first = cases.peek()
            assert isinstance(first, BadInput)
            raise first
        yield cases


def the_one(puzzle: Puzzle, options: argparse.Namespace, output: str) -> Case:
    with given(puzzle, options) as cases:
        case = next(cases)
        if isinstance(case, BadInput):
            raise case
        if next(cases, None):
            raise BadInput(f"{output} shows one instance, and {options.file} holds several")
    return case


def count(puzzle: Puzzle, options: argparse.Namespace) -> int | None:
    """How many instances the file holds, if it can be read twice and that is quick."""
    if (
        options.file == "-"
        or not os.path.isfile(options.file)
        or os.path.getsize(options.file) > 2e6
    ):
        return None
    with opened(options.file) as lines:
        return sum(1 for _ in from_lines(puzzle, lines, puzzle_options(options)))


def has_range(options: argparse.Namespace) -> bool:
    return any(map(RANGE.search, [*options.words, options.instance or ""]))


def sizes(options: argparse.Namespace, step: int = 1) -> range:
    """Of the one range, such as 4..8, among the arguments."""
    return sizes_in(" ".join([*options.words, options.instance or ""]), step)


def of_size(puzzle: Puzzle, options: argparse.Namespace, size: int) -> Case:
    instance = options.instance and re.sub(
        f'"{RANGE.pattern}"|{RANGE.pattern}', str(size), options.instance
    )
    words = [RANGE.sub(str(size), word) for word in options.words]
    sized = vars(options) | {"words": words, "instance": instance, "file": None}
    return the_one(puzzle, argparse.Namespace(**sized), "a size")


def by_size(puzzle: Puzzle, options: argparse.Namespace, step: int = 1) -> dict[int, Case]:
    return {size: of_size(puzzle, options, size) for size in sizes(options, step)}
