"""A variable is named only if putting it back is what makes the answer right."""

import pytest

SOLVERS = """
calls, memo, taken = 0, {}, set()


def safe(queens, col):
    return all(abs(c - col) not in (0, len(queens) - r) for r, c in enumerate(queens))


def narrows_domains(n):
    domains, found, log = [set(range(n)) for _ in range(n)], [], []

    def search(queens):
        global calls
        calls += 1
        if (row := len(queens)) == n:
            found.append(queens)
            return
        for col in sorted(domains[row]):
            log.append(col)
            memo[queens] = col
            gone = [(r, c) for r in range(row + 1, n) for c in domains[r]
                    if abs(c - col) in (0, r - row)]
            for r, c in gone:
                domains[r].remove(c)
            if all(domains[row + 1:]):
                search((*queens, col))
                for r, c in gone:
                    domains[r].add(c)

    search(())
    return found


class Board:
    def __init__(self, n):
        self.n, self.count, self.columns, self.rising, self.falling = n, 0, set(), set(), set()

    def place(self, row):
        self.count += row == self.n
        for col in range(self.n if row < self.n else 0):
            if col in self.columns or row + col in self.rising or row - col in self.falling:
                continue
            self.columns.add(col)
            self.rising.add(row + col)
            self.falling.add(row - col)
            self.place(row + 1)
            self.columns.remove(col)


def counts(n):
    board = Board(n)
    board.place(0)
    return board.count


def keeps_a_mask(n, queens=(), used=0):
    if len(queens) == n:
        yield queens
    for col in range(n):
        if not used >> col & 1 and safe(queens, col):
            used |= 1 << col
            yield from keeps_a_mask(n, (*queens, col), used)


def marks_on_entry(n, queens=()):
    if queens:
        taken.add(queens[-1])
    else:
        taken.clear()
    if len(queens) == n:
        return queens
    for col in range(n):
        if col not in taken and safe(queens, col):
            if found := marks_on_entry(n, (*queens, col)):
                return found


def fills_a_board(n):
    board = [[0] * n for _ in range(n)]

    def put(row, col):
        board[row][col] = 1

    def search(row):
        for col in range(n if row < n else 0):
            if safe([each.index(1) for each in board[:row]], col):
                put(row, col)
                if search(row + 1):
                    return True
        return row == n

    return board if search(0) and sum(map(sum, board)) == n else None


def skips_a_column(n):
    found, seen, nodes = [], {}, 0

    def search(queens):
        nonlocal nodes
        nodes += 1
        if len(queens) == n:
            found.append(queens)
        for col in range(0 if queens else 2, n):
            if seen.setdefault((queens, col), safe(queens, col)):
                search((*queens, col))

    search(())
    return found


def never_prunes_once_mended(n):
    log = []

    def search(queens):
        if len(queens) == n:
            yield queens
        for col in range(n):
            if col not in queens and col not in log[len(queens):]:
                log.append(col)
                yield from search((*queens, col))

    return search(())
"""


@pytest.fixture
def named(cli, warm, tmp_path):
    (file := tmp_path / "mine.py").write_text(SOLVERS)

    def variables_and_lines(function, *options):
        result = cli("queens 4 --solvers pruning --json", "--with", f"{file}:{function}", *options)
        assert result.status == 1
        changes = [each for fault in result.json["faults"] for each in fault.get("unrestored", ())]
        for line in (line for each in changes for line in each["lines"]):
            assert SOLVERS.splitlines()[line["line"] - 1].strip() == line["source"]
        return {each["variable"]: [line["source"] for line in each["lines"]] for each in changes}

    return variables_and_lines


def test_the_variable_is_named_and_counters_logs_and_memos_are_not(named):
    assert named("narrows_domains") == {"domains": ["domains[r].remove(c)"]}


def test_a_low_count_is_traced_to_two_attributes(named):
    assert named("counts") == {
        "self.falling": ["self.falling.add(row - col)"],
        "self.rising": ["self.rising.add(row + col)"],
    }


def test_a_local_number_in_a_generator_is_named(named):
    assert named("keeps_a_mask") == {"used": ["used |= 1 << col"]}


def test_a_global_that_the_called_function_marks_is_named_when_one_solution_is_wanted(named):
    assert named("marks_on_entry", "--first") == {"taken": ["taken.add(queens[-1])"]}


def test_a_change_within_a_nested_list_is_traced_to_the_call_of_the_helper(named):
    assert named("fills_a_board", "--first") == {"board": ["put(row, col)"]}


@pytest.mark.parametrize("function", ["skips_a_column", "never_prunes_once_mended"])
def test_nothing_is_named_if_putting_it_back_does_not_make_the_answer_right(named, function):
    assert named(function) == {}
