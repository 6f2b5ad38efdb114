"""Still figures of recorded searches, as SVG: their trees, or the pictures at some nodes."""

from collections.abc import Sequence

from bothways.commands.explore.figure.nodes import Search
from bothways.commands.explore.figure.pictures import pictures_of
from bothways.commands.explore.figure.svg import Block, document, line_of, stacked
from bothways.commands.explore.figure.tree import tree_of
from bothways.commands.explore.options import Moment
from bothways.commands.explore.page_data import outline
from bothways.commands.explore.result import Replay


def as_figure(replay: Replay, moments: Sequence[Moment]) -> str:
    """Each search's pictures at these moments, or with none its tree, one search above another."""
    found = replay.comparison
    searches = [Search(recorded, found) for recorded in replay.searches]

    def drawn(search: Search) -> Block:
        if not moments:
            return stacked([line_of(outline(search.recorded), 16, "ink bold"), tree_of(search)], 4)
        heading = [line_of(search.name, 16, "ink bold")] if len(searches) > 1 else []
        return stacked([*heading, pictures_of(search, moments)], 4)

    title = f"{found.rules.title}: {' and '.join(search.name for search in searches)}"
    return document(stacked(map(drawn, searches), 24), title)
