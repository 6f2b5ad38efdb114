"""A minimal set of a model's lines that cannot hold together, or that rejects some solutions."""

import contextlib
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from ortools.sat.python.cp_model import CpModel

from bothways.core.captured import Captured
from bothways.core.faults import CitedLine, Line
from bothways.core.findings import CitedLines
from bothways.core.subsets import minimal
from bothways.model.cpsat.logic import Invalid, Undecided
from bothways.model.proofs.citing import by_line, cite, cite_domains, measured
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.examined import WITH_INTERVALS, ExaminedModel
from bothways.process.messages import Send

REACHES = (10**2, 10**6, 10**12)  # for a domain that is left out, as far as CP-SAT will go


@dataclass(frozen=True)
class Conflict:
    """Constraints that CP-SAT has shown to be impossible together, given some domains."""

    constraints: Sequence[int]
    minimal: bool  # False if time ran out before every part had been shown to be needed
    domains: Sequence[int] = ()  # the variables whose domains take part


@dataclass(frozen=True)
class Conflicts:
    """Conflicts that share no constraint."""

    found: tuple[Conflict, ...]
    complete: bool  # False if time ran out before the rest was shown to have a solution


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

    It narrows down the constraints and then the domains. The caller must have shown this of the
    whole model. A smaller part is kept only once CP-SAT confirms it.
    """
    found = _among(subject.constraints, subject, clock.share(3 / 4), solutions)
    stated = subject.inspection.proto.variables
    in_play = {
        *chain(*map(subject.scope, found.constraints)),
        *(subject.shown if solutions else ()),
    }
    bounded = [v for v in sorted(in_play) if v < len(stated) and _is_bounded(stated[v])]

    def suffice(kept: list[int], clock: Clock) -> bool:
        shown, widened = False, sorted(set(bounded) - set(kept))
        for reach in REACHES:
            part = partial(subject.only, found.constraints, widened, reach)
            try:
                if not _rejects(part, subject, clock.share(1 / 4, most=2), solutions):
                    return False
            except Invalid:  # such as a divisor that could now be 0, or a product that is too large
                break
            except Undecided:
                if not shown:
                    raise
                break
            shown = True
        return shown

    declared = by_line(bounded, lambda v: subject.inspection.declaration(v, subject.name))
    needed, sure = _narrowed(declared, suffice, clock, most=2)
    return Conflict(found.constraints, found.minimal and sure, needed)


def separate_conflicts(subject: ExaminedModel, clock: Clock) -> Conflicts:
    """Conflicts that share no constraint, in a model that has been shown to have no solution.

    Each is taken out in turn, until the rest has a solution. The domains always hold.
    """
    judged = _already_decided(subject)
    found = [Conflict([index], minimal=True) for index, holds in judged.items() if not holds]
    rest, complete = [index for index in subject.constraints if index not in judged], False
    with contextlib.suppress(Undecided):
        while not found or clock.solve(subject.only(rest := _usable(subject, rest))) is None:
            found.append(_among(rest, subject, clock))
            if not found[-1].constraints:  # the domains alone are impossible
                break
            rest = sorted(set(rest) - set(found[-1].constraints))
        complete = True
    return Conflicts(tuple(sorted(found, key=lambda each: list(each.constraints))), complete)


def _already_decided(subject: ExaminedModel) -> dict[int, bool]:
    """Whether each constraint holds whose variables are all fixed, as a whole plan's are."""
    evaluator = subject.evaluator()
    domains = [each.domain for each in evaluator.proto.variables]
    values = [domain[0] for domain in domains]
    fixed = {v for v, domain in enumerate(domains) if domain[0] == domain[-1]}
    linked = {*chain(*subject.inspection.captured.reliances)}
    return {
        index: evaluator.holds(index, values)
        for index, stated in zip(subject.constraints, evaluator.proto.constraints)
        if stated.WhichOneof("constraint") not in ("interval", *WITH_INTERVALS)
        and index not in linked  # these mean something only together with others
        and fixed.issuperset(evaluator.scope(index))
    }


def _among(
    constraints: Iterable[int],
    subject: ExaminedModel,
    clock: Clock,
    solutions: Sequence[Sequence[int]] = (),
) -> Conflict:
    """A conflict among these constraints, which are impossible together, under all the domains."""

    def impossible(kept: list[int], clock: Clock) -> bool:
        part = partial(subject.only, _usable(subject, kept))
        return _rejects(part, subject, clock.share(1 / 4), solutions)

    return Conflict(*_narrowed(by_line(constraints, subject.line_of), impossible, clock))


def _narrowed(
    of_line: dict[Line, list[int]],
    suffice: Callable[[list[int], Clock], bool],
    clock: Clock,
    most: float = math.inf,
) -> tuple[list[int], bool]:
    """A minimal part that suffices, and whether every item of it was shown to be needed.

    Whole lines go first, and then items within the lines, for at most this many seconds.
    """
    kept = _members(of_line, of_line)
    too_few: list[set[int]] = []  # the parts that were shown not to suffice

    def shown(items: list[int]) -> bool:
        nonlocal kept
        clock.tick()
        if any(known.issuperset(items) for known in too_few):
            return False
        with contextlib.suppress(Undecided):  # an easier question may still get an answer
            if suffice(items, clock):
                kept = items
                return True
            too_few.append(set(items))
        return False

    with contextlib.suppress(Undecided):
        minimal(list(of_line), lambda some: shown(_members(of_line, some)))
        clock = clock.share(1, most)
        minimal(kept, shown)
    spared = [left for known in too_few if len(left := set(kept) - known) == 1]
    return kept, set(kept) == set().union(*spared)


def _rejects(
    part: Callable[[], CpModel],
    subject: ExaminedModel,
    clock: Clock,
    solutions: Sequence[Sequence[int]],
) -> bool:
    """Whether that part of the model rejects every solution or, if none is given, has none."""
    questions = (subject.pinned(values, part()) for values in solutions or [()])
    return all(clock.solve(model, light=True) is None for model in questions)


def _usable(subject: ExaminedModel, kept: Sequence[int]) -> list[int]:
    """Without any table whose rows rely on a constraint that has been left out."""
    reliances, present = subject.inspection.captured.reliances, set(kept)
    unfounded = {table for table, needed in reliances if needed not in present}
    return [index for index in kept if index not in unfounded]


def cited(
    subject: ExaminedModel, conflict: Conflict, values: Mapping[int, int] | None = None
) -> CitedLines:
    """The conflict as lines of the model's source, with what these variables' values miss."""
    by = measured(subject, conflict.constraints, values) if values else None
    lines = [*cite_domains(subject, conflict.domains), *cite(subject, conflict.constraints, by)]
    return CitedLines(tuple(sorted(lines)), conflict.minimal)


def rejecting(subject: ExaminedModel, clock: Clock, solution: Sequence[int]) -> CitedLines:
    """The lines that reject a solution, which the whole model must have been shown to reject."""
    found = cited(
        subject, conflict_in(subject, clock, [solution]), dict(zip(subject.shown, solution))
    )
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
    fixed = [f"{part.name} is always {part.constant}" for part in parts if not part.terms]
    return [
        *cite_domains(subject, behind),
        *(CitedLine(Line(subject.name, 0, words)) for words in fixed),
    ]


def _is_bounded(variable: object) -> bool:
    """A Boolean's domain and a constant's are what they are, and not a choice of the modeller's."""
    domain, name = list(variable.domain), variable.name  # type: ignore[attr-defined]
    return domain != [0, 1] and bool(name or domain[0] != domain[-1])


def _members(groups: dict[Line, list[int]], lines: Iterable[Line]) -> list[int]:
    return [item for line in lines for item in groups[line]]
