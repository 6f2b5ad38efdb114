"""The whole tree of a small search, with its root on top."""

from collections.abc import Sequence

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
SIZE, SMALL, GAP, BOW = 15, 11, 5, 45
MARKS: dict[Fate, tuple[str, str]] = {
    "solution": ("◆", "good"),
    "complete": ("●", "soft"),
    "dead end": ("✕", "clash"),
    "failed try": ("✕", "clash"),
    "invalid solution": ("!", "forced"),
}
MEANINGS = {"complete": "complete, but not itself an answer"}


def tree_of(search: Search) -> Block:
    """A node holds its choice, under its number. What its children decide is written below it."""
    if search.trace.cut_off:
        raise _too_large(search)
    labels, questions = _words(search)
    nodes = range(len(labels))
    boxes = [max(24, width_of(label, SIZE) + 10) for label in labels]
    width, xs = _across(search, [max(boxes[n], width_of(questions[n], SIZE - 2)) for n in nodes])
    depths = [len(search.tree.path(node)) - 1 for node in nodes]
    if width > WIDEST or max(depths) >= DEEPEST:
        raise _too_large(search)
    ys = [26 + (68 if any(questions) else 54) * depth for depth in depths]

    markup = ""
    for node, x, y in zip(nodes, xs, ys):
        fork = y + (29 if questions[node] else 12)
        for child in search.tree.children[node]:
            path = f"M{x:g} {fork}L{xs[child]:g} {ys[child] - 26}"
            markup += element("path", "soft hollow", d=path, style="stroke-width:1")
        markup += _node(x, y, boxes[node], labels[node], search.fate(node))
        markup += text(x, y - 19, str(node + 1), SMALL, "soft")
        markup += text(x, y + 21, questions[node], SIZE - 2, "new") + "\n"
    jumps = list(search.backjumps())
    for start, end in jumps:
        right = [(xs[node] + boxes[node] / 2, ys[node]) for node in (start, end)]
        markup += _arrow(*right[0], *right[1])

    fates = set(map(search.fate, nodes))
    key = [
        line_of(f"{mark} {MEANINGS.get(fate, fate)}", 14, tone)
        for fate, (mark, tone) in MARKS.items()
        if fate in fates
    ] + [line_of("↰ backjump", 14, "forced")] * bool(jumps)
    picture = Block(width + BOW * bool(jumps), max(ys) + 34, markup)
    return stacked([picture, beside(key, 14)], 4) if key else picture


def _across(search: Search, own: Sequence[float]) -> tuple[float, list[float]]:
    """The tree's width and each node's centre. A node gets as much room as its children need."""
    children, widths = search.tree.children, [width + GAP for width in own]
    below = {}
    for node in reversed(range(len(own))):
        below[node] = sum(widths[child] for child in children[node])
        widths[node] = max(widths[node], below[node])
    total = sum(widths[root] for root in children[-1])
    centres, below[-1] = {-1: total / 2}, total
    for node in range(-1, len(own)):
        left = centres[node] - below[node] / 2
        for child in children[node]:
            centres[child], left = left + widths[child] / 2, left + widths[child]
    spread = min(2, max(1, ROOMY / total))
    return spread * total, [round(spread * centres[node], 1) for node in range(len(own))]


def _node(x: float, y: float, width: float, label: str, fate: Fate) -> str:
    mark, tone = MARKS.get(fate, ("", "soft"))
    look = f"{tone} {'wash' if mark else 'hollow'}"
    edge = "stroke-width:1.3" + (";stroke-dasharray:3 3" if fate == "failed try" else "")
    box = element("rect", look, x=x - width / 2, y=y - 12, width=width, height=24, rx=7, style=edge)
    return box + text(x, y, label, SIZE) + text(x, y + 23, mark, SIZE, tone)


def _arrow(x: float, y: float, to_x: float, to_y: float) -> str:
    bow = max(x, to_x) + BOW
    path = f"M{x:g} {y}C{bow:g} {y} {bow:g} {to_y} {to_x + 2:g} {to_y}m7 -4l-7 4l7 5"
    return element("path", "forced hollow", d=path, style="stroke-width:2")


def _words(search: Search) -> tuple[list[str], list[str]]:
    """For each node, its label and what all its children decide, if that is one thing."""
    choices = search.choices()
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
