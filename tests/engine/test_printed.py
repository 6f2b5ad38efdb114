"""How a printout is to be read is settled on probes, and any doubt leaves it unread."""

from itertools import permutations

import pytest

from bothways.core.errors import Misshapen
from bothways.core.runs import StopReason
from bothways.engine.printed import printed_adapter
from bothways.engine.problems import find_problem
from bothways.solvers.adapter import Adapter
from bothways.solvers.printed import Printout

GRID = "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179"


def boards(n, slopes=(1, -1)):
    every = permutations(range(n))
    return [p for p in every if all(len({c + s * r for r, c in enumerate(p)}) == n for s in slopes)]


def adapter_of(lines, name="queens", code=""):
    def run(rules, adapter):
        return Printout("\n".join(map(str, lines(**rules.instance))))

    return printed_adapter(find_problem(name), [Adapter(is_program=True)], run, code)


@pytest.mark.parametrize(
    ("lines", "gives_one"),
    [
        (boards, False),
        (lambda n: boards(n, [1]), False),
        (lambda n: boards(n)[: 1 + (n == 6)], False),
        (lambda n: boards(n)[:1], True),
        (lambda n: boards(n)[:1] * 2, True),
    ],
)
def test_it_gives_one_only_if_it_never_shows_two(lines, gives_one):
    adapter = adapter_of(lines)
    assert (adapter.is_proven, adapter.gives_one, adapter.layout.only) == (True, gives_one, None)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (lambda n: [len(boards(n))], "given '5', it printed '10'; expected a board"),
        (lambda n: ["No solution"], "may ignore"),
        (lambda n: [[0] * n], "misusing"),
        (lambda n: [[0] * n, boards(n)[0]], "may be a step"),
        (lambda n: [*(f"Try {p}" for p in boards(n, [1])), *boards(n)], "more than once"),
        (lambda n: [f"{'Yes' if p in boards(n) else 'Try'} {p}" for p in boards(n, [1])], "step"),
    ],
)
def test_a_doubtful_printout_cannot_be_blamed(lines, words):
    adapter = adapter_of(lines)
    assert not adapter.may_blame and words in adapter.layout.problem


def test_a_built_in_sudoku_is_found_in_an_echo_or_in_the_code():
    puzzle = find_problem("sudoku")
    instance = puzzle.validate(GRID)
    solved = GRID.replace("76.42.", "761423").replace("85.79.", "853791")
    assert adapter_of(lambda grid: [GRID, solved], "sudoku").layout.only == instance
    code = f"grid = {instance['grid']}\nsolve(grid)"
    assert adapter_of(lambda grid: [solved], "sudoku", code).layout.only == instance


@pytest.mark.parametrize("text", ["", "n? No solution exists.", "-1\n", "Found 0 solutions"])
def test_it_may_say_that_there_is_no_solution(text):
    assert Printout(text).answer([], "a board", True) == []


@pytest.mark.parametrize(
    ("printout", "found", "reason"),
    [
        (Printout("Too hard"), [], StopReason.NOTHING_READ),
        (Printout("", "it asked for more input"), [], StopReason.UNREADABLE),
        (Printout("1 3 0 2\n2 solutions"), [(1, 3, 0, 2)], StopReason.UNREADABLE),
        (Printout("No solution. I got to 0 2 0"), [(0, 2, 0)], StopReason.UNREADABLE),
    ],
)
def test_anything_else_is_no_claim(printout, found, reason):
    with pytest.raises(Misshapen) as raised:
        printout.answer(found, "a board", True)
    assert raised.value.stop_reason is reason
