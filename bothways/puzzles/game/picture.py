"""The game in a replay: the numbers, the total, the turn and the winner."""

from ast import literal_eval
from math import ceil, sqrt

from bothways.core.canvas import Canvas, Node, Unknown, Unknowns, require, together

Numbers = tuple[int, ...]

WIDTH = 8.0
PLAYERS = ("first", "second")


def _card(numbers: Numbers, at: int) -> tuple[float, float, float]:
    across = len(numbers) if len(numbers) < 8 else ceil(sqrt(2.5 * len(numbers)))
    side = WIDTH / max(across, 5)
    return (
        WIDTH / 2 + side * (at % across - min(across, len(numbers)) / 2),
        1 + side * (at // across),
        side,
    )


def _table(canvas: Canvas, numbers: Numbers, target: int, reaching_wins: bool) -> None:
    canvas.frame(-0.2, 0, WIDTH + 0.4, 8.4)
    canvas.text(
        WIDTH / 2,
        0.45,
        f"whoever reaches {target} {'wins' if reaching_wins else 'loses'}",
        0.44,
        "soft",
        WIDTH,
    )
    for at, number in enumerate(numbers):
        x, y, side = _card(numbers, at)
        canvas.box(x + 0.06, y + 0.06, side - 0.12, side - 0.12, "light", says=str(number), layer=0)
        canvas.text(
            x + side / 2, y + side / 2, number, 0.45 * side, "ink bold", 0.75 * side, slot=(at, 1)
        )


def _track(canvas: Canvas, target: int, unit: float) -> None:
    canvas.box(0, 5.4, WIDTH, 0.9, "light", layer=0)
    canvas.line(target * unit, 5.2, target * unit, 6.5, "clash")
    canvas.text(target * unit, 4.92, target, 0.42, "clash bold")
    for player, name in enumerate(PLAYERS):
        canvas.box(0.6 + 3.6 * player, 7.85, 0.35, 0.35, f"colour{player}")
        canvas.text(1.1 + 3.6 * player, 8.03, f"{name} player", 0.34, "soft start")


def _taken(canvas: Canvas, numbers: Numbers, at: int, player: int, is_new: bool) -> None:
    x, y, side = _card(numbers, at)
    style = f"colour{player} latest" if is_new else f"colour{player}"
    canvas.box(x + 0.06, y + 0.06, side - 0.12, side - 0.12, style)
    says = f"was taken by the {PLAYERS[player]} player."
    canvas.text(
        x + side / 2,
        y + side / 2,
        numbers[at],
        0.45 * side,
        "black bold",
        0.75 * side,
        slot=(at, 0),
        says=says,
    )


def _move(canvas: Canvas, unit: float, total: int, move: int, player: int) -> None:
    says = f"The {PLAYERS[player]} player brings the total from {total} to {total + move}."
    canvas.box(total * unit, 5.4, move * unit, 0.9, f"colour{player} edged", says=says)
    canvas.text((total + move / 2) * unit, 5.85, move, 0.42, "black bold", move * unit)


def _verdict(canvas: Canvas, words: str, style: str) -> None:
    canvas.text(WIDTH / 2, 7.1, words, 0.48, style, WIDTH)


def of_node(
    canvas: Canvas, node: Node, numbers: Numbers, target: int, reaching_wins: bool = False
) -> None:
    # Nothing says that anyone else's list is of the moves in turn, so only a solution is drawn.
    require(node.solver or (node.solution and len(node.solution) == 1 and not node.state))
    moves, total, left = node.values if node.solver else node.solution, 0, list(numbers)
    unit = WIDTH / (max(target, 1) + max(numbers))
    canvas.part(_table, numbers, target, reaching_wins)
    canvas.part(_track, target, unit)
    for turn, move in enumerate(moves):
        left[at := left.index(move)] = 0
        canvas.part(_taken, numbers, at, turn % 2, turn == len(moves) - 1)
        canvas.part(_move, unit, total, move, turn % 2)
        total += move
    if not node.solver:
        canvas.part(_verdict, f"the answer: take {total} first", "new bold")
        canvas.part(Canvas.note, f"The solver concludes that taking {total} first wins.")
        return
    mover, other = PLAYERS[(len(moves) - 1) % 2], PLAYERS[len(moves) % 2]
    story = f"The {mover} player takes {moves[-1]}."
    if not node.depth:
        search = "A new search" if node.search else "The search"
        story = f"{search} asks whether {moves[0]} wins as the first move."
    if not node.is_leaf or node.returned is None:
        canvas.part(_verdict, f"total {total}: {other} player to move", "ink bold")
    else:
        canvas.part(
            _verdict, f"total {total}: {mover if node.returned else other} player wins", "new bold"
        )
        if total >= target:
            outcome = "wins" if reaching_wins else "loses"
            why = f"That makes {total}, which reaches {target} and {outcome}."
        elif not any(left):
            why = f"The {other} player has nothing left to take, and loses."
        else:
            known = (
                "every reply loses" if node.returned else f"the {other} player has a winning reply"
            )
            why = f"The solver remembers that {known}."
        if node.is_dead_end:
            canvas.part(Canvas.cause, why)
        else:
            story += f" {why}"
    canvas.part(Canvas.note, story)


def of_model(
    canvas: Canvas, variables: Unknowns, numbers: Numbers, target: int, reaching_wins: bool = False
) -> None:
    openings = tuple(sorted(set(numbers)))
    canvas.key("Each card is a first move, and the bar is the position that has just been decided.")
    _table(canvas, openings, target, reaching_wins)
    for at, number in enumerate(openings):
        x, y, side = _card(openings, at)
        played, rest = variables[f"open with {number}"], sorted(numbers)
        rest.remove(number)
        inside, foot = (
            (x + 0.06, y + 0.06, side - 0.12, side - 0.12),
            (x + side / 2, y + 0.83 * side),
        )
        canvas.box(*inside, "colour0", when=played.equals(1))
        canvas.text(
            x + side / 2,
            y + side / 2,
            number,
            0.45 * side,
            "black bold",
            0.75 * side,
            slot=(at, 0),
            when=played.equals(1),
        )
        canvas.text(
            x + 0.82 * side,
            y + 0.2 * side,
            "×",
            0.25 * side,
            "soft",
            says="is not the first move: {}.",
            when=played.lost(1),
        )
        canvas.box(*inside, "clash wash", when=together("clash", [played]))
        canvas.text(
            WIDTH / 2,
            4.45,
            f"the first player takes {number}",
            0.5,
            "ink bold",
            WIDTH,
            when=played.equals(1),
        )
        if reply := variables.get(f"wins{tuple(rest)}"):
            canvas.text(*foot, "wins", 0.18 * side, "good bold", when=reply.equals(0))
            canvas.text(*foot, "loses", 0.18 * side, "clash bold", when=reply.equals(1))
    unit = WIDTH / (max(target, 1) + max(numbers))
    _track(canvas, target, unit)
    for name, position in variables.items():
        if str(name).startswith("wins("):
            _position(canvas, position, numbers, unit)


def _position(canvas: Canvas, position: Unknown, numbers: Numbers, unit: float) -> None:
    """The position that the solver has just decided. Its name lists the numbers that are left."""
    left = literal_eval(position.name.removeprefix("wins"))
    total, mover = sum(numbers) - sum(left), (len(numbers) - len(left)) % 2
    for value, outcome in enumerate(("lose", "win")):
        now, verdict = (
            position.newest(value),
            f"total {total}: {PLAYERS[mover]} player to move, set to {outcome}",
        )
        canvas.box(0, 5.4, total * unit, 0.9, f"colour{1 - mover}", when=now)
        canvas.text(WIDTH / 2, 7.1, verdict, 0.48, "new bold", WIDTH, when=now)
