"""The options that commands share, and a parser whose complaints are one line long."""

import argparse
import contextlib
import math
import os
import re
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from bothways import backends
from bothways.core.errors import BadInput, unknown
from bothways.core.limits import LIMITS
from bothways.core.puzzle import Puzzle, Solver
from bothways.engine.plan import Request, Spread
from bothways.formats.values import positive, whole
from bothways.solvers.loading import in_file
from bothways.text.installing import require_extra
from bothways.text.output import writable
from bothways.text.phrases import printable, program

USUAL_SECONDS = f"{LIMITS.run:g}, or {LIMITS.named:g} for a solver you name"


def complain(message: object, details: str | None = None) -> None:
    with contextlib.suppress(OSError):
        print("bothways:", printable(str(message)).replace("\n", "\\n"), file=sys.stderr)
        if details:
            print(textwrap.indent(printable(details), "  "), file=sys.stderr)


class Parser(argparse.ArgumentParser):
    def __init__(self, usage: str, description: str | None = None) -> None:
        usage = f"{program()} {usage}".replace("%", "%%")
        super().__init__(usage=usage, description=description, allow_abbrev=False)
        self._negative_number_matcher = re.compile(r"-\d|[-.\dA-P]{16}")  # values, not options
        self.add_argument("words", nargs="*", help=argparse.SUPPRESS)
        self._yielding: dict[str, dict[str, Any]] = {}

    def add_unless_taken(self, flag: str, **details: Any) -> None:
        """An option that gives way to a puzzle's own of that name, which may be the older one."""
        self._yielding[flag] = details
        self.set_defaults(**{flag[2:].replace("-", "_"): details.get("default")})

    def error(self, message: str) -> NoReturn:
        raise BadInput(message)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", flush=True)  # argparse would hide a failure to write

    def read(self, words: Sequence[str]) -> argparse.Namespace:
        for flag, details in self._yielding.items():
            if flag not in self._option_string_actions:
                self.add_argument(flag, **details)
        options, extra = self.parse_known_intermixed_args(words)
        if extra:
            raise unknown("option", extra[0].partition("=")[0], self._option_string_actions)
        return options


def add_solver_options(
    parser: Parser,
    backend: str = ",".join(backends.DEFAULT),
    seconds: str = USUAL_SECONDS,
) -> None:
    parser.add_argument(
        "--solvers",
        metavar="A,B",
        action="append",
        help="rungs and formulations by name, or the groups handwritten, models and all",
    )
    parser.add_argument(
        "--backend",
        metavar="A,B",
        action="append",
        help=f"what the models run on (default: {backend})",
    )
    parser.add_argument(
        "--with",
        dest="user_solvers",
        metavar="FILE.py:FUNCTION",
        action="append",
        help="add your own backtracker, counter or model",
    )
    add_limit_options(parser, seconds)


def add_limit_options(parser: Parser, default: str) -> None:
    parser.add_argument("--timeout", metavar="S", help=f"seconds for each run (default: {default})")
    parser.add_argument(
        "--memory", metavar="GB", help=f"memory for each run (default: {Request.memory:g})"
    )


def add_task_options(parser: Parser) -> None:
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--count", action="store_true", help="only count the solutions")
    task.add_argument("--first", action="store_true", help="find one solution (an optimal one)")
    parser.add_argument("--unique", action="store_true", help="solutions up to symmetry")


def add_comparison_options(parser: Parser, seconds: str = USUAL_SECONDS) -> None:
    add_task_options(parser)
    add_solver_options(parser, seconds=seconds)
    parser.add_argument("--plot", metavar="FILE", help="plot a sweep or a file, as PNG or SVG")
    parser.add_argument("--repeat", metavar="K", help="time each run K times: median and range")
    each = ("one object", "a row per run", "a table")
    add_style_options(parser, *(f"{what} for each instance" for what in each))


def add_style_options(parser: Parser, json: str, csv: str, markdown: str) -> None:
    style = parser.add_mutually_exclusive_group()
    for name, what in (("json", json), ("csv", csv), ("markdown", markdown)):
        style.add_argument(
            f"--{name}", dest="style", action="store_const", const=name, help=f"print {what}"
        )


def add_file_option(parser: Parser) -> None:
    parser.add_argument("--file", metavar="F", help="read instances from a file, or - for stdin")
    parser.add_argument("--instance", metavar="JSON", help="or give one as --json prints it")


def add_model_options(parser: Parser, redundant: bool = False) -> None:
    if redundant:
        parser.add_argument(
            "--redundant",
            action="store_true",
            help="name a model's lines that follow from the others",
        )
    parser.add_argument(
        "--vars", metavar="PATTERNS", help="the variables of a model's solution, as in 'x*,y*'"
    )
    parser.add_argument(
        "--solve", metavar="K", help="take a script's model at its K-th call to solve"
    )


def add_solving_options(parser: Parser) -> None:
    add_file_option(parser)
    add_comparison_options(parser)
    parser.add_argument("--show", metavar="K|all", help="draw solutions, in sorted order")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--workers", metavar="K", help="spread a long count, or a file, over K cores"
    )
    where.add_argument("--cluster", metavar="ADDRESS", help="or over a Dask cluster")
    parser.add_argument("--checkpoint", metavar="FILE", help="make a long count resumable")


def shared_help() -> str:
    parser = Parser("")
    add_solving_options(parser)
    add_model_options(parser, redundant=True)
    parser.add_argument("--version", action="store_true", help="print the version")
    return "\n" + parser.format_help().partition("\n\n")[2]


def request_from(options: argparse.Namespace) -> Request:
    given = vars(options).get
    show = given("show")
    user_solvers = {in_file(reference): reference for reference in given("user_solvers") or ()}
    return Request(
        task="count" if given("count") else "first" if given("first") else "all",
        unique=bool(given("unique")),
        spread=_spread(given("workers"), given("cluster"), given("checkpoint")),
        solvers=_names(given("solvers"), "--solvers"),
        backends=_names(given("backend"), "--backend"),
        user_solvers=[Solver(reference, source) for source, reference in user_solvers.items()],
        timeout=positive(given("timeout"), "--timeout"),
        memory=positive(given("memory"), "--memory") or Request.memory,
        redundant=bool(given("redundant")),
        repeat=whole(given("repeat") or 1, "--repeat", 1, 1000),
        show=None if show is None else math.inf if show == "all" else whole(show, "--show", 0),
    )


def output_path(
    options: argparse.Namespace, puzzle: Puzzle, flag: str, name: str, endings: Sequence[str]
) -> Path:
    own = puzzle.reference
    inputs: list[str | Path] = [
        in_file(user_solver).path for user_solver in vars(options).get("user_solvers") or ()
    ]
    inputs += filter(
        None,
        [
            vars(options).get("file"),
            os.path.expanduser(own),
            os.path.expanduser(own.rpartition(":")[0]),
        ],
    )
    return writable(name, flag, endings, inputs)


def plot_path(options: argparse.Namespace, puzzle: Puzzle) -> Path | None:
    name = options.plot
    return None if name is None else output_path(options, puzzle, "--plot", name, (".png", ".svg"))


def _spread(workers: str | None, cluster: str | None, checkpoint: str | None) -> Spread:
    if "" in (cluster, checkpoint):
        raise BadInput(f"--{'cluster' if cluster == '' else 'checkpoint'} cannot be empty")
    if cluster:
        require_extra("distributed", "cluster", "--cluster")
    return Spread(
        None if workers is None else whole(workers, "--workers", 1, 1024), cluster, checkpoint
    )


def _names(lists: Sequence[str] | None, option: str) -> list[str]:
    names = [name for each in lists or () for name in re.findall(r"[^,\s]+", each)]
    if lists and not names:
        raise BadInput(f"{option} needs at least one name")
    return names
