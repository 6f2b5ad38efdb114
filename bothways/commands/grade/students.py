"""Find the students in what a teacher has: files, folders, and the zips of Moodle and Canvas."""

import glob
import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from bothways.commands.grade import uploads
from bothways.commands.grade.answer_file import own_helpers
from bothways.commands.grade.files import head_of
from bothways.commands.grade.result import Submission, Upload
from bothways.commands.grade.uploads import REPOSITORY, File, Tree
from bothways.core.errors import BadInput
from bothways.core.paths import existing
from bothways.solvers.loading import in_file

# Ann Lee_4711_assignsubmission_file_/solver.py, or with no folder, Ann Lee_4711_..._file_solver.py
_MOODLE = re.compile(r"(?P<student>.+?)_assignsubmission_[a-z]+_?(?P<file>.*)")
# leeann_4711_90210_solver.py, leeann_LATE_4711_90210_solver-1.py, and leeann_4711_text.html
_CANVAS = re.compile(
    r"(?P<student>\D+?)(?:_LATE|_late)?(?P<id>_\d{2,})_(?:\d{3,}_|(?=(?:text|link)\.html))(?P<file>.+)"
)
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")  # what Canvas adds to a name that it has seen before
_PAPERWORK = re.compile(r"readme.*|.*\.(md|csv|xlsx|jsonl?|toml|ya?ml)", re.IGNORECASE)

Students = dict[str, dict[PurePosixPath, File]]


@dataclass(frozen=True, kw_only=True)
class Intake:
    """What the teacher has said about the submissions."""

    filename: str = ""  # of the answer, among a student's files
    apart: Collection[str] = ()  # paths that are no student's, such as the puzzle's
    is_one_student: bool = False  # whose upload may be missing


def submissions_in(words: Sequence[str], intake: Intake) -> list[Submission]:
    found: dict[str, dict[str, Submission]] = {}  # by file, and then by the function that is named
    for word in _expanded(words):
        for each in _named_by(word, intake):
            key = f"{each.path}/{each.name}" if each.upload else os.path.abspath(each.name)
            found.setdefault(key, {}).setdefault(each.function, each)
    # In `*.py ann.py:go`, the second says which function of Ann's to mark.
    class_ = [s for file in found.values() for named, s in file.items() if named or len(file) == 1]
    helpers = _helpers_among([each.path for each in class_ if not each.upload])
    times = Counter(each.name for each in class_)
    return [
        replace(s, name=f"{s.path.name}/{s.name}") if s.upload and times[s.name] > 1 else s
        for s in class_
        if s.path not in helpers
    ]


def _expanded(words: Sequence[str]) -> Iterator[str]:
    """The shells of Windows leave a pattern to the program."""
    for word in words:
        matches = [] if os.path.exists(word) else sorted(glob.glob(word, recursive=True))
        yield from matches or [word]


def _named_by(word: str, intake: Intake) -> Iterator[Submission]:
    is_named = re.search(r"\.(py|ipynb):", word) and not os.path.exists(word)
    file, _, function = word.rpartition(":") if is_named else (word, "", "")
    path = Path(os.path.expanduser(file)).resolve()
    if intake.is_one_student and not path.exists() and path.parent.is_dir():
        others = tuple(map(str, uploads.in_folder(path.parent)))
        yield Submission(file, path, function, Upload({}, others, wanted=path.name))
    elif path.suffix.lower() == ".ipynb":
        notebook = File(existing(file).stat().st_size, path.read_bytes)
        upload = uploads.upload({PurePosixPath(path.name): notebook})
        yield Submission(file, path, function, upload)
    elif path.is_dir() or path.suffix.lower() == ".zip":
        for name, upload in _uploads_in(file, path, intake).items():
            yield Submission(name, path, function, replace(upload, wanted=intake.filename))
    else:
        yield Submission(file, in_file(word).path if is_named else existing(file), function)


def _helpers_among(files: Sequence[Path]) -> set[Path]:
    """`*/*.py` names each student's helpers too."""
    folders = defaultdict[Path, dict[PurePosixPath, bytes]](dict)
    for file in files:
        folders[file.parent][PurePosixPath(file.name)] = head_of(file)
    return {folder / helper for folder, code in folders.items() for helper in own_helpers(code)}


def _uploads_in(word: str, path: Path, intake: Intake) -> dict[str, Upload]:
    if path.is_dir():
        apart = {Path(os.path.expanduser(p)).resolve() for p in intake.apart}
        try:
            tree = uploads.in_folder(path, apart)
        except OSError as error:
            raise BadInput(f"{error.filename} cannot be read: {error.strerror}") from None
        return _uploads(word, path.name, tree, intake)
    with uploads.opened_zip(word, existing(word)) as archive:
        return _uploads(
            word, path.stem, uploads.in_zip(word, archive, uploads.LARGEST_CLASS), intake
        )


def _uploads(word: str, name: str, tree: Tree, intake: Intake) -> dict[str, Upload]:
    students = {name: dict(tree)} if intake.is_one_student else _students(name, tree)
    if not students:
        raise BadInput(f"{word} holds no submissions")
    found, code = {}, 0
    for student in sorted(students, key=str.casefold):
        found[student] = uploads.upload(students[student])
        if (code := code + sum(map(len, found[student].code.values()))) > uploads.LARGEST_UPLOAD:
            most = uploads.LARGEST_UPLOAD // uploads.MB
            raise BadInput(f"{word} is too large: it holds more than {most} MB of Python")
    return found


def _students(name: str, tree: Tree) -> Students:
    """Each one's files, from the folder or zip of this name."""
    if _is_one_repository(tree):
        return {name: dict(tree)}
    students: Students = defaultdict(dict)
    folders: Students = defaultdict(dict)
    loose = {}
    for path, file in tree.items():
        top, *below = path.parts
        if match := _MOODLE.fullmatch(top):
            students[match["student"]][PurePosixPath(match["file"], *below)] = file
        elif match := _CANVAS.fullmatch(top):
            files = students[match["student"] + match["id"]]
            first_name = PurePosixPath(_RESUBMITTED.sub("", match["file"]), *below)
            if first_name in files:  # both were handed in, and neither may hide the other
                first_name = path
            files[first_name] = file
        elif (below or file.is_folder) and path != REPOSITORY:
            folders[top][PurePosixPath(*below)] = file
        elif path != REPOSITORY and not _PAPERWORK.fullmatch(top):
            loose[path] = file
    if len(folders) == 1 and not students and not loose:
        [(name, inner)] = folders.items()  # the zip of a folder, or a class of one
        within = _students(name, {path: file for path, file in inner.items() if path.parts})
        return within if len(within) > 1 or any(map(_is_exported, inner)) else folders
    owners = own_helpers({p: c for p in loose for c in _code_of(p, loose[p])})
    for path, file in loose.items():
        students[owners.get(path, path).stem][path] = file
    for student, files in folders.items():
        students[student].update(files)
    return students


def _is_one_repository(tree: Tree) -> bool:
    """A teacher may keep the whole class in a repository too."""
    tops = [path for path in tree if len(path.parts) == 1]
    has_code = any(top.suffix in uploads.CODE or top.name == "src" for top in tops)
    repositories = [path for path in tree if path.name == REPOSITORY.name]
    return has_code and repositories == [REPOSITORY] and not any(map(_is_exported, tops))


def _is_exported(path: PurePosixPath) -> bool:
    return any(each.fullmatch(top) for top in path.parts[:1] for each in (_MOODLE, _CANVAS))


def _code_of(path: PurePosixPath, file: File) -> list[bytes]:
    code = uploads.upload({path: file}).code if path.suffix in uploads.CODE else {}
    return [code[path]] if path in code else []
