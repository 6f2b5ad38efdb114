"""Tell where a standalone model comes from: a script, a function, a saved file or an object."""

import ast
import contextlib
import os
import re
from pathlib import Path
from typing import Any

from bothways.core.captured import ModelReference
from bothways.core.errors import BadInput, brief
from bothways.core.paths import existing
from bothways.solvers.loading import in_file


def from_word(word: str) -> ModelReference | None:
    """None if the word names a puzzle's file."""
    if not os.path.exists(os.path.expanduser(word)) and re.search(r"\.py:[^/\\]*$", word):
        return ModelReference(name=word, function=in_file(word))
    if _holds_puzzle(existing(word)):
        return None
    if word.endswith(".py"):
        return ModelReference(name=word, script=word)
    return ModelReference(name=word, saved=word)


def from_object(given: Any) -> ModelReference:
    if type(given).__name__ == "CpModel" or hasattr(given, "export_to_file"):
        return ModelReference(name=given.name or "model", text=str(given.proto))
    if not callable(given) or isinstance(given, type):
        expected = "a puzzle's name, a file, a Puzzle, a CpModel or a function that builds one"
        raise BadInput(f"expected {expected}, not {brief(given)}")
    from bothways.solvers.pickling import Pickled

    name = getattr(given, "__name__", "model").strip("<>")
    return ModelReference(name=name, function=Pickled.of(given))


def patterns_in(text: str) -> tuple[str, ...]:
    """`x[0,1],y*` is two patterns."""
    return tuple(filter(None, map(str.strip, re.findall(r"(?:[^,[(]|[\[(][^\])]*[\])]?)+", text))))


def _holds_puzzle(path: Path) -> bool:
    """Told from the text, since a script must not run here. Its PUZZLE could well be a sudoku."""
    trees = _with_neighbours(path, {})

    def binds(tree: ast.AST) -> bool:
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id == "PUZZLE":
                return True
            if isinstance(node, ast.alias) and (node.asname or node.name) == "PUZZLE":
                return True
        return False

    starred = any(
        isinstance(node, ast.alias) and node.name == "*"
        for node in ast.walk(trees.get(path, ast.Pass()))
    )
    candidates = trees.values() if starred else [trees.get(path, ast.Pass())]
    return any(map(_uses_our_puzzles, trees.values())) and any(map(binds, candidates))


def _uses_our_puzzles(tree: ast.AST) -> bool:
    """To import bothways is not enough, for a script may do that to test its model."""
    ours = [name for name in _imports(tree) if name.startswith("bothways")]
    named = {getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "attr")}
    return any("puzzle" in name.lower() for name in ours) or bool(ours and "Puzzle" in named)


def _with_neighbours(path: Path, trees: dict[Path, ast.AST]) -> dict[Path, ast.AST]:
    with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        if path not in trees and path.stat().st_size < 5_000_000:
            trees[path] = ast.parse(path.read_bytes())
            for name in _imports(trees[path]):
                home = next(iter(trees)).parent.joinpath(*name.split("."))
                _with_neighbours(home.with_suffix(".py"), trees)
                _with_neighbours(home / "__init__.py", trees)
    return trees


def _imports(tree: ast.AST) -> list[str]:
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base = f"{node.module}." if isinstance(node, ast.ImportFrom) and node.module else ""
            names += [base + alias.name for alias in node.names] + ([base[:-1]] if base else [])
    return names
