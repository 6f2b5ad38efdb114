"""The verdict is a pure function of plain data, so these are tables."""

import pytest

from bothways.core.faults import Beaten, Contradicts, Differs
from bothways.core.puzzle import Published
from bothways.core.results import MissingEvidence
from bothways.core.runs import Run, StopReason
from bothways.engine.verdict.decision import decide
from bothways.engine.verdict.evidence import Demand, Evidence, Standard, best_of

DEMANDS = {"!": Demand.SOME_BACKEND, "!!": Demand.THIS_RUN, "": Demand.NOTHING}


def judge(line, task="all", sense=None, **standard):
    """Each word is a run, such as `m@x:stopped!`: the model m on backend x, stopped, and named.

    After `=` comes what it gave: letters are solutions, and a number is a bare count. Under an
    objective a solution's value is its place in the alphabet. `^5` is a model's own optimum.
    """
    rows = []
    for word in line.split():
        rest, _, optimum = word.rstrip("!").partition("^")
        rest, _, gave = rest.partition("=")
        name, _, status = rest.partition(":")
        demand = DEMANDS[word[len(word.rstrip("!")) :]]
        rows.append((name, status or "complete", gave, int(optimum) if optimum else None, demand))

    def value(solution):
        return ord(solution) - ord("a") + 1

    everything = {s for _, _, gave, _, _ in rows if not gave.isdigit() for s in gave}
    best = best_of(map(value, everything), sense)
    known = {s for s in everything if not sense or value(s) == best}
    evidence = []
    for name, status, gave, optimum, demand in rows:
        found = "" if gave.isdigit() else gave
        counts = status == "complete" and task != "first"
        run = Run(
            solver=name,
            side="model" if "@" in name else "handwritten",
            backend=name.partition("@")[2] or None,
            status=StopReason.GAVE_UP.status if status == "gave_up" else status,
            stop_reason=StopReason.GAVE_UP if status == "gave_up" else None,
            count=(int(gave) if gave.isdigit() else len(found)) if counts else None,
            best=best_of(map(value, found), sense) if sense and status == "complete" else optimum,
            listed=not gave.isdigit(),
        )
        each = Evidence(
            run=run,
            demand=demand,
            received=len(found),
            distinct=len(found),
            by_value=tuple((value(s), s) for s in found if sense),
            lacking=tuple(sorted(known - set(found))),
            optimum=optimum,
        )
        evidence.append(each)
    return decide(
        evidence, Standard(task=task, sense=sense, best=best, known=len(known), **standard)
    )


def faults(decision):
    """A question mark means that the run differs from another, and is not blamed."""
    found = (f"{f.solver}:{f.kind}{'' if f.blamed else '?'}" for f in decision.faults)
    return " ".join(dict.fromkeys(found))


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ("a m@x", "agree"),
        ("a b", "agree"),
        ("m@x! m@y!", "agree"),
        ("a b:stopped c:skipped m@x m@y:unsupported", "agree"),
        ("a m@x! m@y:unsupported!", "agree"),
        ("a=pq b=2 m@x=pq c:stopped=p", "agree"),
        ("a!", "solved"),
        ("a b:stopped", MissingEvidence.ALONE),
        ("a b m@x:stopped", MissingEvidence.NO_MODEL),
        ("a:stopped m@x m@y", MissingEvidence.NO_HANDWRITTEN),
        ("a:stopped m@x:skipped", MissingEvidence.NONE_FINISHED),
        ("a b:error m@x", MissingEvidence.FAILED),
        ("a b:stopped! m@x", MissingEvidence.UNFINISHED),
        ("a b:unsupported! m@x", MissingEvidence.UNFINISHED),
        ("a:stopped!", MissingEvidence.UNFINISHED),
        ("a m@x!! m@y:unsupported!!", MissingEvidence.UNFINISHED),
        ("a m@x m@y:stopped!!", MissingEvidence.UNFINISHED),
    ],
)
def test_who_has_to_finish(runs, expected):
    decision = judge(runs)
    assert (decision.inconclusive.cause if decision.inconclusive else decision.verdict) == expected
    assert (decision.verdict == "inconclusive") == isinstance(expected, MissingEvidence)


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ("a:gave_up!", StopReason.GAVE_UP),
        ("a:gave_up! b!", StopReason.GAVE_UP),
        ("a:gave_up! b=p! m@x=q!", StopReason.GAVE_UP),
        ("a:gave_up! b:stopped!", MissingEvidence.UNFINISHED),
        ("a:gave_up b", MissingEvidence.ALONE),
        ("a:gave_up m@x", MissingEvidence.NO_HANDWRITTEN),
    ],
)
def test_giving_up_is_neither_a_fault_nor_a_vote_for_no_solution(runs, expected):
    decision = judge(runs, task="first", published=Published("a book", 2) if "=" in runs else None)
    assert (decision.verdict, decision.inconclusive.cause, decision.faults) == (
        "inconclusive",
        expected,
        (),
    )


BOOK = Published("a book", count=2)
BEST = Published("a book", best=3)


@pytest.mark.parametrize(
    ("runs", "standard", "expected"),
    [
        # The rules accept a solution that a complete run lacks, or a better one.
        ("a=pq b=p c=p", {}, "b:missing c:missing"),
        ("a:stopped=pq b=p", {}, "b:missing"),
        ("a=p b=q", {}, "a:missing b:missing"),
        ("a=p b=q", {"task": "first"}, ""),
        ("a=p b=", {"task": "first"}, "b:missing"),
        ("a=c b=b", {"sense": "max", "task": "first"}, "b:best"),
        ("a=c b=b", {"sense": "min"}, "a:best"),
        ("a=bc b=c", {"sense": "max"}, "a:best"),
        # A checked list outweighs any number of bare counts, and a bare count outweighs nothing.
        ("a=pq b=3 c=3 d=3", {}, "b:count c:count d:count"),
        ("a:stopped=pq b=1 c=2", {}, "b:count"),
        ("a=88 b=92", {}, "a:count? b:count?"),
        ("a=88 b=92 c=92", {}, "a:count? b:count? c:count?"),
        # Published figures.
        ("a=2 b=3 c=3", {"published": BOOK}, "b:count c:count"),
        ("a=p b=p", {"published": BOOK}, "a:count b:count"),
        ("a:stopped=pqr", {"published": BOOK}, "a:count"),
        ("a= b=", {"published": BOOK, "task": "first"}, "a:count b:count"),
        ("a= b=", {"published": Published("a book", 0), "task": "first"}, ""),
        ("a=b b=b", {"published": BEST, "sense": "max"}, "a:best b:best"),
        ("a=c b=c", {"published": BEST, "sense": "max"}, ""),
        ("a= b=", {"published": BEST, "sense": "max"}, "a:count b:count"),
        # A model's own objective.
        ("m@x=p^5 n@x=q^3", {"task": "first"}, "m@x:best? n@x:best?"),
        ("m@x=p^5 n@x=q^3", {}, "m@x:best? n@x:best?"),
        ("m@x=p^5 n@x=q^5", {"task": "first"}, ""),
        ("m@x=c^2 n@x=c^3", {"sense": "min"}, ""),
        ("m@x=c^2 m@y=c^3", {"sense": "min"}, "m@x:best? m@y:best?"),
        # With no checker, nothing shows which side is right.
        ("a=pq b=pq", {"checked": False}, ""),
        ("a=pq b=p", {"checked": False}, "a:count? b:missing?"),
        ("a=p b=q", {"checked": False}, "a:missing? b:missing?"),
        ("a:stopped=pq b=p", {"checked": False}, "a:count? b:missing?"),
        ("a:stopped=pq b=1", {"checked": False}, "a:count? b:count?"),
        ("a=pq b=3", {"checked": False}, "a:count? b:count?"),
        ("a=p b=", {"checked": False, "task": "first"}, "a:count? b:missing?"),
        ("a=c b=b", {"checked": False, "sense": "max"}, "a:best? b:best?"),
        ("a=bc b=bc", {"checked": False, "sense": "max"}, "a:best b:best"),
        ("a=pq b=p", {"checked": False, "published": BOOK}, "b:count"),
    ],
)
def test_who_is_blamed(runs, standard, expected):
    decision = judge(runs, **standard)
    assert faults(decision) == expected
    assert (decision.verdict == "disagree") == bool(expected)


@pytest.mark.parametrize(
    ("runs", "standard", "cause", "count"),
    [
        ("a=88 b=92", {}, Differs("count", 88, (("b", 92),)), None),
        ("a=3 b=pq", {}, Contradicts(3, 2, "list", "b"), 2),
        ("a=b b=c", {"sense": "max"}, Beaten(2, 3, "b"), 1),
    ],
)
def test_a_fault_carries_its_evidence(runs, standard, cause, count):
    decision = judge(runs, **standard)
    assert (decision.faults[0].cause, decision.count) == (cause, count)


def test_ctrl_c_spoils_agreement_but_not_a_fault():
    right, wrong = (Evidence(run=Run(solver=f"{n}", side="handwritten", count=n)) for n in (2, 3))
    assert decide([right, right], Standard(), interrupted=True).verdict == "inconclusive"
    assert decide([wrong], Standard(published=BOOK), interrupted=True).verdict == "disagree"
