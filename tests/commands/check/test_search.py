"""How a check spends its budget, on subjects whose speeds are made up."""

from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest

from bothways.commands.check.result import Trial, Unproven
from bothways.commands.check.search import CounterexampleSearch
from bothways.commands.check.text import _how_far
from bothways.core.faults import BreaksRule, EndsEarly, Fault
from bothways.core.progress import Progress
from bothways.core.runs import Run, StopReason

FOREVER = 1e9
SOLVABLE = (SimpleNamespace(solvable=True, runs=()),)
WRONG = (Fault("pretend", "invalid", BreaksRule("two queens share a column")),)
LATE = (Fault("pretend", "hang", EndsEarly("out of time", StopReason.TIME)),)


@dataclass
class Pretend:
    """Its inputs are a size and one of `variety` numbers."""

    clock: object
    cost: object
    is_wrong: object = lambda size, number: False
    variety: int = 10**6
    plainest_nodes: int = 10**6
    slowdown: float = 1
    asked: list = field(default_factory=list)

    def edge_cases(self):
        return []

    def random(self, rng, size):
        return size, rng.randrange(self.variety)

    def attempt(self, value, seconds):
        self.asked.append(value)
        used = min(self.cost(value[0]), seconds)
        self.clock.own += used
        self.clock.wall += used * self.slowdown
        faults = LATE if used == seconds else WRONG if self.is_wrong(*value) else ()
        return Trial(faults=faults, seconds=used, comparisons=SOLVABLE)

    def by_plainest(self, value):
        return [Run(solver="plain", side="handwritten", nodes=self.plainest_nodes)]

    def is_final(self, trial):
        return True

    def narrow_down(self, search):
        pass

    def check(self, budget, timeout=None):
        search = CounterexampleSearch(self, Progress(), timeout, seed=0).look(budget)
        return search.conclude(solver="", subject="", references=())


def steep(size):
    return 0.002 + 10.0 ** (size - 6)


@pytest.mark.parametrize("timeout", [None, 0.5])
@pytest.mark.parametrize("cost", [steep, lambda size: 0.01, lambda size: 0.02 * size])
def test_a_pass_has_used_its_budget(clock, cost, timeout):
    assert Pretend(clock, cost).check(30, timeout).verdict == "agree"
    assert 30 <= clock.own + 1e-6 < 30 + 4


def test_or_else_the_inputs_have_run_out(clock):
    subject = Pretend(clock, lambda size: 0.02 * size, variety=2)
    found = subject.check(1000)
    assert (found.verdict, found.limited_by_time) == ("agree", False)
    assert sorted(subject.asked) == [(size, k) for size in range(1, 11) for k in (0, 1)]


@pytest.mark.parametrize("variety", [1, 10**6])
def test_a_larger_size_may_take_more_than_the_usual_limit(clock, variety):
    subject = Pretend(clock, steep, lambda size, _: size == 7, variety)
    assert subject.check(60).verdict == "disagree"


def test_a_busy_machine_tries_the_same_inputs(clock):
    idle, busy = (Pretend(clock, steep, slowdown=slowdown) for slowdown in (1, 8))
    assert idle.check(10).tried == busy.check(10).tried and idle.asked == busy.asked


@pytest.mark.parametrize(
    ("cost", "nodes", "verdict"),
    [
        (lambda size: FOREVER if size >= 5 else 0.01, 10**6, "inconclusive"),
        (lambda size: FOREVER if size >= 5 else 0.01, 100, "disagree"),
        (lambda size: FOREVER if size == 3 else 0.01, 10**6, "disagree"),
        (lambda size: FOREVER if size >= 5 else 0.01 * size**2, 100, "agree"),
        (lambda size: 14 if size == 5 else 0.01, 100, "agree"),
    ],
)
def test_a_hang_needs_evidence(clock, cost, nodes, verdict):
    found = Pretend(clock, cost, variety=1, plainest_nodes=nodes).check(10)
    assert found.verdict == verdict
    assert (found.inconclusive is Unproven.STUCK) == (verdict == "inconclusive")


def test_only_small_sizes_are_called_small():
    assert "only small" in _how_far(4)
    assert _how_far(9) == "Time allowed sizes up to 9 on a scale of 10."
