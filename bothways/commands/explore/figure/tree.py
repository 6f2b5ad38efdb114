"""The whole tree of a small search, with its root on top."""

from bothways.commands.explore.figure.nodes import Fate, Search
from bothways.commands.explore.figure.svg import (
    Block,
    beside,
    element,
    line_of,
    stacked,
    text,
    width_of,
)
from bothways.core.errors import BadInput

WIDEST, DEEPEST = 1100, 25  # pixels and levels; at the width of a page, more could not be read
ROOMY = 420  # pixels; a narrower tree is spread out
SIZE, SMALL, GAP = 15, 11, 5
MARKS: dict[Fate, tuple[str, str]] = {
    "solution": ("◆", "good"),
    "complete": ("●", "soft"),
    "dead end": ("✕", "clash"),
    "failed try": ("✕", "clash"),
    "invalid solution": ("!", "forced"),
}


def tree_of(search: Search) -> Block:
    """A node holds its choice, under its number. What its children decide is written below it."""
    parents, children = search.trace.parents, search.tree.children
    nodes = range(len(parents))
    if search.trace.cut_off:
        raise _too_large(search)
    labels, questions = _words(search)
    boxes = [max(24, width_of(label, SIZE) + 10) for label in labels]
    widths = [max(boxes[n], width_of(questions[n], SMALL + 2)) + GAP for n in nodes]
    for node in reversed(nodes):
        widths[node] = max(widths[node], sum(widths[child] for child in children[node]))
    depths = [len(search.tree.path(node)) - 1 for node in nodes]
    width = sum(widths[root] for root in children[-1])
    if width > WIDEST or max(depths) >= DEEPEST:
        raise _too_large(search)

    lefts = {-1: 0.0}
    for node in (-1, *nodes):
        spare = widths[node] - sum(widths[child] for child in children[node]) if node >= 0 else 0
        left = lefts[node] + spare / 2
        for child in children[node]:
            lefts[child], left = left, left + widths[child]
    spread = min(2, max(1, ROOMY / width))
    xs = [round(spread * (lefts[node] + widths[node] / 2), 1) for node in nodes]
    level = 68 if any(questions) else 54
    markup = ""
    for node in nodes:
        x, y, fate = xs[node], 26 + level * depths[node], search.fate(node)
        mark, tone = MARKS.get(fate, ("", "soft"))
        fork = y + (29 if questions[node] else 12)
        for child in children[node]:
            path = f"M{x:g} {fork}L{xs[child]:g} {y + level - 26}"
            markup += element("path", "soft hollow", d=path, style="stroke-width:1")
        box = {"x": x - boxes[node] / 2, "y": y - 12, "width": boxes[node], "height": 24, "rx": 7}
        look = "stroke-width:1.3" + (";stroke-dasharray:3 3" if fate == "failed try" else "")
        markup += element("rect", f"{tone} {'wash' if mark else 'hollow'}", "", **box, style=look)
        markup += text(x, y, labels[node], SIZE) + text(x, y - 19, str(node + 1), SMALL, "soft")
        markup += text(x, y + 21, questions[node], SMALL + 2, "new")
        markup += text(x + (boxes[node] if children[node] else 0), y + 23, mark, SIZE, tone) + "\n"
    fates = {search.fate(node) for node in nodes}
    key = [line_of(f"{m} {fate}", 14, tone) for fate, (m, tone) in MARKS.items() if fate in fates]
    picture = Block(spread * width, level * max(depths) + 60, markup)
    return stacked([picture, beside(key, 14)], 4) if key else picture


def _words(search: Search) -> tuple[list[str], list[str]]:
    """For each node, its label and what all its children decide, if that is one thing."""
    choices = [search.choice(node) for node in range(len(search.trace.parents))]
    asked = [{choices[n][0] for n in search.tree.children[node]} for node in range(len(choices))]
    questions = [each.pop() if len(each) == 1 else "" for each in asked]
    labels = [
        "start" if parent < 0 else f"{what}={value}" if what and not questions[parent] else value
        for parent, (what, value) in zip(search.trace.parents, choices)
    ]
    return labels, questions


def _too_large(search: Search) -> BadInput:
    return BadInput(
        f"the tree of {search.name} is too large to read in a figure; take a smaller instance, "
        "add --first, draw some nodes as in --nodes 1,2,3, or write a replay with -o page.html"
    )
