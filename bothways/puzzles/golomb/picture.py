"""The ruler in a replay, with a bar for each distance, and the length to beat."""

from itertools import accumulate, combinations

from bothways.core.canvas import BEST, Canvas, Node, Unknowns, require, together
from bothways.puzzles.common.pictures import goal
from bothways.text.phrases import counted

WATCHED = ("length", "best", "margin", "wanted", "shortest")
WIDTH = 8.4
LABEL = 1.05  # the room for a mark's number
TOP = 2.5  # of the bars


def _ruler(canvas: Canvas, span: int, height: float = 10.2) -> None:
    canvas.frame(-0.5, -1.5, WIDTH + 1.8, height)
    canvas.box(-0.15, 0.9, WIDTH + 0.3, 0.9, "dark", layer=0)
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100, span) if span <= 9 * step)
    for tick in range(0, span + 1, 1 if span <= 70 else every):
        x = WIDTH * tick / span
        canvas.line(x, 0.9, x, 1.1 if tick % every else 1.2, "soft thin")
        if not tick % every:
            canvas.text(x, 1.52, tick, 0.45, "soft")


def _mark(canvas: Canvas, x: float, label_x: float, mark: int, style: str) -> None:
    canvas.line(x, 0.65, x, 1.2, f"{style} thick")
    canvas.line(label_x, 0.25, x, 0.65, style)
    canvas.text(label_x, -0.15, mark, 0.72, f"{style} bold", LABEL)


def _spread(places: list[float]) -> list[float]:
    """Move the marks' numbers apart, so that they can be large however close the marks are."""
    gap = min(LABEL + 0.1, (WIDTH + 0.7) / max(1, len(places) - 1))
    spread = list(accumulate(places, lambda last, place: max(place, last + gap)))
    return [min(x, WIDTH + 0.7 - gap * (len(spread) - 1 - k)) for k, x in enumerate(spread)]


def _bar(canvas: Canvas, unit: float, a: int, b: int, row: int, rows: int, style: str) -> None:
    pitch = min(0.7, 6.1 / rows)
    y = TOP + pitch * row
    says = f"The marks {a} and {b} are {b - a} apart."
    canvas.box(a * unit, y - 0.3 * pitch, (b - a) * unit, 0.6 * pitch, style, says=says)
    canvas.text(b * unit + 0.08, y, b - a, min(0.55, 1.15 * pitch), f"{style} bold start")


def _limit(canvas: Canvas, x: float, words: str) -> None:
    canvas.line(x, 0.3, x, 1.8, "forced dashed")
    canvas.text(WIDTH / 2 + 0.4, -1.05, words, 0.6, "forced bold", WIDTH + 2.5)


def _refusal(canvas: Canvas, x: float) -> None:
    canvas.text(x, 0.65, "×", 0.42, "clash bold")


def of_node(canvas: Canvas, node: Node, marks: int) -> None:
    ruler, seen = node.values if node.solution is None else list(node.solution), node.watched
    require(0 < len(ruler) <= marks and all(type(mark) is int for mark in ruler))
    require(ruler == sorted(ruler) and ruler[0] >= 0)
    first, wanted = (node.root or node).watched, seen.get("wanted", marks)
    span = max(1, first.get("length", first.get("best", marks * marks // 2)), ruler[-1])
    unit, limit = WIDTH / span, seen.get("length", seen.get("best"))
    canvas.part(_ruler, span)
    canvas.part(Canvas.key, "Each bar is the distance between two marks, and no two may be equal.")
    if limit is not None:
        need = f"at most {limit}" if "length" in seen else goal(node, "less")
        canvas.part(_limit, limit * unit, f"{counted(wanted, 'mark')}, length {need}")
        if not node.depth:
            canvas.note(_opening(node, marks, need))
    for mark, label_x in zip(ruler, _spread([mark * unit for mark in ruler])):
        style = "new" if node.depth and mark == ruler[-1] else "ink"
        canvas.part(_mark, mark * unit, label_x, mark, style)
    pairs = sorted(combinations(ruler, 2), key=lambda pair: pair[1])
    distances = [b - a for a, b in pairs]
    repeated = (
        {each for each in distances if distances.count(each) > 1} if not node.solver else set()
    )
    for row, (a, b) in enumerate(pairs):
        style = "clash" if b - a in repeated else "new" if b == ruler[-1] else "soft"
        canvas.part(_bar, unit, a, b, row, len(pairs), style)
    if repeated:
        canvas.broken(f"The distance {min(repeated)} occurs twice.")
    elif node.is_dead_end and limit is not None and len(ruler) < wanted:
        room = seen["shortest"][wanted - len(ruler) - 1] if "shortest" in seen else 0
        last = limit - seen.get("margin", 0) - room
        for mark in range(ruler[-1] + 1, last + 1):
            canvas.part(_refusal, mark * unit)
        canvas.part(Canvas.cause, _cause(ruler, set(distances), last, room))


def _opening(node: Node, marks: int, need: str) -> str:
    search = "The search starts again" if node.search else "The search starts"
    if "length" in node.watched:
        before = "No ruler was that short. " if node.search > 0 else ""
        return f"{before}{search} with a length of {need}."
    if not node.watched["margin"]:
        return f"{search}, to list every ruler of the shortest length, {need}."
    wanted = node.watched["wanted"]
    problem = "on a smaller problem" if wanted < marks else "on the whole problem"
    return f"{search} {problem}: the shortest ruler with {wanted} marks."


def _cause(ruler: list[int], distances: set[int], last: int, room: int) -> str:
    why = f", to leave {room} for the marks after it" if room > 0 else ""
    places = range(ruler[-1] + 1, last + 1)
    limit = f"must be past {ruler[-1]} and at most {last}{why}"
    if not places:
        return f"The bound cuts it off: the next mark {limit}."
    repeats = [
        f"at {place} it repeats {min(distances & {place - mark for mark in ruler})}"
        for place in places[:4]
    ]
    rest = ", and so on" if len(places) > 4 else ""
    return f"The next mark {limit}. Each place repeats a distance: {', '.join(repeats)}{rest}."


def of_model(canvas: Canvas, variables: Unknowns, marks: int) -> None:
    ruler = [variables[k,] for k in range(marks)]
    span = max(1, *(mark.domain[-1][1] for mark in ruler))
    unit, pitch = WIDTH / span, min(1.25, 6 / max(1, marks - 1))
    _ruler(canvas, span)
    canvas.text(WIDTH / 2, -1.05, "the length to beat is {}", 0.6, "forced bold", when=BEST)
    canvas.key(
        "Above the ruler are the marks, in order. The table has the distance between each two, "
        "or the values that it has left. If those have gaps, it has their number in brackets."
    )
    wide = (WIDTH + 0.7) / max(1, marks - 1)
    for k, mark in enumerate(ruler):
        canvas.line(0, 0.5, 0, 1.2, "ink thick", when=mark.assigned(unit))
        x = 0.55 + wide * (k - 0.5) if k else -0.1
        canvas.text(x, -0.15, "{}", 0.72, "ink bold", 0.85 * wide, when=mark.assigned())
        canvas.text(x, -0.15, "?", 0.72, "soft", 0.85 * wide, when=mark.unassigned())
    for i, j in combinations(range(marks), 2):
        if distance := variables.get(f"distance[{i},{j}]"):
            x, y = 0.55 + wide * (j - 1), 2.65 + pitch * i
            canvas.box(x, y, wide, pitch, "dark edged", says=f"This is {distance.name}.", layer=0)
            canvas.box(x, y, wide, pitch, "clash wash", when=together("clash", [distance]))
            at = x + wide / 2, y + pitch / 2
            canvas.text(*at, "{}", 0.75 * pitch, "ink bold", 0.9 * wide, when=distance.assigned())
            canvas.text(*at, "{}", 0.6 * pitch, "good", 1.1 * wide, when=distance.unassigned())
            canvas.text(at[0], 2.3, f"to {j}", 0.5, "soft", wide)
            canvas.text(0.1, at[1], i, min(0.5, 0.8 * pitch), "soft")
