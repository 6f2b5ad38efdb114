"""Replays and plots from Python, and the first lab in a real kernel."""

import re
from html import unescape

import pytest
from conftest import ROOT

import bothways

pytestmark = pytest.mark.usefixtures("warm")

RUNGS = ["pruning", "marking"]


def test_a_replay_shows_its_page_in_a_frame_and_saves_it(tmp_path):
    replay = bothways.explore("queens", {"n": 6}, solvers=RUNGS)
    assert replay and "pruning: 153 nodes, 4 solutions" in str(replay)
    (page,) = re.findall(
        r'<iframe sandbox="allow-scripts" .* srcdoc="([^"]*)">', replay._repr_html_()
    )
    replay.save(tmp_path / "page.html")
    assert unescape(page) == (tmp_path / "page.html").read_text("utf-8") == replay.html
    with pytest.raises(bothways.BadInput, match=r"\.html"):
        replay.save(tmp_path / "page.py")


@pytest.mark.parametrize(
    ("puzzle", "instance", "answers"),
    [
        ("queens", {"n": range(4, 9, 2)}, {4: 2, 6: 4, 8: 92}),
        ("queens", {"n": "4..5"}, {4: 2, 5: 10}),
        ("colouring", {"graph": "myciel2..3", "colours": 3}, {2: 5, 3: 0}),
    ],
)
def test_a_sweep_takes_a_range(puzzle, instance, answers):
    found = bothways.sweep(puzzle, instance, solvers=RUNGS if puzzle == "queens" else "handwritten")
    assert found.verdict == "agree"
    assert {size: report.count for size, report in found.reports.items()} == answers


@pytest.mark.extras
def test_a_sweep_with_a_wrong_solver_is_false_and_still_plots(tmp_path):
    found = bothways.sweep("queens", {"n": "4..5"}, solvers=["pruning", lambda n: 2])
    assert not found and found.verdict == "disagree"
    found.save(tmp_path / "growth.svg")
    assert "wrong answers from" in (tmp_path / "growth.svg").read_text("utf-8")


@pytest.mark.parametrize("instance", [{"n": 4}, {"n": range(8, 4)}, {"n": range(10**30)}, None])
def test_a_sweep_needs_one_usable_range(instance):
    with pytest.raises(bothways.BadInput, match="range"):
        bothways.sweep("queens", instance)


@pytest.mark.extras
def test_the_first_lab_runs_in_a_kernel(tmp_path):
    nbclient, nbformat = map(pytest.importorskip, ("nbclient", "nbformat"))
    lab = nbformat.read(ROOT / "examples" / "lab.ipynb", as_version=4)
    nbclient.NotebookClient(lab, timeout=200).execute(cwd=tmp_path)
    outputs = [output for cell in lab.cells for output in cell.get("outputs", ())]
    verdicts = [re.match(r"<(\w+) (\w+)", each.data["text/plain"]).groups() for each in outputs]
    kinds = [
        "CheckReport",
        "CheckReport",
        "ReplayReport",
        "Report",
        "Report",
        "ReplayReport",
        "SweepReport",
    ]
    assert verdicts == list(zip(kinds, ["disagree", *["agree"] * 6]))
    pages = [each.data["text/html"] for each in outputs]
    assert pages[2].startswith("<iframe") and pages[6].startswith('<img src="data:image/png')
    assert pages[4].count("2,057 nodes</td>") == 3
