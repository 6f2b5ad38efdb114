"""Two replays in a real JupyterLab, where a key that misses a replay edits the notebook."""

import json
import os
import secrets
import subprocess
import sys

import pytest
from conftest import wait_for

import bothways

pytest.importorskip("jupyterlab")
nbformat = pytest.importorskip("nbformat")
expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook that holds two replays, on a server of our own."""
    cells = []
    for n in (5, 6):
        replay = bothways.explore("queens", {"n": n}, solvers=["pruning", "marking"])
        output = nbformat.v4.new_output("display_data", {"text/html": replay._repr_html_()})
        cells.append(nbformat.v4.new_code_cell(f"explore({n})", outputs=[output]))
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), tmp_path / "two.ipynb")
    folders = {
        f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    env = os.environ | folders | {"JUPYTER_TOKEN": secrets.token_hex()}
    jupyter = {"cwd": tmp_path, "env": env, "stderr": subprocess.DEVNULL}
    subprocess.run([sys.executable, "-m", "nbformat.sign", "two.ipynb"], check=True, **jupyter)
    options = (
        "--no-browser --allow-root --ip=127.0.0.1 --port=0 --LabApp.extension_manager=readonly"
        " --LabApp.news_url=None"
        " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    )
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *options.split()], **jupyter) as run:
        try:
            about = tmp_path / "RUNTIME" / f"jpserver-{run.pid}.json"
            wait_for(lambda: run.poll() or (about.exists() and about.stat().st_size))
            server = json.loads(about.read_text("utf-8"))
            yield f"{server['url']}doc/tree/two.ipynb?token={server['token']}"
        finally:
            run.terminate()


def test_a_click_on_a_board_gives_the_keys_to_that_replay_alone(browser, lab):
    page = browser.new_page(viewport={"width": 1400, "height": 2000})
    page.goto(lab)
    cells, frames = page.locator(".jp-Notebook .jp-Cell"), page.locator(".jp-Notebook iframe")
    expect(frames).to_have_count(2, timeout=60_000)
    replays = [frames.nth(at).content_frame for at in range(2)]

    def steps():
        return [int(replay.locator("#scrub").input_value()) for replay in replays]

    for at, replay in enumerate(replays):
        cells.nth(at).locator(".jp-InputPrompt").click()  # now the keys are the notebook's
        before = steps()
        replay.locator(".board").first.click()
        page.keyboard.type("dd")
        expect(cells).to_have_count(2)
        expect(replay.locator("#scrub")).not_to_have_value("0")
        dead_end = steps()[at]
        page.keyboard.press("ArrowRight")  # steps, and does not move about the board
        expect(replay.locator("#scrub")).to_have_value(str(dead_end + 1))
        assert steps()[1 - at] == before[1 - at]
    expect(cells).to_have_count(2)
