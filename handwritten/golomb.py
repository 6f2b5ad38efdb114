"""Golomb rulers. A solution lists the marks of a shortest ruler, from 0 upwards: (0, 1, 4, 6).

No two pairs of marks may be the same distance apart. Each rung yields every shortest ruler, and
that includes the mirror images.
"""

from collections.abc import Iterator
from itertools import count

Ruler = tuple[int, ...]


def each_length(marks: int) -> Iterator[Ruler]:
    """Search for a ruler of length 0, 1, 2, ... until there is one."""

    def extend(ruler: Ruler, distances: set[int], length: int) -> Iterator[Ruler]:
        if len(ruler) == marks:
            yield ruler
            return
        for mark in range(ruler[-1] + 1, length + 1):
            new = {mark - earlier for earlier in ruler}
            if distances.isdisjoint(new):
                yield from extend((*ruler, mark), distances | new, length)

    for length in count():
        if rulers := list(extend((0,), set(), length)):
            yield from rulers
            return


def bounded(marks: int) -> Iterator[Ruler]:
    """Branch and bound: the marks still to come need at least the shortest ruler of their own."""
    shortest = [0]  # shortest[k] is the length of the best ruler with k + 1 marks

    # `behind` has bit d if a mark lies d before the last one, and `distances` if d is taken.
    def extend(ruler: Ruler, behind: int, distances: int, wanted: int) -> Iterator[Ruler]:
        if len(ruler) == wanted:
            yield ruler
            return
        room = shortest[wanted - len(ruler) - 1]
        step = 1
        while ruler[-1] + step + room <= limit:
            new = behind << step
            if not new & distances:
                yield from extend((*ruler, ruler[-1] + step), new | 1, distances | new, wanted)
            step += 1

    limit = 0
    for wanted in range(2, marks + 1):
        limit = 2 * limit + 1  # one more mark always fits this far out
        for ruler in extend((0,), 1, 0, wanted):
            limit = ruler[-1] - 1  # each find lowers the bar, until nothing gets under it
        limit += 1
        shortest.append(limit)
    yield from extend((0,), 1, 0, marks)  # then collect the ties
