"""`compare.py check`: find the smallest case that a user's function or program gets wrong."""

import json
from dataclasses import replace

from bothways.commands import options as shared
from bothways.commands.check.text import as_dict, render
from bothways.commands.check.work import check
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.puzzle import Solver
from bothways.core.results import EXIT_STATUS
from bothways.engine.plan import Spread
from bothways.formats.values import positive, whole
from bothways.solvers.loading import in_file
from bothways.text.terminal import Bars, show

USAGE = "check PUZZLE|FORMAT FILE.py:FUNCTION, or check FORMAT -- COMMAND..."


def run(words: list[str]) -> int:
    split = words.index("--") if "--" in words else len(words)
    words, command = words[:split], words[split + 1 :]
    parser = shared.Parser(
        USAGE, "Find the smallest case that your solver, model or program fails."
    )
    parser.add_argument("--seed", metavar="N", default="0", help="for other random instances")
    parser.add_argument(
        "--budget", metavar="S", help=f"seconds to look for (default: {LIMITS.budget:g})"
    )
    parser.add_argument("--size", metavar="N", help="keep to one size, such as 9 for sudoku")
    shared.add_limit_options(parser, f"{LIMITS.instance:g}")
    shared.add_task_options(parser)
    parser.add_argument(
        "--backend", metavar="A", action="append", help="for models (default: cpsat)"
    )
    parser.add_argument("--workers", metavar="K", help="try K instances at a time")
    parser.add_argument("--json", action="store_true", help="print one object")
    options = parser.read(words)
    request = shared.request_from(options)
    request = replace(request, spread=Spread(), threads=request.spread.workers or 1)
    seed, budget = (
        whole(options.seed, "--seed"),
        positive(options.budget, "--budget") or LIMITS.budget,
    )
    name = options.words[0] if options.words else ""
    if len(options.words) != (1 if command else 2):
        raise BadInput(f"expected: {USAGE}")
    size = None if options.size is None else whole(options.size, "--size", 0)
    subject = command or Solver(options.words[1], in_file(options.words[1]))
    with Bars() as bars:
        report = check(name, subject, request, seed, budget, bars, size)
    if options.json:
        print(json.dumps(as_dict(report)))
    else:
        show(*render(report))
    return 130 if report.interrupted else EXIT_STATUS[report.verdict]
