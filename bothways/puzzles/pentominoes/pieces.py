"""The shapes of the twelve pentominoes."""

from bothways.formats.values import Square

TWELVE = "FILNPTUVWXYZ"

# Each piece as a walk that passes over all of its squares: down, up, left, right.
WALKS = {
    "F": "ldlrd", "I": "rrrr", "L": "dddr", "N": "rdrr", "P": "rdld", "T": "rrldd",
    "U": "drru", "V": "ddrr", "W": "drdr", "X": "dlrrld", "Y": "rrdur", "Z": "rddr",
}  # fmt: skip
STEPS = {"d": (1, 0), "u": (-1, 0), "l": (0, -1), "r": (0, 1)}


def walked(piece: str) -> list[Square]:
    path = [(0, 0)]
    for down, across in map(STEPS.__getitem__, WALKS[piece]):
        path.append((path[-1][0] + down, path[-1][1] + across))
    return sorted(set(path))
