"""Run what the README and the docs show, so that it cannot go stale.

In a `console` block, each `$` line is run, and each line below it must appear in its output. `...`
stands for anything, and lines that hold timings are passed over. `python` blocks are run whole,
unless `docs/refresh.py` copies them from a file: those, and its figures, must be up to date.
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
from docs import refresh
from docs.refresh import PAGES

COURSE = ROOT / "docs/course"
SOLUTIONS = COURSE / "solutions"


def name(page):
    return f"solutions-{page.parent.name}" if SOLUTIONS in page.parents else page.stem


def blocks(language):
    for page in PAGES:
        text = refresh.CODE.sub("", page.read_text("utf-8"))
        found = re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)
        marks = [] if page.parent == ROOT else [pytest.mark.extras]
        for k, block in enumerate(found):
            yield pytest.param(block, id=f"{name(page)}-{k}", marks=marks)


def link_sources(folder):
    for entry in ("compare.py", "docs", "examples", "handwritten"):
        (folder / entry).symlink_to(ROOT / entry)


@pytest.mark.skipif(not (shutil.which("bash") and shutil.which("cc")), reason="needs bash and cc")
@pytest.mark.parametrize("block", list(blocks("console")))
def test_commands(block, tmp_path, cli):
    link_sources(tmp_path)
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
def test_included_code_is_fresh(page):
    text = page.read_text("utf-8")
    assert text == refresh.with_fresh_code(text), f"run python docs/refresh.py {page}"


@pytest.mark.extras
@pytest.mark.parametrize("page", PAGES, ids=name)
def test_figures_are_fresh(page, cli, tmp_path):
    link_sources(tmp_path)
    for command, image in refresh.figures(page):
        result = cli("", *shlex.split(command), "-o", image.name)
        assert not result.err
        fresh = (tmp_path / image.name).read_text("utf-8") == image.read_text("utf-8")
        assert fresh, f"{image.name} is stale: run python docs/refresh.py {page}"


def test_code_is_copied_with_its_decorators_and_the_marker_s_indent(write):
    code = "N = 1\n@cache\ndef f():\n    def g():\n        pass\n\n    return g\n"
    source = write("a.py", code)
    marker = f"  <!-- code: {source} f.g N -->\n"
    fresh = marker + "  ```python\n  def g():\n      pass\n\n\n  N = 1\n  ```\nAfter.\n"
    for old in ("", "  ```python\n  ```\n", "\n  ```python\n  stale\n  ```\n"):
        assert refresh.with_fresh_code(marker + old + "After.\n") == fresh
    assert refresh.excerpt(source, "f") == code.removeprefix("N = 1\n").strip()
    with pytest.raises(refresh.BadMarker, match=r"does not define f\.h"):
        refresh.excerpt(source, "f.h")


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
