"""A wrong solver's replay, as a student meets it in a browser."""

from browsers import PHONE
from conftest import ROOT

EXAMPLES = ROOT / "examples"


def test_a_forgotten_test_opens_at_its_clash_and_is_never_given_as_a_cause(replay):
    words = "queens 5 --with", f"{EXAMPLES}/forgotten_diagonal.py:wrong"
    page, left, _ = replay(*words)
    assert "A rule is broken here" in left.locator(".status").inner_text()
    page.keyboard.press("Home")
    for _ in range(4):
        page.keyboard.press("d")
        assert "does not show why" in left.locator(".reason").inner_text()
    page.get_by_role("button", name="First mistake").click()
    assert "share a diagonal. The solver carries on" in left.locator(".reason").inner_text()
    _, left, _ = replay(*words, link="#left=1")
    assert left.locator(".status").inner_text() == "The root"


def test_a_phone_opens_on_the_side_and_the_step_at_which_a_plugin_loses_a_solution(replay):
    backend = f"backtracking+infer={EXAMPLES}/plugins.py:hasty"
    page, _, right = replay("queens 4 --solvers pairwise --backend", backend, screen=PHONE)
    assert right.is_visible()
    assert "col[0] loses 2 and 3" in right.locator(".steps .current.loses").inner_text()
    assert "That loses (2, 0, 3, 1)" in page.locator("#faults").inner_text()
