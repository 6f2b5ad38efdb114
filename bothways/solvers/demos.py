"""Many files end with a demonstration that reads `input()`. Their functions may not need it."""

import ast
import symtable
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType


def stopped_in_a_demo(path: Path, module: ModuleType, error: BaseException) -> bool:
    """Whether all is defined, and no function uses data that the lines not yet run may set."""
    frames = traceback.walk_tb(error.__traceback__)
    line = next((line for frame, line in frames if frame.f_globals is vars(module)), 0)
    tree = ast.parse(path.read_bytes())
    ran = [each for each in tree.body if (each.end_lineno or 0) < line]
    rest = [node for each in tree.body[len(ran) :] for node in ast.walk(each)]
    defining = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    if any(isinstance(node, defining) for node in rest):
        return False
    names = [node for node in rest if isinstance(node, ast.Name)]
    data = {name for name, value in vars(module).items() if not callable(value)}
    touched = {n.id for n in names if n.id in data or not isinstance(n.ctx, ast.Load)}
    scopes = symtable.symtable(ast.unparse(ast.Module(ran, [])), path.name, "exec").get_children()
    # A call in the rest may set a global too, such as a main() that reads the size.
    used = [symbol for scope in scopes for symbol in _globals_in(scope)]
    return bool(scopes) and not any(s.get_name() in touched or s.is_assigned() for s in used)


def _globals_in(scope: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _globals_in(inner)
