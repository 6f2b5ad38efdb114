"""Build the course and the manual into site/: python -m docs.build

The pages are written to be read in the repository, so Zensical is given a copy that is adapted to
it. The copy keeps the repository's layout, and so relative links need no change. A source file or a
folder that a page links to gets a page of its own, and this marker becomes a replay:

    <!-- replay: explore queens 4 --solvers pruning,marking -->
"""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import mdformat
from markdown_it import MarkdownIt

from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from docs.refresh import ROOT, BadMarker, draw

REPLAY = re.compile(r"^( *)<!-- replay: (.*?) -->$", re.M)
IMAGES = {".png", ".svg"}
UNLISTED = "---\nsearch:\n  exclude: true\n---\n"


class BrokenSite(Exception):
    """The pages do not make a whole site."""


def build(root: Path, output: Path) -> None:
    """Replace `output` with the site of the repository at `root`, unless that site is broken."""
    theme = root / "docs/theme"
    pages = [root / "README.md", root / "CHANGELOG.md", *sorted((root / "docs").rglob("*.md"))]
    navigation = tomllib.loads((theme / "zensical.toml").read_text("utf-8"))["project"]["nav"]
    check_navigation(set(leaves(navigation)), {page.relative_to(root).as_posix() for page in pages})
    with tempfile.TemporaryDirectory() as scratch:
        copy = Copy(root, Path(scratch, "pages"))
        with Pool(Request.memory) as pool, pool.lending():  # the replays share their workers
            for page in pages:
                copy.add_page(page)
        shutil.copytree(theme, copy.folder / "theme")
        shutil.move(copy.folder / "theme/zensical.toml", scratch)
        command = [sys.executable, "-m", "zensical", "build", "--strict"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise BrokenSite(done.stdout + done.stderr)
        shutil.rmtree(output, ignore_errors=True)
        shutil.copytree(Path(scratch, "site"), output)


def leaves(navigation: object) -> Iterator[str]:
    match navigation:
        case str(page):
            yield page
        case dict(section):
            yield from leaves(list(section.values()))
        case list(entries):
            for entry in entries:
                yield from leaves(entry)


def check_navigation(listed: set[str], pages: set[str]) -> None:
    faults = [f"lacks {page}" for page in sorted(pages - listed)]
    faults += [f"lists {page}, which is not a page" for page in sorted(listed - pages)]
    if faults:
        raise BrokenSite(f"the navigation in docs/theme/zensical.toml {'; '.join(faults)}")


class Copy:
    """The pages, and whatever they link to, as Zensical needs them."""

    def __init__(self, root: Path, folder: Path) -> None:
        self.root, self.folder = root.resolve(), folder

    def add_page(self, page: Path) -> None:
        text = in_zensical_dialect(page.read_text("utf-8"))
        for link in set(links(text)):
            new = self.add_target(page.parent, link)
            text = re.sub(rf"(\]\(|\]: ){re.escape(link)}(?=[)#\s])", rf"\g<1>{new}", text)
        text = REPLAY.sub(lambda marker: marker[1] + self.add_replay(page, marker[2]), text)
        self.write(page, text.encode())

    def add_target(self, folder: Path, link: str) -> str:
        """Copy what a link in `folder` leads to, and give the link to use on the site."""
        target = (folder / link).resolve()
        if not (target.exists() and target.is_relative_to(self.root)):
            raise BrokenSite(f"a page in {folder} links to {link}, which is not in the repository")
        if target.suffix == ".md":
            return link  # Zensical checks its anchor
        if target.suffix in IMAGES:
            self.write(target, target.read_bytes())
            return link
        if target.is_dir() and (target / "README.md").exists():
            return f"{link.rstrip('/')}/README.md"
        if target.is_dir():
            names = committed(target)
            body = "\n".join(f"- [`{name}`]({self.add_target(target, name)})" for name in names)
            page = target / "index.md"
        else:
            self.write(target, target.read_bytes())
            body = f'<a href="{target.name}" download>Download this file</a>\n\n{listing(target)}'
            page = target.with_name(f"{target.name}.md")
        title = target.relative_to(self.root).as_posix()
        self.write(page, f"{UNLISTED}# `{title}`\n\n{body}\n".encode())
        return Path(os.path.relpath(page, folder)).as_posix()

    def add_replay(self, page: Path, command: str) -> str:
        """Record a replay beside the page, and give the HTML that shows it."""
        name = "-".join(re.findall(r"\w+", command))[:200] + ".html"
        try:
            self.write(page.with_name(name), draw(command, ".html"))
        except BadMarker as error:
            raise BrokenSite(f"{page}: {error}") from None
        title = html.escape(f"Replay of {command}")
        return (
            f'<div class="replay"><iframe src="{name}" title="{title}" loading="lazy"></iframe>'
            f'<a href="{name}">Open this replay on a page of its own</a></div>'
        )

    def write(self, original: Path, content: bytes) -> None:
        path = self.folder / original.relative_to(self.root)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def in_zensical_dialect(markdown: str) -> str:
    """Unlike GitHub, it wants lists indented by four spaces, and a bare | in a table's code."""

    def unescape(row: re.Match[str]) -> str:
        return re.sub(r"`[^`]*`", lambda code: code[0].replace(r"\|", "|"), row[0])

    markdown = mdformat.text(markdown, extensions={"gfm", "mkdocs"}, options={"number": True})
    return re.sub(r"(?m)^ *\|.*", unescape, markdown)


def links(markdown: str) -> Iterator[str]:
    """The paths that the links and the images lead to."""
    for block in MarkdownIt("js-default").parse(markdown):
        for token in block.children or ():
            address = urlsplit(str(token.attrGet("href") or token.attrGet("src") or ""))
            if address.path and not address.scheme:
                yield address.path


def committed(folder: Path) -> list[str]:
    """What Git has in a folder. Anything else, such as a class's work, is not ours to publish."""
    command = ["git", "ls-files", "-z"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BrokenSite(f"the site is built from a Git clone: {done.stderr.strip()}")
    return sorted({path.split("/")[0] for path in done.stdout.split("\0") if path})


def listing(file: Path) -> str:
    """A source file, or a notebook's cells, as Markdown."""
    text = file.read_text("utf-8")
    if file.suffix != ".ipynb":
        return fenced(text, file.suffix[1:])
    cells = ((cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"])
    return "\n\n".join(fenced(cell, "py") if kind == "code" else cell for kind, cell in cells)


def fenced(code: str, language: str) -> str:
    return f"``````{language}\n{code.rstrip()}\n``````"


if __name__ == "__main__":
    try:
        build(ROOT, ROOT / "site")
    except BrokenSite as error:
        sys.exit(str(error))
    print(f"Open {ROOT / 'site/index.html'}")
