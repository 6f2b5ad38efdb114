"""The site of the docs. BOTHWAYS_SITE names one that is already built, to save building another."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT

pytestmark = pytest.mark.extras


@pytest.fixture(scope="module")
def builder():
    pytest.importorskip("zensical")
    return pytest.importorskip("docs.build")


@pytest.fixture
def small(builder, tmp_path, write):
    """Build the site of a repository that has this README, and give its front page."""
    (tmp_path / "docs/theme").mkdir(parents=True)
    (tmp_path / "code").mkdir()
    settings = (ROOT / "docs/theme/zensical.toml").read_text("utf-8")
    navigation = 'nav = ["README.md", "CHANGELOG.md"]'
    write("docs/theme/zensical.toml", re.sub(r"(?ms)^nav = .*?^\]", navigation, settings))
    write("CHANGELOG.md", "# Changes\n\n## Why `check` - and `diff` - say: no\n")
    write("code/a.py", "assert 1 < 2\n")
    for command in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)

    def small(readme):
        write("README.md", f"# Front\n\n{readme}\n")
        builder.build(tmp_path, tmp_path / "site")
        return (tmp_path / "site/index.html").read_text("utf-8")

    return small


def test_links_lists_and_tables_mean_what_they_do_on_github(small, tmp_path):
    page = small(
        "[a](code/a.py) [b](code) [c](CHANGELOG.md#why-check---and-diff---say-no) `f[0](x)`\n"
        "1. One\n   - inner\n\n   ```sh\n   ls\n   ```\n2. Two\n\n| Option |\n|---|\n| `a\\|b` |"
    )
    article = page.split("<article")[1].split("</article")[0]
    targets = re.findall(r'<a href="(?:\./)?([^"#]+)', article)
    assert targets == ["code/a.py.html", "code/index.html", "CHANGELOG.html"]
    assert all((tmp_path / "site" / target).exists() for target in targets)
    assert (tmp_path / "site/code/a.py").read_text() == "assert 1 < 2\n"
    assert re.findall(r"<(/?ol|ul|pre)\b", article) == ["ol", "ul", "pre", "/ol"]
    assert "<td><code>a|b</code></td>" in article


def test_a_folder_s_page_leaves_out_what_is_not_in_git(small, tmp_path, write):
    write("code/a_student.py", "secret = 1\n")
    small("[code](code/)")
    published = {path.name for path in (tmp_path / "site/code").iterdir()}
    assert published == {"index.html", "a.py", "a.py.html"}


@pytest.mark.parametrize(
    ("readme", "named"),
    [
        ("[a](gone.md)", "gone.md"),
        ("[a](code/gone.py)", "gone.py"),
        ("![a](gone.svg)", "gone.svg"),
        ("[a](CHANGELOG.md#gone)", "#gone"),
        ("[a](#gone)", "#gone"),
        ("<!-- replay: explore gone -->", "explore gone"),
    ],
)
def test_a_broken_link_fails_the_build(builder, small, tmp_path, readme, named):
    with pytest.raises(builder.BrokenSite) as failure:
        small(readme)
    assert named in re.sub(r"\x1b\[[\d;]*m", "", str(failure.value))
    assert not (tmp_path / "site").exists()


def test_a_page_that_is_not_in_the_navigation_fails_the_build(builder, small, write):
    write("docs/new.md", "# New\n")
    with pytest.raises(builder.BrokenSite, match=r"lacks docs/new\.md"):
        small("")


def test_the_site_works_offline_on_a_phone(builder, browser, tmp_path):
    from playwright.sync_api import expect

    site = Path(os.environ.get("BOTHWAYS_SITE") or tmp_path / "site").resolve()
    if not site.exists():
        builder.build(ROOT, site)
    page = browser.new_page(viewport={"width": 360, "height": 720}, offline=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))

    page.goto((site / "index.html").as_uri())
    page.locator("label[for=__search]").first.click()
    page.get_by_role("combobox", name="Search").fill("backjumping")
    page.locator("[role=option][href*='9-ordering.html']").first.click()
    page.wait_for_url("**/9-ordering.html*")

    lessons = sorted(site.glob("docs/course/[0-9]*.html"))
    with_replay = next(lesson for lesson in lessons if "<iframe" in lesson.read_text("utf-8"))
    for path in (site / "index.html", site / "docs/command-line.html", with_replay):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path

    page.locator(".replay").first.scroll_into_view_if_needed()
    replay = page.frame_locator(".replay iframe").first
    replay.locator("#play").click()
    expect(replay.locator("#scrub")).not_to_have_value("0", timeout=60_000)
    assert not faults
