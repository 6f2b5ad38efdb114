"""Put a strategy together from a backend's name, and run it on a model."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from bothways.backends import UNMONITORED, Emit, Monitor, Search
from bothways.backends.common.domains import listable, values_in
from bothways.backends.textbook import translation
from bothways.backends.textbook.lessons import (
    backjumping,
    csp,
    inference,
    learning,
    optimising,
    ordering,
    restarts,
    search,
    sums,
)
from bothways.backends.textbook.names import Recipe
from bothways.backends.textbook.plugins import Plugged, Plugin
from bothways.core.errors import Unsupported
from bothways.model.cpsat.readback import read_back
from bothways.model.form import Form

MOST_VARIABLES = 3000  # the search recurses once for each, with a copy of all the domains


def prepare(
    recipe: Recipe, plugins: Mapping[str, Plugin], model: Any, wanted: Sequence[int], first: bool
) -> Search:
    form = read_back(model)
    problem = TranslatedModel(form, recipe, plugins)

    def reported(values: csp.Assignment) -> tuple[int, ...]:
        return tuple([values[index] for index in wanted])

    def run(emit: Emit, monitor: Monitor = UNMONITORED) -> dict[str, int]:
        nodes = 0

        def counting(given: csp.CSP, strategy: search.Strategy) -> Iterator[csp.Assignment]:
            """At each node the search either selects a variable or has a solution."""

            def select(node: csp.Node) -> csp.Variable:
                nonlocal nodes
                nodes += 1
                return strategy.select(node)

            nonlocal nodes
            for solution in search.search(given, replace(strategy, select=select)):
                nodes += 1
                yield solution

        for values in problem.solutions(first, counting, lambda v: monitor.improved(reported(v))):
            emit(reported(values))
        return {"nodes": max(nodes, 1)}  # the root is a node even if it fails

    return run


class TranslatedModel:
    """A model as a CSP whose variables are the model's indices."""

    def __init__(
        self, form: Form, recipe: Recipe, plugins: Mapping[str, Plugin] | None = None
    ) -> None:
        if len(form.domains) > MOST_VARIABLES:
            many = f"{len(form.domains):,} variables"
            raise Unsupported(f"the model has {many}, and the limit is {MOST_VARIABLES:,}")
        sys.setrecursionlimit(max(sys.getrecursionlimit(), len(form.domains) + 1000))
        self.form, self.recipe = listable(form), recipe
        pieces = list(translation.pieces(self.form, whole=recipe.reaches("global")))
        self._possible = all(each.holds({}) for each in pieces if not translation.scope_of(each))
        # Only arc consistency and the degree heuristics can tell three tests from one.
        merge = not (recipe.reaches("mac") or recipe.options & {"degree", "wdeg"})
        groups = translation.grouped(filter(translation.scope_of, pieces), merge)
        self.origins = {translation.translated(group): group for group in groups}
        self.csp = csp.CSP(dict(enumerate(map(values_in, self.form.domains))), self.origins)
        self.plugged = Plugged(plugins, self.csp, self.form.names) if plugins else None

    def strategy(self) -> search.Strategy:
        return strategy_for(self.recipe, self.plugged)

    def solutions(
        self,
        first: bool,
        engine: search.Search,
        improved: Callable[[csp.Assignment], None] = lambda values: None,
    ) -> Iterator[csp.Assignment]:
        """`engine` is the lesson's `search`, with whatever counts or records it from outside."""
        if not self._possible:
            return
        problem, rng = self.csp, Random(self.recipe.seed or 0)
        if self.recipe.seed is not None:
            problem = restarts.shuffled(problem, rng)
        if "restarts" in self.recipe.options:
            engine = partial(restarts.restarts, rng=rng, search=engine)
        prices = dict(self.form.minimise.terms) if self.form.minimise else {}
        if not prices:
            yield from islice(engine(problem, self.strategy()), 1 if first else None)
            return
        best = None
        for best in optimising.branch_and_bound(problem, self.strategy(), prices, engine):
            improved(best)
        if best is not None:
            yield best
            if first:
                return
            # A new strategy, for nogoods that were learnt under the last bound rule out the ties.
            bound = sums.linear(prices, high=optimising.cost(best, prices))
            level = csp.CSP(problem.domains, [*problem.constraints, bound])
            yield from (tie for tie in engine(level, self.strategy()) if tie != best)


def strategy_for(recipe: Recipe, plugged: Plugged | None = None) -> search.Strategy:
    options, strategy = recipe.options, search.Strategy()
    if recipe.reaches("forward-checking"):
        infer = inference.mac if recipe.reaches("mac") else inference.forward_checking
        strategy = replace(strategy, infer=infer)
    if plugged:
        strategy = plugged.into(strategy)
    if recipe.search == "backjumping":
        strategy = replace(strategy, blame=backjumping.conflict_set)
    if recipe.search == "learning":
        strategy = learning.learning(strategy, {})
    if "mrv" in options:
        select = ordering.mrv_then_degree if "degree" in options else ordering.mrv
        strategy = replace(strategy, select=select)
    elif "degree" in options:
        strategy = replace(strategy, select=ordering.degree)
    elif "wdeg" in options:
        strategy = ordering.wdeg(strategy)
    narrows = recipe.reaches("forward-checking") or "infer" in recipe.plugins
    if (options & {"mrv", "wdeg"} or "select" in recipe.plugins) and not narrows:
        strategy = ordering.peeking(strategy)
    return replace(strategy, order=ordering.lcv) if "lcv" in options else strategy
