"""What `explore` found: two searches, node by node where that was possible."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from bothways.core.captured import Origins
from bothways.core.plain import Solution
from bothways.core.puzzle import Solver
from bothways.core.results import Comparison
from bothways.core.runs import Run
from bothways.core.scores import Score

MOST_LOSSES = 200  # that are listed for one search

Runs = tuple[tuple[int, int], ...]  # whole numbers, as the two ends of each unbroken stretch
Start = Literal["first", "restart", "ties"]  # why a search begins


class Variable(NamedTuple):
    name: str
    place: Solution  # its indices in what the formulation returned, or None
    domain: Runs  # before any search


@dataclass(frozen=True)
class Reason:
    """A model's constraint, one piece of it such as a pair, or the bound on the objective."""

    formula: str
    scope: tuple[int, ...]
    index: int  # among the model's constraints, or -1
    is_bound: bool = False
    is_plugin: bool = False  # it is a user's inference, and `formula` names her function


class Removal(NamedTuple):
    reason: int  # its place in `reasons`, or minus the number of a nogood
    variable: int | None  # None if the constraint has none, and is simply false
    values: Runs


class Move(NamedTuple):
    choice: tuple[int, int] | None  # a variable and its value; None at a root
    removals: tuple[int, ...]  # by their numbers, in the order in which they were made
    failed: bool


class Retreat(NamedTuple):
    """The analysis of a dead end on the current path. Level k is the path's kth choice."""

    level: int
    stuck: int  # the variable with no value left
    conflict: tuple[int, ...]  # levels; the search goes back to the last of them
    nogood: int  # the number, from 1, under which it keeps those choices; or else 0


@dataclass
class Reasoning:
    """What a textbook search did at each try. Tries repeat, so moves and removals are numbered."""

    nodes: int = 0  # the tries that survived their inference, as a comparison counts them
    tries: list[int] = field(default_factory=list)  # a move for each entry of `Trace.parents`
    moves: dict[Move, int] = field(default_factory=dict)
    removals: dict[Removal, int] = field(default_factory=dict)
    reasons: list[Reason] = field(default_factory=list)
    # After a try, but only those that skip a level or learn a nogood.
    retreats: dict[int, list[Retreat]] = field(default_factory=dict)
    starts: dict[int, Start] = field(default_factory=dict)  # for each root


@dataclass
class Trace:
    """Nodes are numbered in the order they were entered, so a parent comes before its children."""

    parents: list[int] = field(default_factory=list)  # -1 for a root; there may be several
    changes: list[list[int]] = field(default_factory=list)  # since the parent, as entry numbers
    # An entry is (key, value), or (key,) if the key is gone.
    entries: dict[tuple[Any, ...], int] = field(default_factory=dict)
    watched: list[dict[str, Any]] = field(default_factory=list)  # by node, for its picture
    offers: dict[int, Solution] = field(default_factory=dict)  # what a node yielded, or might be
    succeeded: set[int] = field(default_factory=set)  # it yielded, or returned something true
    count: int | None = None  # if the solver is a counter
    remarks: dict[int, str] = field(default_factory=dict)
    solutions: list[tuple[int, Solution]] = field(default_factory=list)  # with the latest node then
    is_unreadable: bool = False  # what the function returned
    aliased: list[Solution] = field(default_factory=list)  # one that it changed after giving it
    variables: list[Variable] | None = None  # for a model
    constraints: list[Reason] = field(default_factory=list)  # a model's, unless they are many
    failures: list[Reason] = field(default_factory=list)  # what python-constraint found broken,
    failed_at: dict[int, int] = field(default_factory=dict)  # and which of them at each node
    origins: Origins = field(default_factory=Origins)
    reasoning: Reasoning | None = None  # a textbook search has this in place of `changes`
    optimum: Score | None = None  # by the model's own objective
    cut_off: str = ""

    @property
    def nodes(self) -> int:
        return self.reasoning.nodes if self.reasoning else len(self.parents)


@dataclass(frozen=True)
class Leaves:
    """What became of a trace's nodes. Any other leaf is a dead end."""

    found_at: Sequence[int]  # a node for each solution that was reported
    solutions: Mapping[int, Solution]
    invalid: Mapping[int, str]  # those of them that break a rule
    complete: Sequence[int]  # leaves that succeeded, and were not reported
    invalid_at: Sequence[int] = ()  # the part of `found_at` that stands for invalid solutions
    # Solutions that no one node holds, by the node after which they came, with any rule broken.
    assembled: Mapping[int, Sequence[tuple[Solution, str | None]]] = field(default_factory=dict)


class Fate(Enum):
    """How a solution is lost at a node."""

    UNTRIED = auto()  # the next move towards it is never made
    UNREPORTED = auto()  # the node holds all of it
    REMOVED = auto()  # a model's variable loses the value that it needs
    REJECTED = auto()  # a model's search goes no further, though no such value is removed


@dataclass(frozen=True)
class LostSolution:
    """A solution that the checker accepts, and that a search which is at fault did not give."""

    solution: Solution
    node: int | None = None  # None if the recording does not show where
    fate: Fate | None = None
    needs: tuple[int, int] | None = None  # the variable and the value that were removed
    step: int | None = None  # which of the node's removals did that, in a textbook search


@dataclass(frozen=True)
class Untried:
    """A child that a node lacks. A lost solution lies below it, or else a plain search has it."""

    partial: Solution
    changes: tuple[tuple[Any, ...], ...]  # since the node, as a trace's entries
    tried_by: str | None = None  # that search; None if a lost solution lies below


@dataclass(frozen=True)
class Mistake:
    """A wrong step. If it is no loss and no invalid solution, the last fields say what it is."""

    node: int
    inside: int | None = None  # which of the node's removals or assembled solutions, from 1
    breaks: str = ""  # the rule that the node's partial solution breaks,
    leads_to: Solution = None  # and the invalid solution that is reported below it
    is_aliased: bool = False  # the solver succeeds here, and goes on changing what it gives


@dataclass(frozen=True)
class RecordedSearch:
    solver: Solver
    run: Run
    trace: Trace | None = None  # None if it cannot be watched
    leaves: Leaves | None = None  # None if it has no nodes
    losses: Sequence[LostSolution] = ()  # the first of them, if they are many
    untried: Mapping[int, Sequence[Untried]] = field(default_factory=dict)
    is_suspect: bool = False  # it may be wrong, so the puzzle's rules do not explain what it does
    first_mistake: Mistake | None = None

    @property
    def is_opaque(self) -> bool:
        """Whether we cannot tell which leaves succeeded, so that none may be called a dead end."""
        trace, leaves = self.trace, self.leaves
        assert trace and leaves
        calls_tell = trace.succeeded and any(trace.parents[node] >= 0 for node in trace.remarks)
        return bool(leaves.found_at and not (leaves.solutions or leaves.complete or calls_tell))


@dataclass(frozen=True)
class Replay:
    comparison: Comparison
    searches: tuple[RecordedSearch, ...]
    cpsat: Run | None  # for scale, unless it is one of the searches
