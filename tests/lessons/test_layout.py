"""The halves are independent, or their agreement would mean nothing."""

import ast
import sys

import pytest
from conftest import ROOT


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("handwritten", ""),
        ("handwritten/generic", ""),
        ("handwritten/compiled", "numba numpy llvmlite"),
        ("models", "ortools"),
    ],
)
def test_lessons_import_neither_each_other_nor_the_driver(folder, allowed):
    files = list((ROOT / folder).glob("*.py"))
    assert len(files) > 1
    for path in files:
        for module in imports(path):
            if "/" in folder and module.count(".") == 1 and module[0] == ".":
                continue
            assert module.split(".")[0] in {*sys.stdlib_module_names, *allowed.split()}, path


def test_checkers_share_no_code_with_the_lessons():
    folder = ROOT / "bothways" / "puzzles"
    finders = (folder / "__init__.py", folder / "common" / "references.py")  # of users' files
    for path in folder.rglob("*.py"):
        for module in imports(path) if path not in finders else ():
            assert not {"models", "handwritten", "sources", "ortools"} & set(module.split(".")), (
                path
            )
