"""The replay's keys and its layout on three screens, in Chromium and Firefox."""


def test_the_arrows_step(replay):
    page, left, _ = replay("queens 4", link="#left=3")
    page.keyboard.press("ArrowRight")
    assert left.locator(".nodes b").inner_text() == "4"
