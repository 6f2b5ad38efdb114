"""The handout, and the command in a feedback file, run where only a student's files are."""

import re
import shlex
import shutil
import sys

import pytest
from conftest import ROOT

from benchmarks.grading import TESTING
from bothways.commands.grade.handout import chosen
from bothways.commands.grade.result import Question
from bothways.formats.python_values import as_literal, from_literal

EXERCISES = ROOT / "examples" / "exercise_mistakes.py"
PACKING = """
from itertools import combinations
from bothways import Puzzle

def check(items, sizes, room):
    if [*items] != sorted({*items} & {*sizes}):
        return "these are not some of the sizes, in order"
    return "they do not fit" if sum(items) > room else None

def random(rng, size):
    return {"sizes": tuple(sorted(rng.sample(range(2, 20), size + 1))), "room": 7 * size}

PUZZLE = Puzzle("packing", lambda: {}, check, maximise=sum, random=random)
"""
SOLVERS = """
from dataclasses import replace
from itertools import combinations

def secret_search(sizes, room):
    fits = [c for k in range(len(sizes) + 1) for c in combinations(sizes, k) if sum(c) <= room]
    return [c for c in fits if sum(c) == max(map(sum, fits))]

PUZZLE = replace(PUZZLE, handwritten=[secret_search])
"""
BEST = """
from itertools import combinations
def solve(sizes, room):
    fits = [c for k in range(len(sizes) + 1) for c in combinations(sizes, k) if sum(c) <= room]
    return [c for c in fits if sum(c) == max(map(sum, fits))]
"""


@pytest.fixture
def at_home(cli, tmp_path):
    """Run a command once all that is left in the folder is these files."""

    def run(words, files):
        for entry in tmp_path.iterdir():
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return cli("", *words)

    return run


@pytest.fixture
def feedback(cli, write, tmp_path):
    """Each solver's page, from marking files that are named by their whole paths."""

    def pages(words, solvers):
        (tmp_path / "class").mkdir(exist_ok=True)
        files = [write(f"class/{name}.py", text) for name, text in solvers.items()]
        assert cli("grade --feedback back", *words, *files).status == 0
        found = {name: (tmp_path / "back" / f"{name}.md").read_text() for name in solvers}
        for page in found.values():
            for folder in (tmp_path, ROOT, sys.base_prefix, "/tmp", "bothways-"):
                assert str(folder) not in page.replace("\\", "")
        return found

    return pages


def command_in(page):
    program, *words = shlex.split(re.search("To see it again:\n(.*)", page)[1])
    assert program == "bothways"
    return words


def test_a_lost_solution_fails_at_home_with_the_rules_or_without(feedback, at_home, write):
    write("packing_rules.py", PACKING)
    write("teacher.py", "from packing_rules import PUZZLE" + SOLVERS)
    empty, instance = "def solve(sizes, room): return []", '{"sizes": [2, 3, 5], "room": 5}'
    page = feedback(["teacher.py", "--instance", instance], {"ann": empty})["ann"]
    for rules in ({}, {"packing_rules.py": PACKING}):
        result = at_home(command_in(page), {"ann.py": empty, **rules})
        assert (result.status, "It misses solutions" in result.out) == (1, True)
    assert at_home(command_in(page), {"ann.py": BEST}).status == 0


@pytest.mark.extras
def test_each_way_to_lose_marks_shows_again(feedback, at_home):
    start = "def solve(n):\n    "
    solvers = {
        "empty": (start + "return []", "misses solutions", 1),
        "nodes": (TESTING, "exceeds the budget of nodes", 3),
        "counts": (start + "return {4: 2, 8: 92}.get(n, 0)", "gives a count", 3),
        "library": (start + "import json; json.loads('')", "crashes", 1),
        "data": ("open(__file__ + '.txt')", "cannot be loaded", 3),
    }
    words = ["queens", "--instance", '{"n": 8}', "--max-nodes", "100"]
    pages = feedback(words, {name: text for name, (text, _, _) in solvers.items()})
    assert 'File "json/decoder.py"' in pages["library"]
    for name, (text, fault, status) in solvers.items():
        result = at_home(command_in(pages[name]), {f"{name}.py": text})
        assert (result.status, fault in result.out, fault in pages[name]) == (status, True, True)


@pytest.mark.extras
@pytest.mark.parametrize("is_apart", [False, True])
def test_a_wrong_optimum_shows_again(feedback, at_home, write, is_apart):
    rules = {"packing_rules.py": PACKING} if is_apart else {}
    write("packing_rules.py", PACKING)
    write("teacher.py", ("from packing_rules import PUZZLE" if is_apart else PACKING) + SOLVERS)
    timid = "def solve(sizes, room): return [sizes[:1]]"
    words = ["teacher.py", "--first", "--instance", '{"sizes": [2, 3, 4, 5], "room": 7}']
    words = command_in(feedback(words, {"ann": timid})["ann"])
    assert at_home(words, {"ann.py": timid, **rules}).status == 1
    other = BEST.replace("return [c for c in fits", "return [c for c in fits[::-1]")
    assert [at_home(words, {"ann.py": s, **rules}).status for s in (BEST, other)] == [0, 0]
    if is_apart:
        at_home(words, {"ann.py": BEST}).assert_refused("needs your teacher's packing_rules.py")


@pytest.mark.extras
def test_a_count_can_stand_for_a_long_list(at_home):
    question = {"instance": {"sizes": (2, 3, 5), "room": 5}, "count": 2, "best": 5}
    key = {"puzzle": "packing", "is_built_in": False, "rules": "own.py", "questions": [question]}
    for answer, status in (("[(5,)]", 1), ("[(2,), (3,)]", 1), ("[(5,), (2, 3)]", 0)):
        files = {"own.py": PACKING, "ann.py": f"def solve(sizes, room): return {answer}"}
        assert at_home(["selftest", as_literal(key), "ann.py"], files).status == status


@pytest.mark.extras
def test_an_exercise_shows_again(feedback, at_home, write):
    code, chain = EXERCISES.read_text(), "A=1..4 B=1..4 C=1..4 A<B B<C"
    words = ["arc-consistency", "--file", write("chain.txt", chain), "--function", "never_requeues"]
    words = command_in(feedback(words, {"ann": code})["ann"])
    assert at_home(words, {"ann.py": code}).status == 1
    assert at_home(words, {"ann.py": code + "never_requeues = arc_consistency"}).status == 0


@pytest.mark.extras
def test_the_handout_has_other_instances_and_no_code(cli, write, at_home, tmp_path):
    write("teacher.py", PACKING + SOLVERS)
    write("marked.jsonl", '{"sizes": [2, 3, 21], "room": 5}\n{"sizes": [4, 22], "room": 5}')
    write(
        "work.toml",
        '[[part]]\npuzzle = "teacher.py"\nfile = "marked.jsonl"\nweight = 3\n'
        '[[part]]\npuzzle = "queens"\nfunction = "queens"\nlargest = 5\nweight = 1',
    )
    result = cli("grade work.toml --handout out")
    assert "packing: 25 instances, none marked on" in result.out
    assert "queens: 3 instances, 3 also marked on" in result.out
    (file,) = (tmp_path / "out").iterdir()
    files = {file.name: (text := file.read_text())}
    assert not re.search(r"secret|def |teacher|\(2, 3, 21\)|\(4, 22\)|seed", text)
    words = ["selftest", file.name, "mine.py"]
    right = at_home(words, {**files, "mine.py": TESTING + "\nqueens = solve" + BEST})
    assert (right.status, "Total: 100 " in right.out) == (0, True)
    half = at_home(words, {**files, "mine.py": BEST + "def queens(n): return []"})
    assert (half.status, "Total: 75 " in half.out) == (1, True)


def test_the_handout_replaces_only_itself(cli, tmp_path):
    line, file = "grade queens --largest 4 --handout .", tmp_path / "selftest.txt"
    assert [cli(line).status, cli(line).status] == [0, 0]
    for text in ("mine", file.read_text() + "# a note"):
        file.write_text(text)
        cli(line).assert_refused("would replace selftest.txt")
        assert file.read_text() == text
    cli("grade queens --handout other --csv").assert_refused("no submissions")


def test_marked_instances_are_handed_out_only_for_want_of_others():
    questions = [Question({"n": n}, solvable=n % 10 > 0) for n in range(100)]
    marked = questions[:30]
    assert not [question for question in chosen(marked, questions) if question in marked]
    assert [q.instance["n"] for q in chosen(marked[:7], marked[:7])] == [0, 1, 3, 5]


def test_values_come_back_as_they_were_and_no_shell_expands_them():
    value = {"a": [(1,), (), {2}, frozenset()], (0, 1): '$HOME `x` %a% !\\ "it\'s"\né“', 1.5: None}
    text = as_literal(value)
    assert repr(from_literal(text)) == repr(value)
    assert not re.search(r'[$`%!"\n“]|\\[^xU]', text)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("# a test\n[{'puzzle': 'queens',\n", "test.txt, line 2: this is not a whole test"),
        ("print('run')", "not a whole test"),
        ("[]", "not what `grade` writes"),
        ("{'puzzle': 'queens', 'questions': [{'instance': {'n': 4}}]}", "not what `grade` writes"),
        (
            "{'puzzle': 'queens', 'questions': [{'instance': {'m': 4}, 'count': 2}]}",
            "with the keys",
        ),
    ],
)
def test_a_damaged_test_is_refused(cli, write, text, phrase):
    write("test.txt", text)
    write("mine.py", TESTING)
    cli("selftest test.txt mine.py").assert_refused(phrase)
