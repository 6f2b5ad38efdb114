"""A script, a command and a function that prints are solvers too."""

import sys

import pytest

BOARDS = """
from functools import cache
from itertools import permutations

@cache
def _boards(n, slopes=(1, -1)):
    every = permutations(range(n))
    return [p for p in every if all(len({c + s * r for r, c in enumerate(p)}) == n for s in slopes)]

def show(cols):
    for col in cols:
        print(*("Q" if c == col else "." for c in range(len(cols))))
    print()
"""
ASKS = BOARDS + 'n = int(input("How many queens? "))\n'
ALL = ASKS + "for each in _boards(n): show(each)\n"
ONE = ASKS + 'show(_boards(n)[0]) if _boards(n) else print("No solution")\n'
SUDOKU = """
def fill(grid):
    for r, c in ((r, c) for r in range(9) for c in range(9) if not grid[r][c]):
        box = [grid[r - r % 3 + k // 3][c - c % 3 + k % 3] for k in range(9)]
        for grid[r][c] in {*range(1, 10)} - {*grid[r], *(row[c] for row in grid), *box}:
            if fill(grid):
                return True
        grid[r][c] = 0
        return False
    return True

grid = [[int(word) for word in input().split()] for _ in range(9)]
print("Puzzle:", *grid, sep="\\n")
print("Solved:", *grid, sep="\\n") if fill(grid) else print("Sorry.")
"""
SEVEN = "queens 7 --first --solvers pruning"
GRID = "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179"


@pytest.fixture
def compare(cli, write):
    def compare(source, line="queens 6 --solvers pruning", name=""):
        write("mine.py", source)
        result = cli(f"{line} --json --with mine.py{name}")
        assert bool(result.json["faults"]) == (result.status == 1)
        return result.status, next(r for r in result.json["runs"] if "mine" in r["solver"])

    return compare


def test_a_function_that_prints_is_read(compare):
    source = BOARDS + 'def solve(n):\n    for each in _boards(n): print("Solution:", list(each))'
    status, run = compare(source, name=":solve")
    assert (status, run["count"]) == (0, 4)


def test_a_script_that_gives_one_solution_is_checked_for_one(cli, write):
    write("mine.py", ONE)
    result = cli("check queens mine.py --size 6 --budget 0.1")
    assert result.status == 0 and "checked for one solution, and not for all" in result.prose


@pytest.mark.extras
def test_a_script_that_loses_solutions_fails(cli, write):
    write("mine.py", ALL.replace("in _boards(n)", "in _boards(n)[:3]"))
    found = cli("check queens mine.py --size 5 --budget 0.1 --json").json
    assert (found["verdict"], found["one_solution"]) == ("disagree", False)
    assert found["faults"][0]["kind"] == "missing"


@pytest.mark.extras
def test_a_script_that_ignores_its_input_is_checked_on_its_own_instance(cli, write):
    write("mine.py", BOARDS + "for each in _boards(7): show(each)")
    result = cli("check queens mine.py --budget 0.1")
    assert result.status == 0
    assert "ignores its input, and is right on the one instance that it solves: 7" in result.prose


@pytest.mark.extras
@pytest.mark.parametrize(
    ("refusal", "words"),
    [('print("Too hard")', "Too hard"), ('while True: print("Again? " * 9999)', "than 50 MB")],
)
def test_output_that_we_cannot_read_blames_nobody(compare, refusal, words):
    status, run = compare(f"{ASKS}if n == 7:\n    {refusal}\nelse: show(_boards(n)[0])", SEVEN)
    assert status == 3 and words in run["reason"]


@pytest.mark.extras
def test_a_script_may_have_the_start_of_its_tour_built_in(compare):
    tour = "25 18 3 12 23\n8 13 24 17 4\n19 2 7 22 11\n14 9 20 5 16\n1 6 15 10 21"
    line = "knight 5 --start 4,0 --first --solvers warnsdorff"
    status, run = compare(f"print({tour!r})", line)
    assert (status, run["status"]) == (0, "complete")


def test_a_script_changes_no_file(compare, write, tmp_path):
    kept = write("result.txt", "old")
    source = 'open("result.txt", "w").write("new"); open("other.txt", "w")\n' + ALL
    assert compare(source)[0] == 0
    assert kept.read_text() == "old" and not (tmp_path / "other.txt").exists()


@pytest.mark.extras
def test_a_sudoku_script_may_echo_its_puzzle(compare):
    assert compare(SUDOKU, f"sudoku {GRID} --first --solvers singles")[0] == 0


def test_what_a_function_prints_does_not_excuse_what_it_returns(compare):
    source = BOARDS + "def solve(n):\n    return [show(each) or [0] * n for each in _boards(n)]"
    assert compare(source, name=":solve")[0] == 1


@pytest.mark.extras
def test_a_command_is_checked_against_a_puzzle(cli, write):
    write("mine.py", ASKS + 'print(*_boards(n)[:1] * (n != 7) or ["No solution"])')
    found = cli(
        "check queens --size 7 --budget 0.1 --json --", sys.executable, "-S", "mine.py"
    ).json
    assert found["counterexample"] == {"instance": {"n": 7}}
    assert "mine.py" in found["reproduce"] and "--with" not in found["reproduce"]
