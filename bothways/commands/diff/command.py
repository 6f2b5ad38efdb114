"""`compare.py diff OLD NEW`: whether two models have the same solutions."""

import json

from bothways.commands import instances
from bothways.commands import options as shared
from bothways.commands.diff.text import as_dict, render
from bothways.commands.diff.verdict import verdict_on
from bothways.commands.diff.work import diff, require_models, takes_instance
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance
from bothways.core.results import EXIT_STATUS
from bothways.engine.problems import find_problem
from bothways.text.terminal import Bars, show

USAGE = "diff OLD NEW [OPTIONS] [-- THEIR ARGUMENTS]"


def run(words: list[str]) -> int:
    parser = shared.Parser(
        USAGE, "Prove that two models have the same solutions, or show one that differs."
    )
    parser.add_argument(
        "--instance",
        metavar="JSON",
        help='their arguments, perhaps with a range: {"days": "1..28"}',
    )
    shared.add_model_options(parser)
    shared.add_limit_options(parser, f"{LIMITS.model:g}")
    parser.add_argument("--json", action="store_true", help="print one object")
    parser.set_defaults(file=None)
    options = instances.read_with_script_arguments(parser, words)
    names, options.words = options.words[:2], options.words[2:]
    if len(names) < 2:
        raise BadInput(f"diff needs two models, such as mine.py:old mine.py:new; expected: {USAGE}")
    found_models = require_models(map(find_problem, names))
    models = [instances.with_model_options(model, options) for model in found_models]
    # Both get the same arguments, read as a function's if either is one.
    reader = max(models, key=takes_instance)
    sizes: dict[int | None, Instance]
    if instances.has_range(options):
        sizes = {size: case.instance for size, case in instances.by_size(reader, options).items()}
    else:
        sizes = {None: instances.the_one(reader, options, "a diff").instance}
    with Bars() as bars:
        found = diff(models, sizes, shared.request_from(options), bars)
    if options.json:
        print(json.dumps(as_dict(found)))
    else:
        show(*render(found))
    return EXIT_STATUS[verdict_on(found)]
