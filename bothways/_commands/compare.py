"""The main job: `compare.py PUZZLE [ARGUMENTS] [OPTIONS]`."""

import sys

from bothways import puzzles
from bothways._commands import options as shared
from bothways._display import exports
from bothways._display.report import render
from bothways._display.terminal import Bars, show
from bothways._engine.comparison import compare
from bothways._engine.workers import Pool
from bothways._results import EXIT_STATUS


def run(words: list[str]) -> int:
    record = puzzles.find(words[0])
    parser = shared.Parser(f"{words[0]} {record.usage} [OPTIONS]", record.about)
    shared.add_solving_options(parser)
    shared.add_puzzle_options(parser, record)
    options = parser.read(words[1:])
    request = shared.request_from(options)
    case = shared.case_from(record, options.words, shared.puzzle_options(options))
    with Pool(request.memory) as pool, Bars() as bars:
        report = compare(record, case, request, pool, bars)
    if options.style == "csv":
        sys.stdout.write(exports.csv_lines([exports.CSV_HEADER]))
    if options.style:
        sys.stdout.write(getattr(exports, f"as_{options.style}")(report))
    else:
        show(*render(report))
    return 130 if report._interrupted else EXIT_STATUS[report.verdict]
