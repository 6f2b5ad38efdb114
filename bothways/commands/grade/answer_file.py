"""Which of a student's files holds her answer, and which are its helpers. None of them is run."""

import ast
import re
import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePosixPath

from bothways.commands.grade.result import Deduction, Penalty, Submission, Upload
from bothways.solvers.finding import USUAL
from bothways.text.phrases import listed

MOST_NAMED = 6  # files, in a message

Code = Mapping[PurePosixPath, bytes]

_DEFINED = re.compile(rb"^(?:\xef\xbb\xbf)?(?:(?:[ \t]*def|class) +(\w+)|(\w+) *= *lambda)", re.M)


def chosen(submission: Submission) -> Submission | Deduction:
    """The submission with the file to mark as its path, or why there is no such file."""
    if (upload := submission.upload) is None:
        return submission
    files = _candidates(upload, submission.function)
    if len(files) == 1:
        return replace(submission, path=Path(files[0]))
    if files:
        which = f"it might be {_some([*map(str, files)], 'or')}"
        return Deduction(Penalty.UNCLEAR_FILE, f"{which}; keep one, or name it with --filename")
    names = [*map(str, upload.code), *upload.others]
    found = f"only {_some(names, 'and')}" if names else "and nothing else was handed in"
    lack = f"there is no {upload.wanted or '.py file or notebook'}, {found}"
    return Deduction(Penalty.NO_FILE, upload.refusal or lack)


def _some(names: list[str], conjunction: str) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed([*sorted(names)[:MOST_NAMED], *more], conjunction)


def _candidates(upload: Upload, function: str) -> list[PurePosixPath]:
    """The files that define the function, or else one named like a solver, or else any function.

    Tests come last, and a file that another candidate imports is a helper.
    """
    code = upload.code
    files = [p for p in code if not upload.wanted or p.name.lower() == upload.wanted.lower()]
    files = [path for path in files if not _is_a_test(path)] or files
    if upload.refusal and not upload.wanted:  # the answer may be in the file that was not read
        files = [p for p in files if function in _defined_in(code[p]) or _has_a_solver(code[p])]
    asked = {function.partition(".")[0]} if function else {*USUAL}
    names = {path: _defined_in(code[path]) for path in files}
    files = (
        [path for path in files if names[path] & asked]
        or [path for path in files if _has_a_solver(code[path])]
        or [path for path in files if names[path] - {"main"}]
        or files
    )
    helpers = {helper for path in files for helper in reached_from(path, code)[1:]}
    files = [path for path in files if path not in helpers] or files
    # Copies of a file are one answer, if their helpers are the same too.
    versions = {tuple(code[p] for p in reached_from(path, code)): path for path in reversed(files)}
    return list(versions.values())


def own_helpers(loose: Code) -> dict[PurePosixPath, PurePosixPath]:
    """Among files that lie side by side, each that is plainly a helper, with its owner.

    It is imported and has no solver, and bears its owner's name or has nobody else beside it.
    """
    reached = {path: reached_from(path, loose)[1:] for path in loose if not _is_a_test(path)}
    helpers = {p for paths in reached.values() for p in paths if not _has_a_solver(loose[p])}
    owners = reached.keys() - helpers
    return {
        helper: owner
        for owner in sorted(owners)
        for helper in helpers.intersection(reached[owner])
        if len(owners) == 1 or helper.stem.startswith(f"{owner.stem}_")
    }


def reached_from(start: PurePosixPath, code: Code) -> list[PurePosixPath]:
    """The file, and those beside it that it imports, directly or through one another."""
    found = [start]
    for path in found:
        for name in sorted(imported_by(code[path])):
            if (module := start.parent / f"{name}.py") in code and module not in found:
                found.append(module)
    return found


@lru_cache(maxsize=256)
def imported_by(source: bytes) -> frozenset[str]:
    """The top-level names. What is wrong with a file is reported when a worker loads it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return frozenset()
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module and not n.level]
    return frozenset(name.partition(".")[0] for name in names if len(name) < 200)


def _defined_in(source: bytes) -> set[str]:
    """Read from the text, so that a file with a syntax error is still known for the answer."""
    return {(match[1] or match[2]).decode() for match in _DEFINED.finditer(source)}


def _has_a_solver(source: bytes) -> bool:
    return any("solve" in name.lower() for name in _defined_in(source))


def _is_a_test(path: PurePosixPath) -> bool:
    return bool(re.fullmatch(r"tests?(_.*)?|.*_tests?|conftest", path.stem))
