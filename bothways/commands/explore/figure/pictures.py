"""The puzzle's pictures at some nodes, in rows, each with a caption and a model's domains."""

import textwrap
from collections.abc import Iterator, Sequence
from math import ceil

from bothways.commands.explore.figure.nodes import Domains, Search, values_in
from bothways.commands.explore.figure.scene import bottom_of, drawn, scene_at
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

PAGE, GAP = 700, 18  # pixels: a row, and between two panels
SQUARE = 34  # pixels for one unit of a picture, if there is room
SIZE = 15
MOST_VALUES = 12  # a table of domains leaves out a variable that has more
MOST_ROWS, MOST_UNDER_A_PICTURE = 30, 15


def pictures_of(search: Search, moments: Sequence[Moment]) -> Block:
    states = [_state(search, moment) for moment in moments]
    bottom = max((bottom_of(shape) for _, shapes in states for shape in shapes), default=0)
    room = 160 if len(moments) % 4 == 0 else 220  # for four in a row, or three
    panels = [
        _panel(search, moment, *state, room, bottom) for moment, state in zip(moments, states)
    ]
    width = max(panel.width for panel in panels)
    rows = ceil(len(panels) / max(1, (PAGE + GAP) // (width + GAP)))
    across = ceil(len(panels) / rows)
    even = [panel._replace(width=width) for panel in panels]
    return stacked((beside(even[k : k + across], GAP) for k in range(0, len(even), across)), GAP)


def _state(search: Search, moment: Moment) -> tuple[Domains | None, list[Shape]]:
    node, made, size = moment.number - 1, moment.made, len(search.trace.parents)
    if node >= size:
        raise BadInput(f"--nodes has {moment}, but the recording of {search.name} ends at {size:,}")
    if made is not None and made > (most := len(search.removals(node))):
        raise BadInput(
            f"--nodes has {moment}, but {search.name} makes {counted(most, 'removal')} there"
        )
    now = search.domains(node, made) if search.variables else None
    return now, scene_at(search, node, now)


def _panel(
    search: Search,
    moment: Moment,
    now: Domains | None,
    shapes: Sequence[Shape],
    room: float,
    bottom: float,
) -> Block:
    parts = list(_picture(shapes, room, bottom))
    if now:
        parts += _table(search, now, MOST_UNDER_A_PICTURE if parts else MOST_ROWS)
    if not parts:
        raise BadInput(
            f"{search.name} has no picture at node {moment}; leave out --nodes for its tree"
        )
    body = stacked(parts, 8)
    width = max(room, body.width)
    headline, tone, detail = _caption(search, moment, now, shapes)
    caption = [
        *_wrapped(headline, width, SIZE, f"{tone} bold"),
        *_wrapped(detail, width, 14, "ink"),
    ]
    return stacked([body, stacked(caption)], 6)._replace(width=width)


def _wrapped(words: str, width: float, size: float, style: str) -> list[Block]:
    lines = textwrap.wrap(words, int(width / (LETTER * size)), max_lines=9, placeholder=" …")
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
        yield "{}\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{}.".format(
            *search.assignment(moment.number - 1)
        )
    if not now.reason:
        return
    why = f"the bound {now.reason.formula}" if now.reason.is_bound else now.reason.formula
    why = why.replace(" ", "\N{NO-BREAK SPACE}") if len(why) < 17 else why
    _, variable, gone = now.removal or (0, None, ())
    if moment.made and variable is not None and not now.is_set(variable):
        values = listed([search.worded(variable, value) for value in values_in(gone)])
        yield f"{search.variables[variable].name} loses {values}, because of {why}."
    elif emptied := [v for v in now.clash if now.left[v] == []]:
        yield f"{search.variables[emptied[0]].name} has no value left, because of {why}."
    elif now.clash:
        yield f"It fails on {why}."


def _table(search: Search, now: Domains, most: int) -> Iterator[Block]:
    """Each variable with its values. Those that have gone are struck out, in red if just now."""
    variables = search.variables
    few = [v for v, each in enumerate(variables) if len(values_in(each.domain)) <= MOST_VALUES]
    if not few or len(few) > most:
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
    tone = "clash" if (variable, value) in now.just_lost else "soft"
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


def _picture(shapes: Sequence[Shape], room: float, bottom: float) -> Iterator[Block]:
    """A frame leaves space for later nodes, so it is cut off below the figure's lowest shape."""
    for x, y, width, height in [shape.at for shape in shapes if shape.kind == "frame"][:1]:
        scale = min(max(SQUARE, room / width), PAGE / width)
        place = f"scale({scale:.4g}) translate({-x:g} {-y:g})"
        markup = element("g", "", "".join(map(drawn, shapes)), transform=place)
        yield Block(round(width * scale), round(min(height, bottom + 0.1 - y) * scale), markup)
