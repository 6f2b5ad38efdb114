"""Which two models to compare, and on what arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bothways.commands.common.arguments import Arguments, Style, request_from, with_model_options
from bothways.commands.common.instances import Instances
from bothways.commands.common.parser import Parser, add_limit_options, add_model_options
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance
from bothways.core.puzzle import Puzzle
from bothways.engine.plan import Request
from bothways.engine.problems import find_problem
from bothways.engine.references import reference_of
from bothways.formats.ranges import RANGE, by_size

USAGE = "diff OLD NEW [OPTIONS] [-- THEIR ARGUMENTS]"


@dataclass(frozen=True)
class Options:
    models: Sequence[Puzzle]  # the old and the new
    instances: Mapping[int | None, Instance]  # by size, or under None if there is no range
    request: Request
    style: Style = None

    @classmethod
    def of(cls, old: object, new: object, given: Arguments) -> "Options":
        models = [with_model_options(_model(each), given) for each in (old, new)]
        # Both get the same arguments, read as a function's if either is one.
        named = Instances.of(max(models, key=takes_instance), given)
        instances: dict[int | None, Instance]
        if RANGE.search(named.typed):
            instances = {size: case.instance for size, case in named.by_size().items()}
        else:
            instances = by_size(named.one().instance)
        return cls(models, instances, request_from(given), given["style"])


def from_words(words: Sequence[str]) -> Options:
    about = "Prove that two models have the same solutions, or show one that differs."
    parser = Parser(USAGE, about)
    about = 'their arguments, perhaps with a range: {"days": "1..28"}'
    parser.option("--instance", "JSON", about, dest="instance_json")
    add_model_options(parser)
    add_limit_options(parser, f"{LIMITS.model:g}")
    parser.one_of("style", json="print one object")
    given = parser.read_with_script_arguments(words)
    if len(given["words"]) < 2:
        raise BadInput(f"diff needs two models, such as mine.py:old mine.py:new; expected: {USAGE}")
    old, new, *rest = given["words"]
    return Options.of(old, new, replace(given, values={**given.values, "words": rest}))


def takes_instance(model: Puzzle) -> bool:
    reference = reference_of(model)
    return bool(reference and reference.function)


def _model(wanted: object) -> Puzzle:
    if not reference_of(found := find_problem(wanted)):
        advice = "name a function that builds a model, as in mine.py:model"
        raise BadInput(f"diff compares two models, and {found.name} is a puzzle; {advice}")
    return found
