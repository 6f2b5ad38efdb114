"""Which script to run, with which arguments, and on which backend."""

from collections.abc import Sequence
from dataclasses import dataclass

from bothways.commands.common.parser import Parser, split_at_dashes
from bothways.core.errors import BadInput, brief
from bothways.core.paths import existing
from bothways.dropin.solver import one_backend


@dataclass(frozen=True)
class Options:
    script: str
    arguments: Sequence[str]
    backend: str


def from_words(words: Sequence[str]) -> Options:
    parser = Parser(
        "run SCRIPT --backend B [-- ARGUMENTS]",
        "Run a whole script as Python would, with every solve on another backend. "
        "Its input, output, files and exit status are its own.",
    )
    parser.option("--backend", "B", "what its models run on", dest="backends", action="append")
    ours, arguments = split_at_dashes(words)
    given = parser.read(ours)
    if not given["words"]:
        raise BadInput(f"name the script: {parser.usage}")
    script, *extra = given["words"]
    if extra:
        raise BadInput(f"run takes one script; if {brief(extra[0])} is for it, put it after --")
    existing(script)
    if len(names := given.names("backends")) != 1:
        raise BadInput("run needs exactly one backend, as in --backend python-constraint")
    return Options(script, arguments, one_backend(names[0]))
