"""Which two models to compare, and on what arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bothways.commands.common.arguments import Arguments, Style, request_from, with_model_options
from bothways.commands.common.instances import Instances
from bothways.commands.common.parser import Parser, add_limit_options, add_model_options
from bothways.core.errors import BadInput, brief
from bothways.core.limits import LIMITS
from bothways.core.problem import StandaloneModel
from bothways.core.puzzle import Case
from bothways.engine.plan import Request
from bothways.engine.problems import find_problem
from bothways.formats.ranges import RANGE, by_size

USAGE = "diff OLD NEW [OPTIONS] [-- THEIR ARGUMENTS]"


@dataclass(frozen=True)
class Options:
    models: Sequence[StandaloneModel]  # the old and the new
    cases: Mapping[int | None, Case]  # by size, or under None if there is no range
    request: Request
    style: Style = None
    allow_tighter: bool = False

    @classmethod
    def of(cls, old: object, new: object, given: Arguments) -> "Options":
        if (allow := given["allow"]) not in (None, "tighter"):
            raise BadInput(f"{given.label('allow')} can only be 'tighter', not {brief(allow)}")
        models = [_model(each, given) for each in (old, new)]
        # Both get the same arguments, read as a function's if either is one.
        named = Instances.of(max(models, key=takes_instance), given)
        cases: dict[int | None, Case] = {}
        if RANGE.search(named.typed):
            cases.update(named.by_size().items())
        else:
            case = named.one()
            cases = {n: replace(case, instance=each) for n, each in by_size(case.instance).items()}
        return cls(models, cases, request_from(given), given["style"], allow == "tighter")


def from_words(words: Sequence[str]) -> Options:
    about = "Prove that two models have the same solutions, or show one that differs."
    parser = Parser(USAGE, about)
    about = 'their arguments, perhaps with a range: {"days": "1..28"}'
    parser.option("--instance", "JSON", about, dest="instance_json")
    about = "let the new model lose solutions, if it keeps one and the optimum"
    parser.option("--allow", "tighter", about)
    add_model_options(parser)
    add_limit_options(parser, f"{LIMITS.model:g}")
    parser.one_of("style", json="print one object")
    given = parser.read_with_script_arguments(words)
    if len(given["words"]) < 2:
        raise BadInput(f"diff needs two models, such as mine.py:old mine.py:new; expected: {USAGE}")
    old, new, *rest = given["words"]
    return Options.of(old, new, replace(given, values={**given.values, "words": rest}))


def takes_instance(model: StandaloneModel) -> bool:
    return model.origin.function is not None


def _model(wanted: object, given: Arguments) -> StandaloneModel:
    if not isinstance(found := find_problem(wanted), StandaloneModel):
        advice = "name a function that builds a model, as in mine.py:model"
        raise BadInput(f"diff compares two models, and {found.name} is a puzzle; {advice}")
    return with_model_options(found, given)
