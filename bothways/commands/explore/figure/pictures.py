"""The puzzle's pictures at some nodes, in rows, each with a caption and a model's domains."""

import textwrap
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from bothways.commands.explore.figure.nodes import Domains, Search, values_in
from bothways.commands.explore.figure.svg import (
    LETTER,
    Block,
    beside,
    element,
    line_of,
    stacked,
    text,
    width_of,
)
from bothways.commands.explore.figure.tree import MARKS
from bothways.commands.explore.options import Moment
from bothways.core.canvas import Shape
from bothways.core.errors import BadInput
from bothways.text.phrases import counted, listed

PAGE, NARROWEST, GAP = 700, 160, 18  # pixels: a row, one panel, and between two
SQUARE = 34  # pixels for one unit of a picture, if there is room
SIZE = 15
MOST_VARIABLES, MOST_VALUES = 16, 12  # in a table of domains, which leaves out any wider ones


def pictures_of(search: Search, moments: Sequence[Moment]) -> Block:
    panels = [_panel(search, moment) for moment in moments]
    width = max(panel.width for panel in panels)
    rows = ceil(len(panels) / max(1, (PAGE + GAP) // (width + GAP)))
    across = ceil(len(panels) / rows)
    even = [panel._replace(width=width) for panel in panels]
    return stacked((beside(even[k : k + across], GAP) for k in range(0, len(even), across)), GAP)


def _panel(search: Search, moment: Moment) -> Block:
    node, made, size = moment.number - 1, moment.made, len(search.trace.parents)
    if node >= size:
        raise BadInput(f"--nodes has {moment}, but the recording of {search.name} ends at {size:,}")
    if made is not None and made > (most := len(search.removals(node))):
        raise BadInput(
            f"--nodes has {moment}, but {search.name} makes {counted(most, 'removal')} there"
        )
    now = search.domains(node, made) if search.variables else None
    shapes = _scene(search, node, now)
    parts = [*_picture(shapes), *(_table(search, now) if now else ())]
    if not parts:
        raise BadInput(
            f"{search.name} has no picture at node {moment}; leave out --nodes for its tree"
        )
    body = stacked(parts, 8)
    width = max(NARROWEST, body.width)
    headline, tone, detail = _caption(search, moment, now, shapes)
    caption = [
        *_wrapped(headline, width, SIZE, f"{tone} bold"),
        *_wrapped(detail, width, 14, "ink"),
    ]
    return stacked([body, stacked(caption)], 6)._replace(width=width)


def _wrapped(words: str, width: float, size: float, style: str) -> list[Block]:
    lines = textwrap.wrap(words, int(width / (LETTER * size)), max_lines=6, placeholder=" …")
    return [line_of(line, size, style) for line in lines]


def _caption(
    search: Search, moment: Moment, now: Domains | None, shapes: Sequence[Shape]
) -> tuple[str, str, str]:
    """A headline, its tone, and a sentence. A failed try is no node, so its search has steps."""
    node = moment.number - 1
    is_over = moment.made in (None, len(search.removals(node)))
    fate = search.fate(node) if is_over else ""
    said = fate or ("start" if search.trace.parents[node] < 0 and not moment.made else "")
    headline = f"{'step' if search.log else 'node'} {moment}" + (f": {said}" if said else "")
    if now:
        detail = " ".join(_reasoning(search, moment, now))
    else:
        causes = [shape.words for shape in shapes if shape.kind == "cause"]
        detail = " ".join(causes) if fate == "dead end" and search.is_trusted else ""
    return headline, MARKS.get(fate, ("", "ink"))[1], detail


def _reasoning(search: Search, moment: Moment, now: Domains) -> Iterator[str]:
    if now.choice is not None and not moment.made:
        yield "{}\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{}.".format(*search.choice(moment.number - 1))
    if not now.reason:
        return
    why = f"the bound {now.reason.formula}" if now.reason.is_bound else now.reason.formula
    _, variable, gone = now.removal or (0, None, ())
    if moment.made and variable is not None and not now.is_set(variable):
        values = listed([search.worded(variable, value) for value in values_in(gone)])
        yield f"{search.variables[variable].name} loses {values}, because of {why}."
    elif emptied := [v for v in now.clash if now.left[v] == []]:
        yield f"{search.variables[emptied[0]].name} has no value left, because of {why}."
    elif now.clash:
        yield f"It fails on {why}."


def _table(search: Search, now: Domains) -> Iterator[Block]:
    """Each variable with its values. Those that have gone are struck out, in red if just now."""
    variables = search.variables
    few = [v for v, each in enumerate(variables) if len(values_in(each.domain)) <= MOST_VALUES]
    if not few or len(few) > MOST_VARIABLES:
        return
    indent = max(width_of(variables[v].name, SIZE) for v in few) + 14
    rows = []
    for v in few:
        tone = "clash" if v in now.clash else "new" if v == now.choice else "ink"
        name = line_of(variables[v].name, SIZE, tone)._replace(width=indent)
        rows.append(
            beside([name, *(_chip(search, now, v, x) for x in values_in(variables[v].domain))], 2)
        )
    if hidden := len(variables) - len(few):
        rows.append(line_of(f"and {hidden} with more values", 13, "soft"))
    yield stacked(rows, 2)


def _chip(search: Search, now: Domains, variable: int, value: int) -> Block:
    words = search.worded(variable, value)
    width, is_left = width_of(words, SIZE) + 12, now.allows(variable, value)
    tone = "clash" if (variable, value) in now.just_lost else "soft faint"
    if now.is_set(variable):
        tone = ("new" if variable == now.choice else "ink") if is_left else "soft faint"
        box = element("rect", tone, width=width, height=20, rx=5) if is_left else ""
        markup = (
            box + text(width / 2, 10, words, SIZE, "card bold")
            if is_left
            else text(width / 2, 10, "·", SIZE, tone)
        )
    elif is_left:
        markup = text(width / 2, 10, words, SIZE, "good bold")
    else:
        stroke = element(
            "path", f"{tone} hollow", d=f"M3 16L{width - 3:g} 4", style="stroke-width:1.5"
        )
        markup = text(width / 2, 10, words, SIZE, tone) + stroke
    return Block(width, 20, markup)


def _scene(search: Search, node: int, now: Domains | None) -> list[Shape]:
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
            found = f"{values[0]}…{values[-1]}" if len(values) > 3 else " ".join(map(str, values))
            found, shift = found or "none", wanted * values[0] if values else 0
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


def _picture(shapes: Sequence[Shape]) -> Iterator[Block]:
    for x, y, width, height in [shape.at for shape in shapes if shape.kind == "frame"][:1]:
        scale = min(max(SQUARE, NARROWEST / width), PAGE / width)
        place = f"scale({scale:.4g}) translate({-x:g} {-y:g})"
        markup = element("g", "", "".join(map(_drawn, shapes)), transform=place)
        yield Block(round(width * scale), round(height * scale), markup)


def _drawn(shape: Shape) -> str:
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
