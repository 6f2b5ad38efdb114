"""The shapes of a puzzle's picture at one node, and each of them as SVG."""

from math import inf
from typing import Any

from bothways.commands.explore.figure.nodes import Domains, Search
from bothways.commands.explore.figure.svg import element, text
from bothways.core.canvas import Shape


def scene_at(search: Search, node: int, now: Domains | None) -> list[Shape]:
    """The shapes that the replay shows at a node, from the lowest layer up."""
    drawing = search.drawing
    parts = set(drawing.get("always", ()))
    if node < len(drawing.get("changes", ())):
        for each in search.tree.path(node):
            parts ^= set(drawing["changes"][each])
    numbers = sorted({number for part in parts for number in drawing["parts"][part]})
    shapes = [Shape(*drawing["shapes"][number]) for number in numbers]
    if now:
        shapes = list(filter(None, (_resolved(shape, search, node, now) for shape in shapes)))
    slotted = sorted((each for each in shapes if each.slot), key=lambda each: each.slot or ())
    winners = {each.slot[0]: each for each in reversed(slotted) if each.slot}
    shown = (each for each in shapes if not each.slot or winners[each.slot[0]] is each)
    return sorted(shown, key=lambda each: each.layer)


def _resolved(shape: Shape, search: Search, node: int, now: Domains) -> Shape | None:
    """A model's shape as it is here, if its condition holds. `scene.js` does this for the page."""
    if not shape.when:
        return shape
    test, variables, wanted = shape.when
    v, at = next(iter(variables), -1), list(shape.at)
    left, is_open = now.left.get(v), isinstance(now.left.get(v), list)
    found: Any = ""
    style, shift = shape.style, 0.0
    if test in ("equals", "assigned"):
        style += " latest" * (v == now.choice) + " failing" * (v in now.clash)
    match test:
        case "equals" | "newest":
            holds = left == wanted and (test == "equals" or v == now.choice)
        case "keeps":
            holds = is_open and now.allows(v, wanted)
        case "lost":
            is_off = left == 0 and search.variables[v].domain[-1][1] == 1
            holds = (is_open or is_off) and not now.allows(v, wanted)
            style += " just" if (v, wanted) in now.just_lost else " earlier"
        case "assigned":
            holds, found = not is_open, left
            shift = wanted * now.left[v] if holds else 0
        case "unassigned":
            values = now.left[v] if is_open else []
            holds = is_open and bool(values or not wanted)
            found, shift = _values_left(values), wanted * values[0] if values else 0
            if values and shape.kind == "box":
                at[2] += wanted * (values[-1] - values[0])
        case "sum":
            holds, found = True, sum(now.left[each] for each in variables if now.is_set(each))
        case "count":
            holds = all(now.left[each] != 1 for each in variables)
            found = sum(now.allows(each, 1) for each in variables)
        case "clash":
            holds = all(each in now.clash for each in variables)
        case "best":
            bests = [best for since, best in search.drawing["bests"] if since <= node]
            holds, found = bool(bests), bests and bests[-1]
        case _:
            raise ValueError(f"no such condition: {test}")
    if shift:
        at[0] += shift
        if shape.kind == "line":
            at[2] += shift
    words = shape.words.replace("{}", str(found), 1)
    return shape._replace(style=style, at=tuple(at), words=words) if holds else None


def drawn(shape: Shape) -> str:
    style, words = shape.style, shape.words
    match shape.kind, shape.at:
        case "box", (x, y, width, height):
            return element("rect", style, x=x, y=y, width=width, height=height)
        case "line", (x, y, to_x, to_y):
            return element("line", style, x1=x, y1=y, x2=to_x, y2=to_y)
        case "disc", (x, y, radius):
            return element("circle", style, cx=x, cy=y, r=radius)
        case "outline", (x, y):
            return element("path", style, d=words, transform=f"translate({x:g} {y:g})")
        case "text", (x, y, size, room) if words:
            size = min(size, room / (0.7 * len(words))) if room else size
            # Browsers round very small font sizes, so text is set large and scaled down.
            return text(20 * x, 20 * y, words, 20 * size, style, transform="scale(.05)")
    return ""


def bottom_of(shape: Shape) -> float:
    """How far down a shape reaches. An outline is taken to fit in a square."""
    match shape.kind, shape.at:
        case ("box", (_, y, _, below)) | ("disc", (_, y, below)) | ("text", (_, y, below, _)):
            return y + below
        case "line", (_, y, _, to_y):
            return max(y, to_y)
        case "outline", (_, y):
            return y + 1
    return -inf


def _values_left(values: list[int]) -> str:
    """A domain in a few letters. Only one with no gaps is written as a range."""
    if len(values) <= 2:
        return " ".join(map(str, values)) or "none"
    has_gaps = values[-1] - values[0] >= len(values)
    return f"({len(values)})" if has_gaps else f"{values[0]}…{values[-1]}"
