"""Which function in a user's file is the solver."""

import inspect
from collections.abc import Iterator
from dataclasses import replace
from types import CodeType, ModuleType

from bothways.core.errors import LacksParameter
from bothways.core.introspection import required_by
from bothways.core.sources import WRAPPER, Function
from bothways.process.messages import Send
from bothways.solvers.loading import InFile, user_module
from bothways.solvers.spec import RunSpec, while_loading
from bothways.solvers.submission import Submitted

USUAL = (WRAPPER, "solve", "Solution.solve")


def candidates(send: Send, spec: RunSpec, puzzle: str) -> list[str]:
    """Load the file, and name the functions that might be its solver. One name means it is."""
    source = spec.source
    assert isinstance(source, InFile)
    if isinstance(source, Submitted):
        source.enter()
    with while_loading():
        module = user_module(source.path)
    functions = dict(_functions_in(module))
    if WRAPPER in functions:
        return [WRAPPER]
    fitting = [n for n in functions if _fits(replace(spec, source=replace(source, name=n)))]
    if spec.gives != "solutions":  # one part of a solver, which the file's search may well call
        parts = [name for name in fitting if name not in USUAL]
        named = [name for name in functions if _bare(name) == puzzle.replace("-", "_")]
        return named or parts or fitting or [*functions]
    if usual := [name for name in USUAL if name in fitting]:
        return usual[:1]
    uses = {name: _names_in(function) for name, function in functions.items()}
    # `create_board(size)` fits too, so a search that no fitting function starts is a rival.
    started = {*fitting, *(other for name in fitting for other in _reached_from(name, uses))}
    searches = {n for n in functions if _bare(n) in {"solve", *uses[n]}} - started
    rivals = [
        name
        for name, function in functions.items()
        if searches & {name, *_reached_from(name, uses)} and required_by(function)
    ]
    names = [*fitting, *rivals] or [*functions]
    helpers = {helper for name in names for helper in _reached_from(name, uses)}
    names = [name for name in names if name not in helpers] or names
    for sign in ("solution.", "solve", puzzle.lower().removesuffix("s")):
        if signed := [name for name in names if sign in name.lower()]:
            names = [name for name in signed if name in fitting] or signed
    return names


def _bare(name: str) -> str:
    return name.rpartition(".")[2]


def _reached_from(start: str, uses: dict[str, set[str]]) -> list[str]:
    reached = [start]
    for name in reached:
        reached += [other for other in uses if _bare(other) in uses[name] and other not in reached]
    return reached[1:]


def _functions_in(module: ModuleType) -> Iterator[tuple[str, Function]]:
    for name, value in list(vars(module).items()):
        is_own = getattr(value, "__module__", None) == module.__name__
        if inspect.isclass(value) and (is_own or name == "Solution"):
            methods = inspect.getmembers(value, inspect.isroutine)
            yield from ((f"{name}.{n}", m) for n, m in methods if n in vars(value) and _is_meant(n))
        elif callable(value) and (name in USUAL or (is_own and _is_meant(name))):
            yield name, value


def _is_meant(name: str) -> bool:
    return name != "main" and not name.startswith(("_", "test", "print", "show", "display"))


def _fits(spec: RunSpec) -> bool:
    try:
        spec.bind()
    except Exception as error:
        return isinstance(error, LacksParameter)
    return True


def _names_in(function: Function) -> set[str]:
    codes = [getattr(inspect.unwrap(function), "__code__", None)]
    for code in codes:
        codes += [each for each in getattr(code, "co_consts", ()) if isinstance(each, CodeType)]
    return {name for code in codes if code for name in code.co_names}
