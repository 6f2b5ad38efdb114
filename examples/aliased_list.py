"""Every solution in the result is the same list, which the search goes on to empty.

python compare.py check queens examples/aliased_list.py:wrong
"""


def wrong(n: int) -> list[list[int]]:
    solutions: list[list[int]] = []
    queens: list[int] = []

    def place(row: int) -> None:
        if row == n:
            solutions.append(queens)
        for col in range(n):
            if all(c != col and abs(col - c) != row - r for r, c in enumerate(queens)):
                queens.append(col)
                place(row + 1)
                queens.pop()

    place(0)
    return solutions


def right(n: int) -> list[list[int]]:
    solutions: list[list[int]] = []
    queens: list[int] = []

    def place(row: int) -> None:
        if row == n:
            solutions.append(queens.copy())
        for col in range(n):
            if all(c != col and abs(col - c) != row - r for r, c in enumerate(queens)):
                queens.append(col)
                place(row + 1)
                queens.pop()

    place(0)
    return solutions
