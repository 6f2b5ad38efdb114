"""Everything that the driver knows about a puzzle. Ours and users' are made with the same class."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any, ClassVar, Literal

from bothways.core.lessons import Lesson
from bothways.core.plain import Instance, Solution
from bothways.core.runs import Side
from bothways.core.sources import Function, Source

# What a puzzle's solvers return: their solutions, or the one answer, or the domains that they have
# narrowed, as `core/domains.py` reads them.
Gives = Literal["solutions", "one", "domains"]


@dataclass(frozen=True)
class Split:
    """For a counter that takes `piece=(k, pieces)` and counts only that share."""

    pieces: Callable[..., int]  # how many for an instance
    scheme: str  # checkpoints record it; it must change whenever the content of a piece does
    unique_parts: int = 1  # under --unique, a piece counts in parts of a family: so many make one


@dataclass(frozen=True)
class Solver:
    """A function, in a form that a worker can load."""

    name: str
    source: Source
    side: Side | None = None  # None until the function has shown what it returns
    counter: bool = False  # it only counts, so it is chosen by default only under --count
    # The subtree below a node never depends on what was found elsewhere (there is no bound to
    # tighten and no memo), so a few random dives predict the size of the whole search.
    predictable: bool = False
    split: Split | None = None
    usual: bool = False  # a model that runs by default, although it is not the first
    local: bool = False  # a local search: it runs only under --first, and only if it is named
    # (**instance) -> whether it is worth running there. Where it is not, it runs only if named.
    suits: Callable[..., bool] | None = None


def rungs(module: str, names: str, **traits: Any) -> tuple[Solver, ...]:
    return tuple(
        Solver(name, Lesson(f"handwritten.{module}", name), "handwritten", **traits)
        for name in names.split()
    )


def formulations(module: str, names: str, **traits: Any) -> tuple[Solver, ...]:
    return tuple(
        Solver(name, Lesson(f"models.{module}", name), "model", **traits) for name in names.split()
    )


@dataclass(frozen=True)
class Givens:
    """What the user fixed in advance. If there is no solution, some of it is to blame."""

    noun: str
    items: Sequence[Any]
    instance_with: Callable[[Sequence[Any]], Instance]  # only these items


@dataclass(frozen=True)
class Case:
    """An instance, and what its reader noticed."""

    instance: Instance
    origin: str = ""  # such as "boards.txt, line 12"
    notes: tuple[str, ...] = ()
    givens: Givens | None = None
    # What the user calls the things that the instance numbers from 0, such as vertices. Solvers
    # never see them; a puzzle's function gets them if it has a keyword-only parameter `known_as`.
    names: tuple[str, ...] = ()
    arguments: tuple[Any, ...] = ()  # those that a standalone model takes in order, and not by name


@dataclass(frozen=True)
class Published:
    """A figure from outside, to hold the runs against. It is never used as an answer."""

    source: str
    count: int | None = None
    unique: int | None = None  # the count up to symmetry
    best: int | None = None
    unique_source: str = ""  # if it is not the same


@dataclass(frozen=True)
class Answer:
    count: int | None  # None under --first
    solutions: Sequence[Solution]  # all of them if there are few; one at most under --first
    best: float | None
    seen: int  # solutions that were found and checked, even if no run finished

    @property
    def exists(self) -> bool:
        return bool(self.count or self.seen)


@dataclass(frozen=True, kw_only=True)
class Wording:
    """How reports and help speak of a puzzle."""

    about: str = ""
    usage: str = ""  # its arguments; by default, from the signature of `read`
    example: str = ""
    aliases: Mapping[str, str] = field(default_factory=dict)  # for its name and its options
    # What a solution looks like, for people whose solver gives another.
    shape: str = "a tuple or a dict, whichever the puzzle asks for"
    repeats: str = ""  # why solutions that look different may be the same one
    dead_end: str = "The solver goes no further from here."  # where a replay cannot show why
    gives_up: str = ""  # for solvers that return one answer: why one might wrongly give none
    ranges: Mapping[str, str] = field(default_factory=dict)  # a sweep's pattern -> what it varies
    title: Callable[..., str] | None = None  # (**instance)
    conclude: Callable[..., str] | None = None  # (Answer, **instance) -> what it means
    write: Callable[..., list[str]] | None = None  # (**instance) -> the words that `read` takes


@dataclass(frozen=True)
class Kind:
    """Instances that many solvers were never meant for, and what leaves them out of a check."""

    name: str  # such as "4×4 grids"
    rest: str  # the other instances, such as "9×9 grids"
    holds: Callable[..., bool] = lambda **_: True  # (**instance)
    unsolvable: bool = False  # and it has no solution
    size: int | None = None  # `check --size` with this size leaves them out
    formats: Sequence[str] = ()  # the judges that never ask them


@dataclass(frozen=True, kw_only=True)
class Console:
    """How a program is given an instance, and how solutions are found in what it prints."""

    write: Callable[..., str]  # (**instance) -> its standard input
    # (text, **instance) -> for each layout, by name, the complete answers in it, right or wrong
    read: Callable[..., Mapping[str, Sequence[Solution]]]
    shape: str  # what `read` looks for
    # Small instances, one of them with several solutions. A program is asked only about instances
    # that have the same parameters as the first.
    probes: Sequence[Instance]
    # (text) -> the instances that a program which ignores its input may have solved
    built_in: Callable[[str], Iterable[Instance]] = lambda text: ()
    suits: Callable[..., bool] = lambda **_: True  # (**instance) -> whether to ask about it
    keeps_to: str = ""  # those instances, in words
    size: int | None = None  # their size, if they all have the same


@dataclass(frozen=True, kw_only=True)
class Conventions:
    """What a puzzle's solvers may take for granted. Each function gets the instance."""

    gives: Gives = "solutions"
    implied: Callable[..., Instance] = lambda **_: {}  # defaults that depend on the instance
    # The instance with its givens and notes, where those do not depend on how it was written.
    as_case: Callable[..., Case] | None = None
    silence: Callable[..., list[Solution]] = lambda **_: []  # what yielding nothing means
    optimising: Callable[..., bool] = lambda **_: True  # whether the objective applies
    exploring: Sequence[str] = ()  # a plain solver and a clever one, if not the ladder's two ends
    # The variables of the recursive call that `picture` needs. "caller.x" is the x of its parent.
    watched: Sequence[str] = ()
    # For a built-in branch and bound, at a node where its best value changes: the solution that
    # its partial solution stands for, and the bound that its `watched` variables prove, if any.
    incumbent: Callable[..., Solution] | None = None
    bound: Callable[..., float | None] = lambda watched, **_: None
    # The other forms in which solvers take an instance, each under the words that a report uses.
    forms: Mapping[str, Callable[..., Instance]] = field(default_factory=dict)
    synonyms: Mapping[str, str] = field(default_factory=dict)  # a parameter -> its other names
    probes: Sequence[Instance] = ()  # tiny solvable instances, on which an adapter is settled
    console: Console | None = None  # without one, a solver has to return its solutions
    size: Callable[..., int] | None = None  # by default its first parameter, or that one's length
    kinds: Sequence[Kind] = ()
    variants: Sequence[str] = ()  # optional parameters that `grade` sets only under --include
    roughly: Callable[..., float | None] = lambda **_: None  # solutions, where none is published
    too_large: Callable[..., str | None] = lambda **_: None  # why, for all but a local search
    # For a node of its own rungs, in a figure's tree: what is decided, and how, as ("WA", "2").
    choice: Callable[..., tuple[str, str]] | None = None

    @property
    def has_one_answer(self) -> bool:
        return self.gives != "solutions"


@dataclass(frozen=True)
class Puzzle:
    """A puzzle. Assign one to `PUZZLE` in a file, or pass it to `compare`.

    Wherever a function gets `**instance`, that is the instance as keyword arguments, in a copy of
    its own.
    """

    name: str
    read: Callable[..., Instance | Case]
    """Command-line words -> the instance. A parameter that is annotated `int` is converted."""
    check: Callable[..., str | bool | None] | None = None
    """(solution, **instance) -> the rule that it breaks, or None. True and False work too."""
    handwritten: Sequence[Function | Solver] = ()
    """Backtrackers and counters, from the simplest to the best."""
    models: Sequence[Function | Solver] = ()
    """Functions that return a CpModel and its variables, the default first."""
    _: KW_ONLY

    # Solutions
    maximise: Callable[..., int] | None = None
    """(solution) or (solution, **instance) -> its value, if only the highest count."""
    minimise: Callable[..., int] | None = None
    """The same, if only the lowest count."""
    canonical: Callable[..., Solution] | None = None
    """(solution, **instance) -> the one form that stands for all the ways to write it."""
    symmetries: Callable[..., Sequence[Callable[[Any], Any]]] | None = None
    """(**instance) -> every function that maps solutions onto solutions, for `--unique`."""
    draw: Callable[..., str] | None = None
    """(solution, **instance) -> a picture in text."""
    picture: Callable[..., None] | None = None
    """(canvas, node, **instance) draws a backtracker's node for `explore`."""
    model_picture: Callable[..., None] | None = None
    """(canvas, variables, **instance) draws a model, once for all of its nodes."""
    published: Callable[..., Published | None] | None = None
    """(**instance) -> a `Puzzle.Published`, where there is a figure to hold the runs against."""

    # Instances
    validate: Callable[..., Instance | str | bool | None] | None = None
    """(**instance) -> None, or the instance in its usual form. ValueError refuses it."""
    read_file: Callable[..., Iterable[Any]] | None = None
    """Pairs of a line's number and its text -> the instances in a file."""
    random: Callable[[Random, int], Instance] | None = None
    """(rng, size) -> an instance for `check`. Sizes run from 1, the smallest, to 10."""
    edge_cases: Sequence[Instance] = ()
    """The instances that `check` tries first."""
    smaller: Callable[..., Iterable[Instance]] | None = None
    """(**instance) -> slightly smaller instances, for shrinking a failure."""

    wording: "Wording" = field(default_factory=Wording)
    conventions: "Conventions" = field(default_factory=Conventions)
    reference: str = field(default="", repr=False)
    """The name or path by which it was found. Finding it also turns its functions into Solvers."""

    Published: ClassVar = Published
    Wording: ClassVar = Wording
    Conventions: ClassVar = Conventions
    Console: ClassVar = Console

    @property
    def solvers(self) -> list[Solver]:
        return [each for each in (*self.handwritten, *self.models) if isinstance(each, Solver)]

    @property
    def references(self) -> list[str]:
        """The best rung that is exhaustive and needs no compiling, and the default model."""
        exhaustive = [s for s in self.solvers if not (s.local or s.suits)]
        plain = [s for s in exhaustive if s.source.family != "handwritten.compiled"]
        ladder, models = (
            [s.name for s in plain if s.side == side] for side in ("handwritten", "model")
        )
        return [*ladder[-1:], *models[:1]]
