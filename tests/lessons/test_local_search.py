"""A search that can give up, and the larger boards that only it may take."""

from itertools import combinations

import pytest

from bothways.engine.problems import find_problem
from handwritten.local_search import min_conflicts

LOCAL = "--first --solvers min_conflicts"


@pytest.mark.parametrize("n", [1, *range(4, 20), 150])
def test_it_places_peaceful_queens_on_open_squares(n):
    blocked = frozenset((k, k) for k in range(n) if n > 6)
    queens = list(enumerate(next(min_conflicts(n, blocked))))
    assert sorted(col for _, col in queens) == list(range(n)) and blocked.isdisjoint(queens)
    assert all(abs(b - d) != c - a for (a, b), (c, d) in combinations(queens, 2))


def test_the_seed_decides_the_solution():
    first, again, other = (next(min_conflicts(30, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_it_never_claims_to_have_listed_them_all():
    with pytest.raises(TimeoutError):
        list(min_conflicts(4))


@pytest.mark.parametrize("board", ["3", "1 --block 0,0", "6 --place 0,0"])
def test_giving_up_proves_nothing(cli, board):
    result = cli(f"queens {board} {LOCAL} --json")
    assert (result.status, result.json["count"], result.json["faults"]) == (3, None, [])
    assert result.run("min_conflicts")["status"] == "stopped"


def test_anyone_may_give_up_without_blame(cli, write):
    write("mine.py", "def solve(n):\n    raise TimeoutError('enough')")
    result = cli("queens 8 --first --solvers bitmask --with mine.py:solve --json")
    assert (result.status, result.json["faults"]) == (3, [])
    assert [result.run("mine.py:solve")[key] for key in ("status", "reason")] == [
        "stopped",
        "enough",
    ]
    checked = cli("check queens mine.py:solve --first --budget 0.2 --json")
    assert (checked.status, checked.json["tried"], checked.json["faults"]) == (3, 0, [])


def test_it_runs_only_when_it_is_named(solve):
    assert find_problem("queens").references == ["smallest_domain", "all_different"]
    report = solve("queens 3", task="first", solvers=["handwritten"])
    assert report.verdict == "agree" and "min_conflicts" not in [r.solver for r in report.runs]


def test_a_large_board_is_checked_and_not_drawn(cli):
    result = cli(f"queens 2000 {LOCAL}")
    assert result.status == 0 and "obeys the rules" in result.out and len(result.out) < 1000
    assert len(cli(f"queens 2000 {LOCAL} --show 1 --json").json["solutions"][0]) == 2000


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("queens 8 --solvers min_conflicts", "add --first"),
        ("queens 8 --count --solvers min_conflicts", "add --first"),
        ("queens 201 --first", LOCAL),
        (f"queens 201 {LOCAL},bitmask", "the limit is 200"),
        (f"queens 201 {LOCAL} --with mine.py:solve", "the limit is 200"),
        (f"queens 201 {LOCAL} --unique", "--unique"),
        (f"queens 1000001 {LOCAL}", "1,000,000"),
        (f"explore queens 201 {LOCAL} -o page.html", "the limit is 200"),
        ("export queens 201 -o model.mzn", "the limit is 200"),
        ("seeds queens 201", "the limit is 200"),
    ],
)
def test_refusals(cli, write, line, phrase):
    write("mine.py", "def solve(n): return []")
    cli(line).assert_refused(phrase)
