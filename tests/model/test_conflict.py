"""The conflict finder, asked why a model rejects several solutions."""

from types import SimpleNamespace

from ortools.sat.python import cp_model

from bothways.model.capture.origins import watching_models
from bothways.model.capture.recording import recorded
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.conflict import conflict_in, find_conflict
from bothways.model.proofs.examined import ExaminedModel
from bothways.text.lines import of_model


def test_a_conflict_rejects_every_solution_and_needs_all_its_parts():
    model = cp_model.CpModel()
    x, double = model.new_int_var(0, 9, "x"), model.new_int_var(0, 12, "double")
    model.add(x != 1)
    model.add(x != 3)
    model.add(double == 2 * x)
    examined = ExaminedModel(recorded(model), "model")
    examined.shown = [x.index]
    found = conflict_in(examined, Clock.for_models(60, model), [[1], [8]])
    assert (found.constraints, found.domains, found.minimal) == ([0, 2], [double.index], True)


def test_a_report_says_when_a_constraint_within_a_line_was_not_shown_to_be_needed(monkeypatch):
    with watching_models():
        model = cp_model.CpModel()
        a, b = model.new_bool_var("a"), model.new_bool_var("b")
        for wish in (a == 1, a == 0, b == 1):
            model.add(wish)
    best = Clock.best

    def hurried(clock, part, light=False):
        """The one line is judged, and then no question about a part of it is answered."""
        return (None, False) if len(part.proto.constraints) in (1, 2) else best(clock, part, light)

    def report():
        conflict = find_conflict(None, recorded(model), "model", 60)
        ((lead, _),) = of_model(SimpleNamespace(conflict=conflict, slips=()))
        return conflict.lines[0].meant, "may not be minimal" in lead

    assert report() == (2, False)
    monkeypatch.setattr(Clock, "best", hurried)
    assert report() == (3, True)
