"""Fixtures that open pages in headless Chromium and Firefox. A missing browser is skipped."""

import shutil

import pytest

LAPTOP, PHONE, PROJECTOR = (1400, 900), (390, 664), (1920, 1080)


@pytest.fixture(scope="module")
def driver():
    """It lasts for a module only, since no other event loop can run beside it."""
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(driver):
    path = shutil.which("chromium") or shutil.which(driver.chromium.executable_path)
    with driver.chromium.launch(executable_path=path or pytest.skip("there is no Chromium")) as it:
        yield it


@pytest.fixture(scope="module")
def firefox(driver):
    """The system's own Firefox, driven over WebDriver BiDi."""
    path = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("no Firefox")
    with driver.firefox.launch(channel="moz-firefox", executable_path=path) as it:
        yield it


@pytest.fixture(scope="module", params=["browser", "firefox"], ids=["chromium", "firefox"])
def tab(request, driver):
    return request.getfixturevalue(request.param).new_page()


@pytest.fixture(scope="session")
def recorded():
    """The address of the page for each command that has been run."""
    return {}


@pytest.fixture
def replay(cli, tab, recorded, tmp_path_factory):
    """Open a replay in each browser: `page, left, right = replay("queens 4", screen=PHONE)`."""
    errors = []

    def note(error):
        errors.append(error)

    def replay(*words, link="", screen=LAPTOP):
        if words not in recorded:
            path = tmp_path_factory.mktemp("replay") / "page.html"
            assert cli(f"explore {words[0]}", *words[1:], "-o", path).status == 0
            recorded[words] = path.as_uri()
        tab.goto("about:blank")  # or a new link would not load the page afresh
        tab.set_viewport_size({"width": screen[0], "height": screen[1]})
        tab.goto(recorded[words] + link)
        return tab, tab.locator("section").first, tab.locator("section").last

    tab.on("pageerror", note)
    yield replay
    tab.remove_listener("pageerror", note)
    assert errors == []
