"""What to sweep: one instance of each size, or many random ones."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bothways.commands.common.arguments import (
    Arguments,
    Style,
    plot_path,
    request_from,
    with_model_options,
)
from bothways.commands.common.instances import Instances
from bothways.commands.common.parser import Parser, add_comparison_options
from bothways.core.errors import BadInput
from bothways.core.introspection import signature_of
from bothways.core.limits import LIMITS
from bothways.core.problem import Problem
from bothways.core.puzzle import Case, Puzzle
from bothways.engine.plan import Request, choices
from bothways.formats.instances import usage
from bothways.formats.ranges import RANGE
from bothways.formats.values import whole
from bothways.problem.rules import PuzzleRules
from bothways.text.phrases import counted, stretch

MOST_SAMPLES = 10_000


@dataclass(frozen=True)
class Options:
    problem: Problem
    cases: Mapping[int, Case]  # by size
    request: Request
    heading: str
    style: Style = None
    plot: Path | None = None

    @classmethod
    def of(cls, problem: Problem, given: Arguments) -> "Options":
        problem = with_model_options(problem, given)
        request, plot = _request(given, problem), plot_path(given, problem)
        instances = Instances.of(problem, given)
        cases = instances.by_size(given.whole("step", 1) or 1)
        heading = problem.name + (
            f" {instances.typed}" if instances.typed else f", {stretch(list(cases))}"
        )
        return cls(problem, cases, request, heading, given["style"], plot)


@dataclass(frozen=True, kw_only=True)
class SampleOptions:
    """Those of `--samples`, which asks how many random instances of each size have a solution."""

    instances: Instances
    sizes: Sequence[int]
    samples: int  # of each size
    first_seed: int
    request: Request
    style: Style = None
    plot: Path | None = None

    @classmethod
    def of(cls, problem: Problem, given: Arguments) -> "SampleOptions":
        request, plot = _request(given, problem), plot_path(given, problem)
        samples = whole(given["samples"], "--samples", 1, MOST_SAMPLES)
        seed = signature_of(problem.read).parameters.get("seed")
        if not (isinstance(problem, Puzzle) and seed and seed.kind is seed.KEYWORD_ONLY):
            lack = f"{problem.name} has no option --seed"
            raise BadInput(f"--samples needs random instances, and {lack}")
        if request.task == "count" or given["instance_json"]:
            flag = "--count" if request.task == "count" else "--instance"
            raise BadInput(f"--samples cannot be combined with {flag}")
        usual = problem.references if request.backends else problem.references[:1]
        request = replace(request, task="first", solvers=request.solvers or usual, diagnose=False)
        choices(problem, request)  # this refuses a mistyped name
        instances = Instances.of(problem, given)
        options = cls(
            instances=instances,
            sizes=instances.sizes(given.whole("step", 1) or 1),
            samples=samples,
            first_seed=whole(instances.options.get("seed", 0), "--seed", 0),
            request=request,
            style=given["style"],
            plot=plot,
        )
        for size in options.sizes:  # one that is out of bounds is refused before anything runs
            if PuzzleRules(problem, options.case(size, 0).instance).sense:
                raise BadInput(
                    "--samples asks whether there is a solution, and this asks for the best one; "
                    f"give a bound: {problem.name} {usage(problem)}"
                )
        return options

    def case(self, size: int, sample: int) -> Case:
        seeded = {**self.instances.options, "seed": str(self.first_seed + sample)}
        return replace(self.instances, options=seeded).of_size(size)

    @property
    def heading(self) -> str:
        named = (f"--{name} {value}" for name, value in self.instances.options.items())
        words = [self.instances.problem.name, *self.instances.words, *named]
        return f"{' '.join(words)}, {counted(self.samples, 'sample')} of each size"

    @property
    def varied(self) -> str:
        """What the range stands for, such as the edges, or else the argument that it is."""
        problem = self.instances.problem
        for word, name in zip(self.instances.words, signature_of(problem.read).parameters):
            if RANGE.fullmatch(word):
                return name
        meanings = problem.wording.ranges.items()
        return next((n for form, n in meanings if re.search(form, self.instances.typed)), "size")


def from_words(words: Sequence[str]) -> Options | SampleOptions:
    parser = Parser(
        "sweep PUZZLE FIRST..LAST [OPTIONS]",
        "Compare at each size. The range stands in for any one of the puzzle's arguments.",
    )
    add_comparison_options(parser, seconds=f"{LIMITS.run:g}")
    about = 'or put the range here: {"n": "4..8"}'
    parser.option("--instance", "JSON", about, dest="instance_json")
    parser.option("--step", "K", "take every K-th size")
    parser.option("--samples", "K", "K random instances of each size: how many have a solution?")
    problem, given = parser.read_puzzle(words)
    if given["samples"] is None:
        return Options.of(problem, given)
    return SampleOptions.of(problem, given)


def _request(given: Arguments, problem: Problem) -> Request:
    """In a sweep, a solver that is named gets no longer than the others."""
    request = request_from(given, problem)
    return replace(request, timeout=request.timeout or LIMITS.run)
