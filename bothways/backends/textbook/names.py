"""A textbook backend's name is a search and then its options, as in `mac+mrv+lcv`."""

import re
from dataclasses import dataclass

from bothways.core.capabilities import Capabilities
from bothways.core.errors import BadInput, brief, unknown

GROUP = "textbook"
SEARCHES = ("backtracking", "backjumping", "forward-checking", "mac", "global", "learning")
OPTIONS = ("mrv", "degree", "wdeg", "lcv", "restarts")
RIVALS = {  # what shows best what each search adds, or for the plainest, what it lacks
    "backtracking": "forward-checking",
    "backjumping": "backtracking",
    "forward-checking": "backtracking",
    "mac": "forward-checking",
    "global": "mac",
    "learning": "global",
}


@dataclass(frozen=True)
class Recipe:
    search: str
    options: frozenset[str] = frozenset()
    seed: int | None = None  # for shuffling the variables and values before the search

    def reaches(self, search: str) -> bool:
        """Whether it stands at least as high on the ladder."""
        return SEARCHES.index(self.search) >= SEARCHES.index(search)


def is_textbook(name: str) -> bool:
    return name.partition("+")[0] in SEARCHES


def members(name: str) -> list[str]:
    """The six searches if this is their group, each with its options, and otherwise none."""
    head, plus, options = name.partition("+")
    return [search + plus + options for search in SEARCHES if head == GROUP]


def capabilities(name: str) -> Capabilities:
    own = recipe(name)
    restarts = "restarts" in own.options
    return Capabilities(
        lists=not restarts,
        stoppable=True,
        incumbents=True,
        counts_nodes=True,
        replay="reasoning",
        rival=RIVALS[name] if name == own.search else own.search,
        height=(SEARCHES.index(own.search), len(own.options)),
        seed_option="seed",
    )


def recipe(name: str) -> Recipe:
    search, *words = name.split("+")
    seeds = [found[1] for word in words if (found := re.fullmatch(r"seed=(\d{1,9})", word))]
    options = [word for word in words if word not in (f"seed={seed}" for seed in seeds)]
    for option in options:
        if option not in OPTIONS:
            raise unknown(f"option for {search}", option, [*OPTIONS, "seed=N"])
    if len(set(options)) < len(options) or len(seeds) > 1:
        raise BadInput(f"the backend {brief(name)} has an option twice")
    for rival in ("mrv", "degree"):
        if {"wdeg", rival} <= set(options):
            raise BadInput(
                f"{name}: wdeg already weighs domain against degree, so leave out it or {rival}"
            )
    return Recipe(search, frozenset(options), int(seeds[0]) if seeds else None)
