"""In a browser, the words about a node agree with its picture."""

import re

import pytest
from conftest import ROOT

pytestmark = [pytest.mark.extras, pytest.mark.usefixtures("warm")]

# The headline, the sentence and the picture's words, at every node of one side.
STORIES = """(side) => [...Array(panes[side].trace.size).keys()].map((node) => {
  const pane = panes[side];
  pane.show(node, null);
  const words = [...pane.section.querySelectorAll(".board text")].map((text) => text.textContent);
  return [pane.part(".status").textContent, pane.part(".reason").textContent, words];
})"""


def test_every_leaf_of_every_plan_has_a_chart_and_an_outcome(replay):
    page, _, _ = replay("jobshop")
    leaves = [story for story in page.evaluate(STORIES, 0) if story[0][0] in "✕◆●"]
    assert len(leaves) == 81 and all("M0" in words for _, _, words in leaves)
    for side in (0, 1):
        solutions = [story for story in page.evaluate(STORIES, side) if story[0] == "◆ A solution"]
        assert ["makespan 8" in words for _, _, words in solutions] == [True, True]


def test_a_winning_move_is_not_announced_over_a_lost_game(replay):
    page, _, right = replay("game 5 9", link="#right=18")
    assert right.locator(".status").inner_text() == "✕ A dead end"
    assert "second player wins" in right.locator(".board").text_content()
    right.locator(".next-solution").click()
    assert "taking 4 first wins" in right.locator(".reason").inner_text()
    assert "second player wins" not in right.locator(".board").text_content()
    assert not any("does not show" in reason for _, reason, _ in page.evaluate(STORIES, 0))


def test_the_map_of_australia_is_only_about_its_borders(replay):
    model = ROOT / "examples/australia.py"
    page, _, _ = replay("", f"{model}:borders", "--backend", "forward-checking,mac")
    stories = page.evaluate(STORIES, 0)
    assert sum(status == "◆ A solution" for status, _, _ in stories) == 18
    failures = [reason for status, reason, _ in stories if status.startswith("✕")]
    assert failures and all(re.search(r"because of [A-Z]+ ≠ [A-Z]+\.", why) for why in failures)


def test_a_right_colouring_is_not_called_a_failed_try(replay):
    page, _, _ = replay("colouring A-B,B-C --colours 2 --backend backtracking")
    failures = [story for story in page.evaluate(STORIES, 0) if story[0].startswith("✕")]
    for status, reason, _ in failures:
        assert ("failed try" in status) == ("≠" in reason)
    assert {"failed try" in status for status, _, _ in failures} == {True, False}


def test_a_table_of_distances_shows_no_value_that_has_gone(replay):
    page, _, _ = replay("golomb 5 --solvers bounded,distances --nodes 60")
    cells = page.evaluate("""() => [...Array(panes[1].trace.size).keys()].flatMap((node) => {
      const pane = panes[1];
      pane.show(node, null);
      const cells = pane.scene.shapes.filter((each) => each.style.startsWith("good"));
      return cells.map(({ words, when }) => [words, pane.view.state.find(({ key }) => key === when[1][0]).value]);
    })""")  # noqa: E501
    for words, left in cells:
        shown = [int(word) for word in re.findall(r"\d+", words)]
        if "…" in words:
            shown = list(range(shown[0], shown[1] + 1))
        assert shown == ([len(left)] if "(" in words else left)
    assert any(len(left) > 3 and left[-1] - left[0] >= len(left) for _, left in cells)  # a gap
