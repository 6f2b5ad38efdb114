"""The model's two factors in a replay. The rungs are plain loops, so they have no nodes to draw."""

from math import ceil, sqrt

from bothways.core.canvas import Canvas, Unknowns, together

WIDTH, MOST_LISTED = 8.0, 144


def of_model(canvas: Canvas, variables: Unknowns, x: int) -> None:
    canvas.frame(-0.2, -0.6, WIDTH + 0.4, 8.4)
    a, b = variables[0,], variables[1,]
    for left, variable in ((0, a), (2.9, b)):
        canvas.text(left + 1.1, -0.3, variable.name, 0.4, "soft", 2.2)
        canvas.box(left, 0, 2.2, 1.5, "dark", layer=0)
        canvas.box(left, 0, 2.2, 1.5, "clash wash", when=together("clash", [variable]))
        canvas.text(left + 1.1, 0.77, "{}", 0.9, "ink bold", 2, when=variable.assigned())
        canvas.text(left + 1.1, 0.77, "{}", 0.55, "good", 2, when=variable.unassigned())
    canvas.text(2.55, 0.75, "×", 0.6)
    canvas.text(6.6, 0.77, f"= {x}", 0.9, "ink bold", 2.7)
    values = a.values[:MOST_LISTED]
    across = max(5, ceil(sqrt(1.6 * len(values))))
    side, some = WIDTH / across, "first " if len(values) < len(a.values) else ""
    canvas.text(0, 2.1, f"the {some}candidates for {a.name}", 0.4, "soft start")
    canvas.key(
        "Green candidates are in the solver's own domain. Point at one to see its remainder."
    )
    for k, value in enumerate(values):
        left, top = side * (k % across), 2.5 + side * (k // across)
        at = left + side / 2, top + side / 2, value, 0.42 * side
        canvas.box(
            left,
            top,
            side,
            side,
            "light edged",
            says=f"{x} = {value} × {x // value} + {x % value}.",
            layer=0,
        )
        canvas.text(*at, "soft faint", 0.9 * side, slot=(value, 1))
        canvas.text(*at, "good bold", 0.9 * side, slot=(value, 0), when=a.keeps(value))
        canvas.text(*at, "soft struck", 0.9 * side, slot=(value, 0), when=a.lost(value))
        canvas.box(left, top, side, side, "ink", when=a.equals(value))
        canvas.text(*at, "card bold", 0.9 * side, slot=(value, 0), when=a.equals(value))
