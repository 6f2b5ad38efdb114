"""Which model to ask, about which plan."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bothways.commands.common.arguments import Arguments, Style, request_from, with_model_options
from bothways.commands.common.instances import Instances
from bothways.commands.common.parser import Parser, add_limit_options
from bothways.commands.why.plans import Entry, PlanFile, from_setting
from bothways.commands.why.resolving import Place
from bothways.core.errors import BadInput, brief
from bothways.core.limits import LIMITS
from bothways.core.problem import StandaloneModel
from bothways.core.puzzle import Case
from bothways.engine.plan import Request
from bothways.engine.problems import find_problem
from bothways.formats.lines import opened

USAGE = "why MODEL [OPTIONS] [-- ITS ARGUMENTS]"


@dataclass(frozen=True)
class Options:
    model: StandaloneModel
    case: Case
    file: PlanFile | None
    settings: Sequence[Entry]  # which override the file's
    keep: Sequence[Place]
    keep_label: str  # the option as the caller wrote it
    request: Request
    style: Style = None
    expected: bool | None = None  # whether a test takes the plan to be allowed

    @classmethod
    def of(cls, wanted: object, given: Arguments, expected: bool | None = None) -> "Options":
        if not isinstance(found := find_problem(wanted), StandaloneModel):
            advice = "name a script, or a function that builds a model, as in mine.py:model"
            raise BadInput(f"why asks about a model, and {found.name} is a puzzle; {advice}")
        model = with_model_options(found, given)
        assert isinstance(model, StandaloneModel)
        plan, file = given["plan"], None
        settings = [from_setting(each) for each in given.several("set")]
        if isinstance(plan, str | os.PathLike):
            with opened(os.fspath(plan)) as lines:
                file = PlanFile(lines.name, list(lines))
        elif isinstance(plan, Mapping):
            settings = [Entry("plan", _name(key), value) for key, value in plan.items()]
        elif plan is not None:
            raise BadInput(
                f"a plan is a dict of names and values, or a file, and not {brief(plan)}"
            )
        label = given.label("keep")
        keep = [place for each in given.several("keep") for place in _places(str(each), label)]
        case = Instances.of(model, given).one()
        return cls(
            model, case, file, settings, keep, label, request_from(given), given["style"], expected
        )


def from_words(words: Sequence[str]) -> Options:
    about = (
        "Ask whether a model allows a plan, or has any solution. If not, show the lines that "
        "conflict, and the least that must give."
    )
    parser = Parser(USAGE, about)
    about = "values for some or all variables: a JSON object, or a CSV of names and values"
    parser.option("--plan", "FILE", about, action="append")
    parser.option("--set", "NAME=VALUE", "one more value; may be repeated", action="append")
    about = "a line that cannot give, as 12 or FILE:12; may be repeated"
    parser.option("--keep", "LINE", about, action="append")
    parser.option("--instance", "JSON", "a function's arguments", dest="instance_json")
    parser.option("--solve", "K", "take a script's model at its K-th call to solve")
    add_limit_options(parser, f"{LIMITS.model:g}")
    parser.one_of("style", json="print one object")
    given = parser.read_with_script_arguments(words)
    if not given["words"]:
        raise BadInput(f"why needs a model, such as mine.py or mine.py:model; expected: {USAGE}")
    plan, *others = given["plan"] or [None]
    if others:
        raise BadInput("give --plan once, and change its values with --set")
    model, *rest = given["words"]
    return Options.of(model, replace(given, values={**given.values, "words": rest, "plan": plan}))


def _places(text: str, label: str) -> list[Place]:
    if not (found := re.fullmatch(r"(?:(.+):)?(\d{1,9}(?:, ?\d{1,9})*)", text.strip())):
        raise BadInput(f"{label} needs a line, as in 12 or mine.py:12, and not {brief(text)}")
    return [(found[1] or "", int(number)) for number in found[2].split(",")]


def _name(key: Any) -> str:
    """A plan's key may be the variable itself."""
    if getattr(key, "name", None) == "":
        return f"variable {key.index}"
    return str(getattr(key, "name", key))
