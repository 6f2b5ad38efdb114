"""The replay's keys and its layout on three screens, in Chromium and Firefox."""

import pytest
from browsers import PHONE, PROJECTOR
from conftest import ROOT

QUEENS = ("queens 6 --solvers smallest_domain,pruning",)  # of 119 and 153 nodes
JUMPING = ("", f"{ROOT}/examples/thrashing.py:model", "--backend", "backjumping")
LEARNING = ("", f"{ROOT}/examples/thrashing.py:again", "--backend", "learning")
ALIKE = ("queens 5 --solvers all_different --backend forward-checking+mrv,forward-checking+lcv",)
WIDE = ("pentominoes 5x12 --solvers first_empty,algorithm_x --nodes 9",)

# Whether all of an element's text is inside it and on the screen.
IS_READABLE = """(part) => {
  const { top, bottom, height } = part.getBoundingClientRect();
  return height > 0 && top >= 0 && bottom <= innerHeight + 1
    && part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1;
}"""


def nodes(side):
    return int(side.locator(".nodes b").text_content())


def test_a_key_goes_to_the_side_that_has_what_it_looks_for(replay):
    for command, key, words in (
        (JUMPING, "j", "jumps back"),
        (LEARNING, "n", "It learns nogood"),
        (LEARNING, "p", "nogood"),
    ):
        page, _, right = replay(*command)
        page.keyboard.press(key)
        assert words in right.locator(".steps").text_content()
        assert "active" in right.get_attribute("class")


def test_a_key_stays_on_a_side_that_has_no_more_of_what_it_looks_for(replay):
    page, left, right = replay(*QUEENS, link="#left=119")
    page.keyboard.press("s")
    assert (nodes(left), nodes(right)) == (119, 119)


def test_a_side_that_has_ended_steps_back_at_once(replay):
    page, left, right = replay(*QUEENS)
    page.keyboard.press("End")
    assert (nodes(left), nodes(right)) == (119, 153)
    page.keyboard.press("ArrowLeft")
    assert nodes(left) == 118
    for key in "End", "2", "ArrowLeft":
        page.keyboard.press(key)
    assert (nodes(left), nodes(right)) == (119, 152)


def test_escape_or_a_click_takes_the_arrows_from_a_board(replay):
    page, left, right = replay(*QUEENS)
    for leave in lambda: page.keyboard.press("Escape"), right.locator(".board").click:
        before = nodes(left)
        left.locator(".board").focus()
        page.keyboard.press("ArrowRight")
        assert nodes(left) == before
        assert "until you press Esc" in left.locator(".ask").inner_text()
        leave()
        page.keyboard.press("ArrowRight")
        assert nodes(left) == before + 1


@pytest.mark.parametrize("screen", [PHONE, (844, 390)], ids=["upright", "sideways"])
def test_a_phone_shows_the_sentence_without_scrolling(replay, screen):
    for words in QUEENS, ALIKE, WIDE:
        _, left, _ = replay(*words, link="#left=3", screen=screen)
        assert left.locator(".status").evaluate(IS_READABLE), words
        assert left.locator(".reason").evaluate(IS_READABLE), words


def test_a_phone_tells_two_long_names_apart(replay):
    page, _, _ = replay(*ALIKE, screen=(320, 568))
    buttons = page.locator("#sides button")
    assert buttons.all_inner_texts() == ["forward-checking+mrv", "forward-checking+lcv"]
    assert all(button.evaluate(IS_READABLE) for button in buttons.all())


@pytest.mark.parametrize("screen", [(1366, 650), PHONE], ids=["laptop", "phone"])
def test_a_long_answer_is_shown_whole(replay, screen):
    for words in QUEENS, ALIKE, ("queens 5 --solvers all_different@python-constraint,pruning",):
        page, left, _ = replay(*words, link="#left=3", screen=screen)
        page.evaluate("panes[0].tell('This value was removed for a reason. '.repeat(20))")
        assert left.locator(".inspect").evaluate(IS_READABLE), words


def test_a_wide_picture_fills_its_side_of_a_projector(replay):
    _, left, _ = replay(*WIDE, screen=PROJECTOR)
    board = left.locator(".board").bounding_box()
    aspect = left.locator(".board").evaluate("(board) => board.style.getPropertyValue('--aspect')")
    assert board["height"] >= min(board["width"] / float(aspect), 0.3 * PROJECTOR[1]) - 1
