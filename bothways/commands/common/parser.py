"""A parser whose complaints are one line long, and the options that commands share."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NoReturn

from bothways import backends
from bothways.commands.common.arguments import Arguments
from bothways.core.errors import BadInput, unknown
from bothways.core.introspection import signature_of
from bothways.core.limits import LIMITS
from bothways.core.problem import Problem, StandaloneModel
from bothways.engine.plan import Request
from bothways.engine.problems import find_problem
from bothways.text.phrases import program

USUAL_SECONDS = f"{LIMITS.run:g}, or {LIMITS.named:g} for a solver you name"

# argparse takes a word that starts with a dash for an option, so a negative number or a sudoku
# passes through it behind a character that no command line can hold.
_DASHED_VALUE = re.compile(r"-\d|-[-.\dA-P]{15}")
_MASK = "\0"
_OWN = "puzzle:"  # starts the name of a puzzle's own option


class Parser(argparse.ArgumentParser):
    """Turns a command's words into `Arguments`. Those that are not options are its "words"."""

    def __init__(self, usage: str, description: str | None = None) -> None:
        usage = f"{program()} {usage}".replace("%", "%%")
        super().__init__(usage=usage, description=description, allow_abbrev=False)
        self.add_argument("words", nargs="*", type=_unmasked, help=argparse.SUPPRESS)
        self.known = ["-h", "--help"]
        self.flags: dict[str, str] = {}

    def option(self, flags: str, metavar: str, help: str, **details: Any) -> None:
        """Add an option that takes a value. `flags` may be several, as in "-o --output"."""
        words = flags.split()
        self._record(
            self.add_argument(*words, metavar=metavar, help=help, type=_unmasked, **details)
        )

    def switch(self, flags: str, help: str, **details: Any) -> None:
        """Add an option that takes no value."""
        self._record(self.add_argument(*flags.split(), action="store_true", help=help, **details))

    def one_of(self, name: str, **helps: str) -> None:
        """Add switches that exclude each other. The one that is given is the value of `name`."""
        group = self.add_mutually_exclusive_group()
        for value, help in helps.items():
            self._record(
                group.add_argument(
                    f"--{value}", dest=name, action="store_const", const=value, help=help
                )
            )

    def read(self, words: Sequence[str]) -> Arguments:
        masked = [_MASK + word if _DASHED_VALUE.match(word) else word for word in words]
        found, extra = self.parse_known_intermixed_args(masked)
        if extra:
            raise unknown("option", _unmasked(extra[0]).partition("=")[0], self.known)
        values = {name: value for name, value in vars(found).items() if not name.startswith(_OWN)}
        values["puzzle_options"] = {
            name.removeprefix(_OWN): value
            for name, value in vars(found).items()
            if name.startswith(_OWN) and value not in (None, False)
        }
        return Arguments(values, self.flags)

    def read_with_script_arguments(self, words: Sequence[str]) -> Arguments:
        """Everything after `--` is a word, whatever it looks like."""
        ours, theirs = split_at_dashes(words)
        given = self.read(ours)
        return replace(given, values={**given.values, "words": [*given["words"], *theirs]})

    def read_puzzle(self, words: Sequence[str]) -> tuple[Problem, Arguments]:
        """Read `PUZZLE [ARGUMENTS] [OPTIONS]`."""
        if not words or words[0].startswith("-"):
            self.read(words)  # this prints the help, if that was the request
            raise BadInput(f"name the puzzle first: {self.usage}")
        puzzle = find_problem(words[0])
        return puzzle, self.read_for(puzzle, words[1:])

    def read_for(self, problem: Problem, words: Sequence[str]) -> Arguments:
        """Read the words after a puzzle or a model, which brings options of its own."""
        if isinstance(problem, StandaloneModel):
            add_model_options(self)
            return self.read_with_script_arguments(words)
        self._add_own_options(problem)
        return self.read(words)

    def error(self, message: str) -> NoReturn:
        raise BadInput(message)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", flush=True)  # argparse would hide a failure to write

    def _add_own_options(self, problem: Problem) -> None:
        """One for each keyword-only parameter of its `read`. A tuple as default lets it repeat."""
        for p in signature_of(problem.read).parameters.values():
            if p.kind is not p.KEYWORD_ONLY:
                continue
            flag, name = "--" + p.name.replace("_", "-"), _OWN + p.name
            flags = [
                flag,
                *(a for a, meaning in problem.wording.aliases.items() if meaning == flag),
            ]
            if taken := [each for each in flags if each in self.known]:
                raise BadInput(
                    f"{problem.name} cannot have an option {taken[0]}, since this command has one; "
                    f"rename the parameter `{p.name}` of its `read`"
                )
            if type(p.default) is bool:
                self.switch(" ".join(flags), argparse.SUPPRESS, dest=name)
            else:
                action = "append" if type(p.default) is tuple else "store"
                self.option(" ".join(flags), "X", argparse.SUPPRESS, dest=name, action=action)

    def _record(self, action: argparse.Action) -> None:
        self.known += action.option_strings
        self.flags[action.dest] = action.option_strings[0]


def _unmasked(word: str) -> str:
    return word.removeprefix(_MASK)


def split_at_dashes(words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The words before `--`, and those after it."""
    at = words.index("--") if "--" in words else len(words)
    return words[:at], words[at + 1 :]


def add_solver_options(
    parser: Parser, backend: str = ",".join(backends.DEFAULT), seconds: str = USUAL_SECONDS
) -> None:
    about = "rungs and formulations by name, or the groups handwritten, models and all"
    parser.option("--solvers", "A,B", about, action="append")
    add_backend_option(parser, f"what the models run on (default: {backend})")
    about = "add your own backtracker, counter or model"
    parser.option("--with", "FILE.py:FUNCTION", about, dest="user_solvers", action="append")
    add_limit_options(parser, seconds)


def add_backend_option(parser: Parser, help: str) -> None:
    parser.option("--backend", "A,B", help, dest="backends", action="append")


def add_limit_options(parser: Parser, seconds: str) -> None:
    parser.option("--timeout", "S", f"seconds for each run (default: {seconds})")
    parser.option("--memory", "GB", f"memory for each run (default: {Request.memory:g})")


def add_task_options(parser: Parser) -> None:
    parser.one_of(
        "task",
        all="list every solution (for a puzzle, this is the default)",
        count="only count the solutions",
        first="find one solution (an optimal one)",
    )
    parser.switch("--unique", "solutions up to symmetry")


def add_comparison_options(parser: Parser, seconds: str = USUAL_SECONDS) -> None:
    add_task_options(parser)
    add_solver_options(parser, seconds=seconds)
    parser.option("--plot", "FILE", "plot a race, a sweep or a file, as PNG or SVG")
    parser.option("--repeat", "K", "time each run K times: median and range")
    parser.one_of(
        "style",
        json="print one object for each instance",
        csv="print a row per run for each instance",
        markdown="print a table for each instance",
    )


def add_instance_options(parser: Parser) -> None:
    parser.option("--file", "F", "read instances from a file, or - for stdin")
    parser.option("--instance", "JSON", "or give one as --json prints it", dest="instance_json")


def add_model_options(parser: Parser) -> None:
    parser.option("--vars", "PATTERNS", "the variables of a model's solution, as in 'x*,y*'")
    parser.option("--solve", "K", "take a script's model at its K-th call to solve")
