"""The lines of a model whose constraints follow from the others."""

from dataclasses import replace
from itertools import zip_longest

from bothways.core.captured import Captured
from bothways.core.faults import CitedLine, Line
from bothways.core.findings import CitedLines
from bothways.model.cpsat.logic import Logic, Undecided
from bothways.model.cpsat.negation import breaks
from bothways.model.form import Constraint
from bothways.model.form.scheduling import Interval
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.examined import ExaminedModel
from bothways.process.messages import Send


def find_redundant(send: Send, captured: Captured, name: str, seconds: float) -> CitedLines:
    """Each line is judged without those already found, so they can all go together."""
    subject = ExaminedModel(captured, name)
    clock = Clock.for_models(seconds, subject.model)
    stated = {each.index: each for each in subject.form.constraints}
    kept, found, sure = set(subject.constraints), [], True
    candidates = _candidates(subject, stated)
    for done, (line, indices) in enumerate(candidates.items()):
        if not (own := kept.intersection(indices)):
            continue
        try:
            time_slice = clock.share(max(1 / (len(candidates) - done), 1 / 4))
            time_slice.tick()
            logic = Logic(
                subject.only(kept - own), [*subject.form.domains, ((0, 0),)], time_slice.tick
            )
            logic.require([breaks(logic, stated[index]) for index in sorted(own & stated.keys())])
            if time_slice.solve(logic.model) is None:
                kept -= own
                found.append(CitedLine(line, (), len(indices), len(indices)))
        except Undecided:
            sure = False
    return CitedLines(tuple(sorted(found)), sure)


def _candidates(subject: ExaminedModel, stated: dict[int, Constraint]) -> dict[Line, list[int]]:
    """Each line that could be deleted, with all that it adds, itself or through a function.

    A line that makes a variable or an interval has to stay, for other lines use those. The last
    lines are tried first, since an implied constraint is usually written after those that imply it.
    """

    def with_callers(line: Line | None) -> list[Line]:
        return [replace(line, called_from=()), *line.called_from] if line else []

    captured, lines = subject.inspection.captured, dict[Line, list[int]]()
    makers = {*map(captured.origins.of_variable, range(len(subject.form.domains)))}
    makers |= {subject.line_of(i) for i, each in stated.items() if isinstance(each.rule, Interval)}
    makers |= {subject.line_of(needed) for _, needed in captured.reliances}
    staying = {line for maker in makers for line in with_callers(maker)}
    chains = [with_callers(subject.line_of(index)) for index in subject.constraints]
    for level in zip_longest(*chains):
        for index, line in reversed(list(enumerate(level))):
            if line and line not in staying:
                lines.setdefault(line, []).append(index)
    return lines
