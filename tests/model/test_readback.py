"""The read-back gives a model's exact meaning, or refuses it by name."""

import gc
import random
import tempfile
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model
from random_models import KINDS, RandomModel

from bothways.core.errors import Unsupported
from bothways.core.scores import rounded
from bothways.model.cpsat import fields, snapshot
from bothways.model.cpsat.readback import read_back, read_objective


@pytest.fixture(params=["small", "large"])
def either_way(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(snapshot, "LARGE", 0)


def parsed(text):
    model = cp_model.CpModel()
    assert model.proto.parse_text_format("variables { domain: [0, 1] } " * 3 + text)
    return model


@pytest.mark.parametrize("seed", range(24))
def test_the_objectives_value_is_what_the_script_would_print(seed):
    rng, model = random.Random(seed), cp_model.CpModel()
    x, y, flag = model.new_int_var(-3, 5, ""), model.new_int_var(1, 4, ""), model.new_bool_var("")
    model.add_modulo_equality(1, x, y)
    a, b, c, d = (rng.choice([-7, -2, 1, 3]) for _ in range(4))
    (model.maximize if seed % 2 else model.minimize)(a * x + b * y + c * ~flag + d)
    scale = rng.choice([1, 1, 3, 0.5, 0.1])
    model.proto.objective.scaling_factor *= scale
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    values = dict(enumerate(solver.response_proto.solution))
    expected = Fraction(str(scale)) * (a * values[0] + b * values[1] + c * (1 - values[2]) + d)
    objective = read_objective(model)
    assert objective.value(values) == expected
    assert float(expected) == pytest.approx(solver.objective_value)
    assert isinstance(rounded(objective.value(values)), int) == (expected % 1 == 0)
    assert objective.maximising == seed % 2


def test_objectives_that_are_absent_unscaled_huge_or_infinite():
    model = parsed("")
    assert read_objective(model) is None and not model.has_objective()
    unscaled = parsed("objective { vars: -1 coeffs: 2 offset: 0.5 }")
    assert read_objective(unscaled).value({0: 1}) == -1.5
    model.maximize((2**60 + 1) * model.get_int_var_from_proto_index(0) + 2)
    assert read_back(model).objective.value({0: 1}) == 2**60 + 3
    with pytest.raises(Unsupported, match="offset"):
        read_objective(parsed("objective { offset: inf }"))


@pytest.fixture
def forget(monkeypatch):
    """A field that we have forgotten looks just like one that a newer OR-Tools has added."""

    def forget(message, field):
        monkeypatch.delitem(fields.KNOWN[message], field)
        fields.has_new_fields.cache_clear()

    yield forget
    fields.has_new_fields.cache_clear()


EVERYTHING = """
    name: "two\\nlines {"
    variables { name: "x" domain: [0, 5] }
    constraints { name: "c" enforcement_literal: -1 linear { vars: 3 coeffs: 2 domain: [2, 6] } }
    constraints { inverse { f_direct: 0 f_inverse: 1 } }
    constraints { all_diff { exprs { vars: 3 coeffs: 1 offset: 1 } exprs { offset: 2 } } }
    constraints { bool_or { literals: [0, -2] } }
    constraints { table { vars: [2, 3] values: [1, 2, 1, 4] negated: true } }
    constraints { }
    objective { vars: 3 coeffs: 1 offset: 2 domain: [0, 4] integer_after_offset: 3 }
    search_strategy { variables: 0 }
    solution_hint { vars: 0 values: 1 }
    symmetry { permutations { support: [0, 1] cycle_sizes: 2 } }
    assumptions: 2
"""


def allowed(model):
    form = read_back(model)
    ranges = [range(low, high + 1) for ((low, high),) in form.domains]
    return [v for v in product(*ranges) if all(c.holds(v) for c in form.constraints)]


def test_names_hints_and_strategies_are_harmless(either_way):
    assert allowed(parsed(EVERYTHING)) == [(0, 0, 1, 3)]


@pytest.mark.parametrize(
    ("message", "path"),
    [
        ("CpModelProto", "assumptions"),
        ("IntegerVariableProto", "variables.name"),
        ("ConstraintProto", "constraints.enforcement_literal"),
        ("ConstraintProto", "constraints.table"),
        ("InverseConstraintProto", "constraints.inverse.f_inverse"),
        ("LinearExpressionProto", "constraints.all_diff.exprs.offset"),
        ("CpObjectiveProto", "objective.domain"),
    ],
)
def test_an_unknown_field_is_refused_by_name_but_only_where_it_is_set(forget, message, path):
    forget(message, path.split(".")[-1])
    model = parsed(EVERYTHING)
    before = str(model.proto)
    with pytest.raises(Unsupported, match=f"sets {path},"):
        read_back(model)
    if path.startswith(("constraints", "variables")):
        assert read_objective(model).value({3: 3}) == 5
    else:
        with pytest.raises(Unsupported, match=f"sets {path},"):
            read_objective(model)
    assert str(model.proto) == before
    assert len(allowed(parsed("solution_hint { vars: 0 values: 1 }"))) == 8


def test_every_field_of_the_real_schema_would_be_noticed_if_it_were_new(forget, monkeypatch):
    for message in fields.KNOWN:
        for field in cp_model_pb2.DESCRIPTOR.message_types_by_name[message].fields:
            if field.name in fields.KNOWN[message]:
                assert fields.KNOWN[message][field.name] in (
                    None,
                    field.message_type and field.message_type.name,
                )
                forget(message, field.name)
            assert fields.has_new_fields(fields.MODEL, ()), field.full_name
            monkeypatch.undo()


@pytest.mark.parametrize(
    ("constraint", "word"),
    [
        ("element { vars: [0, 1] index: 2 exprs { offset: 1 } }", "element"),
        ("element { index: 2 exprs { offset: 1 } }", "element"),
        ("table { vars: 0 exprs { vars: 1 coeffs: 1 } values: 1 }", "table"),
        ("table { vars: [0, 1] values: 1 }", "table"),
        ("inverse { f_direct: [0, 1] f_inverse: 2 }", "inverse"),
        ("linear { vars: [0, 1] coeffs: 1 domain: [1, 1] }", "coeffs"),
        ("linear { vars: 0 coeffs: 1 domain: [0, 0, 1] }", "domain"),
        ("circuit { tails: [0, 1] heads: [1, 0] literals: 0 }", "tails"),
        ("enforcement_literal: 1 lin_max { target { vars: 0 coeffs: 1 } }", "lin_max"),
    ],
)
def test_known_fields_that_we_would_misread_together_are_refused(either_way, constraint, word):
    with pytest.raises(Unsupported, match=word):
        read_back(parsed(f"constraints {{ {constraint} }}"))


@pytest.mark.parametrize("kind", ["lin_max", "element"])
def test_a_missing_target_is_zero_and_reading_does_not_create_it(either_way, kind):
    model = parsed(f"constraints {{ {kind} {{ exprs {{ vars: 1 coeffs: 1 }} }} }}")
    before = str(model.proto)
    assert allowed(model) == [v for v in product([0, 1], repeat=3) if v[1] == 0]
    assert str(model.proto) == before


@pytest.mark.parametrize("kind", KINDS.split())
def test_the_form_means_what_the_model_means(either_way, kind):
    for seed in range(18):
        made = RandomModel(f"{kind}{seed}", 2)
        made.add(kind, seed % 3)
        form = read_back(made.model)
        assert [c.index for c in form.constraints] == list(range(len(made.model.proto.constraints)))
        for v in product(*made.domains):
            assert all(c.holds(v) for c in form.constraints) == made.allows(v)


def test_circuits_and_refusals_are_read_either_way(either_way):
    model = parsed("constraints { circuit { tails: [0,1,1] heads: [1,0,1] literals: [0,-2,2] } }")
    assert allowed(model) == [(1, 0, 0)]
    model.proto.constraints.add().dummy_constraint.vars.append(0)
    with pytest.raises(Unsupported, match="dummy"):
        read_back(model)
    assert gc.isenabled()


@pytest.mark.parametrize("trouble", ["none", "missing", "full", "cut short"])
def test_trouble_with_the_temporary_folder_changes_nothing(trouble, monkeypatch, tmp_path):
    model = parsed(EVERYTHING)
    expected, export = read_back(model), model.export_to_file
    monkeypatch.setattr(snapshot, "LARGE", 0)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    if trouble != "missing":
        (tmp_path / "gone").mkdir()
    sizes = range(0, 200, 1 if trouble == "cut short" else 50)
    for size in sizes if trouble in ("full", "cut short") else [None]:

        def write_part(self, file, size=size):
            assert export(file)
            Path(file).write_bytes(Path(file).read_bytes()[:size])
            return trouble != "full"

        monkeypatch.setattr(cp_model.CpModel, "export_to_file", write_part)
        assert read_back(model) == expected
    assert hasattr(snapshot.snapshot(model), "WhichOneof") or trouble != "none"
    assert not list(tmp_path.glob("gone/*"))


def test_repeated_variables_and_zero_coefficients_are_merged_away(either_way):
    model = parsed(
        "constraints { linear { vars: [0, 1, 0] coeffs: [2, 3, -2] domain: [0, 3] } }"
        "constraints { linear { vars: [0, 1] coeffs: [0, 3] domain: [0, 3] } }"
    )
    assert [c.rule.parts[0].terms for c in read_back(model).constraints] == [((1, 3),)] * 2
