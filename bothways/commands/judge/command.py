"""`compare.py judge FORMAT`: read a judge's input, and write exactly the judge's output."""

import sys

from bothways import puzzles
from bothways.commands import options as shared
from bothways.commands.judge.work import answers
from bothways.core.errors import BadInput
from bothways.core.results import EXIT_STATUS
from bothways.engine.givens import with_givens_conflict
from bothways.engine.plan import choices
from bothways.engine.pool import Pool
from bothways.formats.lines import opened
from bothways.puzzles.common.format import NoAnswer
from bothways.text.report import render
from bothways.text.sentences import notes
from bothways.text.terminal import Bars, show


def run(words: list[str]) -> int:
    parser = shared.Parser(
        "judge FORMAT [OPTIONS] < input",
        f"Answer an online judge's input. Formats: {', '.join(puzzles.formats())}.",
    )
    parser.add_argument(
        "--verify", action="store_true", help="answer with both halves, and compare"
    )
    parser.add_argument("--file", metavar="F", default="-", help="read this file, and not stdin")
    shared.add_solver_options(parser, backend="cpsat", seconds="none")
    options = parser.read(words)
    if len(options.words) != 1:
        raise BadInput(f"judge needs one format: {', '.join(puzzles.formats())}")
    judge, request = puzzles.find_format(options.words[0]), shared.request_from(options)
    choices(judge.puzzle, request)  # a mistyped name is refused before anything is read
    with opened(options.file) as lines:
        cases = judge.cases(lines)
    reports = []
    with Pool(request.memory) as pool, Bars() as bars:
        for report in answers(judge, cases, request, options.verify, pool, bars):
            if status := 130 if report.interrupted else EXIT_STATUS[report.verdict]:
                with bars.aside():
                    show(*render(report), file=sys.stderr)
                return status
            reports.append(with_givens_conflict(report, pool))
    try:
        sys.stdout.write(judge.write(reports))
    except NoAnswer as why:
        shared.complain(" ".join([str(why), *notes(reports[0])]))
        return 1
    if remark := judge.remark(reports):
        shared.complain(remark)
    return 0
