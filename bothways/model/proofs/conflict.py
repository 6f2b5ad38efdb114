"""A minimal set of a model's lines that cannot hold together, or that rejects some solutions."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from bothways.core.captured import Captured
from bothways.core.faults import Line
from bothways.core.findings import CitedLine, CitedLines
from bothways.core.subsets import minimal
from bothways.model.cpsat.logic import Invalid, Undecided
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.examined import ExaminedModel
from bothways.process.messages import Send

REACHES = (10**2, 10**6, 10**12)  # for a domain that is left out, as far as CP-SAT will go
MOST_DESCRIBED = 100  # constraints or variables of one line


@dataclass(frozen=True)
class Conflict:
    """Constraints that CP-SAT has shown to be impossible together, given some domains."""

    constraints: Sequence[int]
    domains: Sequence[int]  # the variables whose domains take part
    in_play: Sequence[int]  # the variables whose domains were tried
    minimal: bool  # False if time ran out before every line had been judged


def find_conflict(send: Send, captured: Captured, name: str, seconds: float) -> CitedLines | None:
    """None if the model has a solution after all, and no lines if CP-SAT cannot tell."""
    subject = ExaminedModel(captured, name)
    clock = Clock.for_models(seconds, subject.model)
    try:
        if clock.solve(subject.model) is not None:
            return None
    except Undecided:
        return CitedLines((), minimal=False)
    return cited(subject, conflict_in(subject, clock))


def conflict_in(
    subject: ExaminedModel, clock: Clock, solutions: Sequence[Sequence[int]] = ()
) -> Conflict:
    """A part of the model that rejects each of these solutions or, if none is given, has none.

    It narrows down the lines, then the constraints within them, and last the domains. The caller
    must have shown this of the whole model. A smaller part is kept only once CP-SAT confirms it.
    """
    sure = True

    def impossible(kept: Iterable[int], widened: Sequence[int] = ()) -> bool:
        nonlocal sure
        shown, kept = False, list(kept)
        for reach in REACHES if widened else [0]:
            try:
                for values in solutions or [()]:
                    clock.tick()
                    model = subject.pinned(values, subject.only(kept, widened, reach))
                    limited = clock.share(1 / 4, most=2 if widened else math.inf)
                    if limited.solve(model) is not None:
                        return False
                shown = True
            except Invalid:  # such as a divisor that could now be 0, or a product that is too large
                break
            except Undecided:
                sure = sure and shown
                break
        return shown

    by_line = _by_line(subject.constraints, subject.line_of)
    lines = minimal(list(by_line), lambda some: impossible(_members(by_line, some)))
    lines_are_minimal, taking_part = sure, _members(by_line, lines)
    if len(taking_part) > len(lines):
        overall, clock = clock, clock.share(1 / 2)
        taking_part, clock, sure = minimal(taking_part, impossible), overall, True
    taking_part += [
        b
        for a, b in subject.inspection.captured.reliances
        if a in taking_part and b not in taking_part
    ]

    stated = subject.inspection.proto.variables
    in_play = {*chain(*map(subject.scope, taking_part)), *(subject.shown if solutions else ())}
    bounded = [v for v in sorted(in_play) if v < len(stated) and _is_bounded(stated[v])]
    declared = _by_line(bounded, lambda v: subject.inspection.declaration(v, subject.name))

    def suffice(kept: Iterable[int]) -> bool:
        return impossible(taking_part, sorted(set(bounded) - set(kept)))

    needed = _members(
        declared, minimal(list(declared), lambda some: suffice(_members(declared, some)))
    )
    domains_are_minimal, clock = sure, clock.share(1, most=2)
    needed = minimal(needed, suffice)
    return Conflict(taking_part, needed, bounded, lines_are_minimal and domains_are_minimal)


def cited(subject: ExaminedModel, conflict: Conflict) -> CitedLines:
    """The conflict as lines of the model's source."""
    declared = _by_line(conflict.in_play, lambda v: subject.inspection.declaration(v, subject.name))
    by_line = _by_line(subject.constraints, subject.line_of)
    lines = [
        *_cited(declared, set(conflict.domains), subject.inspection.domain, is_domain=True),
        *_cited(by_line, set(conflict.constraints), subject.describe),
    ]
    return CitedLines(tuple(sorted(lines)), conflict.minimal)


def rejecting(subject: ExaminedModel, clock: Clock, solution: Sequence[int]) -> CitedLines:
    """The lines that reject a solution, which the whole model must have been shown to reject."""
    found = cited(subject, conflict_in(subject, clock, [solution]))
    if found.lines or not solution:
        return found
    return CitedLines(tuple(sorted(_out_of_range(subject, clock, solution))), found.minimal)


def _out_of_range(subject: ExaminedModel, clock: Clock, pinned: Sequence[int]) -> list[CitedLine]:
    """No constraint is needed: a value is beyond a Boolean, an expression or a list of labels."""

    def impossible(places: Iterable[int]) -> bool:
        kept = set(places)
        values = [value if at in kept else None for at, value in enumerate(pinned)]
        with contextlib.suppress(Undecided):
            clock.tick()
            return clock.solve(subject.pinned(values, subject.only(()))) is None
        return False

    parts = [subject.stated[at] for at in minimal(list(range(len(pinned))), impossible)]
    behind = sorted({variable for part in parts for variable, _ in part.terms})
    declared = _by_line(behind, lambda v: subject.inspection.declaration(v, subject.name))
    fixed = [f"{part.name} is always {part.constant}" for part in parts if not part.terms]
    return [
        *_cited(declared, set(behind), subject.inspection.domain, is_domain=True),
        *(CitedLine(Line(subject.name, 0, words)) for words in fixed),
    ]


def _is_bounded(variable: object) -> bool:
    """A Boolean's domain and a constant's are what they are, and not a choice of the modeller's."""
    domain, name = list(variable.domain), variable.name  # type: ignore[attr-defined]
    return domain != [0, 1] and bool(name or domain[0] != domain[-1])


def _by_line(items: Iterable[int], line_of: Callable[[int], Line]) -> dict[Line, list[int]]:
    groups = defaultdict(list)
    for item in items:
        groups[line_of(item)].append(item)
    return groups


def _members(groups: dict[Line, list[int]], lines: Iterable[Line]) -> list[int]:
    return [item for line in lines for item in groups[line]]


def _cited(
    groups: dict[Line, list[int]],
    needed: set[int],
    describe: Callable[[int], str],
    is_domain: bool = False,
) -> Iterable[CitedLine]:
    for line, items in groups.items():
        if some := [item for item in items if item in needed]:
            parts = tuple(map(describe, some[:MOST_DESCRIBED]))
            yield CitedLine(line, parts, len(some), len(items), is_domain)
