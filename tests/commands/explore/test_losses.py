"""What a replay says of a wrong solver, held to the rules as they are stated here."""

import json
import re

import pytest
from conftest import ROOT

SIX = [(1, 3, 5, 0, 2, 4), (2, 5, 1, 4, 0, 3), (3, 0, 4, 1, 5, 2), (4, 2, 0, 5, 3, 1)]


@pytest.fixture
def replay(cli, tmp_path):
    """What the command prints, the page's data, and its left side."""

    def replay(line, *more):
        result = cli(f"explore {line}", *more, "-o", "p.html")
        assert result.status == 0
        page = (tmp_path / "p.html").read_text(encoding="utf-8")
        data = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
        return result.out, data, data["sides"][0]

    return replay


def partials(side):
    found = []
    for node, distance in enumerate(side["toParent"]):
        above = found[node - distance] if distance <= node else ()
        found.append((*above, *(side["entries"][entry][1] for entry in side["changes"][node])))
    return found


def causes(side):
    return [words for kind, _, _, words, *_ in side["drawing"]["shapes"] if kind == "cause"]


def is_safe(queens):
    return all(
        a != b and abs(a - b) != j - i
        for j, b in enumerate(queens)
        for i, a in enumerate(queens[:j])
    )


@pytest.mark.parametrize("example", ["negative_index", "missing_undo"])
def test_every_legal_move_that_is_not_followed_is_marked(replay, example):
    out, _, side = replay("queens 6 --with", f"{ROOT}/examples/{example}.py:wrong")
    assert re.search(r"DISAGREE  \S+:wrong is at fault", out)
    nodes = partials(side)
    legal = {(*each, col) for each in nodes for col in range(6) if is_safe((*each, col))}
    moves = [(int(n), move) for n, moves in side["untried"].items() for move in moves]
    assert sorted(tuple(move["partial"]) for _, move in moves) == sorted(legal - {*nodes})
    for node, move in moves:
        partial = tuple(move["partial"])
        assert nodes[node] == partial[:-1]
        assert move["loses"] == any(each[: len(partial)] == partial for each in SIX)
    assert [lost["text"] for lost in side["lost"]] == list(map(str, SIX))
    for solution, lost in zip(SIX, side["lost"]):
        assert nodes[lost["node"]] == max((n for n in nodes if n == solution[: len(n)]), key=len)
    assert "rules" not in side["deadEnd"]
    assert not causes(side)
    first = nodes[side["firstMistake"][0]]
    assert first == max((n for n in nodes if n == SIX[0][: len(n)]), key=len)


def test_a_forgotten_test_is_first_wrong_where_an_invalid_solution_gets_its_clash(replay):
    out, data, side = replay("queens 4 --with", f"{ROOT}/examples/forgotten_diagonal.py:wrong")
    nodes = partials(side)
    invalid = next(each for each in nodes if len(each) == 4 and not is_safe(each))
    node = nodes.index(next(invalid[:k] for k in range(5) if not is_safe(invalid[:k])))
    assert side["firstMistake"] == [node, None]
    assert f"The first mistake is at #left={node + 1}" in out
    assert f"reports {invalid} later" in side["mistakes"][str(node)][2]
    assert "along a diagonal" in data["charges"][0]
    assert not causes(side)
    assert causes(data["sides"][1])
    assert data["sides"][1]["firstMistake"] is None


def test_a_list_that_is_never_copied_is_first_wrong_at_the_first_solution(replay):
    _, data, side = replay("queens 4 --with", f"{ROOT}/examples/aliased_list.py:wrong")
    (charge,) = data["charges"]
    assert "yield a copy" in charge
    assert partials(side)[side["firstMistake"][0]] == (1, 3, 0, 2)
    assert (side["invalid"], side["lost"]) == ({}, [])


def test_a_root_is_not_blamed_for_a_list_that_ends_up_empty(replay):
    _, _, side = replay("queens 4 --first --with", f"{ROOT}/examples/aliased_list.py:wrong")
    assert (side["invalid"], side["invalidAt"]) == ({}, [side["nodes"] - 1])


def test_a_plugin_is_first_wrong_at_the_removal_that_loses_a_solution(replay):
    backend = f"backtracking+infer={ROOT}/examples/plugins.py:hasty"
    _, data, _ = replay("queens 4 --solvers pairwise --backend", backend)
    assert [side["firstMistake"] for side in data["sides"]] == [None, [0, 1]]
    assert "it removes 2 from col[0]" in data["charges"][0]


@pytest.mark.extras
@pytest.mark.parametrize("backend", ["python-constraint", "mac"])
def test_a_model_loses_solutions_where_their_values_are_removed(replay, backend):
    user_solver = f"{ROOT}/examples/tight_symmetry.py:wrong"
    out, _, side = replay(f"queens 6 --backend {backend} --with", user_solver)
    assert side["lost"] == [{"text": str(each), "node": 0} for each in SIX[2:]]
    assert "rules out col[0] = 3 and col[0] = 4" in side["mistakes"]["0"][2]
    assert "model.add(cols[0] < n // 2)" in out


SOLVERS = """
def safe(queens, col):
    return all(c != col and abs(c - col) != len(queens) - r for r, c in enumerate(queens))

def from_one(n):
    def extend(queens):
        if len(queens) == n and queens[0] != 2:
            yield tuple(col - 1 for col in queens)
        for col in range(1, n + 1):
            if safe(queens, col):
                yield from extend((*queens, col))
    return extend(())

def silent(n):
    def extend(queens):
        for col in range(n):
            if safe(queens, col):
                yield from extend((*queens, col))
    return extend(())

def counter(n):
    def extend(queens):
        cols = [col for col in range(n) if safe(queens, col) and (queens or col != 2)]
        return len(queens) == n or sum(extend((*queens, col)) for col in cols)
    return extend(())

def right(n):
    def extend(queens):
        if len(queens) == n:
            yield queens
        for col in range(n):
            if safe(queens, col):
                yield from extend((*queens, col))
    return extend(())

def yields_one_list(n):
    queens = []
    def extend():
        if len(queens) == n:
            yield queens
        for col in range(n):
            if safe(queens, col):
                queens.append(col)
                yield from extend()
                queens.pop()
    return extend()

def forgets_to_restore(n):
    domains, chosen, found = [set(range(n)) for _ in range(n)], [], []
    def search():
        row = len(chosen)
        if row == n:
            return found.append(tuple(chosen))
        for col in sorted(domains[row]):
            later = range(row + 1, n)
            gone = [(r, c) for r in later for c in domains[r] if abs(c - col) in (0, r - row)]
            for r, c in gone:
                domains[r].remove(c)
            if all(domains):
                chosen.append(col)
                search()
                chosen.pop()
                for r, c in gone:
                    domains[r].add(c)
    search()
    return found

def no_columns(grid, **_):
    return filled(grid, 4, lambda row, column, box: row)

def sudoku(grid, **_):
    return filled(grid, 3, lambda row, column, box: row + column + box)

def filled(grid, highest, taken):
    board = [list(row) for row in grid]
    def fill():
        empty = [(r, c) for r in range(4) for c in range(4) if not board[r][c]]
        if not empty:
            yield [row[:] for row in board]
            return
        r, c = empty[0]
        box = [board[r // 2 * 2 + k // 2][c // 2 * 2 + k % 2] for k in range(4)]
        for digit in range(1, highest + 1):
            if digit not in taken(board[r], [row[c] for row in board], box):
                board[r][c] = digit
                yield from fill()
                board[r][c] = 0
    return fill()
"""


@pytest.fixture
def user_solver(replay, write):
    write("solvers.py", SOLVERS)
    return lambda line, name: replay(f"{line} --with solvers.py:{name}")[2]


def test_no_node_is_named_if_partial_solutions_are_written_another_way(user_solver):
    side = user_solver("queens 4", "from_one")
    assert (side["lost"], side["untried"]) == ([{"text": "(1, 3, 0, 2)", "node": None}], {})


def test_a_cause_is_credited_to_the_rules_and_not_to_a_users_solver(user_solver):
    side = user_solver("queens 4", "right")
    assert {each.split(": ")[0] for each in causes(side)} == {
        "The solver goes no further. By the puzzle's rules"
    }


def test_a_move_that_a_forward_checker_tests_and_rejects_is_not_called_untried(replay, write):
    write("solvers.py", SOLVERS)
    _, data, side = replay("queens 6 --with solvers.py:forgets_to_restore")
    assert "makes no call with (2,)" in side["mistakes"]["0"][2]
    assert not re.search(r"\btr(y|ies|ied)\b", str(side["mistakes"]))
    assert "domains[r].remove(c)" in data["charges"][0]


def test_a_list_that_changes_after_it_is_yielded_is_a_fault_here_too(user_solver):
    side = user_solver("queens 4", "yields_one_list")
    assert side["blamed"]
    assert partials(side)[side["firstMistake"][0]] == (1, 3, 0, 2)


def test_a_grid_is_first_wrong_at_its_first_repeated_digit(user_solver):
    side = user_solver("sudoku 1.3...2..1..4...", "no_columns")
    assert side["firstMistake"] == [3, None]  # 1 2 3 4 in row 0, and then 1 below the 1
    assert "1 is in column 0 twice" in side["mistakes"]["3"][2]


def test_a_solution_that_is_reached_and_not_reported(user_solver):
    side = user_solver("queens 4", "silent")
    assert [partials(side)[lost["node"]] for lost in side["lost"]] == [(1, 3, 0, 2), (2, 0, 3, 1)]
    assert not side["untried"]


def test_a_counter_loses_only_the_solutions_of_branches_that_it_never_enters(user_solver):
    assert user_solver("queens 4", "counter")["lost"] == [{"text": "(2, 0, 3, 1)", "node": 0}]


def test_a_grid_that_is_filled_in_place(user_solver):
    side = user_solver("sudoku 1.3...2..1..4...", "sudoku")
    (move,) = [move for moves in side["untried"].values() for move in moves if move["loses"]]
    assert move["changes"][0][1] == 4


UNCHECKED = """
from bothways import Puzzle

def words(n, letters):
    def extend(word):
        if len(word) == n:
            yield word
            return
        for letter in letters:
            yield from extend((*word, letter))
    return extend(())

def two(n):
    return words(n, (0, 1))

def one(n):
    return words(n, (0,))

PUZZLE = Puzzle("words", read=lambda n: {"n": int(n)}, handwritten=[two, one])
"""


def test_with_no_checker_the_two_only_differ(replay, write):
    write("words.py", UNCHECKED)
    out, data, _ = replay("words.py 2")
    assert "nobody is blamed" in out
    assert "differ" in data["objection"]
    assert [(side["blamed"], side["lost"]) for side in data["sides"]] == [(False, [])] * 2
