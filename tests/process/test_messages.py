"""What comes from a child is only data, whatever it writes to its pipe."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bothways.core.faults import Line
from bothways.core.runs import StopReason
from bothways.process.messages import Stopped, decoded
from bothways.process.wire import Malformed, built, frame, unpacked

SCALARS = st.none() | st.integers() | st.floats(allow_nan=False) | st.text()
SOLUTIONS = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=4).map(tuple))


def body(value):
    return frame(value)[8:]


@given(SOLUTIONS)
def test_a_solution_arrives_as_it_was_sent(solution):
    assert unpacked(body(solution)) == solution


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (int, -(10**40)),
        (str, "\udc80"),
        (Fraction | None, Fraction(1, 3**50)),
        (dict[tuple[int, str], set[int]], {(1, "a"): {2, 3}}),
        (list[Line | None], [None, Line("a.py", 1, "f()", (Line("b.py", 2, "g()"),))]),
    ],
)
def test_a_value_is_rebuilt_by_its_type(kind, value):
    assert built(kind, unpacked(body(value))) == value


@pytest.mark.parametrize(
    "data",
    [
        ("Stopped", "time", 5, None),
        ("Stopped", "no such reason", "", None),
        ("Stopped", "time"),
        ("Line", "a.py", 1, "", ()),
        "Stopped",
    ],
)
def test_a_message_of_the_wrong_shape_is_refused(data):
    assert decoded(body(("Stopped", "time", "late", None))) == Stopped(StopReason.TIME, "late")
    with pytest.raises(Malformed):
        decoded(body(data))


@given(st.binary(max_size=30))
def test_stray_bytes_are_refused(data):
    with pytest.raises(Malformed):
        decoded(data)


WRITER = """
    import os, pickle, stat, struct

    class Marker:
        def __reduce__(self):
            return os.mkdir, ("ran in the driver",)

    def solve(n):
        pickled = pickle.dumps(("result", Marker()))
        for pipe in range(3, 10):
            try:
                if stat.S_ISFIFO(os.fstat(pipe).st_mode):
                    os.write(pipe, {data})
            except OSError:
                pass
        return [(1, 3, 0, 2), (2, 0, 3, 1)]
"""


@pytest.mark.parametrize(
    ("data", "phrase"),
    [
        ("pickled", "limit of 64 MB"),
        ("struct.pack('<Q', len(pickled)) + pickled", "it is not data"),
        ("struct.pack('<Q', 501) + bytes([0x91] * 500 + [0])", "over 100 levels"),
    ],
)
def test_a_solver_that_writes_to_its_pipe_runs_nothing_here(cli, write, tmp_path, data, phrase):
    write("mine.py", WRITER.format(data=data))
    result = cli("queens 4 --solvers pruning --with mine.py:solve --json")
    assert result.status == 3 and phrase in result.run("mine.py:solve")["reason"]
    assert not (tmp_path / "ran in the driver").exists()
