import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bothways import puzzles
from bothways.commands.judge.work import answers
from bothways.core.errors import BadInput
from bothways.core.progress import Progress
from bothways.engine.plan import Request
from bothways.formats.lines import Lines

FORMATS = puzzles.formats()


@pytest.fixture(scope="session")
def judge(pool):
    def judge(name, text, verify=False):
        data = text.encode() if isinstance(text, str) else text
        cases = FORMATS[name].cases(Lines("input", io.BytesIO(data)))
        reports = list(answers(FORMATS[name], cases, Request(), verify, pool, Progress()))
        assert all(report.verdict == ("agree" if verify else "solved") for report in reports)
        return FORMATS[name].write(reports)

    return judge


HEADER = "SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n\n"
CORNER = "".join(
    f" {k}      {' '.join(rows)}\n"
    for k, rows in enumerate(["82417536", "82531746", "83162574", "84136275"], 1)
)


@pytest.mark.parametrize("verify", [False, True])
@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("boj9663", "\ufeff6\r\n", "4\n"),
        ("leetcode52", "n = 5", "10\n"),
        ("leetcode51", "2", "[]\n"),
        ("uva11195", "1\n*\n4\n..*.\n....\n....\n....\n0\n", "Case 1: 0\nCase 2: 1\n"),
        ("d757", "0", ""),
        ("cses1624", ".*******\n" + "........\n" * 7, "4\n"),
        ("uva750", "2\n8 1\n8 1", f"{HEADER}{CORNER}\n{HEADER}{CORNER}"),
        ("a160", "3 1 0", "0\n\nQ\n\n1\n"),
        ("boj1799", "2 1 0\n0\n1", "1\n"),
        ("boj1799", "1\n0", "0\n"),
        ("b554", "2\n01\n11", "0\n"),
        ("b554", "3\n111\n101\n111", "8\n"),
        ("leetcode46", "nums = [5, -1]", "[[-1,5],[5,-1]]\n"),
        ("leetcode46", "[]", "[[]]\n"),
        ("leetcode464", "4\n0", "true\n"),
        ("leetcode464", "3 7", "false\n"),
    ],
)
def test_answers(judge, name, text, expected, verify):
    assert judge(name, text, verify) == expected


def test_completions_that_break_the_judges_promise(cli):
    several = cli("judge alds1_13_a", stdin="1\n0 0\n")
    assert (several.status, several.out.split()[:2]) == (0, ["Q.......", "....Q..."])
    assert "4 completions" in several.err
    none = cli("judge alds1_13_a", stdin="2\n0 0\n1 1\n")
    assert (none.status, none.out) == (1, "")
    assert "cannot be completed" in none.err


def test_another_solver_answers_and_verify_catches_a_wrong_one(cli, write):
    assert cli("judge boj9663 --solvers pairwise", stdin="6").out == "4\n"
    write("wrong.py", "def count(n): return 5")
    result = cli("judge boj9663 --verify --with wrong.py:count", stdin="6")
    assert (result.status, result.out) == (1, "") and "DISAGREE" in result.err


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("boj9663", "", "line 1: the input ends"),
        ("boj9663", "8\n9", "line 2: expected the input to end"),
        ("uva11195", "2\n..\n...\n0", "line 3: row 2 of 2 should have 2 squares"),
        ("b554", "2\n11\n", "line 2: the input ends"),
        ("boj1799", "2\n1 1\n1 2", "line 3: '2' is not a square"),
        ("uva750", "1\n0 1", "line 2: a row must be at least 1"),
        ("leetcode51 --solvers vector", "4", "only counts"),
        ("boj9664", "", "did you mean boj9663?"),
    ],
)
def test_bad_input(cli, name, text, message):
    cli(f"judge {name}", stdin=text).assert_refused(message)


@pytest.mark.extras
@settings(max_examples=300)
@given(st.binary(max_size=20) | st.text("0128 \n.*[],-", max_size=30).map(str.encode))
def test_any_bytes_give_cases_or_a_message(data):
    for each in FORMATS.values():
        try:
            assert isinstance(each.cases(Lines("input", io.BytesIO(data))), list)
        except BadInput as error:
            assert "input, line " in str(error)


def test_the_judges_own_samples(judge, samples):
    inputs = sorted(samples.glob("*/*.in"))
    assert len(inputs) > 10
    for path in inputs:
        answer = judge(path.parent.name, path.read_bytes(), verify=True)
        assert answer.removesuffix("\n") == path.with_suffix(".out").read_text().removesuffix("\n")


def test_leetcodes_samples(judge, samples):
    problems = json.loads((samples / "leetcode/samples.json").read_text())
    problems["464"] = json.loads((samples / "leetcode/464.json").read_text())
    for number, cases in problems.items():
        for case in cases:
            expected = case.pop("expected")
            text = "\n".join(map(json.dumps, case.values()))
            assert json.loads(judge(f"leetcode{number}", text)) == expected
