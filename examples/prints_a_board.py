"""A script with no function to call: it reads n, and prints one board of n queens."""

n = int(input("How many queens? "))
boards: list[list[int]] = [[]]
while boards and len(boards[-1]) < n:
    cols = boards.pop()
    for col in range(n):
        if all(abs(col - c) not in (0, len(cols) - row) for row, c in enumerate(cols)):
            boards.append([*cols, col])

if boards:
    for col in boards[-1]:
        print(*("Q" if c == col else "." for c in range(n)))
else:
    print("No solution")
