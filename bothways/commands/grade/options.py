"""Whom to mark, on which instances, and where the feedback goes."""

import glob
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bothways.commands.check.result import LARGEST
from bothways.commands.common.arguments import Arguments, Style, request_from, workers_from
from bothways.commands.common.parser import (
    Parser,
    add_instance_options,
    add_limit_options,
    add_task_options,
)
from bothways.commands.grade.feedback_files import feedback_paths
from bothways.commands.grade.files import is_installed
from bothways.commands.grade.result import Submission
from bothways.commands.grade.sandbox import confinement_for
from bothways.commands.grade.test_set import USUAL_LARGEST, Draw
from bothways.core.errors import BadInput, brief, unknown
from bothways.core.limits import LIMITS
from bothways.core.paths import existing, is_file
from bothways.core.problem import parameters
from bothways.core.puzzle import Case, Puzzle
from bothways.engine.plan import Request
from bothways.engine.problems import find_puzzle
from bothways.formats.instance_lists import read_list
from bothways.formats.instances import from_caller, from_json
from bothways.formats.lines import opened
from bothways.process.sandbox import Confinement
from bothways.solvers.loading import in_file
from bothways.text.output import writable

USAGE = "grade PUZZLE FILE.py... [OPTIONS]"
MOST_THREADS = 4  # unless more are asked for, since each may use all of --memory


@dataclass(frozen=True, kw_only=True)
class Options:
    puzzle: Puzzle
    submissions: Sequence[Submission]
    request: Request
    draw: Draw
    cases: Sequence[Case]  # the teacher's own, in place of drawn ones
    confinement: Confinement
    max_nodes: int | None
    style: Style
    gradescope: Path | None
    feedback: Mapping[Submission, Path]

    @property
    def explain(self) -> bool:
        """Whether any output shows each submission's failure, shrunk and diagnosed."""
        return self.style == "json" or bool(self.feedback or self.gradescope)


def from_words(words: Sequence[str]) -> Options:
    given = _parser().read(words)
    if len(given["words"]) < 2:
        raise BadInput(f"expected: {USAGE}")
    name, *files = given["words"]
    submissions = _submissions(files, given["function"] or "")
    _require_apart(name, submissions)
    puzzle = find_puzzle(name, "grade")
    workers = workers_from(given) or min(os.cpu_count() or 1, MOST_THREADS)
    inputs = [*filter(None, [given["file"], puzzle.reference]), *(s.path for s in submissions)]
    folder = given["feedback"]
    return Options(
        puzzle=puzzle,
        submissions=submissions,
        request=replace(request_from(given), threads=min(workers, len(submissions))),
        draw=_draw(given, puzzle),
        cases=_cases(given, puzzle),
        confinement=confinement_for(given["trusted"], given["gradescope"] is not None),
        max_nodes=given.whole("max_nodes", 1),
        style=given["style"],
        gradescope=_results_path(given["gradescope"], len(submissions), inputs),
        # This makes the folder, so it comes after every other refusal.
        feedback={} if folder is None else feedback_paths(folder, submissions, inputs[:2]),
    )


def _parser() -> Parser:
    parser = Parser(USAGE, "Mark a class's solvers, all on the same instances.")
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
    option("--workers", "K", f"mark K at a time (default: the cores, up to {MOST_THREADS})")
    parser.switch("--trusted", "do not confine the submissions")
    option("--feedback", "FOLDER", "write a Markdown file for each submission")
    option("--gradescope", "FILE", "write results.json, for one submission")
    each = "for each submission"
    parser.one_of("style", json=f"print one object {each}", csv=f"print a row {each}")
    return parser


def _submissions(words: Sequence[str], function: str) -> list[Submission]:
    if function and not all(part.isidentifier() for part in function.split(".")):
        raise BadInput(
            f"--function takes a name, like solve or Solution.solve, not {brief(function)}"
        )
    found: dict[str, dict[str, Submission]] = {}  # by file, and then by the function that is named
    for word in _expanded(words):
        if ".py:" in word and not os.path.exists(word):
            source = in_file(word)
            named, file = source.name, word.rpartition(":")[0]
            submission = Submission(file, source.path, named)
        else:
            named, submission = "", Submission(word, existing(word), function)
        found.setdefault(os.path.abspath(submission.name), {}).setdefault(named, submission)
    # In `*.py ann.py:go`, the second says which function of Ann's to mark.
    return [s for file in found.values() for named, s in file.items() if named or len(file) == 1]


def _require_apart(puzzle: str, submissions: Sequence[Submission]) -> None:
    """The puzzle's file runs unconfined, and would import a random.py that lay beside it."""
    home = existing(puzzle).parent if is_file(puzzle) and os.path.isfile(puzzle) else None
    for each in submissions:
        if each.path.parent == home and is_installed(each.path.stem):
            raise BadInput(
                f"{each.name} lies beside {puzzle}, which would import it in place of the real "
                f"{each.path.stem}; keep the submissions in a folder of their own"
            )


def _expanded(words: Sequence[str]) -> Iterator[str]:
    """The shells of Windows leave a pattern to the program."""
    for word in words:
        matches = [] if os.path.exists(word) else sorted(glob.glob(word, recursive=True))
        yield from matches or [word]


def _results_path(name: str | None, submissions: int, inputs: Sequence[str | Path]) -> Path | None:
    if name is not None and submissions > 1:
        raise BadInput(f"--gradescope is for one submission, and there are {submissions}")
    return None if name is None else writable(name, "--gradescope", (".json",), inputs)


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
    if flags[1:] and flags[0] in ("--file", "--instance"):
        raise BadInput(f"{flags[0]} says which instances to ask, so leave out {flags[1]}")
    if (json := given["instance_json"]) is not None:
        return [replace(from_caller(puzzle, from_json(json)), origin="--instance")]
    if given["file"] is None:
        return []
    with opened(given["file"]) as lines:
        return read_list(puzzle, lines)
