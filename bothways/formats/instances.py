"""A puzzle's instances: from a command line's words, from Python or JSON, and from a file."""

import inspect
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from bothways.core.errors import BadInput, brief
from bothways.core.introspection import signature_of
from bothways.core.plain import Instance, as_tuples, jsonable, plain
from bothways.core.problem import Problem, parameters
from bothways.core.puzzle import Case, Puzzle
from bothways.formats.lines import Lines
from bothways.formats.values import whole
from bothways.problem.calls import guarded
from bothways.problem.rules import PuzzleRules

DEEPEST = 50  # levels of nesting in JSON


def usage(problem: Problem) -> str:
    def word(p: inspect.Parameter) -> str:
        name = p.name.upper() + ("..." if p.kind is p.VAR_POSITIONAL else "")
        if p.kind is p.KEYWORD_ONLY:
            name = f"--{p.name.replace('_', '-')}" + ("" if p.default is False else f" {name}")
        return name if p.default is p.empty else f"[{name}]"

    stated = signature_of(problem.read).parameters.values()
    return problem.wording.usage or " ".join(map(word, stated))


def from_words(puzzle: Problem, words: Sequence[str], options: Mapping[str, Any]) -> Case:
    signature = signature_of(puzzle.read)
    try:
        bound = signature.bind(*words, **options)
    except TypeError as error:
        problem = "too many arguments" if "too many" in str(error) else "an argument is missing"
        raise BadInput(f"{problem}; expected: {puzzle.name} {usage(puzzle)}") from None
    for name, given in bound.arguments.items():
        if signature.parameters[name].annotation in (int, "int"):
            several = isinstance(given, tuple)
            bound.arguments[name] = (
                [whole(g, name) for g in given] if several else whole(given, name)
            )
    with guarded(puzzle.name):
        found = puzzle.read(*bound.args, **bound.kwargs)
    return _as_case(puzzle, found, "read")


def from_python(problem: Problem, instance: object) -> Instance:
    """Checked, and in the form that solvers expect."""
    signature = parameters(problem)
    try:
        if not isinstance(instance, Mapping) or not all(isinstance(k, str) for k in instance):
            raise TypeError(f"this is {brief(instance)}")
        if signature:
            signature.bind(**instance)
    except TypeError as error:
        keys = f" with the keys {', '.join(signature.parameters)}" if signature else ""
        raise BadInput(f"an instance of {problem.name} is a dict{keys} ({error})") from None
    return _validated(problem, instance)


def from_caller(problem: Problem, instance: object) -> Case:
    """An instance, or the command line's arguments by name, such as {"graph": "myciel3"}."""
    try:
        checked = from_python(problem, instance)
    except BadInput as refusal:
        if not (isinstance(instance, Mapping) and (short := _as_arguments(problem, instance))):
            raise
        try:
            return from_words(problem, *short)
        except BadInput:
            own = getattr(parameters(problem), "parameters", {})
            if instance.keys() <= own.keys():
                raise refusal from None
            raise
    as_case = problem.conventions.as_case
    return as_case(**checked) if as_case else Case(checked)


def _as_arguments(
    problem: Problem, instance: Mapping[str, Any]
) -> tuple[list[str], dict[str, Any]] | None:
    """`n` stands for the first argument too, as the size of a board or of a list."""

    def word(value: Any) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)

    left, stated = dict(instance), list(signature_of(problem.read).parameters.values())
    if stated and "n" in left and "n" not in getattr(parameters(problem), "parameters", "n"):
        left.setdefault(stated[0].name, left.pop("n"))
    words, options = [], dict[str, Any]()
    for p in (p for p in stated if p.name in left):
        value = left.pop(p.name)
        if p.kind is not p.KEYWORD_ONLY and not isinstance(value, int | str):
            return None
        if p.kind is not p.KEYWORD_ONLY:
            words.append(str(value))
        elif type(p.default) is tuple:
            options[p.name] = [
                *map(
                    word,
                    value
                    if isinstance(value, Collection) and not isinstance(value, str)
                    else [value],
                )
            ]
        elif value is not None:
            options[p.name] = value if type(p.default) is bool else word(value)
    return None if left or not words else (words, options)


def from_json(text: str, as_is: bool = False, what: str = "--instance") -> Any:
    """A puzzle's solvers expect tuples. A model's function gets its lists and dicts `as_is`."""

    def depth(value: Any, left: int) -> None:
        if not left:
            raise RecursionError
        for item in value.values() if type(value) is dict else value if type(value) is list else ():
            depth(item, left - 1)

    try:
        depth(value := json.loads(text), DEEPEST)
    except RecursionError:
        raise BadInput(f"{what} is nested more than {DEEPEST} deep, which is the limit") from None
    except ValueError as error:
        raise BadInput(f"{what} is not JSON: {error}") from None
    if as_is or not isinstance(value, dict):
        return value
    return {key: as_tuples(plain(item)) for key, item in value.items()}


def from_lines(
    problem: Problem, lines: Lines, options: Mapping[str, Any]
) -> Iterator[Case | BadInput]:
    """At least one item. An error that ends the reading is the last."""
    assert problem.read_file
    empty, end = True, object()

    def place() -> str:
        return lines.place(lines.last)

    try:
        with guarded(place):
            items = iter(problem.read_file(lines, **options))
        while True:
            with guarded(place):
                item = next(items, end)
            if item is end:
                break
            empty = False
            yield item if isinstance(item, Case | BadInput) else _in_file(problem, item, lines)
        if empty:
            raise lines.error(lines.last, f"the file ends without an instance of {problem.name}")
    except BadInput as error:
        yield error


def as_words(problem: Problem, instance: Instance) -> list[str]:
    """The instance as the puzzle's own arguments where possible, and otherwise as JSON."""
    if isinstance(problem, Puzzle) and problem.wording.write:
        return list(PuzzleRules(problem, instance).ask(problem.wording.write, "write"))
    words = [str(value) for value in instance.values()]
    try:
        if from_words(problem, words, {}).instance == instance:
            return words
    except BadInput:
        pass
    return ["--instance", json.dumps(jsonable(instance))]


def _in_file(problem: Problem, item: object, lines: Lines) -> Case | BadInput:
    try:
        return Case(_as_case(problem, item, "read_file").instance, lines.place(lines.last))
    except BadInput as error:
        return lines.error(lines.last, error)


def _as_case(problem: Problem, found: object, reader: str) -> Case:
    if isinstance(found, Case):
        return found
    if not isinstance(found, Mapping):
        raise BadInput(f'{problem.name}: {reader} gave {brief(found)}, not a dict like {{"n": 4}}')
    return Case(_validated(problem, found))


def _validated(problem: Problem, instance: Instance) -> Instance:
    result = (
        PuzzleRules(problem, instance).ask(problem.validate, "validate")
        if problem.validate
        else None
    )
    if isinstance(result, str) or result is False:
        raise BadInput(f"{problem.name}: {result or f'{brief(instance)} is not a legal instance'}")
    return dict(result if isinstance(result, Mapping) else instance)
