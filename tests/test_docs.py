"""Run what the README and the docs show, so that it cannot go stale.

In a `console` block, each `$` line is run, and each line below it must appear in its output. `...`
stands for anything, and lines that hold timings are passed over. `python` blocks are run whole.
`sh` blocks install things or need other machines; `.ci/run` runs the README's.
"""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, Result

from benchmarks import who_wins
from bothways import puzzles

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COURSE = ROOT / "docs/course"
SOLUTIONS = COURSE / "solutions"


def name(page):
    return f"solutions-{page.parent.name}" if SOLUTIONS in page.parents else page.stem


def blocks(language):
    for page in PAGES:
        found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        marks = [] if page.parent == ROOT else [pytest.mark.extras]
        for k, block in enumerate(found):
            yield pytest.param(block, id=f"{name(page)}-{k}", marks=marks)


@pytest.mark.skipif(not (shutil.which("bash") and shutil.which("cc")), reason="needs bash and cc")
@pytest.mark.parametrize("block", list(blocks("console")))
def test_commands(block, tmp_path, cli):
    for entry in ("compare.py", "docs", "examples", "handwritten"):
        (tmp_path / entry).symlink_to(ROOT / entry)
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, *shown = example.splitlines()
        # `run` turns its process into the script, so it cannot share ours.
        if re.fullmatch(r"python compare\.py (?!run )[^|<>&]*", command):
            result = cli("", *shlex.split(command)[2:])
        else:
            done = subprocess.run(["bash", "-c", command], cwd=tmp_path, capture_output=True)
            result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
        refuted = re.search("DISAGREE|REJECTED", example)
        status = 1 if refuted else 3 if "INCONCLUSIVE" in example else 0
        status *= " explore " not in command  # its job is done once the page is written
        assert (result.status, result.err) == (status, ""), result.prose
        for line in shown:
            if not re.search(r"\d (ms|s|h)\b|skipped|^ {40}", line):
                for part in " ".join(line.split()).split("..."):
                    assert part.strip() in result.prose


@pytest.mark.parametrize("block", list(blocks("python")))
def test_python(block):
    assert subprocess.run([sys.executable, "-c", block], cwd=ROOT).returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#:]+)#?([^):]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
            assert anchor in [
                heading.lower().replace(":", "").replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize("lesson", sorted(COURSE.glob("[0-9]*.md")), ids=name)
def test_every_exercise_has_a_worked_solution(lesson):
    exercises = lesson.read_text("utf-8").split("\n## Exercises\n")[1].split("\n## ")[0]
    numbers = re.findall(r"^(\d+)\. ", exercises, re.M)
    page = f"solutions/{lesson.stem}/README.md"
    parts = re.split(r"^## Exercise (\d+)$", (COURSE / page).read_text("utf-8"), flags=re.M)
    assert numbers and parts[1::2] == numbers
    assert all("```console" in solution for solution in parts[2::2])
    assert f"]({page})" in exercises


def test_the_table_of_winners_covers_every_puzzle():
    table = (ROOT / "docs/course/5-winners.md").read_text("utf-8")
    assert {case.split()[0] for case in who_wins.CASES} == set(puzzles.classics())
    assert all(f"| {who_wins.label(case)} |" in table for case in who_wins.CASES)
    assert who_wins.table_row("queens 4", "bitmask,pairwise").startswith(
        "| `queens 4` | `bitmask` |"
    )
