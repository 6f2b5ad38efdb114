"""Which model to save, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bothways.commands.common.arguments import output_path, request_from, with_model_options
from bothways.commands.common.instances import Instances
from bothways.commands.common.parser import Parser, add_instance_options, add_limit_options
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.problem import Problem
from bothways.core.puzzle import Case
from bothways.engine.plan import Request


@dataclass(frozen=True)
class Options:
    problem: Problem
    case: Case
    request: Request
    output: Path  # its ending says which format


def from_words(words: Sequence[str]) -> Options:
    parser = Parser(
        "export PUZZLE|MODEL [ARGUMENTS] -o FILE",
        "Write a model in MiniZinc (.mzn), or save it as OR-Tools does (.pb, .pbtxt).",
    )
    parser.option("-o --output", "FILE", "the file to write")
    parser.option("--solvers", "NAME", "a formulation other than the first", action="append")
    add_instance_options(parser)
    add_limit_options(parser, f"{LIMITS.model:g}")
    problem, given = parser.read_puzzle(words)
    problem = with_model_options(problem, given)
    case = Instances.of(problem, given).one("a model")
    if not given["output"]:
        raise BadInput("say where to write the model, as in -o model.mzn")
    output = output_path(given, "output", (".mzn", ".pb", ".pbtxt"), problem)
    return Options(problem, case, request_from(given), output)
