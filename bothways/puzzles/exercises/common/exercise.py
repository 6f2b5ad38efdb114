"""Make a `Puzzle` of an exercise's own rules and the parts that all of them share."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from bothways.core.introspection import signature_of
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Conventions, Gives, Puzzle, Wording, formulations, rungs
from bothways.puzzles.exercises.common import generator, narrowed
from bothways.puzzles.exercises.common.instances import as_words, from_words, usual_form

USAGE = {
    "domains": "A=1,2,3...",
    "constraints": '["A<B"]...',
    "assignment": "[C:=2]...",
    "variable": "VARIABLE",
}
GIVES_UP = {
    "domains": (
        "It reported failure, with None, False or an empty domain. Either a supported value was "
        "removed, or it narrowed the domains in place and did not return True."
    ),
    "one": "It returned None.",
    "solutions": "",
}
SYNONYMS = {"domains": "doms?|domain", "assignment": "assigned|assignments", "variable": "var|x"}


def exercise(
    name: str,
    *,
    about: str,
    check: Callable[..., str | None],
    random: Callable[[Random, int], Instance],
    examples: Sequence[str],
    easiest: str = "A=0,1 B=0,1",
    gives: Gives = "domains",
    shape: str = narrowed.SHAPE,
    draw: Callable[..., str] = narrowed.draw,
    gives_up: str = "",
    require: Callable[..., None] = lambda **_: None,
    canonical: Callable[..., Solution] | None = None,
    smaller: Callable[..., Iterable[Instance]] = generator.smaller,
) -> Puzzle:
    """`examples` are command lines. `check` tries them first, and `list` shows the first.

    Even a wrong function should solve the `easiest`, and so show that we call it rightly.
    `require` refuses an instance on which the right answer would be a matter of opinion.
    """
    parameters, function = [*signature_of(check).parameters][1:], name.replace("-", "_")

    def validate(**given: Any) -> Instance:
        require(**(instance := usual_form(**given)))
        return instance

    def read(*words: str) -> Instance:
        return validate(**from_words(words, parameters))

    return Puzzle(
        name=name,
        read=read,
        check=check,
        handwritten=rungs("generic.exercises", function),
        models=formulations("exercises", f"{function}_model"),
        canonical=canonical,
        draw=draw,
        validate=validate,
        random=random,
        edge_cases=[read(*shlex.split(line)) for line in examples],
        smaller=smaller,
        wording=Wording(
            about=about,
            usage=" ".join(USAGE[each] for each in parameters),
            example=examples[0],
            shape=shape,
            gives_up=f"{GIVES_UP[gives]} {gives_up}".strip(),
            title=lambda **instance: " ".join([name, *as_words(**instance)]),
            write=as_words,
        ),
        conventions=Conventions(
            gives=gives,
            synonyms=SYNONYMS,
            probes=[read(*shlex.split(line)) for line in (examples[0], easiest)],
        ),
    )
