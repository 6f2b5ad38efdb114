"""A Jupyter notebook as a module: its definitions and what they need, and no demonstrations."""

import ast
import json
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterator

from bothways.core.errors import BadInput

_RUNS_ITS_CELL = ("%%time", "%%capture", "%%prun")
_WRITES_ITS_CELL = re.compile(r"%%(?:writefile|file) +(-a +)?(\w+\.py)\s*")
_MAGIC = re.compile(r"(\s*)(?:%time +(.*)|(?:[\w, ]+= *)?[%!?].*|[\w.]+\?+\s*|pip install .*)")
_DEFINITION = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORT = (ast.Import, ast.ImportFrom)


def as_modules(name: str, content: bytes) -> dict[str, str]:
    """The source for the notebook of this name, and for each file that `%%writefile` makes."""
    files, statements, broken = dict[str, str](), list[ast.stmt](), list[str]()
    for cell in _code_cells(name, content):
        first, _, rest = cell.lstrip().partition("\n")
        if written := _WRITES_ITS_CELL.fullmatch(first):
            files[written[2]] = (files.get(written[2], "") if written[1] else "") + rest + "\n"
        elif not first.startswith("%%") or first.split()[0] in _RUNS_ITS_CELL:
            code = textwrap.dedent(rest if first.startswith("%%") else cell)
            try:
                statements += _parsed(code)
            except (SyntaxError, ValueError):
                broken.append(code)
    kept, needed = _needed(statements)
    defined = {name for each in kept for name in _changed_by(each)}
    has_functions = any(isinstance(each, _DEFINITION) for each in kept)
    for code in broken:
        lost = {*re.findall(r"^(?:def|class) +(\w+)", code, re.MULTILINE)} - defined
        if lost & needed or (lost and not has_functions):
            return {**files, name: code}  # so that loading it shows the mistake
    kept.sort(key=lambda each: not _is_future(each))
    # If `solve` lacks a package, that must show as a failure to load, and not as a crash.
    vital = _used_by("solve", kept)
    module = (s if isinstance(s, _IMPORT) and _changed_by(s) & vital else _guarded(s) for s in kept)
    return {**files, name: "".join(f"{ast.unparse(each)}\n\n" for each in module)}


def _code_cells(name: str, content: bytes) -> list[str]:
    try:
        cells = json.loads(content)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise BadInput(f"{name} is not a notebook that Jupyter could open") from None


def _parsed(code: str) -> list[ast.stmt]:
    """A line is a magic only if Python rejects it, since `% n` may continue an expression."""
    lines = re.split(r"\r\n?|\n", code)
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source := "\n".join(lines))
                compile(source, "cell", "exec", dont_inherit=True)
            return tree.body
        except SyntaxError as error:
            row = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _MAGIC.fullmatch(lines[row])):
                raise
            lines[row] = magic[1] + (magic[2] or "pass")


def _needed(statements: list[ast.stmt]) -> tuple[list[ast.stmt], set[str]]:
    """The definitions and the statements that set up their globals, and those globals' names."""
    modules = {name for s in statements if isinstance(s, _IMPORT) for name in _changed_by(s)}
    procedures = {
        s.name: _changed_by(ast.Module(s.body, [])) & _globals_of(s)
        for s in statements
        if isinstance(s, ast.FunctionDef) and not _gives_a_value(s)
    }
    changes = {s: _changed_by(s) - modules for s in statements}
    for each in statements:
        for call in (node for node in ast.walk(each) if isinstance(node, ast.Call)):
            changes[each] |= procedures.get(getattr(call.func, "id", ""), set()) - modules
    kept = [each for each in statements if _is_definition(each)]
    needed = {"solve", *(each.name for each in kept if isinstance(each, _DEFINITION))}
    for each in kept:
        needed |= _globals_of(each)
        kept += [s for s in statements if changes[s] & needed and s not in kept]
    return [each for each in statements if each in kept], needed


def _used_by(function: str, statements: list[ast.stmt]) -> set[str]:
    latest = {each.name: each for each in statements if isinstance(each, _DEFINITION)}
    names = [function]
    for name in names:
        names += _globals_of(latest[name]) - {*names} if name in latest else []
    return set(names)


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Lambda | ast.Name)  # as in ac3 = second_try
    if isinstance(statement, ast.Expr):
        return ast.unparse(statement).startswith("sys.setrecursionlimit(")
    parts = ast.walk(statement) if isinstance(statement, ast.Try) else [statement]
    return any(isinstance(part, (*_DEFINITION, *_IMPORT)) for part in parts)


def _gives_a_value(function: ast.FunctionDef) -> bool:
    exits = ast.Return | ast.Yield | ast.YieldFrom
    return any(isinstance(node, exits) and node.value for node in ast.walk(function))


def _changed_by(code: ast.AST) -> set[str]:
    """The names that it binds, and those whose objects it assigns into or calls a method of."""
    if isinstance(code, _DEFINITION):
        return {code.name}
    if isinstance(code, ast.alias):
        return {code.asname or code.name.partition(".")[0]}
    if isinstance(code, ast.Expr) and isinstance(code.value, ast.Call):
        return set() if isinstance(code.value.func, ast.Name) else _owner(code.value.func)
    if isinstance(getattr(code, "ctx", None), ast.Store | ast.Del) and (owner := _owner(code)):
        return owner
    return {name for part in ast.iter_child_nodes(code) for name in _changed_by(part)}


def _owner(target: ast.AST) -> set[str]:
    while isinstance(target, ast.Attribute | ast.Subscript):
        target = target.value
    return {target.id} if isinstance(target, ast.Name) else set()


def _globals_of(statement: ast.stmt) -> set[str]:
    return set(_globals_in(symtable.symtable(ast.unparse(statement), "cell", "exec")))


def _globals_in(scope: symtable.SymbolTable) -> Iterator[str]:
    for symbol in scope.get_symbols():
        if symbol.is_global() and (symbol.is_referenced() or symbol.is_declared_global()):
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _globals_in(inner)


def _is_future(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def _guarded(statement: ast.stmt) -> ast.stmt:
    """In a notebook, a cell that fails does not undo the others."""
    is_plain = isinstance(statement, _DEFINITION) and not statement.decorator_list
    if is_plain or _is_future(statement):
        return statement
    handler = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
    return ast.Try([statement], [handler], [], [])
