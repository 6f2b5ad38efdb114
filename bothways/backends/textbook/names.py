"""A textbook backend's name is a search and then its options, as in `mac+mrv+lcv`.

An option such as `infer=mine.py:ac3` plugs in a function of the user's.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bothways.core.capabilities import Capabilities
from bothways.core.errors import BadInput, brief, unknown

GROUP = "textbook"
SEARCHES = ("backtracking", "backjumping", "forward-checking", "mac", "global", "learning")
OPTIONS = ("mrv", "degree", "wdeg", "lcv", "restarts")
ROLES = {"infer": (), "select": ("mrv", "degree", "wdeg"), "order": ("lcv",)}  # what each replaces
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
    plugins: Mapping[str, str] = field(default_factory=dict)  # FILE.py:FUNCTION, by role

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
    ours = "+".join(word for word in name.split("+") if word.partition("=")[0] not in ROLES)
    return Capabilities(
        lists=not restarts,
        stoppable=not own.plugins,
        incumbents=True,
        counts_nodes=True,
        replay="reasoning",
        rival=ours if own.plugins else RIVALS[name] if name == own.search else own.search,
        height=(SEARCHES.index(own.search), len(own.options) + len(own.plugins)),
        seed_option="seed",
        plugins=own.plugins,
    )


def recipe(name: str) -> Recipe:
    search, *words = name.split("+")
    plugged = [word.partition("=") for word in words if word.partition("=")[0] in ROLES]
    plugins = {role: function for role, _, function in plugged}
    words = [word for word in words if word.partition("=")[0] not in ROLES]
    seeds = [found[1] for word in words if (found := re.fullmatch(r"seed=(\d{1,9})", word))]
    options = [word for word in words if word not in (f"seed={seed}" for seed in seeds)]
    for option in options:
        if option not in OPTIONS:
            raise unknown(
                f"option for {search}",
                option,
                [*OPTIONS, "seed=N", *(f"{role}=FILE.py:FUNCTION" for role in ROLES)],
            )
    if len(set(options)) < len(options) or len(seeds) > 1 or len(plugins) < len(plugged):
        raise BadInput(f"the backend {brief(name)} has an option twice")
    for rival in ("mrv", "degree"):
        if {"wdeg", rival} <= set(options):
            raise BadInput(
                f"{name}: wdeg already weighs domain against degree, so leave out it or {rival}"
            )
    for role, function in plugins.items():
        if not re.fullmatch(r".+:[^\W\d]\w*(\.[^\W\d]\w*)*", function):
            raise BadInput(f"{role}= takes a file and a function, as in {role}=mine.py:{role}")
        for rival in set(ROLES[role]).intersection(options):
            raise BadInput(f"{name}: {role}= does the work of {rival}, so leave out one of them")
    return Recipe(search, frozenset(options), int(seeds[0]) if seeds else None, plugins)
