"""What backends declare about themselves."""

import importlib
import subprocess
import sys

import pytest
from conftest import ROOT

from bothways import backends
from bothways.core.capabilities import Capabilities


@pytest.mark.parametrize("name", backends.names())
def test_a_declaration_reads_as_it_runs(name):
    module = importlib.import_module(f"bothways.backends.{name.replace('-', '_')}")
    assert backends.capabilities(name) == getattr(module, "CAPABILITIES", Capabilities())


def test_asking_imports_no_solver():
    program = (
        "import sys; from bothways import backends\n"
        "[backends.capabilities(name) for name in (*backends.names(), 'mac+mrv', 'minizinc:any')]\n"
        "print({'ortools', 'constraint', 'cpmpy', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"set()"


def test_a_textbook_search_declares_what_its_options_change():
    names = ("forward-checking+mrv", "mac", "mac+seed=1", "mac+restarts")
    found = [backends.capabilities(name) for name in names]
    assert [each.lists for each in found] == [True, True, True, False]
    assert {each.seed_option for each in found} == {"seed"}
    assert [each.rival for each in found] == ["forward-checking", "forward-checking", "mac", "mac"]
    assert found[0].height < found[1].height < found[3].height
