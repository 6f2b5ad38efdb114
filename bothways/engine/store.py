"""Which run found which solution: exact sets, in bounded memory.

The sets live in a temporary SQLite database, which spills to disk past a fixed cache and vanishes
with the process. No hash stands in for a solution, so two different sets can never look the same.
"""

import heapq
import marshal
import pickle
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, starmap

from bothways.core.plain import Solution, as_tuples
from bothways.core.scores import Score

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -65536;
    CREATE TABLE found (
        solution BLOB,    -- under --unique, the least of its symmetric images
        page INTEGER,     -- one for each run
        image BLOB,       -- under --unique, the solution as it was found
        serial INTEGER,
        value BLOB,       -- the objective or 0, as a ratio: SQLite would round a number
        whole BLOB,       -- a solution that has dicts, for its key has them as pairs
        PRIMARY KEY (solution, page, image)
    ) WITHOUT ROWID;
"""


def _key(solution: Solution) -> bytes:
    return marshal.dumps(solution, 2)  # later versions encode equal values in more than one way


def _encoded(solutions: Sequence[Solution]) -> tuple[list[bytes], Sequence[bytes | None]]:
    """The columns `solution` and `whole`."""
    try:
        return list(map(_key, solutions)), [None] * len(solutions)
    except ValueError:  # marshal cannot write a FrozenDict
        return [_key(as_tuples(each)) for each in solutions], list(map(pickle.dumps, solutions))


def _decoded(key: bytes, whole: bytes | None) -> Solution:
    return pickle.loads(whole) if whole else marshal.loads(key)


@lru_cache(maxsize=1)  # nearly all solutions have the value of the one before
def _ratio(value: Score) -> bytes:
    return _key(value.as_integer_ratio())


@dataclass(frozen=True)
class Contents:
    rows: list[tuple[object, ...]]
    pages: int
    serial: int


class Store:
    """Holds no solution that the checker has rejected."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)
        self._pages = count()
        self._serial = 0

    def close(self) -> None:
        self._db.close()

    def contents(self) -> Contents:
        rows = self._db.execute("SELECT * FROM found").fetchall()
        return Contents(rows, self.new_page(), self._serial)

    def start_with(self, contents: Contents) -> None:
        """Begin where another store left off."""
        self._db.executemany("INSERT INTO found VALUES (?,?,?,?,?,?)", contents.rows)
        self._pages, self._serial = count(contents.pages), contents.serial

    def new_page(self) -> int:
        return next(self._pages)

    def enter(
        self,
        page: int,
        solutions: Sequence[Solution],
        classes: Sequence[Solution] | None,
        values: Sequence[Score],
    ) -> list[Solution]:
        """Record solutions, and return those that the page already had."""
        keys, wholes = _encoded(solutions if classes is None else classes)
        images = [b""] * len(keys) if classes is None else _encoded(solutions)[0]
        ratios = map(_ratio, values)
        rows = list(zip(keys, [page] * len(keys), images, count(self._serial), ratios, wholes))
        self._serial += len(rows)
        added = self._db.executemany("INSERT OR IGNORE INTO found VALUES (?,?,?,?,?,?)", rows)
        if added.rowcount == len(rows):
            return []
        entered = "SELECT 1 FROM found WHERE solution = ? AND page = ? AND image = ? AND serial = ?"
        return [
            s
            for s, row in zip(solutions, rows)
            if not self._db.execute(entered, row[:4]).fetchone()
        ]

    def size(self, page: int) -> int:
        return self._count("page = ?", page)

    def total(self, value: Score) -> int:
        """How many different solutions of this value all the runs have found between them."""
        return self._count("value = ?", _ratio(value))

    def least(self, most: int, value: Score) -> list[Solution]:
        return self._least(most, "true", _ratio(value))

    def lacking(self, page: int, most: int, value: Score) -> list[Solution]:
        """The first few solutions of this value that others have found and this page has not."""
        return self._least(most, "NOT max(page = ?)", _ratio(value), page)

    def on_page(self, page: int) -> Iterable[Solution]:
        rows = self._db.execute("SELECT solution, whole FROM found WHERE page = ?", [page])
        return starmap(_decoded, rows)

    def _count(self, condition: str, *arguments: int | bytes) -> int:
        query = f"SELECT count(*) FROM (SELECT DISTINCT solution FROM found WHERE {condition})"
        return int(self._db.execute(query, arguments).fetchone()[0])

    def _least(self, most: int, having: str, *arguments: int | bytes) -> list[Solution]:
        query = "SELECT solution, max(whole) FROM found WHERE value = ? GROUP BY solution HAVING "

        def solutions() -> Iterable[Solution]:
            return starmap(_decoded, self._db.execute(query + having, arguments))

        try:
            return heapq.nsmallest(most, solutions())
        except TypeError:  # numbers and strings side by side
            return heapq.nsmallest(most, solutions(), key=repr)
