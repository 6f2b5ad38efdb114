"""SVG elements, and a whole file of them that carries the part of the replay's styles it uses."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from bothways.commands.explore.page_data import FOLDER
from bothways.text.phrases import printable

MARGIN = 12
LETTER = 0.6  # the width of an average character, as a share of the font's size
STYLE = (
    'svg{font-family:system-ui,"Segoe UI",Roboto,"DejaVu Sans",sans-serif}'
    "text{text-anchor:middle;dominant-baseline:central}"
)


class Block(NamedTuple):
    """Some elements, with their top left corner at the origin. Sizes are in pixels."""

    width: float
    height: float
    markup: str

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:g} {y:g})">{self.markup}</g>\n'


def element(tag: str, look: str, content: str = "", **attributes: float | str) -> str:
    """`look` is in the words of a puzzle's picture, such as "ink bold"."""
    attributes["class"] = " ".join(f"is-{word}" for word in look.split())
    written = "".join(
        f' {name.replace("_", "-")}="{_escaped(x) if isinstance(x, str) else f"{round(x, 3):g}"}"'
        for name, x in attributes.items()
        if x != ""
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def text(
    x: float, y: float, words: str, size: float, look: str = "ink", transform: str = ""
) -> str:
    place = {"x": x, "y": y, "font_size": size}
    return element("text", look, _escaped(words), **place, transform=transform) if words else ""


def width_of(words: str, size: float) -> float:
    return LETTER * size * len(words)


def line_of(words: str, size: float, style: str = "ink") -> Block:
    width = width_of(words, size) * (1.1 if "bold" in style else 1)
    return Block(width, 1.35 * size, text(0, 0.65 * size, words, size, f"{style} start"))


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    width, y, markup = 0.0, 0.0, ""
    for block in blocks:
        markup += block.at(0, y)
        width, y = max(width, block.width), y + block.height + gap
    return Block(width, max(y - gap, 0), markup)


def beside(blocks: Sequence[Block], gap: float = 0) -> Block:
    x, markup = 0.0, ""
    for block in blocks:
        markup += block.at(x, 0)
        x += block.width + gap
    return Block(x - gap, max(block.height for block in blocks), markup)


def document(block: Block, title: str) -> str:
    width, height = round(block.width + 2 * MARGIN), round(block.height + 2 * MARGIN)
    paper = element("rect", "card", width=width, height=height, rx=8)
    body = f'<g class="picture">{paper}\n{block.at(MARGIN, MARGIN)}</g>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">\n<title>{_escaped(title)}</title>\n'
        f"<style>{escape(_styles(body), quote=False)}</style>\n{body}\n</svg>\n"
    )


def _styles(body: str) -> str:
    """The rules of `pictures.css` that can apply, and the light theme's colours that they name."""
    used = {name for names in re.findall(r' class="([^"]*)"', body) for name in names.split()}
    sheet = re.sub(r"/\*.*?\*/", "", (FOLDER / "pictures.css").read_text("utf-8"), flags=re.DOTALL)
    rules = "\n".join(
        f"{selectors.strip()} {{{declarations}}}"
        for selectors, declarations in re.findall(r"([^{}]+)\{([^{}]*)\}", sheet)
        if any(
            used.issuperset(re.findall(r"\.([\w-]+)", selector))
            for selector in re.sub(r"\([^)]*\)", "", selectors).split(",")
        )
    )
    light = (FOLDER / "style.css").read_text("utf-8").partition("}")[0]
    colours = re.findall(r"(--[\w-]+): (#\w+)", light)
    named = "".join(f"{name}:{colour};" for name, colour in colours if f"({name})" in rules + body)
    return f"{STYLE}\n.picture{{{named}}}\n{rules}"


def _escaped(words: str) -> str:
    """XML has no way to write a control character, a lone surrogate or a non-character."""
    return escape(re.sub("[\ud800-\udfff\ufffe\uffff]", "\ufffd", printable(words)))
