"""`seeds` on CP-SAT: what the spreads show, and no more."""

import pytest

from bothways.commands.common.sampling.result import Samples
from bothways.commands.seeds.options import from_words
from bothways.commands.seeds.spread import spreads
from bothways.commands.seeds.text import conclusions, tables
from bothways.core.runs import Run, Seconds, StopReason

KNAPSACK = """
from ortools.sat.python.cp_model import CpModel

def plain():
    model = CpModel()
    take = [model.new_bool_var(f"take[{i}]") for i in range(4)]
    model.add(2 * take[0] + 3 * take[1] + 4 * take[2] + 5 * take[3] <= 8)
    model.maximize(3 * take[0] + 4 * take[1] + 5 * take[2] + 6 * take[3])
    return model, take

def tighter():
    model, take = plain()
    model.add(sum(take) <= 2)
    return model, take

def too_tight():
    model, take = plain()
    model.add(sum(take) <= 1)
    return model, take

def by_hand():
    yield 0, 1, 0, 1
"""


def proofs(*times):
    return [Run(solver="", side="model", seconds=Seconds(search=t), incumbent=7) for t in times]


def stopped(*values):
    return [Run(solver="", side="model", incumbent=v).stopped(StopReason.TIME, "") for v in values]


def said(sense="min", wrong=(), **runs):
    return " ".join(conclusions(spreads(Samples(runs=runs, wrong=list(wrong)), sense)))


def test_spreads_that_are_apart():
    sentence = (
        "The spreads do not overlap: every run of b {} than every run of a. "
        "On this instance, that is unlikely to be the luck of the seeds."
    )
    slow, quick = proofs(6, 7, 8, 9, 9), proofs(5, 1, 2, 3, 4)
    assert said(a=slow, b=quick) == sentence.format("finished sooner")
    low, high = stopped(8, 9, 8, 9, 9), stopped(10, 11, 12, 10, 13)
    assert said(a=high, b=low) == sentence.format("found a better value")
    assert said("max", a=low, b=high) == sentence.format("found a better value")
    assert said(a=high, b=proofs(1, 2) + low[:3]) == sentence.format("did better within the limit")
    assert said(a=high, b=quick) == sentence.format("did better within the limit")


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (proofs(1, 1, 1, 1, 6), proofs(5, 7, 7, 7, 7)),
        (proofs(1, 1, 1, 1) + stopped(7), proofs(5, 7, 7, 7, 7)),
        (stopped(8, 8, 8, 8, 9), stopped(9, 9, 9, 9, 9)),
        (stopped(8, 8, 8, 8, None), stopped(9, 9, 9, 9, 9)),
    ],
)
def test_one_run_is_enough_for_an_overlap(a, b):
    assert said(a=a, b=b).startswith("The spread of a overlaps that of b")


def test_the_leader_is_held_against_each_of_the_others():
    words = said(a=proofs(2, 4), b=proofs(1, 3), c=proofs(5, 6))
    assert "every run of b finished sooner than every run of c. With only 2 seeds, that" in words
    assert "The spread of b overlaps that of a," in words


def test_nothing_is_claimed_of_runs_that_show_nothing():
    assert said(a=stopped(None), b=stopped(None)).startswith("No run found a solution")
    assert said(wrong=["a"], a=proofs(1, 1), b=proofs(5, 6)) == ""
    crashed = [run.stopped(StopReason.CRASH, "") for run in proofs(1, 1)]
    assert said(a=crashed, b=proofs(5, 6)) == ""


def test_a_stopped_run_has_a_value_and_no_time():
    found = spreads(Samples(runs={"a": stopped(9, None) + proofs(2)}), "min")
    times, values = tables(found, has_objective=True)
    assert times[1] == ["a", "2.0 s", "stopped", "stopped", "2"]
    assert values[1] == ["a", "7", "9", "none", "1"]


def test_the_default_for_a_model_is_half_a_minute_of_cpsat_at_most(write):
    script = write("k.py", KNAPSACK)
    words = [f"{script}:plain", "--with", f"{script}:tighter"]
    options = from_words(words)
    assert options.request.backends == ["cpsat"]
    assert 2 * options.runs * options.request.timeout <= 30


def test_settings_side_by_side(cli, write, tmp_path):
    write("k.py", KNAPSACK)
    settings = ["cpsat+num_workers=1", "cpsat+num_workers=1+linearization_level=2"]
    line = "seeds k.py:plain --runs 2 --timeout 20 --json --plot p.svg --backend"
    result = cli(line, ",".join(settings))
    found = [(r["solver"], r["seed"], r["incumbent"], r["bound"]) for r in result.lines]
    assert found == [(f"plain@{name}", seed, 10, 10) for name in settings for seed in (0, 1)]
    assert result.status == 0 and "time to a proof" in (tmp_path / "p.svg").read_text("utf-8")


@pytest.mark.extras
def test_formulations_side_by_side(cli, write):
    write("k.py", KNAPSACK)
    result = cli("seeds k.py:plain --runs 2 --timeout 20 --with k.py:tighter --with k.py:too_tight")
    assert result.status == 1 and "wrong answers from k.py:too_tight@cpsat" in result.prose
    assert "overlap" in result.prose and "k.py:tighter@cpsat" in result.prose
    cli("seeds k.py:plain --with k.py:by_hand").assert_refused("does not return one")
