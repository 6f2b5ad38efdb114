"""Settle the adapter of a program, or of a function that prints.

It is run on the probes of the puzzle's console, and the layout in which it printed the most valid
solutions is the one in which it is read from then on.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bothways.core.errors import brief
from bothways.core.plain import Solution
from bothways.core.puzzle import Console, Puzzle
from bothways.core.runs import StopReason, Unfinished
from bothways.problem.rules import PuzzleRules
from bothways.solvers.adapter import Adapter, Layout, Returns, validity
from bothways.solvers.printed import Printout

MOST_JUDGED = 1000  # of the answers in one layout

Run = Callable[[PuzzleRules, Adapter], Printout]


@dataclass(frozen=True)
class _Reading:
    """One printout, read in one layout as the answers to one instance."""

    rules: PuzzleRules
    layout: str
    answers: list[Solution]
    valid: list[Solution]
    text: str

    @property
    def doubt(self) -> str:
        """Why some of these may be steps on the way or an echo, and not meant as answers."""
        if len(self.valid) > len({*self.valid}) > 1:
            again = Counter(self.valid).most_common(1)[0][0]
            return f"it printed {brief(again)} more than once, perhaps not as an answer each time"
        uses = Counter(re.findall(r"[^\W\d_]*[a-np-wy-z][^\W\d_]+", self.text)).values()
        has_two_labels = any(2 < times < len(self.answers) for times in uses)
        wrong = [answer for answer in self.answers if answer not in self.valid]
        if wrong and (has_two_labels or len({*self.valid}) == 1):
            return f"it printed {brief(wrong[0])} too, which is no solution, but may be a step"
        return ""


def printed_adapter(puzzle: Puzzle, ways: Iterable[Adapter], run: Run) -> Adapter:
    """The first of these ways to call it that draws a valid solution, or else one that says why."""
    from bothways.solvers.pickling import Pickled

    console = puzzle.conventions.console
    assert console
    layout = Layout(replace(Pickled.of(console.read), path=()), console.shape)
    failures = []
    for way in ways:
        adapter = replace(way, returns=Returns.PRINTED, layout=layout, is_documented=False)
        if (adapter := _tried(puzzle, console, adapter, run)).is_proven:
            return adapter
        failures.append(adapter)
    return failures[0]


def _tried(puzzle: Puzzle, console: Console, adapter: Adapter, run: Run) -> Adapter:
    assert adapter.layout
    probes = [PuzzleRules(puzzle, instance) for instance in console.probes]
    seen, problems, only = list[tuple[PuzzleRules, Printout]](), [], None
    for rules in probes:
        try:
            seen.append((rules, run(rules, adapter)))
            problems.append(f"{seen[-1][1].summary}; expected {console.shape}")
        except Unfinished as why:
            problems.append(str(why))
            if why.stop_reason in (StopReason.TIME, StopReason.MEMORY):
                break
    readings = [each for rules, printout in seen for each in _readings(rules, printout.text)]
    if adapter.is_program and len(seen) > 1 and (own := _built_in(puzzle, console, seen)):
        readings, only = own, own[0].rules.instance
    if not readings:
        given = brief(console.write(**probes[0].instance), 30)
        problem = f"given {given if adapter.is_program else probes[0].title}, {problems[0]}"
        return replace(adapter, layout=replace(adapter.layout, problem=problem))
    scores = Counter(each.layout for each in readings for _ in {*each.valid})
    readings = [each for each in readings if each.layout == scores.most_common(1)[0][0]]
    doubt = next((f"for {r.rules.title}, {r.doubt}" for r in readings if r.doubt), "")
    gives_one = all(len({*each.answers}) == 1 for each in readings)
    return replace(
        adapter,
        returns=Returns.PRINTED_ONE if gives_one else Returns.PRINTED,
        layout=replace(adapter.layout, name=readings[0].layout, problem=doubt, only=only),
        is_proven=not doubt,
    )


def _readings(rules: PuzzleRules, text: str) -> list[_Reading]:
    """Those that have a valid solution."""
    console = rules.problem.conventions.console
    assert console
    found = []
    for layout, read in rules.ask(console.read, "console", text).items():
        answers = read[:MOST_JUDGED]
        if valid := [answer for answer in answers if validity(rules, answer) == "valid"]:
            found.append(_Reading(rules, layout, answers, valid, text))
    return found


def _built_in(
    puzzle: Puzzle, console: Console, seen: list[tuple[PuzzleRules, Printout]]
) -> list[_Reading]:
    """The readings for the one instance that it solves whatever it is given, if there is one."""
    first, *others = (printout.text for _, printout in seen)
    if any(len(text.split()) != len(first.split()) for text in others):
        return []
    for rules in (PuzzleRules(puzzle, instance) for instance in console.built_in(first)):
        if (readings := _readings(rules, first)) and all(_readings(rules, t) for t in others):
            return readings
    return []
