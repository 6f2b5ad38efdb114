"""The seven classics, against brute force and the published answers."""

import json
from itertools import combinations, count, permutations, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bothways.engine.problems import find_problem
from bothways.puzzles.pentominoes import rules as pentominoes

few = settings(max_examples=15)

SHIDOKU = [
    rows
    for rows in product(permutations(range(1, 5)), repeat=2)
    if len({*rows[0][:2], *rows[1][:2]}) == 4
]
SHIDOKU = [
    a + b for a, b in product(SHIDOKU, repeat=2) if all(len(set(c)) == 4 for c in zip(*a, *b))
]


@pytest.mark.extras
@few
@given(st.dictionaries(st.integers(0, 15), st.integers(1, 4), min_size=2, max_size=6))
@example({0: 1, 1: 1})
@example(dict(enumerate([1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 2])))
def test_sudoku(holds, givens):
    assert len(SHIDOKU) == 288
    expected = [g for g in SHIDOKU if all(g[at // 4][at % 4] == d for at, d in givens.items())]
    holds("sudoku " + "".join(str(givens.get(at, ".")) for at in range(16)), {}, expected)


@pytest.mark.parametrize(
    ("grid", "notes"),
    [
        ("123434122143432.", "exactly one solution"),
        ("1" + "." * 15, "several solutions"),
        ("1....1..........", "no solution. The givens clash: (0, 0) and (1, 1) share a box"),
    ],
)
def test_a_sudoku_says_how_many(solve, grid, notes):
    assert notes in " ".join(solve(f"sudoku {grid}").notes)


def test_an_open_sudoku_is_known_to_have_several_without_finishing(solve):
    report = solve("sudoku " + "." * 81, solvers=["singles"], timeout=1)
    assert (report.verdict, "several" in report.notes[0]) == ("inconclusive", True)


words = st.text("ABC", min_size=1, max_size=3)


@pytest.mark.extras
@few
@given(st.lists(words, min_size=1, max_size=3), words)
@example(["A", "B"], "A")
@example(["AB", "AB"], "C")
def test_cryptarithm(holds, terms, total):
    letters, expected = sorted(set(total + "".join(terms))), []
    for digits in permutations(range(10), len(letters)):
        *above, below = texts = [
            "".join(str(digits[letters.index(c)]) for c in word) for word in (*terms, total)
        ]
        if sum(map(int, above)) == int(below) and all(str(int(t)) == t for t in texts):
            expected.append(digits)
    holds(f"cryptarithm {' + '.join(terms).lower()} = {total}", {}, expected)


def test_long_words_and_too_many_letters(solve, holds):
    report = solve(f"cryptarithm {'A' * 30}+{'A' * 30}={'B' * 30}", solvers=["all"], show=9)
    assert (report.verdict, report.solutions) == ("agree", ((1, 2), (2, 4), (3, 6), (4, 8)))
    assert report.runs[-1].status == "unsupported"
    assert "only ten digits" in solve("cryptarithm ABCDEF+GHIJK=A", backends=["cpsat"]).notes[0]


@pytest.mark.extras
@few
@given(st.sets(st.sampled_from(list(combinations(range(5), 2)))), st.none() | st.integers(1, 6))
def test_colouring(holds, edges, k):
    proper = [
        c
        for c in product(range(5), repeat=5)
        if all(c[a] != c[b] for a, b in edges)
        and list(dict.fromkeys(c)) == list(range(len(set(c))))
    ]
    fewest = min(len(set(c)) for c in proper)
    graph = ",".join([*(f"{a}-{b}" for a, b in edges), "4"])
    expected = [c for c in proper if len(set(c)) <= (k or fewest)]
    holds(f"colouring {graph}", {"colours": k}, expected, None if k else fewest)


@pytest.mark.parametrize("n", [1, 2, 3])
def test_magic(holds, n):
    def magic(rows):
        diagonals = [[rows[k][k] for k in range(n)], [rows[k][~k] for k in range(n)]]
        return len(set(map(sum, [*rows, *zip(*rows), *diagonals]))) == 1

    squares = (tuple(zip(*[iter(p)] * n)) for p in permutations(range(1, n * n + 1)))
    holds(f"magic {n}", {}, [s for s in squares if sum(s[0]) == sum(s[-1]) and magic(s)])


@pytest.mark.parametrize("marks", [1, 2, 3, 4, 5])
def test_golomb(holds, marks):
    for length in count():
        rulers = [(0, *rest) for rest in combinations(range(1, length + 1), marks - 1)]
        pairs = marks * (marks - 1) // 2
        if found := [r for r in rulers if len({b - a for a, b in combinations(r, 2)}) == pairs]:
            break
    holds(f"golomb {marks}", {}, found, length)


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_small_boards_have_no_knights_tour(holds, n):
    holds(f"knight {n}", {}, [((0, 0),)] if n == 1 else [])


def test_pentominoes(holds):
    holds("pentominoes 1x5", {"pieces": "i"}, [("I",) * 5])
    holds("pentominoes 1x5", {"pieces": "L"}, [])
    rows = ["UUPPV", "UPPPV", "UUVVV"]
    flips = [[row[::across] for row in rows[::down]] for down in (1, -1) for across in (1, -1)]
    holds("pentominoes 3x5", {"pieces": "PUV"}, [tuple("".join(flip)) for flip in flips])
    board = frozenset(product(range(2), range(5)))
    assert "shape" in pentominoes.check(tuple("LLLLPLPPPP"), board, "LP")


def test_distances_fix_the_shape_of_a_pentomino():
    def normal(squares):
        top, left = map(min, zip(*squares))
        return frozenset((r - top, c - left) for r, c in squares)

    known = {str(pentominoes.distances(pentominoes.walked(piece))) for piece in pentominoes.TWELVE}
    every = {normal(five) for five in combinations(product(range(5), repeat=2), 5)}
    assert len(known) == 12
    assert sum(str(pentominoes.distances(list(five))) in known for five in every) == 63


@pytest.mark.extras
@pytest.mark.parametrize(
    ("line", "options", "count", "best"),
    [
        ("cryptarithm SEND+MORE=MONEY", {}, 1, None),
        ("magic 3", {"unique": True}, 1, None),
        ("magic 4", {"unique": True, "solvers": ["one_in_eight", "corners_first"]}, 880, None),
        ("golomb 7", {"unique": True}, 5, 25),
        ("golomb 9", {"task": "first"}, None, 44),
        ("knight 5", {}, 304, None),
        ("knight 5", {"unique": True}, 152, None),
        ("knight 30", {"task": "first"}, None, None),
        ("pentominoes 3x20", {}, 8, None),
        ("pentominoes 3x20", {"unique": True}, 2, None),
        ("colouring myciel4", {"task": "first"}, None, 5),
    ],
)
def test_published_answers(solve, line, options, count, best):
    both = find_problem(line.split()[0]).references
    report = solve(line, backends=["cpsat"], **{"solvers": both} | options)
    assert (report.verdict, report.count, report.best) == ("agree", count, best)


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("sudoku 123", "a sudoku has 16, 81 or 256"),
        ("cryptarithm __import__('os')", "cannot be in a cryptarithm"),
        ("cryptarithm A+B", "expected a sum and its total"),
        ("cryptarithm A++B=C", "must be one word"),
        ("coloring 0-0", "two different vertices"),
        ("coloring 0-1 --colors 0", "at least 1"),
        ("magic 21", "the limit is 20"),
        ("knight 5 --start 5,0", "off the board"),
        ("pentominoes 3x19", "57 squares"),
        ("pentominoes 2x5 --pieces LL", "different letters"),
    ],
)
def test_bad_arguments(cli, line, phrase):
    cli(line).assert_refused(phrase)


def test_dimacs_samples(cli, samples):
    for name, colours in json.loads((samples / "dimacs/chromatic.json").read_text()).items():
        line = "colouring --first --solvers dsatur,precedence@cpsat --json --file"
        report = cli(line, samples / "dimacs" / f"{name}.col").json
        assert (report["verdict"], report["best"]) == ("agree", colours)
        assert any("Self-loops" in note for note in report["notes"]) == (name == "homer")


def test_sudokus_up_to_symmetry(solve):
    def images(grid):
        for turn in range(8):
            yield (grid := grid[::-1] if turn % 2 else tuple(zip(*grid)))

    report = solve("sudoku " + "." * 16, unique=True)
    assert (report.verdict, report.count) == ("agree", len({min(images(g)) for g in SHIDOKU}))
