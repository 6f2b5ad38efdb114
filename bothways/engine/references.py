"""A model by itself goes wherever a puzzle goes, as a puzzle with that one model and no checker."""

import ast
import contextlib
import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from bothways.core.captured import ModelReference
from bothways.core.errors import BadInput, brief
from bothways.core.paths import existing
from bothways.core.plain import Instance
from bothways.core.puzzle import Puzzle, Solver, Wording
from bothways.solvers.loading import in_file

WORDS = "arguments in order"  # a key of the instance that cannot be a parameter's name
LONGEST_NAME = 16  # with a backend's name after it, a longer one would break the table's rows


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


def as_puzzle(reference: ModelReference) -> Puzzle:
    def read(*words: str) -> Instance:
        if reference.function:
            return _arguments(words)
        if words and not reference.script:
            raise BadInput(f"{reference.name} is a saved model, and takes no arguments")
        return {WORDS: words} if words else {}

    short = re.split(r"[/\\:]", reference.name)[-1]
    short = short if reference.function else short.partition(".")[0]
    short = short if 0 < len(short) <= LONGEST_NAME else "model"
    usage = "[VALUE | NAME=VALUE]..." if reference.function else "[-- ITS ARGUMENTS]"
    wording = Wording(
        about="a model by itself", usage=usage, shape="its variables' values", repeats=" "
    )
    models = [Solver(short.replace("@", "_"), reference, "model")]
    return Puzzle(reference.name, read, models=models, wording=wording, reference=reference.name)


def reference_of(puzzle: Puzzle) -> ModelReference | None:
    return next((s.source for s in puzzle.solvers if isinstance(s.source, ModelReference)), None)


def adjusted(puzzle: Puzzle, patterns: tuple[str, ...], solve: int | None) -> Puzzle:
    """With `--vars` and `--solve`."""
    if reference := reference_of(puzzle):
        return as_puzzle(replace(reference, patterns=patterns, solve=solve))
    if patterns or solve not in (None, 1):
        raise BadInput(
            f"--vars and --solve are for a model by itself, and {puzzle.name} is a puzzle"
        )
    return puzzle


def patterns_in(text: str) -> tuple[str, ...]:
    """`x[0,1],y*` is two patterns."""
    return tuple(filter(None, map(str.strip, re.findall(r"(?:[^,[(]|[\[(][^\])]*[\])]?)+", text))))


def _arguments(words: tuple[str, ...]) -> Instance:
    def value(text: str) -> Any:
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(text)
        return text

    pairs = [re.fullmatch(r"(?:([^\W\d]\w*)=)?(.*)", word, re.DOTALL) for word in words]
    named = {pair[1]: value(pair[2]) for pair in pairs if pair and pair[1]}
    in_order = [value(pair[2]) for pair in pairs if pair and not pair[1]]
    return {WORDS: in_order, **named} if in_order else named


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
            names += [base + alias.name for alias in node.names] + [base[:-1]] * bool(base)
    return names
