"""The vector counter, on this processor's path and on the portable one."""

import json
import os
import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from conftest import ROOT

from bothways.core.lessons import lesson
from bothways.puzzles.queens.rules import TOTAL, UNIQUE
from handwritten.queens import smallest_domain


@pytest.fixture(scope="module")
def vector():
    return lesson("handwritten.compiled.vector").vector


def images(squares, n):
    for _ in range(4):
        squares = {(col, n - 1 - row) for row, col in squares}
        yield from (frozenset(squares), frozenset((col, row) for row, col in squares))


def random_boards():
    """Some with symmetries, and some so wide that they need every bit of a lane."""
    rng = random.Random(0)
    for n in [*range(1, 10)] * 8:
        blocked = frozenset(
            rng.sample(list(product(range(n), repeat=2)), rng.randint(0, min(n, 4)))
        )
        turned = list(images(blocked, n))
        yield n, blocked.union(*rng.choice([[], turned[2:3], turned[1:2], turned[::2], turned]))
    for n in (16, 17, 18, 19, 23, 28, 29):
        usable = set(enumerate(next(smallest_domain(n))))
        usable |= {(rng.randrange(n), rng.randrange(n)) for _ in range(n)}
        turned = list(images(usable, n))
        for more in ([], turned[2:3], turned[1:2]):
            yield n, frozenset(product(range(n), repeat=2)) - usable.union(*more)


def counts_by_hand(n, blocked):
    found = [frozenset(enumerate(queens)) for queens in smallest_domain(n, blocked)]
    keeps = [image == blocked for image in images(blocked, n)]
    families = {frozenset(i for i, keep in zip(images(s, n), keeps) if keep) for s in found}
    return [len(found), len(families)]


PROBE = """
import json, sys
from bothways.core.lessons import lesson
vector = lesson("handwritten.compiled.vector").vector
from numba.core.registry import cpu_target
print(json.dumps([
    lesson("handwritten.compiled.lanes").has(cpu_target.target_context, "avx2"),
    [[vector(n, frozenset(map(tuple, b)), u) for u in (0, 1)] for n, b in json.load(sys.stdin)],
]))
"""


@pytest.mark.extras
@pytest.mark.parametrize(
    "processor", [{}, {"NUMBA_CPU_NAME": "generic"}], ids=["native", "portable"]
)
def test_counts_match_the_published_ones_and_the_other_rungs(processor):
    boards = list(random_boards())
    questions = [(n, []) for n in range(1, 17)] + [(n, sorted(blocked)) for n, blocked in boards]
    done = subprocess.run(
        [sys.executable, "-c", PROBE],
        input=json.dumps(questions).encode(),
        stdout=subprocess.PIPE,
        env=os.environ | processor,
        cwd=ROOT,
        check=True,
    )
    avx2, counts = json.loads(done.stdout)
    assert counts[:16] == [[TOTAL[n], UNIQUE[n]] for n in range(1, 17)]
    assert counts[16:] == [counts_by_hand(*board) for board in boards]
    assert not (processor and avx2)


@pytest.mark.extras
def test_the_stacks_keep_their_bound(vector, monkeypatch):
    """Run the scheduler as plain Python, and look at every stack after every expansion."""
    batches = lesson("handwritten.compiled.batches")
    expand, highest = batches.expand, []

    def watched(stacks, sizes, *rest):
        expand(stacks, sizes, *rest)
        highest.append(sizes.max())

    monkeypatch.setattr(batches, "expand", watched)
    monkeypatch.setattr(batches, "window", batches.window.py_func)
    stacks = np.full(13 * batches.LEVEL, 0xFFFFFFFF, np.uint32)  # junk must not matter either
    assert batches.count_rows.py_func(np.arange(12), np.full(12, 2**12 - 1), stacks) == TOTAL[12]
    assert batches.BATCH < max(highest) <= batches.PLANE - batches.WIDTH
    assert (stacks[12 * batches.LEVEL :] == 0xFFFFFFFF).all()


def test_totals_are_exact_past_32_bits(vector, monkeypatch):
    module = lesson("handwritten.compiled.vector")
    assert str(module.count_each.nopython_signatures[0].return_type.dtype) == "int64"
    starts = module.plan(8, frozenset())[1]
    monkeypatch.setattr(module, "count_each", lambda _, share: np.full(len(share), 2**61 + 1))
    assert vector(8) == (2**61 + 1) * int(starts[:, -1].sum())


@pytest.mark.parametrize("unique", [False, True])
def test_pieces_add_up(vector, unique):
    total = sum(vector(12, unique=unique, piece=(k, 4096)) for k in range(4096))
    assert total == (UNIQUE if unique else TOTAL)[12]


def test_it_takes_part_only_when_counting_and_within_the_lanes(solve):
    assert "vector" not in [run.solver for run in solve("queens 4").runs]
    assert "vector" in [run.solver for run in solve("queens 4", task="count").runs]
    (run,) = solve("queens 30", task="count", solvers=["vector"]).runs
    assert (run.status, "29 columns" in run.reason) == ("unsupported", True)


@pytest.mark.parametrize(
    ("line", "options", "count"),
    [
        ("queens 8", {}, 12),
        ("queens 5", {"place": ["2,2"]}, 1),
        ("queens 6", {"block": ["0,0"]}, 2),
        ("snake 3", {}, 4),
        ("bishops 2", {}, 1),
    ],
)
def test_unique_holds_on_both_halves(solve, line, options, count):
    report = solve(line, options, unique=True, task="count", show=99, timeout=3)
    assert (report.verdict, report.count, len(report.solutions)) == ("agree", count, count)
