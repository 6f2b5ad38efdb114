"""The six exercises: their rules against brute force, and the gallery of usual mistakes."""

import copy
import csv
import io
import json
import runpy
import shlex
from functools import cache
from itertools import islice, product
from random import Random

import pytest
from conftest import ROOT

import bothways
from bothways import puzzles
from bothways.commands.check.shrinking import smaller_instances
from bothways.core.domains import read_domains
from bothways.core.plain import jsonable, plain
from bothways.engine.problems import find_problem
from bothways.formats.instances import from_json, from_python
from bothways.problem.rules import PuzzleRules
from bothways.solvers.answers import listing

FILE = ROOT / "examples/exercise_mistakes.py"
GALLERY = runpy.run_path(str(FILE))
EXERCISES = puzzles.exercise_names()
REMOVED, LEFT = "a supported value was removed", "a value with no support was left"
MISTAKES = {
    "never_requeues": ("arc-consistency", "It lost its support when"),
    "requeues_the_wrong_arcs": ("arc-consistency", "It lost its support when"),
    "swaps_the_arguments": ("arc-consistency", REMOVED),
    "infers_nothing": ("arc-consistency", LEFT),
    "does_too_much": ("forward-checking", "removes only the values that clash"),
    "assumes_all_differ": ("forward-checking", LEFT),
    "checks_nothing": ("forward-checking", LEFT),
    "only_pairs": ("all-different", "on each pair, but not bounds consistency"),
    "only_bounds": ("all-different", "and bounds consistency, but not domain consistency"),
    "most_values": ("mrv", "that variable was not the tightest"),
    "picks_an_assigned_variable": ("mrv", "is already assigned"),
    "first_open_variable": ("mrv", "that variable was not the tightest"),
    "most_constraining_first": ("lcv", "a more constraining value came first"),
    "in_increasing_order": ("lcv", "a more constraining value came first"),
    "stops_at_the_first": ("csp", ""),  # what it gives is right
    "tests_backwards": ("csp", " break "),
}


@cache
def instances(name):
    puzzle, rng = find_problem(name), Random(0)
    drawn = [puzzle.random(rng, size) for size in range(1, 7) for _ in range(4)]
    return [from_python(puzzle, each) for each in (*puzzle.edge_cases, *drawn)]


def examined(name, function, instance):
    """Each of its answers in canonical form, with the rule that it breaks."""
    puzzle = find_problem(name)
    answers = listing(function, puzzle.conventions.gives)(**copy.deepcopy(instance))
    return {PuzzleRules(puzzle, instance).examine(plain(answer)) for answer in answers}


def right(name):
    return GALLERY[name.replace("-", "_")]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_textbook_solver_agrees_with_a_plain_answer_and_the_checker(name):
    rung = find_problem(name).solvers[0].source.load()
    for instance in instances(name):
        ours = examined(name, rung, instance)
        assert ours == examined(name, right(name), instance)
        assert not any(broken for _, broken in ours)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_model_agrees_with_the_textbook_solver(name, warm):
    for instance in (instances(name)[1], instances(name)[-1]):
        assert bothways.compare(name, instance, backends=["cpsat"]).verdict == "agree"


@pytest.mark.parametrize("name", ["arc-consistency", "forward-checking", "all-different"])
def test_the_checker_accepts_no_other_domains(name):
    puzzle = find_problem(name)
    for instance in puzzle.edge_cases:
        domains = instance["domains"]
        subsets = [
            [{a for a, keep in zip(d, keeps) if keep} for keeps in product([0, 1], repeat=len(d))]
            for d in domains.values()
        ]
        every = (plain(dict(zip(domains, each))) for each in product(*subsets) if all(each))
        accepted = {(each, None) for each in every if not puzzle.check(each, **instance)}
        assert accepted == examined(name, right(name), instance)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_named_and_fails_on_many_instances(mistake):
    """So that it loses a good part of the marks, and `check` finds it at once."""
    name, words = MISTAKES[mistake]
    given = [(examined(name, GALLERY[mistake], each), each) for each in instances(name)]
    wrong = [own for own, each in given if own != examined(name, right(name), each)]
    assert len(wrong) >= len(given) / 3
    assert not words or any(words in (broken or "") for own in wrong for _, broken in own)


@pytest.mark.parametrize("size", [4, 8, 10])
def test_a_random_csp_has_few_solutions_and_still_catches_the_mistakes(size):
    puzzle, rng = find_problem("csp"), Random(size)
    drawn = [puzzle.random(rng, size) for _ in range(6)]
    answers = [list(right("csp")(**each)) for each in drawn]
    assert max(map(len, answers)) <= 50
    for mistake in ("stops_at_the_first", "tests_backwards"):
        given = [list(islice(GALLERY[mistake](**each), 51)) for each in drawn]
        assert sum(own != answer for own, answer in zip(given, answers)) >= 3


@pytest.mark.extras
@pytest.mark.parametrize("mistake", ["does_too_much", "only_pairs"])
def test_check_shrinks_a_mistake_and_names_it(cli, mistake):
    name, words = MISTAKES[mistake]
    result = cli(f"check {name}", f"{FILE}:{mistake}")
    assert result.status == 1 and words in result.prose
    again = shlex.split(result.out.split("To see it again:\n")[1].splitlines()[0])
    assert sum(word[0].isupper() and word[1:2] in ("=", ":") for word in again) <= 4
    assert cli("", *again[again.index(name) :], "--backend", "cpsat").status == 1


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("mrv A=0..2 B=0,1 C=1,2 D:=0", ["B", "C"]),
        ("lcv A=0..2 B=2,3 A!=B A", [(0, 1, 2), (1, 0, 2)]),
    ],
)
def test_any_tie_is_right(line, answers):
    name, *words = line.split()
    rules = PuzzleRules(puzzle := find_problem(name), puzzle.read(*words))
    assert {rules.examine(answer) for answer in answers} == {(answers[0], None)}


@pytest.mark.parametrize(
    ("answer", "domains"),
    [
        (True, {"A": {1}}),
        ({"A": [2, 3]}, {"A": {2, 3}}),
        (None, None),
        (False, None),
        ({"A": {1}, "B": set()}, None),
    ],
)
def test_domains_are_returned_or_narrowed_in_place(answer, domains):
    assert read_domains(answer, {"A": {1}}) == domains


@pytest.mark.parametrize("answer", [1, [], "A", {"A": 1}, {"A": [[1]]}])
def test_any_other_answer_is_not_read_as_domains(answer):
    with pytest.raises(ValueError, match="not"):
        read_domains(answer, {"A": {1}})


@pytest.mark.parametrize("name", EXERCISES)
def test_an_instance_survives_json_and_its_own_repr(name):
    puzzle, instance = find_problem(name), instances(name)[-1]
    assert repr(from_python(puzzle, from_json(json.dumps(jsonable(instance))))) == repr(instance)
    pasted = from_python(puzzle, eval(repr(instance)))
    assert examined(name, right(name), pasted) == examined(name, right(name), instance)
    assert any(smaller_instances(puzzle, instance))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("arc-consistency", "give domains"),
        ("arc-consistency A=1,2 A<B", "'B' has no domain"),
        ("arc-consistency A=1,2 A<A", "two different variables"),
        ("arc-consistency A=1,2 B=1 A*B==2", "not a constraint like"),
        ("arc-consistency A=1,2 B=1 A<B B!=A", "a pair has one constraint"),
        ("arc-consistency A=1..99", "1 to 20 whole numbers"),
        ("all-different A=1,2 B=1 A<B", "has no constraints"),
        ("forward-checking A=1,2 A", "as in A:=1"),
        ("mrv A:=1", "none to choose"),
        ("mrv A:=1 B=1,2 A!=B", "A = 1 rules out B = 1"),
        ("lcv A=1,2", "say which variable"),
        ("lcv A=1,2 B=1 A!=B A", "A = 1 leaves B no value"),
    ],
)
def test_a_bad_instance_is_refused(cli, line, words):
    cli(line).assert_refused(words)


@pytest.mark.extras
def test_a_part_is_found_in_a_whole_solver_and_called_by_position(cli, write):
    write(
        "mine.py",
        """
        def tightest(domains, constraints, assignment):
            return min(set(domains) - set(assignment), key=lambda x: len(domains[x]))
        def backtrack(domains, constraints, assignment, found):
            return tightest(domains, constraints, assignment) and backtrack()
        def terse(d, c, a):
            return tightest(d, c, a)
        def counts(domains, rules, chosen):
            return 1
        """,
    )
    line = "mrv A:=1 B=1..3 C=1,2 --solvers mrv --with mine.py"
    assert [cli(line + name).status for name in ("", ":terse", ":counts")] == [0, 0, 3]


def test_list_shows_the_exercises_apart(cli):
    puzzle_part, exercise_part = cli("list").out.split("Exercises")
    assert all(name in exercise_part and f" {name}:" not in puzzle_part for name in EXERCISES)


@pytest.mark.extras
def test_grade_tells_a_mistake_from_a_right_answer(cli):
    names = ["arc_consistency", "never_requeues"]
    result = cli("grade arc-consistency --largest 2 --csv", *(f"{FILE}:{name}" for name in names))
    scores = sorted(float(row["score"]) for row in csv.DictReader(io.StringIO(result.out)))
    assert 0 < scores[0] < 80 and scores[1] == 100
    assert not result.err
