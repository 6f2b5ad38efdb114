"""`compare.py export PUZZLE|MODEL ... -o FILE`: save a model as MiniZinc or as a CpModel."""

from bothways.commands import instances
from bothways.commands import options as shared
from bothways.commands.export.work import export
from bothways.core.errors import BadInput
from bothways.text import output, sentences
from bothways.text.phrases import printable


def run(words: list[str]) -> int:
    parser = shared.Parser(
        "export PUZZLE|MODEL [ARGUMENTS] -o FILE",
        "Write a model in MiniZinc (.mzn), or save it as OR-Tools does (.pb, .pbtxt).",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="the file to write")
    parser.add_argument(
        "--solvers", metavar="NAME", action="append", help="a formulation other than the first"
    )
    shared.add_file_option(parser)
    shared.add_limit_options(parser, "60")
    puzzle, options = instances.read_command(parser, words)
    case = instances.the_one(puzzle, options, "a model")
    if not options.output:
        raise BadInput("say where to write the model, as in -o model.mzn")
    path = shared.output_path(options, puzzle, "-o", options.output, (".mzn", ".pb", ".pbtxt"))
    contents, solve = export(puzzle, case, shared.request_from(options), path.suffix.lower())
    output.write(path, contents)
    if solve:
        print(sentences.which_solve(solve))
    print(printable(f"Wrote {path}"))
    return 0
