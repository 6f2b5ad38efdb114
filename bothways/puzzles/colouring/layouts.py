"""Graphs as people keep them: DIMACS, a list of edges, or an adjacency matrix."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import mode

from bothways.core.errors import brief
from bothways.formats import cells as split
from bothways.formats.lines import Ahead, Lines
from bothways.formats.literals import rows_of_literal, starts_literal
from bothways.puzzles.colouring import dimacs
from bothways.puzzles.colouring.graphs import LARGEST, Graph, is_number, joining, numbered
from bothways.text.phrases import counted

Row = tuple[int, Sequence[str]]  # a line's number and its cells

MOST_ROWS = LARGEST * (LARGEST + 2)  # every edge from both ends, and every vertex alone

_TITLES = 4  # rows that may stand above a graph
_LINK = re.compile(r"\s*(?:<?-+>|--|[\u2013\u2014\u2192])\s*|\s+-\s+")
_HEADING = re.compile(r"source|target|from|to|src|de?st|destination|(node|vertex)[ _]?[12ab]", re.I)
_OWNER = re.compile(r"[^:]+:( |$)")
_SYNTAX = re.compile(r"[{}]|:$")  # of some other format, and no part of a name
_BITS = {"0", "1"}
_TOO_MANY = f"there are too many vertices; the limit is {LARGEST:,}"


def read_graph(lines: Lines) -> Graph:
    if dimacs.recognises(lines):
        return dimacs.read_graph(lines)
    rows = Ahead(_rows(lines))
    head = [cells for _, cells in rows.head(_TITLES + 1)]
    if head and all(_OWNER.match(cells[0]) for cells in head):
        return _edge_list(_neighbours(rows, lines), lines)
    for at, heading in enumerate(head):
        if len(ends := [k for k, cell in enumerate(heading) if _HEADING.fullmatch(cell)]) == 2:
            body = islice(rows, at + 1, None)
            return _edge_list(
                ((n, [row[k] for k in ends if k < len(row)]) for n, row in body), lines
            )
    top = next((at for at, cells in enumerate(head) if _is_matrix_row(cells)), None)
    if top is None:
        return _edge_list(rows, lines)
    return _matrix(list(islice(rows, top)), _matrix_rows(rows, lines), lines)


def _rows(lines: Lines) -> Iterator[Row]:
    head = [text.strip() for _, text in lines.head(50) if text and not split.is_comment(text)]
    marks = [mark for text in head if (mark := split.separator_of(text))]
    usual = mode(marks) if 2 * len(marks) > len(head) else None
    while line := lines.peek():
        if starts_literal(line[1]):
            yield from _literal(lines)
            continue
        number, text = next(lines)
        if split.is_comment(text):
            continue
        if text.count('"') % 2:
            raise lines.error(number, "a quotation mark is not closed on this line")
        text = re.sub(r"\s(#|//).*|\s\{\}$", "", text).strip().rstrip(",;\t ")
        if cells := split.trimmed(_cells(text, usual)):
            yield number, cells


def _literal(lines: Lines) -> Iterator[Row]:
    for row in rows_of_literal(lines):
        if row.problem:
            raise lines.error(row.number, row.problem)
        if row.key is None:
            yield row.number, row.cells
        elif row.key in ("nodes", "vertices"):
            yield from ((row.number, [name]) for name in row.cells)
        else:  # a vertex and its neighbours
            yield row.number, [row.key]
            yield from ((row.number, [row.key, name]) for name in row.cells)


def _neighbours(rows: Iterable[Row], lines: Lines) -> Iterator[Row]:
    """The edges of rows that each have a vertex, a colon, and the vertex's neighbours."""
    for number, (first, *rest) in rows:
        if not _OWNER.match(first):
            raise lines.error(number, f"expected a vertex and a colon, not {brief(first)}")
        vertex, _, beside = map(str.strip, first.partition(":"))
        yield number, [vertex]
        yield from ((number, [vertex, name]) for name in (beside, *rest) if name)


def _cells(text: str, usual: str | None) -> list[str]:
    """Where a file has a usual separator, a line with none is one name, which may hold spaces."""
    if usual and usual in text:
        return split.cells(text, usual)
    if usual or split.separator_of(text):
        return split.cells(text)
    if len(ends := _LINK.split(text)) > 1:
        return split.cells("\t".join(ends), "\t")
    return split.cells(text, "-" if re.fullmatch(r"\w+-\w+", text) else " ")


def _is_matrix_row(cells: Sequence[str]) -> bool:
    """Whether the cells are 0s and 1s, apart from a name and, in a longer row, one error."""
    if len(cells) == 1:
        return bool(re.fullmatch("0[01]{2,}", cells[0]))
    errors = len(cells) > 3 and len(set(cells)) < len(cells)
    return len(cells) > 2 and sum(cell not in _BITS for cell in cells[1:]) <= errors


def _matrix_rows(rows: Iterable[Row], lines: Lines) -> list[Row]:
    """Rows of one length, and no more of them than a square has."""
    found: list[Row] = []
    for number, row in rows:
        cells = row[0] if len(row) == 1 else row
        found.append((number, cells))
        first, top = found[0]
        if len(top) > LARGEST + 1:  # one cell may be a name
            raise lines.error(number, _TOO_MANY)
        if len(cells) != len(top):
            length = counted(len(cells), "cell")
            raise lines.error(number, f"this row has {length}, and line {first} has {len(top)}")
        if len(found) > len(top):
            raise lines.error(number, "this is one row too many, for the matrix must be square")
    return found


def _matrix(above: list[Row], rows: list[Row], lines: Lines) -> Graph:
    """Names may stand above it, on its left, or both. Anything else above it is a title."""
    (first, top), n = rows[0], len(rows)
    heading = above[-1][1] if above else ()
    left = {cells[0] for _, cells in rows}
    labelled = len(left - _BITS) > 1 or len(left) == n > 2
    width = len(top) - labelled
    if width > LARGEST:
        raise lines.error(first, _TOO_MANY)
    for number, cells in rows:
        if stray := [cell for cell in cells[labelled:] if cell not in _BITS]:
            raise lines.error(number, f"a matrix holds 0 or 1 in each cell, not {brief(stray[0])}")
    if n != width:
        shape = f"{counted(n, 'row')} of {counted(width, 'cell')}"
        raise lines.error(rows[-1][0], f"the matrix ends here with {shape}, and it must be square")
    across = tuple(heading[-n:]) if len(heading) in (n, n + labelled) else ()
    names = tuple(cells[0] for _, cells in rows) if labelled else across or numbered(n)
    if len(set(names)) < n:
        raise lines.error(first, "two of this matrix's vertices have the same name")
    if across != names and set(across) == set(names):
        raise lines.error(first, "the rows must be in the same order as the columns")
    edges = frozenset(
        (a, b)
        for a, row in enumerate(rows)
        for b, bit in enumerate(row[1][labelled:])
        if bit == "1"
    )
    if any(a < b for a, b in edges) and any(a > b for a, b in edges):  # one triangle alone will do
        for a, b in sorted(edge for edge in edges if edge[::-1] not in edges)[:1]:
            problem = f"this row joins {names[a]} to {names[b]}, and line {rows[b][0]} does not"
            raise lines.error(rows[a][0], f"{problem}; the matrix must be symmetric")
    return Graph(names, edges)


def _edge_rows(rows: Iterable[Row], lines: Lines) -> list[Row]:
    """The rows, as far as the first that cannot be part of a list of edges within the limits."""
    found: list[Row] = []
    names: set[str] = set()
    for number, cells in rows:
        found.append((number, cells))
        if len(found) <= _TITLES + 1:  # it may yet prove to be a title, or the size
            continue
        if not _is_edge_or_vertex(cells):
            break
        names.update(name.lstrip("0") for name in cells)
        if len(names) > LARGEST:
            raise lines.error(number, _TOO_MANY)
        if len(found) > MOST_ROWS:
            raise lines.error(number, f"this list is over the limit of {MOST_ROWS:,} edges")
    return found


def _is_edge_or_vertex(cells: Sequence[str]) -> bool:
    return len(cells) in (1, 2) and all(
        cell and not _SYNTAX.search(cell) and not split.is_error(cell) for cell in cells
    )


def _edge_list(source: Iterable[Row], lines: Lines) -> Graph:
    rows = _edge_rows(source, lines)
    if not rows:
        raise lines.error(lines.last, "the file ends without a graph")
    notes = []
    if start := _titles(rows):
        notes.append(f"Line {rows[start - 1][0]} was read as a title, and not as an edge.")
    rows = rows[start:]
    for number, cells in rows:
        if not _is_edge_or_vertex(cells):
            expected = "an edge's two vertices, or a row of 0s and 1s"
            raise lines.error(number, f"expected {expected}, not {brief(' '.join(cells))}")
    items = [cells for _, cells in rows]
    if vertices := _counted_by_first(rows, lines):
        items = [*([name] for name in vertices), *items[1:]]
        notes.append(f"Line {rows[0][0]} was read as the size of the graph.")
    graph = joining(items, [*notes, *islice(_notes(items), 5)])
    if len(graph.names) > LARGEST:
        raise lines.error(lines.last, _TOO_MANY)
    if not graph.edges:
        raise lines.error(rows[0][0], "no line of this file is an edge, such as WA NT or 1 2")
    return graph


def _notes(items: list[Sequence[str]]) -> Iterator[str]:
    spellings: dict[str, str] = {}
    for name in dict.fromkeys(name for item in items for name in item):
        if (other := spellings.setdefault(name.casefold().strip(". "), name)) != name:
            yield f"{brief(other)} and {brief(name)} were read as different vertices."
    for name in (item[0] for item in items if len(item) == 1 and " " in item[0]):
        yield f"{brief(name)} was read as the name of one vertex."


def _titles(rows: list[Row]) -> int:
    """How many of the first rows are words above numbers, or a sentence."""
    for at in range(min(len(rows) - 1, _TITLES), 0, -1):
        cells, below = rows[at - 1][1], rows[at:]
        if not all(map(is_number, cells)) and all(is_number(c) for _, row in below for c in row):
            return at
    words = " ".join(rows[0][1]).split()
    sentence = len(words) > 2 and len(rows[0][1]) != 2 and not all(map(is_number, words))
    return int(sentence and len(rows) > 1)


def _counted_by_first(rows: list[Row], lines: Lines) -> tuple[str, ...]:
    """The vertices, if the first row gives their number, and perhaps that of the edges."""
    (number, first), *rest = rows
    used = {name for _, cells in rest for name in cells}
    if not all(map(is_number, [*first, *used])) or any(len(cells) != 2 for _, cells in rest):
        return ()
    n, *edges = map(int, first)
    vertices = numbered(min(n, LARGEST + 1), "0" not in used)
    if not used or not used <= set(vertices) or edges not in ([], [len(rest)]):
        return ()
    if edges and first[0] != first[1] and used >= set(first):
        problem = "this may be an edge, or the numbers of vertices and edges"
        raise lines.error(number, f"{problem}; move an edge down, or put # before the numbers")
    return vertices
