"""Meeting in the middle: the plain lesson, and the compiled counter on each of its paths."""

import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from conftest import ROOT

from bothways.core.lessons import lesson
from bothways.puzzles.queens.rules import TOTAL, UNIQUE, suits_halves
from handwritten.queens import meet_in_the_middle, pruning

CHECKPOINT = Path(__file__).parents[1] / "checkpoint-halves.jsonl"
JUNK = -0x0123456789ABCDEF


@pytest.fixture(scope="module")
def module():
    return lesson("handwritten.compiled.halves")


def test_the_lesson_finds_what_pruning_does():
    rng = Random(0)
    for n, closed in product(range(1, 9), (0, 1, 4)):
        blocked = frozenset((rng.randrange(n), rng.randrange(n)) for _ in range(closed))
        assert sorted(meet_in_the_middle(n, blocked)) == list(pruning(n, blocked))


@pytest.mark.extras
def test_neither_runs_on_a_small_board_unless_it_is_named(solve):
    for task in ("all", "count"):
        ran = {run.solver for run in solve("queens 4", task=task).runs}
        assert not ran & {"halves", "meet_in_the_middle"}
    report = solve("queens 6", task="count", solvers=["halves", "meet_in_the_middle"])
    assert (report.verdict, report.count) == ("agree", 4)


@pytest.mark.extras
def test_counts_match_the_published_ones(module):
    for n in range(1, 17):
        assert (module.halves(n), module.halves(n, unique=True)) == (TOTAL[n], UNIQUE[n])


PROBE = """
import json, sys
from bothways.core.lessons import lesson
halves = lesson("handwritten.compiled.halves").halves
from numba.core.registry import cpu_target
has = lesson("handwritten.compiled.lanes").has
print(json.dumps([
    [name for name in ("avx2", "bmi2", "avx512f") if has(cpu_target.target_context, name)],
    [[halves(n), halves(n, unique=True)] for n in range(1, 17)],
]))
"""


@pytest.mark.extras
@pytest.mark.parametrize(
    ("processor", "features"),
    [
        ({"NUMBA_CPU_NAME": "generic"}, []),
        ({"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "+avx2"}, ["avx2"]),
    ],
    ids=["portable", "avx2"],
)
def test_the_other_paths_count_the_same(processor, features):
    from llvmlite.binding import get_host_cpu_features

    if not all(map(get_host_cpu_features().get, features)):
        pytest.skip("this processor cannot run that path")
    command, env = [sys.executable, "-c", PROBE], os.environ | processor
    done = subprocess.run(command, stdout=subprocess.PIPE, env=env, cwd=ROOT, check=True)
    assert json.loads(done.stdout) == [features, [[TOTAL[n], UNIQUE[n]] for n in range(1, 17)]]


@pytest.mark.extras
@pytest.mark.parametrize("n", [17, 18])
def test_larger_counts_match_the_published_ones(module, n):
    assert (module.halves(n), module.halves(n, unique=True)) == (TOTAL[n], UNIQUE[n])


def halves_by_hand(n, rows, columns, taken):
    """Each one's diagonals and the sides of its queens, with no help from the counter."""
    if not rows:
        yield taken, ()
        return
    for col in columns:
        own = 1 << rows[0] + col | 1 << 3 * n + rows[0] - col
        if not own & taken:
            for diagonals, sides in halves_by_hand(n, rows[1:], columns - {col}, taken | own):
                yield diagonals, (2 * col + 1 - n, *sides)


@pytest.mark.extras
@pytest.mark.parametrize("n", [21, 22])
def test_a_deal_on_the_widest_boards_matches_a_plain_count(module, n):
    """No published count is within a test's reach here, where the words are fullest."""
    top, bottom, crossing, deals = module.plan(n)
    module.plan.cache_clear()
    deal = Random(0).choice(deals[deals[:, 3] == 3].tolist())  # a low rank keeps the lists short
    above, below, middle, rank, family = deal
    queen = n % 2 * (1 << n // 2 + middle | 1 << 3 * n + n // 2 - middle)
    found = []
    for rows, columns in ((range(n // 2)[::-1], above), (range(n - n // 2, n), below)):
        listed = halves_by_hand(n, rows, {c for c in range(n) if columns >> c & 1}, queen)
        ranked = [(d ^ queen, module.rank(sides[: n // 4])) for d, sides in listed]
        found.append([(d, r < rank) for d, r in ranked if r <= rank])
    tops, bottoms = found
    users = [sum(1 << k for k, (d, _) in enumerate(tops) if d >> bit & 1) for bit in range(4 * n)]
    untied, expected = sum(1 << k for k, (_, lower) in enumerate(tops) if lower), 0
    for diagonals, lower in bottoms:
        fit = 2 ** len(tops) - 1
        for bit in range(4 * n):
            if diagonals >> bit & 1:
                fit &= ~users[bit]
        expected += fit.bit_count() + lower * (fit & untied).bit_count()
    room = module.new_scratch(top.inner, top.outer), module.new_tables()
    assert module.count_deals(np.array([deal]), top, bottom, crossing, *room) == family * expected
    assert expected > 0


def fenced(size, content=()):
    """An array of junk, and the junk on either side of it."""
    room = np.full(size + 128, JUNK)
    room[64 : 64 + len(content)] = content
    return room[64:-64], (room[:64], room[-64:])


def intact(*fences):
    return all((side == JUNK).all() for fence in fences for side in fence)


@pytest.mark.parametrize("crossing", [0, 7, 34, 42])
@pytest.mark.parametrize(
    ("above", "below", "spare"),
    [
        (0, 5, 0),
        (5, 0, 0),
        (1, 1, 0),
        (511, 9, 0),
        (513, 99, 600),
        (3000, 400, 0),
        (3000, 400, 3100),
    ],
)
def test_pairs_match_brute_force_within_their_buffers(module, crossing, above, below, spare):
    rng = np.random.default_rng(above)
    a, b = (np.bitwise_and(*rng.integers(2**63, size=(2, size))) for size in (above, below))
    a[::2] |= 0b110  # so that there is something to split on
    fit = a[:, None] & b & (1 << crossing) - 1 == 0
    expected = fit.sum() + (fit & ((a[:, None] | b) >> 62 == 0)).sum()
    (tops, one), (bottoms, two) = fenced(above + 8, a), fenced(below + 8 + spare, b)
    tables, three = fenced(len(module.new_tables()))
    assert module.count_pairs(tops, above, bottoms, below, crossing, tables) == expected
    assert intact(one, two, three)


def test_listing_keeps_its_bounds_when_every_band_fits(module):
    """With no diagonals at all, the halves on six columns are all 720 permutations."""
    squares = np.zeros((3, 7), np.int64)
    inner, outer = (
        module.bands(squares, np.zeros(27, np.int64)),
        module.bands(squares, squares[0, :0]),
    )
    (scratch, one), (exact, two) = fenced(len(module.new_scratch(inner, outer))), fenced(728)
    halves, found = module.list_halves(0b1111110, 0, 0, inner, outer, scratch, exact)
    assert found == 720 and np.shares_memory(halves, exact) and intact(one, two)
    halves, found = module.list_halves(0b1111110, 0, 0, inner, outer, scratch, exact[:-1])
    assert found == 720 and not np.shares_memory(halves, exact)


def test_the_widest_board_fits_the_words_and_the_tables(module):
    bands, pairs = lesson("handwritten.compiled.bands"), lesson("handwritten.compiled.pairs")
    n = module.WIDEST
    top, bottom = module.touched(n, range(n // 2)), module.touched(n, range(n // 2, n))
    assert len(top) - 2 <= bands.TIED and len(top & bottom) <= pairs.FIELDS * pairs.WIDEST_FIELD
    assert suits_halves(n) and not suits_halves(n + 1)


@pytest.mark.parametrize("n", [5, 12, 13])
def test_pieces_add_up(module, n):
    for pieces in (1, 7, 200):
        for unique, expected in ((False, TOTAL[n]), (True, 8 * UNIQUE[n])):
            shares = (module.halves(n, unique=unique, piece=(k, pieces)) for k in range(pieces))
            assert sum(shares) == expected


def test_its_checkpoint_resumes_on_several_cores(cli, write):
    """This also fails if the content of the pieces changes while their scheme keeps its name."""
    lines = CHECKPOINT.read_bytes().splitlines(keepends=True)
    path = write("c", b"".join(lines[:9]))
    run = cli("queens 13 --count --unique --checkpoint c --workers 3 --json").run("halves")
    assert (run["count"], run["statistics"]["resumed"]) == (UNIQUE[13], 8)
    assert sorted(path.read_bytes().splitlines(keepends=True)) == sorted(lines)


@pytest.mark.parametrize(
    ("line", "phrase"), [("23", "at most 22 columns"), ("8 --block 0,0", "no blocked square")]
)
def test_it_declines_what_it_cannot_count(cli, line, phrase):
    run = cli(f"queens {line} --count --solvers halves --workers 2 --json").run("halves")
    assert (run["status"], phrase in run["reason"]) == ("unsupported", True)
