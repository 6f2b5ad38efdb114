"""A sudoku solver with few nodes, and a queue of arcs that loops many times in each."""

from collections import deque

CELLS = [(r, c) for r in range(9) for c in range(9)]
PEERS = {
    (r, c): {(i, j) for i, j in CELLS if i == r or j == c or (i // 3, j // 3) == (r // 3, c // 3)}
    - {(r, c)}
    for r, c in CELLS
}


def propagates(grid):
    def consistent(domains, arcs):
        while arcs:
            p, q = arcs.popleft()
            if len(domains[q]) == 1 and domains[q] <= domains[p]:
                domains[p] = domains[p] - domains[q]
                if not domains[p]:
                    return False
                arcs.extend((k, p) for k in PEERS[p])
        return True

    def search(domains, changed):
        if not consistent(domains, deque((k, p) for p in changed for k in PEERS[p])):
            return
        if not (still_open := [p for p in CELLS if len(domains[p]) > 1]):
            yield [[min(domains[r, c]) for c in range(9)] for r in range(9)]
            return
        cell = min(still_open, key=lambda p: len(domains[p]))
        for digit in sorted(domains[cell]):
            yield from search({**domains, cell: {digit}}, [cell])

    return search(
        {(r, c): {grid[r][c]} if grid[r][c] else set(range(1, 10)) for r, c in CELLS}, CELLS
    )
