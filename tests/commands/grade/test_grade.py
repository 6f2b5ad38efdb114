"""Marking a class. Most tests mark a few small boards, so as to start few processes."""

import csv
import io
import json
import os
import shlex
import signal
import subprocess
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import COMMAND, ROOT, wait_for
from supplied_clock import SPEND

from benchmarks.grading import PERMUTING, SETS, TESTING
from bothways import puzzles
from bothways.commands.grade import reference_answers as keys
from bothways.commands.grade.feedback_files import file_names
from bothways.commands.grade.result import Deduction, Mark, Row, Submission
from bothways.commands.grade.test_set import Draw, drawn
from bothways.commands.grade.text import as_row
from bothways.core.errors import BadInput
from bothways.core.progress import Progress
from bothways.core.runs import StopReason
from bothways.engine.problems import find_problem
from bothways.formats.instance_lists import read_list
from bothways.formats.lines import Lines
from bothways.problem.rules import PuzzleRules
from bothways.solvers.finding import candidates
from bothways.solvers.spec import RunSpec
from bothways.solvers.submission import Submitted
from bothways.text.exports import csv_lines

NONOGRAM = ROOT / "examples" / "nonogram"
BOARDS = '{"n": 3}\n{"n": 4}\n{"n": 5, "blocked": [[0, 0]]}\n{"n": 6}\n'
SOLVE = "def solve(n, blocked=()):\n    "


@pytest.fixture
def mark(cli, write, tmp_path):
    """The JSON rows by name, for files that are given as a name and a text."""

    def mark(files, options="", boards=BOARDS, puzzle="queens"):
        write("boards.jsonl", boards)
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            write(name, text)
        result = cli(f"grade {puzzle} --file boards.jsonl --json {options}", *files)
        assert (result.status, result.err) == (0, "")
        assert [row["submission"] for row in result.lines] == list(files)
        return {Path(row["submission"]).with_suffix("").as_posix(): row for row in result.lines}

    return mark


def marks(rows):
    return {name: (row["score"], row["status"]) for name, row in rows.items()}


def order_for(source, **instance):
    return RunSpec(source, instance, {"blocked": frozenset()}, "a tuple", "all", "cpsat")


def test_scores_statuses_and_feedback(mark, cli, tmp_path, monkeypatch):
    worked, run_all = [], keys.run_all

    def counting(runner, attempts):
        if not runner.request.user_solvers:
            worked.append(runner.rules.instance)
        run_all(runner, attempts)

    monkeypatch.setattr(keys, "run_all", counting)
    files = {
        "leetcode.py": SETS,
        "one.py": TESTING.replace("return place([])", "return list(place([]))[:3]"),
        "counts.py": TESTING.replace("return place([])", "return len(list(place([])))"),
        "declines.py": TESTING.replace(
            "    def p", "    if n > 4: raise NotImplementedError\n    def p"
        ),
        "plain.py": TESTING.replace("n, blocked=()", "n") + "blocked = ()",
        "syntax.py": "def solve(:",
    }
    rows = mark(files, "--feedback back")
    assert marks(rows) == {
        "leetcode": (100, "right"),
        "one": (50, "wrong"),
        "counts": (0, "unusable"),
        "declines": (50, "unusable"),
        "plain": (75, "unusable"),
        "syntax": (0, "unusable"),
    }
    assert [(row["tried"], row["limited_by_time"]) for row in rows.values()] == [(4, False)] * 6
    assert "no parameter called blocked" in rows["plain"]["notes"]
    assert rows["one"]["counterexample"] == {"instance": {"n": 5}}  # the first with over three
    assert worked.count({"n": 6}) == 1
    page = (tmp_path / "back" / "one.md").read_text()
    assert "Expected   10 solutions" in page
    command = shlex.split(page.split("To see it again:")[1].splitlines()[1])
    assert cli("", *command[1:]).status == 1


def test_a_disaster_costs_that_submission_alone(mark):
    files = {
        "hangs.py": SOLVE + "while True: print(n)",
        "dies.py": SOLVE + "import os; os._exit(1)",
        "asks.py": "n = input()",
        "right.py": TESTING,
    }
    rows = mark(files, "--timeout 0.5")
    assert marks(rows) == {
        "hangs": (0, "slow"),
        "dies": (0, "wrong"),
        "asks": (0, "unusable"),
        "right": (100, "right"),
    }
    assert [row["limited_by_time"] for row in rows.values()] == [True, False, False, False]
    assert "not tried on 1 instance" in rows["hangs"]["notes"]


@pytest.mark.extras
def test_a_runaway_allocation_and_a_hang_without_solutions(mark):
    files = {
        "grows.py": SOLVE + "a = []\n    while True: a.append(b'x' * 10**7)",
        "sticks.py": TESTING.replace("    def p", "    while n < 4: pass\n    def p"),
    }
    boards = '{"n": 4}\n' + '{"n": 3}\n' * 5 + '{"n": 5}\n'
    rows = mark(files, "--memory 0.3 --timeout 2", boards)
    assert "memory limit" in rows["grows"]["notes"]
    assert (rows["sticks"]["passed"], rows["sticks"]["status"]) == (2, "slow")


def test_submissions_share_no_module_and_no_folder(mark, write, tmp_path):
    solver = "from helper import solve\nopen('mine.txt', 'a').close()\n"
    for name, helper in (("ann", TESTING), ("bob", SOLVE + "return []")):
        (tmp_path / name).mkdir()
        write(f"{name}/helper.py", f"import os\nassert not os.listdir()\n{helper}")
    rows = mark({"ann/solver.py": solver, "bob/solver.py": solver}, "--feedback back --workers 1")
    assert marks(rows) == {"ann/solver": (100, "right"), "bob/solver": (0, "wrong")}
    assert not any(row["flags"] for row in rows.values())
    assert sorted(os.listdir(tmp_path / "back")) == ["ann-solver.md", "bob-solver.md"]
    assert not list(tmp_path.rglob("mine.txt"))


def test_queens_is_plain_unless_more_is_asked_for(cli, write, tmp_path):
    plain = TESTING.replace("n, blocked=()", "n") + "blocked = ()\n"
    write("queens.py", plain + "def nothing(n, blocked=()): return []")
    result = cli("grade queens queens.py:solve queens.py:nothing --largest 5 --json --feedback .")
    rows = [(row["function"], row["score"], row["status"]) for row in result.lines]
    assert rows == [("solve", 100, "right"), ("nothing", 0, "wrong")]
    assert "only 5 instances, a table of their answers would pass" in result.err
    assert "--include blocked" in result.err
    assert "Score: 0 " in (tmp_path / "queens-nothing.md").read_text()
    result = cli("grade queens queens.py queens.py:solve --largest 5 --include blocked --json")
    assert ("no parameter called blocked" in result.json["notes"], result.err) == (True, "")


@pytest.mark.extras
@pytest.mark.parametrize("puzzle", [*puzzles.classics(), "forward-checking"])
def test_finding_nothing_earns_nothing(cli, write, puzzle):
    write("no.py", "def empty(*a, **k): return []\ndef none(*a, **k): return None")
    result = cli(f"grade {puzzle} no.py:empty no.py:none --largest 2 --first --csv")
    assert [row["score"] for row in csv.DictReader(io.StringIO(result.out))] == ["0", "0"]


def test_feedback_replaces_only_its_own_unedited_pages(mark, cli, write, tmp_path):
    page = tmp_path / "ann.md"
    mark({"ann.py": SOLVE + "return []"}, "--feedback .", '{"n": 4}')
    mark({"ann.py": TESTING}, "--feedback .", '{"n": 4}')
    ours = page.read_text()
    assert "Score: 100" in ours
    for text in ("My report", "", ours + "Well done!", ours.replace("100", "90", 1)):
        page.write_text(text)
        cli("grade queens ann.py --feedback .").assert_refused("would replace ann.md")
        assert page.read_text() == text


@pytest.mark.extras
def test_in_place_solvers_are_marked_as_check_would(cli, write):
    write(
        "fills.py",
        """
        def solve(grid):
            for r, c in ((r, c) for r in range(9) for c in range(9) if not grid[r][c]):
                box = [grid[r // 3 * 3 + k // 3][c // 3 * 3 + k % 3] for k in range(9)]
                for grid[r][c] in {*range(1, 10)} - {*grid[r], *box, *(row[c] for row in grid)}:
                    if solve(grid):
                        return True
                grid[r][c] = 0
                return False
            return True
        """,
    )
    assert cli("grade sudoku fills.py --first --size 9 --largest 4 --json").json["score"] == 100
    row = cli("grade sudoku fills.py --first --json").json
    assert "4×4 grids" in row["notes"]


def test_the_budget_needs_a_recursive_search(mark, clock):
    files = {"prunes.py": TESTING, "permutes.py": PERMUTING, "hangs.py": SPEND + SOLVE + "hang()"}
    rows = mark(files, "--max-nodes 153")  # the nodes of six queens; there are 720 permutations
    assert marks(rows) == {
        "prunes": (100, "right"),
        "permutes": (0, "unusable"),
        "hangs": (0, "slow"),
    }
    assert "has no recursive search" in rows["permutes"]["notes"]
    assert not rows["prunes"]["limited_by_time"] and not rows["permutes"]["limited_by_time"]


def test_a_budget_costs_only_the_instances_that_need_more_nodes(mark):
    shortcut = """
        class Board:
            def place(self, n, blocked, cols):
                if len(cols) == n:
                    yield cols
                for c in range(n):
                    clashes = (abs(c - k) in (0, len(cols) - r) for r, k in enumerate(cols))
                    if (len(cols), c) not in blocked and not any(clashes):
                        yield from self.place(n, blocked, (*cols, c))
        def solve(n, blocked=()):
            return [] if n == 3 else Board().place(n, blocked, ())
        """
    row = mark({"shortcut.py": shortcut}, "--max-nodes 152")["shortcut"]
    assert (row["score"], row["status"], row["limited_by_time"]) == (75, "slow", False)


@pytest.mark.extras
def test_propagation_in_a_loop_costs_no_nodes(cli):
    solver = f"{ROOT / 'tests' / 'commands' / 'grade' / 'propagates.py'}:propagates"
    assert cli("grade sudoku --first --size 9 --max-nodes 5000 --json", solver).json["score"] == 100


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TESTING, ["solve"]),
        (SETS, ["Solution.solveNQueens"]),
        (PERMUTING, ["n_queens"]),
        ("def solve(board, row): solve()\ndef run(n): solve()\ndef main(): run(8)", ["run"]),
        ("def solve(board, row): pass\ndef wrapper(n): pass", ["wrapper"]),
        ("def board(size): pass\ndef place(board, row): place()", ["board", "place"]),
        ("def board(size): pass\ndef queens(board, row): queens()", ["queens"]),
        ("def fine(board): pass\ndef go(n): fine()\ndef print_board(b): pass", ["go"]),
        ("class Q:\n def solve(s, a, b): s.put()\n def put(s, a, b): s.put()", ["Q.solve"]),
        ("def go(a, b, c): go()\ndef start(a, b): go()\ndef demo(): start()", ["start"]),
        ("def a(n): pass\ndef b(n): pass", ["a", "b"]),
        ("from os import getcwd", []),
    ],
)
def test_finding_the_solver(write, monkeypatch, tmp_path, text, expected):
    monkeypatch.setattr(Submitted, "enter", lambda self: None)
    source = Submitted(write("found.py", text), "", tmp_path)
    assert candidates(print, order_for(source, n=4), "queens") == expected


def test_the_instances_come_from_the_seed_and_few_can_be_guessed():
    def worked(instance, seconds):
        n, blocked = instance["n"], instance.get("blocked", frozenset())
        solvable = any(blocked.isdisjoint(enumerate(queens)) for queens in boards[n])
        return SimpleNamespace(
            comparison=SimpleNamespace(
                verdict="agree",
                solvable=solvable,
                seen=0,
                rules=PuzzleRules(answers.puzzle, instance),
            )
        )

    def is_safe(p):
        return all(len({c + slope * r for r, c in enumerate(p)}) == len(p) for slope in (1, -1))

    boards = {n: list(filter(is_safe, permutations(range(n)))) for n in range(1, 8)}
    answers = SimpleNamespace(puzzle=find_problem("queens"), worked=worked)
    naive = SimpleNamespace(caught_by=lambda *_: frozenset(), tried={}, is_spent=False)
    first, again, other = (
        drawn(answers, naive, Draw(seed=seed, largest=7), Progress()) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert (len(first), sum(not question.solvable for question in first)) == (50, 7)
    assert sum("blocked" not in question.instance for question in first) == 5
    assert {question.instance["n"] for question in first} == set(range(1, 8))
    plain = drawn(answers, naive, Draw(largest=7, without=["blocked"]), Progress())
    assert [question.instance for question in plain] == [{"n": n} for n in range(1, 8)]


@pytest.mark.extras
def test_nobody_is_marked_if_the_halves_disagree(cli, write):
    latin = (ROOT / "examples" / "latin.py").read_text()
    write("latin.py", latin.replace("for value in range(n)", "for value in range(1, n)"))
    write("mine.py", TESTING)
    result = cli("grade latin.py mine.py")
    assert (result.status, result.out) == (2, "")
    assert "cell_by_cell and all_different do not agree" in result.err


def test_gradescope(mark, tmp_path):
    mark(
        {"four.py": SOLVE + "return [(1, 3, 0, 2), (2, 0, 3, 1)] if n == 4 else []"},
        "--gradescope results.json",
    )
    results = json.loads((tmp_path / "results.json").read_text())
    formats = {"output_format", "test_output_format"}
    assert results.keys() == {"score", "output", "extra_data", "tests", *formats}
    assert {results[name] for name in formats} == {"text"}
    assert results["score"] == 50 == sum(test["score"] for test in results["tests"])
    assert sum(test["max_score"] for test in results["tests"]) == 100
    assert [test["status"] for test in results["tests"]] == ["passed", "passed", "failed", "failed"]


@pytest.mark.extras
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_keeps_the_marks_so_far(write, tmp_path, workers):
    sign = tmp_path / "begun"
    write("a.py", TESTING)
    write("b.py", SOLVE + "while True: pass" if workers == 2 else TESTING)
    write("c.py", SOLVE + f"open({str(sign)!r}, 'w')\n    while True: pass")
    words = f"grade queens b.py a.py c.py --largest 4 --csv --timeout 99 --workers {workers}"
    with subprocess.Popen(
        [*COMMAND, *words.split(), "--feedback", ".", "--trusted"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_for(sign.exists)
        process.send_signal(signal.SIGINT)
        names = [row["submission"] for row in csv.DictReader(process.stdout)]
    assert (process.returncode, names) == (130, ["b.py", "a.py"][workers - 1 :])
    assert (tmp_path / "a.md").exists()


def test_cells_stay_text_and_rounding_gives_no_full_marks():
    losses = (Deduction(StopReason.CRASH, "a,\n\x1b[2J"), *[None] * 2999)
    part, submission = (
        SimpleNamespace(
            is_confined=True, name="", weight=1, puzzle=find_problem("queens"), refuted=()
        ),
        Submission("=A1.py", Path()),
    )
    cells = as_row(Row(submission, ((part, Mark(submission, losses)),)))
    (row,) = csv.DictReader(io.StringIO(csv_lines([list(cells), list(cells.values())])))
    assert (row["submission"], row["score"]) == ("'=A1.py", "99.9")
    assert row["notes"] == "crashes on 1 instance (a,\n\\x1b[2J)"


def test_feedback_names_do_not_collide():
    names = ["s/a/b.py", "s/a-b.py", "s/A-B.py", "s/a-b-2.py", "s/" + "x" * 250 + ".py"]
    found = file_names([Submission(name, Path(name)) for name in names]).values()
    assert len({name.lower() for name in found}) == len(names)
    assert all(len(name) < 100 and "/" not in name for name in found)


def listed(puzzle, text):
    lines = Lines("f", io.BytesIO(text if isinstance(text, bytes) else text.encode()))
    return [case.instance for case in read_list(puzzle, lines)]


def test_a_list_of_instances_for_any_puzzle():
    queens, expected = find_problem("queens"), [{"n": 4}, {"n": 2, "blocked": {(0, 1)}}]
    text = '# easy\r\n\r\n {"n": 4}\r\n{“n”: 2, “blocked”: [[0, 1]]},\r\n'
    assert listed(queens, text.encode("utf-16")) == expected
    assert listed(queens, ".*\n..\n") == expected[1:]
    assert listed(queens, '[\n// one\n{"n": 4},\n]') == expected[:1]
    assert listed(replace(queens, read_file=None), '4\n{"n": 5}') == [{"n": 4}, {"n": 5}]
    for text, problem in (
        ('{"n": 4}\n{"n": }', "f, line 2: this line is not JSON"),
        ('{"n": 4}\n{"size": 4}', "f, line 2: an instance of queens is a dict"),
        ('{"n": 4}\n' * 1001, "over 1,000 instances"),
    ):
        with pytest.raises(BadInput, match=problem):
            listed(queens, text)


@pytest.mark.parametrize(
    ("words", "phrase"),
    [
        ("queens", "expected: grade"),
        ("queens a.py gone.py", "gone.py: no such file"),
        ("queens a.py b.py --gradescope r.json", "one submission"),
        ("queens a.py --file r.json --gradescope r.json", "also an input"),
        ("queens a.py --feedback b.py", "cannot make this folder"),
        ("queens a.py --max-nodes 0", "at least 1"),
        ("queens a.py --without block", "did you mean blocked"),
        ("queens a.py --without blocked --include blocked", "not both"),
        ("queens a.py --file r.json --size 4", "leave out --size"),
        (f"{NONOGRAM / 'rules.py'} a.py", "needs a solver of its own"),
    ],
)
def test_refusals(cli, write, words, phrase):
    for name in ("a.py", "b.py", "r.json"):
        write(name, '{"n": 4}')
    cli(f"grade {words}").assert_refused(phrase)
