"""What a backend declares about itself, so that no other code need know it by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Height = tuple[int, int]  # a textbook search's place on its ladder, and its number of options


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """The defaults claim nothing beyond what every backend must do."""

    title: str | None = None  # its name in a sentence, if that differs from the command line's
    lists: bool = True  # False if it may meet a solution twice, and so can only find one
    stoppable: bool = False  # a run can be stopped without ending its process
    incumbents: bool = False  # it tells a `Monitor` of each improving solution
    bounds: bool = False  # it tells a `Monitor` of bounds on the objective, before its proof
    counts_nodes: bool = False  # its statistic `nodes` compares with a hand-written solver's
    replay: Literal["assignments", "reasoning"] | None = None  # what `explore` can record
    rival: str | None = None  # the backend that best shows, in a replay, what this one adds
    height: Height | None = None
    takes_parameters: bool = False  # CP-SAT's: a script's own, and `+NAME=VALUE` after its name
    seed_option: str | None = None  # `+OPTION=N` after its name seeds its search
    plugins: Mapping[str, str] = field(default_factory=dict)  # a user's functions in it, by role
