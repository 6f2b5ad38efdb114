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

MOST_READ = 1_000_000  # characters of a probe's printout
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
        words = Counter(re.findall(r"[^\W\d_]{2,}", self.text))
        uses = [times for word, times in words.items() if word.lower().strip("qxo")]  # not rows
        has_two_labels = any(2 < times < len(self.answers) for times in uses)
        wrong = [answer for answer in self.answers if answer not in self.valid]
        if wrong and (has_two_labels or len({*self.valid}) == 1):
            return f"it printed {brief(wrong[0])} too, which is no solution, but may be a step"
        return ""


def printed_adapter(puzzle: Puzzle, ways: Iterable[Adapter], run: Run, code: str = "") -> Adapter:
    """The first of these ways to call it that draws a valid solution, or else one that says why.

    A script's `code` may hold the instance that it solves.
    """
    from bothways.solvers.pickling import Pickled

    console = puzzle.conventions.console
    assert console
    layout = Layout(replace(Pickled.of(console.read), path=()), console.shape)
    failures = []
    for way in ways:
        adapter = replace(way, returns=Returns.PRINTED, layout=layout, is_documented=False)
        probes = _Probes(puzzle, console, adapter, run)
        if (adapter := probes.adapter(layout, code)).is_proven:
            return adapter
        failures.append(adapter)
    return failures[0]


class _Probes:
    """What a solver prints for each of a console's probes, when it is called in one way."""

    def __init__(self, puzzle: Puzzle, console: Console, way: Adapter, run: Run) -> None:
        self._puzzle, self._console, self._way = puzzle, console, way
        self._seen: list[tuple[PuzzleRules, Printout]] = []
        self._failure = ""  # the first
        for rules in (PuzzleRules(puzzle, instance) for instance in console.probes):
            try:
                printout = run(rules, way)
                self._seen.append((rules, replace(printout, text=printout.text[:MOST_READ])))
            except Unfinished as why:
                self._failure = self._failure or f"{self._given(rules)}, {why}"
                if why.stop_reason in (StopReason.TIME, StopReason.MEMORY):
                    break

    def adapter(self, layout: Layout, code: str) -> Adapter:
        own = self._built_in(code)
        readings = own or [r for rules, out in self._seen for r in self._readings(rules, out.text)]
        if not (scores := Counter(each.layout for each in readings for _ in {*each.valid})):
            return replace(self._way, layout=replace(layout, problem=self._problem(readings)))
        name = scores.most_common(1)[0][0]
        readings = [each for each in readings if each.layout == name and each.valid]
        doubt = next((f"for {r.rules.title}, {r.doubt}" for r in readings if r.doubt), "")
        only = own[0].rules.instance if own else None
        gives_one = all(len({*each.answers}) == 1 for each in readings)
        return replace(
            self._way,
            returns=Returns.PRINTED_ONE if gives_one else Returns.PRINTED,
            layout=replace(layout, name=name, problem=doubt, only=only),
            is_proven=not doubt,
        )

    def _readings(self, rules: PuzzleRules, text: str) -> list[_Reading]:
        found = []
        for layout, read in rules.ask(self._console.read, "console", text).items():
            if answers := read[:MOST_JUDGED]:
                valid = [answer for answer in answers if validity(rules, answer) == "valid"]
                found.append(_Reading(rules, layout, answers, valid, text))
        return found

    @property
    def _ignores_input(self) -> bool:
        """Its timings and its random choices may differ, but it always prints as much."""
        lengths = [len(printout.text.split()) for _, printout in self._seen]
        return self._way.is_program and len(lengths) > 1 and len({*lengths}) == 1

    def _built_in(self, code: str) -> list[_Reading]:
        """The readings for the one instance that it solves whatever it is given, if any."""
        if not self._ignores_input:
            return []
        texts = [printout.text for _, printout in self._seen]
        for instance in [*self._console.built_in(texts[0])] or self._console.built_in(code):
            rules = PuzzleRules(self._puzzle, instance)
            if all(any(each.valid for each in self._readings(rules, text)) for text in texts):
                return self._readings(rules, texts[0])
        return []

    def _problem(self, readings: list[_Reading]) -> str:
        """Why nothing that it printed can be used."""
        if not self._seen:
            return self._failure
        rules, printout = self._seen[0]
        problem = f"{self._given(rules)}, {printout.summary}; expected {self._console.shape}"
        if self._ignores_input and len({printout.text for _, printout in self._seen}) == 1:
            return f"{problem}. It printed the same for other input, so it may ignore that"
        wrong = "What it printed in that form is no solution, so we may be misusing it"
        return f"{problem}. {wrong}" if readings else problem

    def _given(self, rules: PuzzleRules) -> str:
        if not self._way.is_program:
            return f"for {rules.title}"
        return f"given {brief(rules.ask(self._console.write, 'console'), 40)}"
