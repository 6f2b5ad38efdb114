"""Finding each student's answer in a folder or a zip. Only the last tests start processes."""

import io
import json
import os
import zipfile
from pathlib import Path

import pytest

from benchmarks.grading import TESTING
from bothways.commands.grade import uploads
from bothways.commands.grade.answer_file import chosen
from bothways.commands.grade.feedback_files import file_names
from bothways.commands.grade.result import Deduction, Mark, Penalty, Submission
from bothways.commands.grade.students import Intake, submissions_in
from bothways.commands.grade.text import notes
from bothways.core.errors import BadInput
from bothways.formats.notebooks import as_modules

SOLVE = "def solve(n): return []\n"
HELPED = "import board\n" + SOLVE
HELPER = "def safe(a, b): return True\n"
FOUR = ("--instance", '{"n": 4}', "--trusted")


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Queens"}, *code]})


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def answers_in(*paths, **intake):
    """Each student's answer, or why there is none."""
    found = {s.name: chosen(s) for s in submissions_in([*map(str, paths)], Intake(**intake))}
    return {n: a.words if isinstance(a, Deduction) else a.path.as_posix() for n, a in found.items()}


@pytest.fixture(params=["folder", "zip", "zip of a folder"])
def answers(request, tmp_path):
    def answers(files, **intake):
        if request.param == "folder":
            return answers_in(lay_out(tmp_path / "class", files), **intake)
        top = "" if request.param == "zip" else "class/"
        (tmp_path / "class.zip").write_bytes(zipped({top + n: t for n, t in files.items()}))
        return answers_in(tmp_path / "class.zip", **intake)

    return answers


def test_moodle(answers):
    own_zip = zipped({"hw/q.py": SOLVE, "__MACOSX/hw/._q.py": "\0", "hw/.DS_Store": ""})
    assert answers(
        {
            "Ann Lee_11_assignsubmission_file_/queens.py": HELPED,
            "Ann Lee_11_assignsubmission_file_/board.py": HELPER,
            "Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html": "Enjoy",
            "Ann Lee_12_assignsubmission_file/hw.zip": own_zip,
            "J. Núñez_13_assignsubmission_file_Untitled.ipynb": notebook(SOLVE),
            "Wu Di_14_assignsubmission_file_/report.pdf": "",
            "__MACOSX/Wu Di_14_assignsubmission_file_/._report.pdf": "",
        }
    ) == {
        "Ann Lee_11": "queens.py",
        "Ann Lee_12": "hw/hw/q.py",
        "J. Núñez_13": "Untitled.ipynb",
        "Wu Di_14": "there is no .py file or notebook, only report.pdf",
    }


def test_canvas(answers):
    found = answers(
        {
            "leeann_4711_90210_my_queens-2.py": HELPED,
            "leeann_4711_90211_board-1.py": HELPER,
            "wudi_LATE_4712_90300_hw.zip": zipped({"q.py": SOLVE}),
            "roebo_4713_text.html": "",
            "poeal_4714_90400_q-1.py": SOLVE,
            "poeal_4714_90401_q.py": SOLVE + "# again",
        }
    )
    assert found.pop("poeal_4714").startswith("it might be ")
    assert found == {
        "leeann_4711": "my_queens.py",
        "roebo_4713": "there is no .py file or notebook, only text.html",
        "wudi_4712": "hw/q.py",
    }


REPOSITORIES = {
    "hw1-ann/.git/HEAD": "",
    "hw1-ann/src/queens.py": SOLVE,
    "hw1-ann/tests/test_queens.py": SOLVE + "# a stub",
    "hw1-ann/.ipynb_checkpoints/queens.py": SOLVE + "# old",
    "hw1-bob/queens.py": SOLVE,
    "hw1-bob/old.py": SOLVE + "# old",
    "hw1-cy/main.py": "import nq\ndef run(): pass",
    "hw1-cy/nq.py": "def solveNQueens(n:",
    "grades.csv": "",
}


def test_github_classroom(answers):
    assert answers(REPOSITORIES) == {
        "hw1-ann": "src/queens.py",
        "hw1-bob": "it might be old.py or queens.py; keep one, or name it with --filename",
        "hw1-cy": "nq.py",
    }


def test_the_teacher_can_name_the_file(answers):
    found = answers(REPOSITORIES, filename="queens.py")
    assert found["hw1-bob"] == "queens.py"
    assert found["hw1-cy"] == "there is no queens.py, only main.py and nq.py"


def test_loose_files_are_students_unless_they_are_plainly_helpers(answers):
    files = {"ann.py": "import ann_board\n" + SOLVE, "ann_board.py": HELPER}
    files |= {"bob.py": "def place(n): pass", "cy.py": "from bob import place as solve"}
    assert answers(files) == {"ann": "ann.py", "bob": "bob.py", "cy": "cy.py"}


def test_a_pattern_may_match_helpers_too(tmp_path):
    lay_out(tmp_path, {"ann/q.py": HELPED, "ann/board.py": HELPER, "bob/q.py": SOLVE})
    assert [*answers_in(tmp_path / "*/*.py")] == [
        str(tmp_path / n / "q.py") for n in ("ann", "bob")
    ]


def test_a_repository_is_one_student(tmp_path):
    lay_out(tmp_path, REPOSITORIES)
    assert answers_in(tmp_path / "hw1-ann") == {"hw1-ann": "src/queens.py"}


def test_a_helper_is_not_marked_in_place_of_a_damaged_notebook(tmp_path):
    cut = notebook(SOLVE)[:-5]
    lay_out(tmp_path, {"a/q.ipynb": cut, "a/board.py": HELPER, "b/x.ipynb": cut, "b/q.py": SOLVE})
    reason = "q.ipynb is not a notebook that Jupyter could open"
    assert answers_in(tmp_path) == {"a": reason, "b": "q.py"}


def test_a_link_is_not_followed(tmp_path):
    lay_out(tmp_path, {"ann/q.py": SOLVE, "bob/notes.txt": ""})
    (tmp_path / "bob/q.py").symlink_to(tmp_path / "ann/q.py")
    assert answers_in(tmp_path)["bob"].startswith("there is no ")


def test_feedback_bears_the_students_name(tmp_path):
    lay_out(
        tmp_path, {f"J. {name}_assignsubmission_file/q.py": SOLVE for name in ("Lee_1", "Wu_2")}
    )
    names = file_names(submissions_in([str(tmp_path)], Intake()))
    assert [*names.values()] == ["J._Lee_1.md", "J._Wu_2.md"]


@pytest.mark.parametrize(
    ("content", "phrase"),
    [
        *((zipped({p: ""}), "leads out") for p in ("../a.py", "/a.py", "a\\..\\..\\b", "C:/a.py")),
        (zipped({"a.py": " " * 5000}), "too large"),
        (zipped({"a.py": SOLVE})[:-9], "cannot be opened"),
    ],
    ids=range(6),
)
def test_a_bad_zip_is_refused_but_a_students_costs_only_her(tmp_path, monkeypatch, content, phrase):
    monkeypatch.setattr(uploads, "LARGEST_CLASS", 4000)
    monkeypatch.setattr(uploads, "LARGEST_UPLOAD", 4000)
    lay_out(tmp_path, {"ann.zip": content, "bob.py": SOLVE})
    with pytest.raises(BadInput, match=phrase):
        answers_in(tmp_path / "ann.zip")
    found = answers_in(tmp_path)
    assert phrase in found["ann"] and found["bob"] == "bob.py"


def test_a_notebook_keeps_what_its_functions_need_and_nothing_else():
    cells = (
        "!pip install tqdm\nimport no_such_module\n%matplotlib inline\nfiles = !ls\nlen?",
        "%%bash\nls -l",
        "%%writefile board.py\nSIDE = 8",
        "STEPS = []\nfor k in (1, 2):\n    STEPS.append(k)\n%time BASE = 7\nTABLE = {}",
        "def fill():\n    TABLE[0] = 100\nfill()",
        "%%time\ndef solve(n):\n    k = (BASE\n    % n)\n    return k + sum(STEPS) + TABLE[0]",
        "k = solve(input())\nraise SystemExit",
        "print(solve(4)",
        "while True: solve(30)",
    )
    files = as_modules("q.ipynb", notebook(*cells).encode())
    exec(files.pop("q.ipynb"), module := {})
    assert (module["solve"](4), files) == (106, {"board.py": "SIDE = 8\n"})


def test_a_mistake_in_the_solvers_own_cell_is_not_hidden():
    source = as_modules("q.ipynb", notebook(HELPER, "def solve(n)\n    pass").encode())["q.ipynb"]
    assert source.startswith("def solve(n)\n")


def test_a_package_that_solve_needs_is_not_passed_over():
    cells = ("import no_such_module as m", "def go(): m.go()", "def solve(n): return go()")
    with pytest.raises(ModuleNotFoundError):
        exec(as_modules("q.ipynb", notebook(*cells).encode())["q.ipynb"], {})


def test_a_class_is_marked_from_its_zip(cli, write, tmp_path):
    files = {
        "ann_11_101_q.py": "from board import solve as go\ndef solve(n): return go(n)",
        "ann_11_102_board-1.py": TESTING,
        "bob_12_103_q.py": "from board import solve",
        "cy_13_104_q.ipynb": notebook("%load_ext x\nimport given", "solve = given.solve", "1 / 0"),
        "di_14_105_q.pdf": "",
    }
    lay_out(tmp_path, {"class.zip": zipped(files), "given.py": TESTING})
    result = cli("grade queens class.zip --provide given.py --json --feedback back", *FOUR)
    scores = {row["submission"]: row["score"] for row in result.lines}
    assert scores == {"ann_11": 100, "bob_12": 0, "cy_13": 100, "di_14": 0}
    assert sorted(os.listdir(tmp_path / "back")) == [f"{name}.md" for name in scores]
    assert sorted(os.listdir(tmp_path)) == ["back", "class.zip", "given.py"]


@pytest.mark.parametrize("words", ["upload/q.py", "upload --filename q.py"])
def test_gradescope_is_told_of_a_misnamed_upload(cli, tmp_path, words):
    lay_out(tmp_path, {"upload/q.txt": TESTING})
    assert cli(f"grade queens {words} --gradescope results.json", *FOUR).status == 0
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["score"] == 0 and "there is no q.py, only q.txt" in results["output"]


def test_feedback_blames_no_instance_for_a_missing_file_or_function(cli, tmp_path):
    lay_out(tmp_path, {"class/ann/q.py.txt": TESTING, "class/bob/q.py": "def findAll(n): pass"})
    cli("grade queens class --function find_all --feedback back", *FOUR)
    ann, bob = ((tmp_path / "back" / f"{name}.md").read_text() for name in ("ann", "bob"))
    assert "only q.py.txt" in ann and "did you mean findAll" in bob
    assert "Instance" not in ann + bob


def test_the_notes_give_the_mistake_before_the_marks_that_it_forfeits():
    losses = (Deduction(Penalty.FINDS_NOTHING), Deduction("missing"))
    first, _ = notes(Mark(Submission("ann", Path("ann.py")), losses))
    assert first == "misses solutions on 1 instance"
