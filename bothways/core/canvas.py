"""What a puzzle draws a replay's pictures on, and what it is told about the search.

A backtracker's picture is drawn for each node. A model's is drawn once, with shapes that appear
`when` a variable has, keeps or loses a value; the page holds those against the recorded domains.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from math import ceil, sqrt
from typing import Any, NamedTuple, TypedDict, Unpack

from bothways.core.plain import Solution


class Unfit(Exception):
    """The solver's state is not what the picture expects, so it gets the plain drawing."""


def require(fits: object) -> None:
    if not fits:
        raise Unfit


@dataclass(slots=True)
class Node:
    """One call of a backtracker."""

    state: dict[Any, Any]  # its partial solution: a sequence by position, a dict by key
    new: Collection[Any] = ()  # the keys that this node set; none at a root
    depth: int = 0
    search: int = 0  # how many roots came before this node's own
    root: "Node | None" = None  # None at the root itself
    solver: str = ""  # its name, if it is one of the puzzle's own
    watched: Mapping[str, Any] = field(default_factory=dict)  # see `Conventions.watched`
    is_leaf: bool = False
    is_dead_end: bool = False
    returned: bool | None = None  # whether the call gave a true value, if it gave a number
    solution: Solution = None  # what the solver reports here, valid or not

    @property
    def values(self) -> list[Any]:
        return list(self.state.values())


class When(NamedTuple):
    test: str
    variables: tuple[int, ...] = ()
    value: float = 0


class Unknown(NamedTuple):
    """A model's variable. `{}` in a shape's words is replaced by what its condition finds."""

    number: int
    name: str
    domain: tuple[tuple[int, int], ...]

    @property
    def values(self) -> list[int]:
        return [value for low, high in self.domain for value in range(low, high + 1)]

    def equals(self, value: int) -> When:
        return When("equals", (self.number,), value)

    def newest(self, value: int) -> When:
        """This very node gave it the value."""
        return When("newest", (self.number,), value)

    def keeps(self, value: int) -> When:
        """It is unassigned, and may still take this value."""
        return When("keeps", (self.number,), value)

    def lost(self, value: int) -> When:
        """It is unassigned and cannot take this value, or is a Boolean that is 0. Finds why."""
        return When("lost", (self.number,), value)

    def assigned(self, slide: float = 0) -> When:
        """Finds its value, and moves the shape right by `slide` times that."""
        return When("assigned", (self.number,), slide)

    def unassigned(self, slide: float = 0) -> When:
        """Finds the values left, and stretches a box over the places that they would give it."""
        return When("unassigned", (self.number,), slide)


def together(test: str, variables: Iterable[Unknown]) -> When:
    """`sum` finds the total so far, `count` how many may still be 1; `clash` is their failure."""
    return When(test, tuple(variable.number for variable in variables))


BEST = When("best")  # finds the objective's best value so far, once there is one

Unknowns = Mapping[Any, Unknown]  # by name, and by place in what the model returned, such as (0, 2)


class ShapeOptions(TypedDict, total=False):
    says: str  # a box or a disc answers a pointer with this, and with what the texts in it say
    source: tuple[float, float]  # a point that is to blame, joined to the pointer by a line
    slot: tuple[Hashable, int]  # a name and a rank; of the shapes in a slot, the lowest rank shows
    when: When | None
    layer: int  # by default boxes are 1, lines 2, discs and outlines 3, and texts 4


class Shape(NamedTuple):
    kind: str
    style: str
    at: tuple[float, ...]
    words: str
    layer: int
    says: str = ""
    slot: tuple[int, int] | None = None
    when: When | None = None
    source: tuple[float, float] | None = None

    @property
    def is_broken_rule(self) -> bool:
        return (self.kind, self.style) == ("cause", "broken")


class Canvas:
    """x runs right and y down, and a board's square is one unit. `pictures.css` has the styles."""

    def __init__(self, wording: str = "{}") -> None:
        """Each cause is put into the `wording`. If that is empty, no cause is given."""
        self._wording = wording
        self.shapes: dict[Shape, int] = {}
        self.parts: dict[tuple[int, ...], int] = {}  # each is the numbers of some shapes
        self._shapes: list[Shape] = []
        self._parts: list[tuple[int, ...]] = []
        self._drawn: dict[tuple[Any, ...], int] = {}
        self._slots: dict[Hashable, int] = {}
        self._shown: list[int] = []
        self._open: list[int] | None = None  # the shapes of the part that is being drawn

    def take(self) -> set[int]:
        """The parts that were drawn since it was last asked."""
        shown, self._shown, self._open = self._shown, [], None
        return set(shown)

    def shapes_in(self, parts: Iterable[int]) -> dict[int, Shape]:
        return {n: self._shapes[n] for part in parts for n in self._parts[part]}

    def part(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Like `draw(canvas, *arguments)`, but drawn and stored once for all the nodes."""
        if self._open is not None:
            draw(self, *arguments)
        elif (known := self._drawn.get((draw, arguments))) is not None:
            self._shown.append(known)
        else:
            self._open = []
            draw(self, *arguments)
            shapes, self._open = tuple(self._open), None
            self._drawn[draw, arguments] = known = _number(shapes, self.parts, self._parts)
            self._shown.append(known)

    def frame(self, x: float, y: float, width: float, height: float) -> None:
        """What is in view. Every picture needs one."""
        self._add("frame", "", (x, y, width, height), "", 0, {})

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        style: str,
        **more: Unpack[ShapeOptions],
    ) -> None:
        self._add("box", style, (x, y, width, height), "", 1, more)

    def line(
        self, x: float, y: float, to_x: float, to_y: float, style: str, **more: Unpack[ShapeOptions]
    ) -> None:
        self._add("line", style, (x, y, to_x, to_y), "", 2, more)

    def disc(
        self, x: float, y: float, radius: float, style: str, **more: Unpack[ShapeOptions]
    ) -> None:
        self._add("disc", style, (x, y, radius), "", 3, more)

    def outline(
        self, x: float, y: float, path: str, style: str, **more: Unpack[ShapeOptions]
    ) -> None:
        """An SVG path, with its origin at the point."""
        self._add("outline", style, (x, y), path, 3, more)

    def text(
        self,
        x: float,
        y: float,
        words: object,
        size: float = 0.6,
        style: str = "ink",
        room: float = 0,
        **more: Unpack[ShapeOptions],
    ) -> None:
        """Centred on the point, and made smaller if it would be wider than `room`."""
        self._add("text", style, (x, y, size, room), str(words), 4, more)

    def cause(self, sentence: str) -> None:
        """Why the search stops at this very node. The page shows it only at a dead end."""
        self._explain("", sentence)

    def broken(self, sentence: str) -> None:
        """A cause for any node: its partial solution breaks this rule, whatever comes next."""
        self._explain("broken", sentence)

    def note(self, sentence: str) -> None:
        """What else happens at this node, such as that the search starts again."""
        self._add("note", "", (), sentence, 0, {})

    def key(self, sentence: str) -> None:
        """How to read the picture."""
        self._add("key", "", (), sentence, 0, {})

    def board(
        self, rows: int, cols: int, closed: frozenset[Any] = frozenset(), margin: float = 0
    ) -> None:
        """A frame and squares, with their rows and columns numbered. The margin is below them."""
        self.part(_board, rows, cols, closed, margin)

    def cell(self, x: float, y: float, variable: Unknown, symbols: Mapping[int, str]) -> None:
        """A variable in a square: its value, or else in small type the values that it has left."""
        side = ceil(sqrt(len(symbols)))
        self.box(x, y, 1, 1, "clash wash", when=together("clash", [variable]))
        for k, (value, symbol) in enumerate(symbols.items()):
            self.text(
                x + 0.5, y + 0.52, symbol, 0.62, "ink bold", 0.85, when=variable.equals(value)
            )
            if any(low <= value <= high for low, high in variable.domain):
                at = (
                    x + 0.05 + 0.9 * (k % side + 0.5) / side,
                    y + 0.06 + 0.9 * (k // side + 0.5) / side,
                )
                size, room = min(0.4, 0.9 / side), 0.85 / side
                self.text(*at, symbol, size, "good", room, when=variable.keeps(value))
                why = f"{symbol} is out: {{}}."
                self.text(
                    *at, symbol, size, "brief struck", room, when=variable.lost(value), says=why
                )

    def _explain(self, style: str, sentence: str) -> None:
        if self._wording:
            self._add("cause", style, (), self._wording.format(sentence), 0, {})

    def _add(
        self,
        kind: str,
        style: str,
        at: tuple[float, ...],
        words: str,
        layer: int,
        more: ShapeOptions,
    ) -> None:
        slot = more.get("slot")
        shape = Shape(
            kind,
            style,
            at,
            words,
            more.get("layer", layer),
            more.get("says", ""),
            (self._slots.setdefault(slot[0], len(self._slots)), slot[1]) if slot else None,
            more.get("when"),
            more.get("source"),
        )
        number = _number(shape, self.shapes, self._shapes)
        if self._open is None:
            self._shown.append(_number((number,), self.parts, self._parts))
        else:
            self._open.append(number)


def _number(item: Any, numbers: dict[Any, int], items: list[Any]) -> int:
    if (number := numbers.setdefault(item, len(items))) == len(items):
        items.append(item)
    return number


def _board(canvas: Canvas, rows: int, cols: int, closed: frozenset[Any], margin: float) -> None:
    size = min(0.55, max(0.2, 0.042 * max(rows, cols)))
    edge = 1.7 * size
    canvas.frame(-edge, -edge, cols + edge + 0.06, rows + edge + 0.06 + margin)
    for col in range(cols):
        canvas.text(col + 0.5, -edge / 2, col, size, "soft")
    for row in range(rows):
        canvas.text(-edge / 2, row + 0.5, row, size, "soft")
        for col in range(cols):
            shut = (row, col) in closed
            style = "closed" if shut else "dark" if (row + col) % 2 else "light"
            says = f"{row, col} is closed." if shut else f"{row, col}"
            canvas.box(col, row, 1, 1, style, says=says, layer=0)
