"""`diff`, conflicts and `--redundant`, as a modeller meets them."""

import pytest
from conftest import ROOT
from ortools.sat.python.cp_model import CpModel

import bothways
from bothways import BadInput
from bothways.core.captured import ModelReference
from bothways.model.capture.user_code import capture
from bothways.model.proofs.redundancy import find_redundant
from bothways.solvers.pickling import Pickled

pytestmark = pytest.mark.usefixtures("warm")

WARD = ROOT / "examples" / "ward.py"
SOURCE = WARD.read_text().split("\n")


def sources(lines):
    assert all(SOURCE[each["line"] - 1].strip() == each["source"] for each in lines)
    return [each["source"] for each in lines]


@pytest.mark.extras
def test_a_rewrite_with_helpers_is_proved_equal_where_listing_is_hopeless(cli):
    result = cli("diff --json", f"{WARD}:fair", f"{WARD}:with_rests", "nurses=6", "days=14")
    assert (result.status, result.json["verdict"], result.json["best"]) == (0, "agree", None)
    assert result.json["only_in_old"] is result.json["only_in_new"] is None


@pytest.mark.extras
def test_the_smallest_size_that_differs_and_the_line_that_rejects(cli):
    models = f"{WARD}:fair", f"{WARD}:careless"
    report = cli("diff --json", *models, "--instance", '{"days": "1..28"}').json
    assert (report["verdict"], report["size"], report["only_in_old"]) == ("disagree", 2, None)
    works = report["only_in_new"]["solution"]
    assert any(works[f"works[1,{n},0]"] and works[f"works[0,{n},1]"] for n in range(3))
    (line,) = sources(report["only_in_new"]["rejected_by"])
    assert "works[LATE, n, d] + works[EARLY, n, d + 1]" in line
    result = cli("diff", *models[::-1])
    assert result.status == 1 and "The new model is tighter" in result.out


def pair(rule=None, names="xy", top=3, objective=None):
    model = CpModel()
    x, y = (model.new_int_var(0, top, name) for name in names)
    if rule:
        model.add(rule(x, y))
    if objective:
        model.maximize(objective(x, y))
    return model


@pytest.mark.extras
def test_live_models_and_the_assertion():
    bothways.assert_same_solutions(pair(lambda x, y: x < y), pair(lambda x, y: y - x >= 1))
    with pytest.raises(AssertionError, match="both tighter and looser"):
        bothways.assert_same_solutions(pair(lambda x, y: x < y), pair(lambda x, y: x > y))
    report = bothways.diff(pair(), pair(top=4), vars="x")
    assert not report and report.only_in_new["solution"] == {"x": 4}
    assert report.only_in_new["rejected_by"] == [
        {"file": "model", "line": None, "source": "x in 0..3", "domains": ["x in 0..3"]}
    ]


@pytest.mark.extras
@pytest.mark.parametrize(
    ("objective", "verdict", "best"),
    [
        (lambda x, y: x, "agree", (3, 3)),
        (lambda x, y: 3 - y, "agree", (3, 3)),
        (lambda x, y: x + 1, "disagree", (3, 4)),
        (lambda x, y: y, "disagree", (3, 3)),
        (None, "disagree", (3, None)),
    ],
)
def test_optima(objective, verdict, best):
    def on_the_line(objective):
        return pair(lambda x, y: x + y == 3, objective=objective)

    report = bothways.diff(on_the_line(lambda x, y: x), on_the_line(objective))
    assert (report.verdict, report.best) == (verdict, best)


def total(x, y):
    return x + y


@pytest.mark.extras
@pytest.mark.parametrize(
    ("rule", "objective", "verdict", "phrase"),
    [
        (lambda x, y: x <= y, total, "agree", "nothing new. Both have the optimum 6."),
        (lambda x, y: x < y, total, "disagree", "optimum 6, and the new one has the optimum 5"),
        (lambda x, y: x < y, None, "agree", "nothing new. Both have a solution."),
        (lambda x, y: x > 3, None, "disagree", "the new model has no solution at all"),
    ],
)
def test_allowing_a_tighter_model(rule, objective, verdict, phrase):
    report = bothways.diff(
        pair(None, objective=objective), pair(rule, objective=objective), allow="tighter"
    )
    assert (report.verdict, report.to_dict()["allow"]) == (verdict, "tighter")
    assert phrase in report.gist() and "same solutions" not in report.gist()
    if objective and verdict == "disagree":
        assert report.only_in_old["solution"] == {"x": 3, "y": 3}  # the optimum that is lost


@pytest.mark.extras
def test_an_optimum_of_the_same_value_at_another_solution_is_not_kept():
    old = pair(lambda x, y: x + y <= 3, objective=lambda x, y: x)
    new = pair(lambda x, y: x + y == 3, objective=lambda x, y: y)
    report = bothways.diff(old, new, allow="tighter")
    assert report.verdict == "disagree" and "not optimal in the old" in report.gist()
    assert report.scored_differently == {"solution": {"x": 0, "y": 3}, "old": 0, "new": 3}


def test_only_tighter_can_be_allowed(cli):
    models = f"{WARD}:careless", f"{WARD}:fair"
    assert cli("diff --allow tighter", *models).status == 0
    result = cli("diff --allow looser", *models)
    assert result.status == 2 and "--allow can only be 'tighter'" in result.err
    bothways.assert_same_solutions(*models, allow="tighter")
    with pytest.raises(AssertionError, match="looser"):
        bothways.assert_same_solutions(*models[::-1], allow="tighter")


def grid(shape):
    def build():
        model = CpModel()
        cells = [model.new_bool_var("") for _ in range(4)]
        model.add(cells[1] >= cells[2])
        rows = [cells[:2], cells[2:]]
        keyed = {(r, c): rows[r][c] for c in (1, 0) for r in (1, 0)}
        return model, {"flat": cells, "rows": rows, "keyed": keyed}[shape]

    return build


def test_returned_variables_are_matched_by_key_or_position():
    assert bothways.diff(grid("rows"), grid("keyed"))


@pytest.mark.extras
@pytest.mark.parametrize(
    ("old", "new", "options", "phrase"),
    [
        (grid("rows"), grid("flat"), {}, "different shapes"),
        (pair(), pair(names="ab"), {}, "share no variable"),
        (pair(), pair(names="xx"), {}, "several variables called 'x'"),
        (pair(), pair(names="xz"), {"vars": "x,y"}, "no variable called 'y'"),
        (pair(), pair(names="xz"), {}, "old .* has 'y', .* new .* has 'z'.*--vars"),
        (pair(), "queens", {}, "queens is a puzzle"),
    ],
)
def test_what_cannot_be_matched_is_refused(old, new, options, phrase):
    with pytest.raises(BadInput, match=phrase):
        bothways.diff(old, new, **options)


RENAMED = """
from ortools.sat.python.cp_model import CpModel
def build(*names):
    model = CpModel()
    staff, *others = (model.new_int_var(0, 5, name) for name in ("staff", *names))
    for other in others:
        model.add(other <= staff if other.name == "overtime" else other >= staff)
    return model
def old(): return build("overtime")
def flipped(): return build("overtime_h")
def with_helper(): return build("overtime", "spare")
"""


@pytest.mark.extras
def test_a_renamed_variable_is_not_taken_for_a_helper(cli, write):
    write("m.py", RENAMED)
    result = cli("diff m.py:old m.py:flipped")
    assert result.status == 2
    assert all(words in result.err for words in ("'overtime'", "'overtime_h'", "--vars"))
    assert cli("diff m.py:old m.py:flipped --vars staff").status == 0
    assert cli("diff m.py:old m.py:with_helper").status == 0


def factors(claim):
    model = CpModel()
    a, b = (model.new_int_var(2, 2**30, name) for name in "ab")
    if claim:
        model.add(False)
    else:
        model.add_multiplication_equality(2**59 - 55, [a, b])  # a prime
    return model


def test_what_is_not_proved_in_time_is_inconclusive():
    report = bothways.diff(factors(False), factors(True), timeout=1)
    assert report.verdict == "inconclusive" and "of the new model is one of the old" in str(report)


def test_an_infeasible_model_names_its_lines(cli):
    result = cli("", f"{WARD}:with_wishes", "--json")
    assert (result.status, result.json["count"], result.json["conflict_complete"]) == (0, 0, True)
    conflict = result.json["conflict"]
    assert [line.partition("(")[2][:11] for line in sources(conflict)] == [
        "works[LATE,",
        "works[shift",
        "works[shift",
    ]
    assert conflict[0]["constraints"] == ["works[0,0,2] + works[1,0,1] <= 1"]
    assert ["grant(" in each["called_from"][0]["source"] for each in conflict] == [
        False,
        True,
        True,
    ]
    assert "conflict" not in cli("queens 3 --solvers all_different --json").json


def crowded():
    model = CpModel()
    start = [model.new_int_var(0, 2, f"start[{k}]") for k in range(4)]
    spare = model.new_int_var(0, 5, "spare")
    tasks = [model.new_fixed_size_interval_var(start[k], 3, "") for k in range(4)]
    model.add_cumulative(tasks, [2, 2, 0, 1], 3)
    model.add(spare > start[0])
    return model


def test_domains_and_tasks_take_part_in_a_conflict():
    domains, tasks, cumulative = bothways.compare(crowded).conflict
    assert domains["domains"] == ["start[0] in 0..2", "start[1] in 0..2"]
    assert tasks["constraints"] == ["interval on start[0]", "interval on start[1]"]
    assert "add_cumulative" in cumulative["source"]


def test_redundant_lines(cli):
    report = cli("", f"{WARD}:with_total", "--redundant", "--first", "--json").json
    assert sources(report["redundant"]) == ["model.add(sum(works.values()) == 2 * days)"]
    assert "for speed" in cli("", f"{WARD}:with_total", "--redundant", "--first").prose


def test_a_table_that_leans_on_an_all_different_does_not_make_it_redundant(monkeypatch):
    import constraint

    def build():
        problem = constraint.Problem()
        problem.addVariables("abc", range(3))
        problem.addConstraint(constraint.AllDifferentConstraint())
        problem.addConstraint(lambda a, b, c: a < c, "abc")
        return problem

    monkeypatch.setattr("bothways.model.capture.python_constraint.LARGEST_TABLE", 10)
    captured = capture(
        lambda *_: None, ModelReference(name="p", function=Pickled.of(build)), (), {}
    )
    assert find_redundant(None, captured, "p", 60).lines == ()


DOMAINS_ALONE = """
import constraint
from ortools.sat.python import cp_model
def make(high, how=lambda x: x):
    model = cp_model.CpModel()
    x = model.new_int_var(0, high, "x")
    return model, [how(x)]
def colours(*names):
    problem = constraint.Problem()
    problem.addVariable("x", names)
    return problem
def flag(): return make(1)
def three(): return make(2)
def odd(): return make(3, lambda x: 2 * x + 1)
def more_odd(): return make(4, lambda x: 2 * x + 1)
def five(): return make(3, lambda x: 5)
def warm(): return colours("red", "pink")
def any_colour(): return colours("blue", "red", "pink")
"""


@pytest.mark.extras
@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        ("flag", "three", "x in 0..1"),
        ("odd", "more_odd", "x in 0..3"),
        ("five", "odd", "is always 5"),
        ("warm", "any_colour", "x in red, pink"),
    ],
)
def test_a_value_that_is_simply_out_of_range_gets_its_line(cli, write, old, new, phrase):
    write("m.py", DOMAINS_ALONE)
    result = cli(f"diff m.py:{old} m.py:{new}")
    assert result.status == 1 and phrase in result.prose.partition("old model rejects it here")[2]
