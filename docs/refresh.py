"""Bring the code and the figures in the docs up to date: python docs/refresh.py [PAGE...]

A comment on a line of its own, which readers do not see, says where the next thing comes from.
Paths in it start at the top of the repository.

    <!-- code: handwritten/queens.py pruning attacked -->
    is followed by a `python` block, which gets those definitions. `pruning.extend` names an inner
    function, and a file with no names is copied whole.

    <!-- figure: explore queens 4 --solvers pruning --nodes 1,2,3 -->
    is followed by an image, which that command draws.
"""

import ast
import contextlib
import io
import re
import shlex
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

from bothways import cli

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

CODE = re.compile(
    r"^(?P<indent> *)<!-- code: (?P<source>[^\n]*?) -->\n"
    r"(?:\s*```python\n.*?^(?P=indent)```$\n?)?",
    re.M | re.S,
)
FIGURE = re.compile(r"^ *<!-- figure: (.*?) -->\n(?:\s*!\[(?s:.*?)\]\(([^)\s]+)\))?", re.M)


class BadMarker(Exception):
    """A marker asks for something that cannot be had."""


def with_fresh_code(page: str) -> str:
    """The page's text, with the block after each `code` marker copied afresh."""

    def block(marker: re.Match[str]) -> str:
        code = excerpt(*marker["source"].split())
        text = f"<!-- code: {marker['source']} -->\n```python\n{code}\n```\n"
        return textwrap.indent(text, marker["indent"])

    return CODE.sub(block, page)


def excerpt(path: str, *names: str) -> str:
    """The named definitions as they stand in the file, or the whole file."""
    if not (ROOT / path).is_file():
        raise BadMarker(f"there is no file {path}")
    source = (ROOT / path).read_text("utf-8")
    parts = []
    for name in names:
        node: ast.AST = ast.parse(source)
        for step in name.split("."):
            found = dict(definitions(node))
            if step not in found:
                raise BadMarker(f"{path} does not define {name}")
            node = definition = found[step]
        first = min(part.lineno for part in [definition, *getattr(node, "decorator_list", [])])
        lines = source.splitlines()[first - 1 : definition.end_lineno]
        parts.append(textwrap.dedent("\n".join(lines)))
    return "\n\n\n".join(parts) or source.strip()


def definitions(scope: ast.AST) -> Iterator[tuple[str, ast.stmt]]:
    for node in ast.iter_child_nodes(scope):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield name, node


def figures(page: Path) -> Iterator[tuple[str, Path]]:
    """The command and the image of each `figure` marker."""
    for command, image in FIGURE.findall(page.read_text("utf-8")):
        if not image:
            raise BadMarker(f"no image follows the figure `{command}`")
        yield command, (page.parent / image).resolve()


def draw(command: str, suffix: str) -> bytes:
    """The file that a command of ours writes to its -o."""
    said = io.StringIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(ROOT),
        contextlib.redirect_stdout(said),
        contextlib.redirect_stderr(said),
    ):
        output = Path(folder, "output" + suffix)
        with contextlib.suppress(SystemExit):
            cli.main([*shlex.split(command), "-o", str(output)])
        if not output.exists():
            raise BadMarker(f"`{command}` drew nothing: {said.getvalue().strip()}")
        return output.read_bytes()


def refresh(page: Path) -> None:
    update(page, with_fresh_code(page.read_text("utf-8")).encode())
    for command, image in figures(page):
        update(image, draw(command, image.suffix))


def update(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)
        print(f"wrote {path}")


if __name__ == "__main__":
    status = 0
    for page in [Path(word) for word in sys.argv[1:]] or PAGES:
        try:
            refresh(page)
        except (BadMarker, OSError) as error:
            print(f"{page}: {error}", file=sys.stderr)
            status = 2
    sys.exit(status)
