"""`compare.py explore PUZZLE ... -o PAGE.html`: a replay of two searches, side by side."""

from bothways.commands import instances
from bothways.commands import options as shared
from bothways.commands.explore import page_data as replay
from bothways.commands.explore import work
from bothways.commands.explore.work import NODES
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.formats.values import whole
from bothways.text import output
from bothways.text.phrases import printable
from bothways.text.terminal import Bars


def run(words: list[str]) -> int:
    parser = shared.Parser(
        "explore PUZZLE [ARGUMENTS] -o PAGE.html",
        "Write a page that replays two searches side by side.",
    )
    parser.add_argument("-o", "--output", metavar="PAGE.html", help="the file to write")
    parser.add_argument(
        "--nodes", metavar="N", default=NODES, help=f"cut each trace off here (default: {NODES:,})"
    )
    parser.add_argument("--first", action="store_true", help="stop at the first solution")
    shared.add_file_option(parser)
    shared.add_solver_options(parser, backend=work.WATCHABLE, seconds=f"{LIMITS.diagnosis:g}")
    puzzle, options = instances.read_command(parser, words)
    request, most = shared.request_from(options), whole(options.nodes, "--nodes", 1, 10 * NODES)
    work.choose(puzzle, request)  # a mistyped name is refused before anything is read
    case = instances.the_one(puzzle, options, "a page")
    if not options.output:
        raise BadInput("say where to write the page, as in -o page.html")
    path = shared.output_path(options, puzzle, "-o", options.output, (".html", ".htm"))
    with Bars() as bars:
        found = work.explore(puzzle, case, request, most, bars)
    output.write(path, replay.as_page(found).encode(errors="replace"))
    print(replay.summary(found), printable(f"Wrote {path}"), sep="\n")
    return 0
