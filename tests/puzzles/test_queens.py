from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bothways.core.errors import Misshapen
from bothways.puzzles.queens import rules as queens


def brute_force(n, blocked=(), placed=()):
    return [
        cols
        for cols in permutations(range(n))
        if all(abs(cols[a] - cols[b]) != b - a for a, b in combinations(range(n), 2))
        and all(cols[row] != col for row, col in blocked)
        and all(cols[row] == col for row, col in placed)
    ]


@st.composite
def boards(draw):
    n = draw(st.integers(1, 5))
    square = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    return n, draw(st.sets(square, max_size=6)), draw(st.sets(square, max_size=2))


@pytest.mark.extras
@given(boards())
def test_every_solver_matches_brute_force(solve, board):
    n, blocked, placed = board
    report = solve(f"queens {n}", {"block": blocked, "place": placed}, solvers=["all"], show=99)
    assert report.verdict == "agree"
    assert {run.status for run in report.runs} == {"complete"}
    assert list(report.solutions) == brute_force(n, blocked, placed)


def test_a_blocked_row_is_infeasible_and_not_invalid(solve):
    report = solve("queens 4", {"block": [(2, col) for col in range(4)]}, solvers=["all"])
    assert (report.verdict, report.count) == ("agree", 0)


def test_nodes_are_knuths(solve):
    report = solve("queens 8", solvers=["pruning", "flags", "bitmask", "compiled"], node_seconds=9)
    assert [run.nodes for run in report.runs] == [2057, 2057, 2057, None]


def test_generate_and_test_runs_on_a_small_board_and_is_skipped_on_a_large_one(solve):
    (small,) = solve("queens 5", solvers=["generate_and_test"], node_seconds=9).runs
    assert (small.count, small.nodes) == (10, sum(5**level for level in range(6)))
    report = solve("queens 10", solvers=["generate_and_test"])
    assert (report.verdict, report.runs[0].status) == ("inconclusive", "skipped")
    assert "11 billion nodes" in report.runs[0].reason


def test_the_compiled_rung_is_right_up_to_its_widest_board(solve):
    (wide,) = solve("queens 62", solvers=["smallest_domain"], task="first", show=1).solutions
    placed = {"place": list(enumerate(wide))[:55]}
    assert solve("queens 62", placed, solvers=["compiled", "smallest_domain"]).verdict == "agree"
    assert solve("queens 63", solvers=["compiled"], task="first").runs[0].status == "unsupported"


@pytest.mark.parametrize(
    ("solution", "rule"),
    [
        ((1, 3, 0), "3 queens"),
        ((1, 3, 0, 4), "(3, 4) is off the board"),
        ((1, -1, 0, 2), "(1, -1) is off the board"),
        ((1, 3, 1, 2), "(0, 1) and (2, 1) attack each other along a column"),
        ((0, 2, 3, 1), "(1, 2) and (2, 3) attack each other along a diagonal"),
        ((2, 0, 3, 1), "(0, 2) is on a blocked square"),
    ],
)
def test_the_checker_names_the_rule(solution, rule):
    assert rule in queens.check(solution, 4, frozenset({(0, 2)}))


@pytest.mark.parametrize("solution", [("1", 3, 0, 2), 7])
def test_the_checker_says_when_it_cannot_read_a_solution(solution):
    with pytest.raises(Misshapen, match="expected a tuple"):
        queens.check(solution, 4)


@pytest.mark.parametrize(
    ("other", "line"), [("3,3", "diagonal"), ("0,5", "row"), ("4,0", "column")]
)
def test_placed_queens_that_attack_are_named(solve, other, line):
    report = solve("queens 6", {"place": ["0,0", other]}, solvers=["bitmask"])
    assert report.count == 0
    assert (
        f"(0, 0) and ({other.replace(',', ', ')}) attack each other along a {line}"
        in report.notes[0]
    )
