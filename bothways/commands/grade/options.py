"""Whom to mark, on which instances, and where the feedback goes."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bothways.commands.common.arguments import Arguments, Style, workers_from
from bothways.commands.common.parser import (
    Parser,
)
from bothways.commands.grade.assignment import is_assignment, read_assignment
from bothways.commands.grade.feedback_files import feedback_paths, handout_path
from bothways.commands.grade.files import is_installed
from bothways.commands.grade.part import Part, add_part_options, part_from
from bothways.commands.grade.result import Submission
from bothways.commands.grade.sandbox import confinement_for
from bothways.commands.grade.students import Intake, submissions_in
from bothways.core.errors import BadInput
from bothways.core.paths import existing, is_file
from bothways.process.sandbox import Confinement
from bothways.text.output import writable

USAGE = "grade PUZZLE|ASSIGNMENT.toml FILE|FOLDER|ZIP... [OPTIONS]"
MOST_THREADS = 4  # unless more are asked for, since each may use all of --memory

_NOT_HANDED_IN = ("feedback", "handout", "file")


@dataclass(frozen=True, kw_only=True)
class Options:
    parts: Sequence[Part]
    submissions: Sequence[Submission]
    provided: Sequence[Path]  # the teacher's files that every submission may import
    workers: int
    confinement: Confinement
    style: Style
    gradescope: Path | None
    feedback: Mapping[Submission, Path]
    explain: bool  # whether any output shows each submission's failure, shrunk and diagnosed
    handout: Path | None = None


def from_words(words: Sequence[str]) -> Options:
    given = _parser().read(words)
    if len(given["words"]) < (2 if given["handout"] is None else 1):
        raise BadInput(f"expected: {USAGE}")
    name, *files = given["words"]
    provided = given.several("provide")
    intake = Intake(
        filename=given["filename"] or "",
        apart=[name, *provided, *filter(None, [given[key] for key in _NOT_HANDED_IN])],
        is_one_student=given["gradescope"] is not None and len(files) == 1,
    )
    submissions = submissions_in(files, intake)
    parts = _parts(name, given, submissions)
    workers = workers_from(given) or min(os.cpu_count() or 1, MOST_THREADS)
    teachers = [name, *(file for p in parts for file in (p.file, p.puzzle.reference) if file)]
    inputs = [*teachers, *(s.path for s in submissions)]
    folder, results = given["feedback"], given["gradescope"]
    if not files and (folder, results, given["style"]) != (None, None, None):
        raise BadInput("there are no submissions, so leave out all but --handout as an output")
    return Options(
        parts=parts,
        submissions=submissions,
        provided=[existing(file) for file in provided],
        workers=min(workers, len(submissions) or 1),
        confinement=confinement_for(given["trusted"] or not files, results is not None),
        style=given["style"],
        gradescope=_results_path(results, len(submissions), inputs),
        explain=given["style"] == "json" or (folder, results) != (None, None),
        # These make their folders, so they come after every other refusal.
        handout=None if given["handout"] is None else handout_path(given["handout"], inputs),
        feedback={} if folder is None else feedback_paths(folder, submissions, teachers),
    )


def _parser() -> Parser:
    parser = Parser(USAGE, "Mark a class's solvers, all on the same instances.")
    option = parser.option
    add_part_options(parser)
    option("--filename", "NAME", "the answer among a student's files (default: find it)")
    option("--provide", "FILE.py", "a file of yours that submissions may import", action="append")
    option("--workers", "K", f"mark K at a time (default: the cores, up to {MOST_THREADS})")
    parser.switch("--trusted", "do not confine the submissions")
    option("--feedback", "FOLDER", "write a Markdown file for each submission")
    option("--handout", "FOLDER", "write the students' own test; it needs no submissions")
    option("--gradescope", "FILE", "write results.json, for one submission")
    each = "for each submission"
    parser.one_of("style", json=f"print one object {each}", csv=f"print a row {each}")
    return parser


def _parts(name: str, given: Arguments, submissions: Sequence[Submission]) -> list[Part]:
    if not is_assignment(name):
        _require_apart(name, submissions)
        return [part_from(name, given)]
    parts = read_assignment(name, given, lambda puzzle: _require_apart(puzzle, submissions))
    if len(parts) > 1 and (named := next((s for s in submissions if s.function), None)):
        raise BadInput(f"{name} says which functions to mark, so leave out :{named.function}")
    return parts


def _require_apart(puzzle: str, submissions: Sequence[Submission]) -> None:
    """The puzzle's file runs unconfined, and would import a random.py that lay beside it."""
    home = existing(puzzle).parent if is_file(puzzle) and os.path.isfile(puzzle) else None
    for each in submissions:
        path = each.path / each.name if each.upload else each.path
        if path.parent == home and is_installed(path.stem):
            raise BadInput(
                f"{each.name} lies beside {puzzle}, which would import it in place of the real "
                f"{path.stem}; keep the submissions in a folder of their own"
            )


def _results_path(name: str | None, submissions: int, inputs: Sequence[str | Path]) -> Path | None:
    if name is not None and submissions > 1:
        raise BadInput(f"--gradescope is for one submission, and there are {submissions}")
    return None if name is None else writable(name, "--gradescope", (".json",), inputs)
