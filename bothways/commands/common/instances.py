"""The instances that a caller names: one in words, JSON or Python, a range, or a file of them."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from bothways.commands.common.arguments import Arguments
from bothways.core.errors import BadInput
from bothways.core.introspection import signature_of
from bothways.core.problem import Problem, StandaloneModel
from bothways.core.puzzle import Case
from bothways.formats.instances import from_caller, from_json, from_lines, from_words, usage
from bothways.formats.lines import Ahead, opened
from bothways.formats.ranges import RANGE, sizes_in, swept

MOST_ERRORS = 20  # a file that starts with this many is the wrong file


@dataclass(frozen=True)
class Instances:
    """How they were named. Nothing is read until it is asked for."""

    problem: Problem
    words: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # the puzzle's own
    json: str | None = None
    file: str | None = None
    python: object = None

    @classmethod
    def of(cls, problem: Problem, given: Arguments) -> "Instances":
        if given["words"] is None:
            return cls(problem, python={} if given["instance"] is None else given["instance"])
        words, options, file = given["words"], given["puzzle_options"], given["file"]
        if given["instance_json"] is not None and (words or options or file is not None):
            raise BadInput("--instance describes the whole instance, so give nothing else with it")
        return cls(problem, words, options, given["instance_json"], file)

    def one(self, purpose: str = "this command") -> Case:
        """The only instance. `purpose` says what has no room for a file of several."""
        if self.python is not None:
            return from_caller(self.problem, self.python)
        if self.json is not None:
            as_is = isinstance(self.problem, StandaloneModel)
            return from_caller(self.problem, from_json(self.json, as_is))
        if self.file is None:
            return from_words(self.problem, self.words, self.options)
        with self.in_file() as cases:
            if isinstance(case := next(cases), BadInput):
                raise case
            if next(cases, None):
                raise BadInput(f"{purpose} shows one instance, and {self.file} holds several")
        return case

    @contextmanager
    def in_file(self) -> Iterator[Ahead[Case | BadInput]]:
        """The file's instances, with an error in the place of each that cannot be read."""
        problem = self.problem
        assert self.file is not None
        if not problem.read_file:
            raise BadInput(
                f"{problem.name} reads no files; expected: {problem.name} {usage(problem)}"
            )
        if self.words:
            raise BadInput(f"give either --file or {self.words[0]!r}, not both")
        for name in self.options.keys() - signature_of(problem.read_file).parameters.keys():
            raise BadInput(f"--{name} cannot be combined with --file; put it in the file")
        with opened(self.file) as lines:
            cases = Ahead(from_lines(problem, lines, self.options))
            if not any(isinstance(cases.peek(distance), Case) for distance in range(MOST_ERRORS)):
                first = cases.peek()
                assert isinstance(first, BadInput)
                raise first
            yield cases

    def count(self) -> int | None:
        """How many instances the file holds, if it can be read twice and that is quick."""
        file = self.file
        if file is None or file == "-" or not os.path.isfile(file) or os.path.getsize(file) > 2e6:
            return None
        with opened(file) as lines:
            return sum(1 for _ in from_lines(self.problem, lines, self.options))

    @property
    def typed(self) -> str:
        """The words and the JSON, as they were given."""
        return " ".join(filter(None, [*self.words, self.json]))

    def sizes(self, step: int = 1) -> range:
        """The sizes of the one range, such as 4..8, in what was typed."""
        return sizes_in(self.typed, step)

    def of_size(self, size: int) -> Case:
        """The instance that has this size in place of the typed range."""
        json = self.json and re.sub(f'"{RANGE.pattern}"|{RANGE.pattern}', str(size), self.json)
        words = [RANGE.sub(str(size), word) for word in self.words]
        return replace(self, words=words, json=json).one()

    def by_size(self, step: int = 1) -> dict[int, Case]:
        """The instance at each size of its one range."""
        if self.python is None:
            return {size: self.of_size(size) for size in self.sizes(step)}
        if not isinstance(self.python, Mapping):
            example = '{"n": range(4, 9)}'
            raise BadInput(f"the instance must be a dict with a range in it, such as {example}")
        return {size: from_caller(self.problem, each) for size, each in swept(self.python).items()}
