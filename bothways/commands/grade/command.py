"""`compare.py grade`: mark a class's solvers, all on the same instances."""

import argparse
import glob
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bothways.commands import options as shared
from bothways.commands.check.result import LARGEST
from bothways.commands.grade import feedback
from bothways.commands.grade.feedback_files import feedback_paths, write_feedback
from bothways.commands.grade.files import is_installed
from bothways.commands.grade.result import Submission
from bothways.commands.grade.sandbox import confinement_for
from bothways.commands.grade.test_set import USUAL_LARGEST, Draw
from bothways.commands.grade.text import as_csv, as_dict, render, warning
from bothways.commands.grade.work import Terms, grade
from bothways.core.errors import BadInput, brief, unknown
from bothways.core.limits import LIMITS
from bothways.core.paths import existing, is_file
from bothways.core.puzzle import Case, Puzzle
from bothways.core.rules import parameters
from bothways.engine.plan import Spread
from bothways.engine.problems import find_problem
from bothways.formats.instance_lists import read_list
from bothways.formats.instances import from_caller, from_json
from bothways.formats.lines import opened
from bothways.formats.values import whole
from bothways.solvers.loading import in_file
from bothways.text.output import writable, write
from bothways.text.terminal import Bars, show

USAGE = "grade PUZZLE FILE.py... [OPTIONS]"
MOST_THREADS = 4  # unless more are asked for, since each may use all of --memory


def run(words: list[str]) -> int:
    options = _parser().read(words)
    if len(options.words) < 2:
        raise BadInput(f"expected: {USAGE}")
    submissions = _submissions(options.words[1:], options.function or "")
    _require_apart(options.words[0], submissions)
    puzzle = find_problem(options.words[0])
    terms = _terms(options, puzzle, len(submissions))
    inputs = [*filter(None, [options.file, puzzle.reference]), *(s.path for s in submissions)]
    results = None
    if options.gradescope is not None:
        if len(submissions) > 1:
            raise BadInput(f"--gradescope is for one submission, and there are {len(submissions)}")
        results = writable(options.gradescope, "--gradescope", (".json",), inputs)
    pages = {}
    if options.feedback is not None:
        pages = feedback_paths(options.feedback, submissions, inputs[:2])
    with Bars() as bars:
        test_set, marked = grade(puzzle, submissions, terms, bars)
    marks = list(marked.values())
    try:
        for submission, mark in marked.items() if pages else ():
            write_feedback(pages[submission], feedback.as_markdown(test_set, mark))
        if results and marks:
            write(results, feedback.as_gradescope(test_set, marks[0]).encode())
    finally:  # neither a full disk nor a closed pipe should cost the other output
        if options.style == "json":
            print("".join(json.dumps(as_dict(test_set, mark)) + "\n" for mark in marks), end="")
        elif options.style == "csv":
            print(as_csv(test_set, marks), end="")
        elif marks:
            show(*render(test_set, marks))
    if not terms.cases and (too_few := warning(test_set)):
        shared.complain(too_few)
    if len(marks) < len(submissions):
        shared.complain(f"interrupted, with {len(marks)} of {len(submissions)} marked")
        return 130
    return 0


def _parser() -> shared.Parser:
    parser = shared.Parser(USAGE, "Mark a class's solvers, all on the same instances.")
    add = parser.add_argument
    add("--function", metavar="NAME", help="the solver in each file (default: find it)")
    shared.add_task_options(parser)
    shared.add_file_option(parser)
    add("--seed", metavar="N", help="for other random instances")
    add("--largest", metavar="K", help=f"how large, from 1 to {LARGEST} (default: {USUAL_LARGEST})")
    add("--size", metavar="N", help="keep to one size, such as 9 for sudoku")
    add("--include", metavar="NAME", action="append", help="ask for a variant, such as blocked")
    add("--without", metavar="NAME", action="append", help="leave out an optional parameter")
    add("--max-nodes", metavar="K", help="a budget of nodes for each instance")
    shared.add_limit_options(parser, f"{LIMITS.instance:g}")
    add(
        "--workers",
        metavar="K",
        help=f"mark K at a time (default: the cores, up to {MOST_THREADS})",
    )
    add("--trusted", action="store_true", help="do not confine the submissions")
    add("--feedback", metavar="FOLDER", help="write a Markdown file for each submission")
    add("--gradescope", metavar="FILE", help="write results.json, for one submission")
    style = parser.add_mutually_exclusive_group()
    for name, what in (("json", "one object"), ("csv", "a row")):
        about = f"print {what} for each submission"
        style.add_argument(f"--{name}", dest="style", action="store_const", const=name, help=about)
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


def _terms(options: argparse.Namespace, puzzle: Puzzle, many: int) -> Terms:
    def number(name: str, least: int | None = None, most: int | None = None) -> int | None:
        given = getattr(options, name.replace("-", "_"))
        return None if given is None else whole(given, f"--{name}", least, most)

    stated = getattr(parameters(puzzle), "parameters", {}).values()
    optional = [p.name for p in stated if p.default is not p.empty]
    included, excluded = set(options.include or ()), set(options.without or ())
    for name in (included | excluded) - {*optional}:
        raise unknown(f"optional parameter of {puzzle.name}", name, optional)
    for name in included & excluded:
        raise BadInput(f"give --include {name} or --without {name}, but not both")
    request = shared.request_from(options)
    threads = request.spread.workers or min(os.cpu_count() or 1, MOST_THREADS)
    return Terms(
        request=replace(request, spread=Spread(), threads=min(threads, many)),
        draw=Draw(
            seed=number("seed") or 0,
            largest=number("largest", 1, LARGEST) or USUAL_LARGEST,
            size=number("size", 0),
            without=sorted({*puzzle.conventions.variants} - included | excluded),
        ),
        cases=_cases(options, puzzle),
        confinement=confinement_for(options.trusted, options.gradescope is not None),
        max_nodes=number("max-nodes", 1),
        explain=options.style == "json" or bool(options.feedback or options.gradescope),
    )


def _cases(options: argparse.Namespace, puzzle: Puzzle) -> list[Case]:
    names = ("file", "instance", "largest", "size", "include", "without")
    given = [name for name in names if getattr(options, name) is not None]
    if given[1:] and given[0] in names[:2]:
        raise BadInput(f"--{given[0]} says which instances to ask, so leave out --{given[1]}")
    if options.instance is not None:
        return [replace(from_caller(puzzle, from_json(options.instance)), origin="--instance")]
    if options.file is None:
        return []
    with opened(options.file) as lines:
        return read_list(puzzle, lines)
