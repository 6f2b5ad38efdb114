"""Graphs in DIMACS `.col` format: `c` comments, `p edge V E`, and `e u v` with vertices from 1."""

import re

from bothways.core.errors import BadInput, brief
from bothways.formats import cells
from bothways.formats.lines import Lines
from bothways.formats.values import whole
from bothways.puzzles.colouring.graphs import LARGEST, Graph, numbered
from bothways.text.phrases import counted

_OWN_LINE = re.compile(r"p \w+ \d+|p (edges?|col)\b|e \d+ \d+$", re.IGNORECASE)


def recognises(lines: Lines) -> bool:
    """Whether a p or an e line is near the top, or the file has only DIMACS comments."""
    head = [words for _, text in lines.head(1000) if (words := _words(text))]
    if all(words[0] == "c" for words in head):
        return any(len(words) > 2 for words in head)
    return any(len(words) < 6 and _OWN_LINE.match(" ".join(words)) for words in head)


def read_graph(lines: Lines) -> Graph:
    n = promised = header = seen = a = 0
    edges, larger_first = set(), True
    for number, text in lines:
        kind, *words = _words(text) or ["c"]
        try:
            if kind == "p":
                if header:
                    raise BadInput(f"there is already a p line, on line {header}")
                if len(words) != 3 or words[0] not in ("edge", "edges", "col"):
                    raise BadInput("expected p edge VERTICES EDGES")
                header, n = number, whole(words[1], "the number of vertices", 1, LARGEST)
                promised = whole(words[2], "the number of edges", 0)
            elif kind == "e":
                if not header:
                    raise BadInput("an edge comes before the line p edge VERTICES EDGES")
                a, b = _edge(words, n)
                seen += 1
                larger_first &= a > b
                edges.add((min(a, b), max(a, b)))
            elif header and kind not in ("c", "n") and not kind.startswith(("#", "%", "//", "c-")):
                raise BadInput(f"expected a line that starts with c or e, not {brief(text)}")
        except BadInput as problem:
            raise lines.error(number, problem) from None
    if not header:
        raise lines.error(lines.last, "the file ends without a line p edge VERTICES EDGES")
    # Many files list each edge twice. Most of those count lines, and some count edges.
    if promised in (seen, len(edges), sum(a != b for a, b in edges)):
        return Graph(numbered(n, 1), frozenset(edges))
    ending = f"the file ends after {counted(seen, 'edge')}, and line {header} gives {promised:,}"
    if not promised == 2 * seen == 2 * len(edges):
        raise lines.error(lines.last, ending)
    # DSJC and DSJR count each edge from both ends. They go down the lower triangle of the matrix,
    # so unlike a file that has lost half its lines, they end at the last vertex.
    if not (larger_first and a == n - 1):
        raise lines.error(lines.last, f"{ending}; if no edge is missing, write {seen} there")
    note = f"Line {header} gives {promised:,} edges, which was read as counting each one twice."
    return Graph(numbered(n, 1), frozenset(edges), (note,))


def _words(text: str) -> list[str]:
    return cells.words(text.lower())


def _edge(words: list[str], n: int) -> tuple[int, int]:
    if len(words) != 2:
        raise BadInput("expected e and two vertices")
    a, b = (whole(word, "a vertex") for word in words)
    if not (1 <= a <= n and 1 <= b <= n):
        raise BadInput(f"vertices run from 1 to {n}, and this edge is {brief(a)} {brief(b)}")
    return a - 1, b - 1
