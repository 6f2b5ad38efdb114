"""The conflict finder, asked why a model rejects several solutions."""

from ortools.sat.python import cp_model

from bothways.model.capture.recording import recorded
from bothways.model.proofs.clock import Clock
from bothways.model.proofs.conflict import conflict_in
from bothways.model.proofs.examined import ExaminedModel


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
