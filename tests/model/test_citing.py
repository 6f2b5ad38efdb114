"""A cited line comes with its loop variables, and with the amounts by which it is missed."""

import datetime
import itertools
import random
import re
from dataclasses import dataclass

from ortools.sat.python.cp_model import CpModel

from bothways.core.faults import CitedLine, Line
from bothways.core.findings import CitedLines
from bothways.model.capture.origins import watching_models
from bothways.model.capture.recording import recorded
from bothways.model.proofs.citing import cite, measured
from bothways.model.proofs.examined import ExaminedModel
from bothways.text.lines import as_list, as_text


def examined(build):
    with watching_models():
        build(model := CpModel())
    return ExaminedModel(recorded(model), "model")


def loops(build):
    subject = examined(build)
    return [dict(loop) for each in cite(subject, subject.constraints) for loop in each.loops]


def under(lines):
    return [row.strip() for row in as_text(CitedLines(tuple(lines), True)).split("\n")[1:]]


def roster(model):
    for day in range(3):
        for shift, needed in {"early": 2, "late": 3}.items():
            model.add(sum(model.new_bool_var(f"{n},{day},{shift}") for n in range(3)) >= needed)


def test_one_turn_of_a_loop_is_one_row_and_its_terms_are_in_the_json():
    subject = examined(roster)
    lines = cite(subject, [3], {3: 2})
    assert under(lines) == ["day = 1; shift = 'late'; needed = 3: missed by 2"]
    (entry,) = as_list(CitedLines(tuple(lines), True))
    assert entry["constraints"] == ["0,1,late + 1,1,late + 2,1,late >= 3"]
    assert (entry["loops"], entry["by"]) == ([{"day": 1, "shift": "late", "needed": 3}], 2)


def test_many_turns_are_ranges():
    subject = examined(roster)
    assert under(cite(subject, subject.constraints, {0: 1, 2: 1, 4: 1})) == [
        "all its 6 constraints, missed by 3 in all:",
        "day = 0..2; shift = 'early'; needed = 2: each missed by 1",
        "day = 0..2; shift = 'late'; needed = 3",
    ]


def test_rows_stand_for_exactly_the_turns_that_are_meant():
    def values(text):
        ends = [[*map(int, part.split(".."))] for part in text.split(", ")]
        return [value for end in ends for value in range(end[0], end[-1] + 1)]

    for seed in range(100):
        turns = random.Random(seed).sample([*itertools.product(range(-2, 3), range(5))], 12)
        own = tuple((("i", str(i)), ("j", str(j))) for i, j in turns)
        rows = under([CitedLine(Line("a.py", 1, ""), ("",), 12, 25, loops=own)])[1:]
        told = [itertools.product(*map(values, re.findall("= ([^;]+)", row))) for row in rows]
        assert sorted(itertools.chain(*told)) == sorted(turns)


def test_loops_are_found_in_callers_and_comprehensions_but_not_once_they_have_ended():
    def build(model):
        def helper():
            [model.add(True) for k in (7,)]

        for day in (1, 2):  # noqa: B007
            helper()
        for week in (5,):  # noqa: B007
            [model.add(True) for k in (8,)]
        model.add(True)

    expected = [{"day": "1", "k": "7"}, {"day": "2", "k": "7"}, {"week": "5", "k": "8"}, {}]
    assert loops(build) == expected


def test_a_value_that_could_have_changed_is_left_out():
    @dataclass
    class Nurse:
        name: str

    def build(model):
        for who, when, pair, row in [(Nurse("Ann"), datetime.date(2030, 1, 2), (1, "a"), [])]:  # noqa: B007
            model.add(True)
            row.append(0)

    assert loops(build) == [{"who": "Nurse(name='Ann')", "when": "2030-01-02", "pair": "(1, 'a')"}]


def test_an_amount_is_the_least_miss_over_the_variables_that_have_no_value():
    def build(model):
        x, y, z = (model.new_int_var(0, 1, name) for name in "xyz")
        model.add(3 * x - 2 * y + z >= 4)
        model.add_exactly_one(x, ~y, z)
        model.add(x + y <= 0).only_enforce_if(z)

    misses = [
        lambda x, y, z: max(0, 4 - (3 * x - 2 * y + z)),
        lambda x, y, z: abs(x + (1 - y) + z - 1),
        lambda x, y, z: z * (x + y),
    ]
    subject = examined(build)
    for plan in itertools.product([0, 1, None], repeat=3):
        wholes = [*itertools.product(*([0, 1] if v is None else [v] for v in plan))]
        least = {at: min(itertools.starmap(miss, wholes)) for at, miss in enumerate(misses)}
        given = {at: value for at, value in enumerate(plan) if value is not None}
        assert measured(subject, range(3), given) == {at: by for at, by in least.items() if by}
