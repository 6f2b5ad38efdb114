"""A plan reads the same however it was saved, or else is refused with its place."""

import pytest
from conftest import inspected
from ortools.sat.python.cp_model import CpModel

from bothways import BadInput
from bothways.commands.why.plans import PlanFile
from bothways.commands.why.resolving import Variables
from bothways.formats.lines import opened

NAMES = ["x[0,1]", "x[1, 2]", "größe", "name", "twin", "twin"]


@pytest.fixture
def read(write):
    model = CpModel()
    for name in NAMES:
        model.new_int_var(-5000, 5000, name)
    variables = Variables(inspected(model))

    def read(content):
        with opened(str(write("plan.csv", content))) as lines:
            file = PlanFile("plan.csv", list(lines))
        return variables.values(file.entries(variables.is_name, variables.is_value))

    return read


@pytest.mark.parametrize(
    "content",
    [
        '"x[0,1]",1\n"x[1, 2]",0\ngröße,-12\n',
        "x[0,1],1\nx[1,2],0\ngröße,-12\nname,\n",
        "x[0, 1] = 1\nx[1,2]=false\ngröße = -12",
        "\ufeffsep=;\nName;Value\r\nx[0,1];TRUE\r\n;\r\nx[1, 2];FALSE\r\ngröße;-12,0\r\n".encode(),
        "Plan\t2031\n\nvariable\tvalue\nx[0,1]\t1.0\nx[1, 2]\t0\ngröße\t\u221212\n".encode(
            "utf-16"
        ),
        "Rota,,\n,Was,Wert\n,x[0,1],1\n,x[1, 2],0\n,größe,-12\n".encode("cp1252"),
        ',value,variable,note\n0,1,"x[0,1]",agreed\n1,0,"x[1, 2]",\n2,-12,größe,7\n',
        ',"x[0,1]",name,"x[1, 2]",größe\n0,1,,0,-12\n',
        '// agreed\n{"x[0,1]": true,\n "x[1, 2]": 0.0, "größe": -12, "name": null}',
    ],
)
def test_every_form_reads_alike(read, content):
    assert read(content) == {0: 1, 1: 0, 2: -12}


def test_a_variable_may_be_called_like_a_heading(read):
    assert read("name,3\ngröße,4\n") == read("name,value\nname,3\ngröße,4\n") == {3: 3, 2: 4}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("grösse,1\nname,2", "line 1: there is no variable called 'grösse'; did you mean größe?"),
        ("name,1\nname,2", "line 2: name already has another value"),
        ('{"name": 1, "name": 2}', "name already has another value"),
        ("twin,1", "several variables are called 'twin'"),
        ("größe,many\nname,1", "line 1: größe needs a whole number, and not 'many'"),
        ("größe,1.5", "needs a whole number"),
        ("größe,#N/A", "needs a whole number"),
        ('{"größe": NaN}', "needs a whole number"),
        ("größe;1.000", "größe is 1.000, which is ambiguous"),
        ("größe,1,000", "line 1: expected a name and a value"),
        ("name,value\ngröße,1,000", "line 2: expected a name and a value"),
        ("größe: 1\nname,2", "line 1: there is no variable called 'größe: 1'"),
        ("", "has no variable with a value"),
        ('{"name": 1', "plan.csv is not JSON"),
        ('[["name", 1]]', "must hold an object"),
    ],
)
def test_what_cannot_be_read_is_refused(read, content, message):
    with pytest.raises(BadInput) as refusal:
        read(content)
    assert message in str(refusal.value)
