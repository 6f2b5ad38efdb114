"""An arrangement in a replay: the places, and below them the items that are left."""

from math import ceil, sqrt

from bothways.core.canvas import Canvas, Node, Unknowns, require
from bothways.puzzles.common.pictures import colour

Items = tuple[int | str, ...]


def _layout(items: Items, m: int) -> tuple[int, float]:
    """How many go across, and where the pool of items begins."""
    most = max(len(items), m, 3)
    across = most if most <= 7 else ceil(sqrt(3 * most))
    return across, 1.4 * ceil(max(m, 1) / across) + 0.7


def _places(canvas: Canvas, items: Items, m: int, below: float) -> None:
    require(m <= 100)
    across, pool = _layout(items, m)
    canvas.frame(-0.1, -0.5, across + 0.2, pool + below + 0.6)
    for place in range(m):
        x, y = place % across, 1.4 * (place // across)
        canvas.box(x + 0.04, y + 0.04, 0.92, 0.92, "dark", says=f"Place {place}", layer=0)
        canvas.text(x + 0.5, y - 0.16, f"place {place}", 0.2, "soft", 0.95)


def _item(canvas: Canvas, x: float, y: float, item: object, style: str) -> None:
    canvas.box(x + 0.08, y + 0.08, 0.84, 0.84, style)
    canvas.text(x + 0.5, y + 0.5, item, 0.45, "black bold", 0.76, says=f"holds {item}.")


def of_node(canvas: Canvas, node: Node, items: Items, m: int | None = None) -> None:
    m, chosen = (
        len(items) if m is None else m,
        node.values if node.solution is None else node.solution,
    )
    require(len(chosen) <= m and all(item in items for item in chosen))
    across, pool = _layout(items, m)
    canvas.part(_places, items, m, ceil(len(items) / across))
    canvas.part(Canvas.text, 0.08, pool - 0.2, "still unused", 0.24, "soft start")
    left = dict(enumerate(items))
    for place, item in enumerate(chosen):
        at = next((at for at in left if left[at] == item), None)
        latest = " latest" if place in node.new else ""
        style = "clash wash" if at is None else colour(at) + latest
        canvas.part(_item, place % across, 1.4 * (place // across), item, style)
        if at is None:
            canvas.broken(f"{item} is used too often.")
        else:
            del left[at]
    for at, item in left.items():
        canvas.part(_item, at % across, pool + at // across, item, colour(at))


def of_model(canvas: Canvas, variables: Unknowns, items: Items, m: int | None = None) -> None:
    m = len(items) if m is None else m
    require(items and len(items) <= 36)
    across, _ = _layout((), m)
    _places(canvas, (), m, -0.7)
    canvas.key("Small items are in the solver's own domains. This step removed those struck out.")
    for place in range(m):
        symbols = dict(enumerate(map(str, items)))
        canvas.cell(place % across, 1.4 * (place // across), variables[f"pick[{place}]"], symbols)
