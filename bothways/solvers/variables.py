"""The variables that a running search can change, and how to put one back as it was."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from types import FrameType, FunctionType, ModuleType
from typing import Any

from bothways.core.paths import is_library

Container = list[Any] | deque[Any] | bytearray | set[Any] | dict[Any, Any]
Fact = tuple[int, Hashable, Hashable]  # a container's id, a place in it, and what is there

_SCALARS = {int, bool, float, str, type(None)}


@dataclass(frozen=True)
class Variable:
    read: Callable[[], Any]
    write: Callable[[Any], None]


class Snapshot:
    """A variable's value. It goes back into the same containers, for others may refer to them."""

    def __init__(self, variable: Variable) -> None:
        self.variable, self._value = variable, variable.read()
        self._copies: list[tuple[Container, Any]] = [
            (each, each.copy()) for each in _containers(self._value)
        ]

    def differences(self) -> set[Fact]:
        """What has gone from it since, and what has come."""
        values = (self._value, self.variable.read())
        facts: set[Fact] = {(0, None, _identity(values[0]))} ^ {(0, None, _identity(values[1]))}
        for container, copy in self._copies:
            if container != copy:
                facts |= {(id(container), *entry) for entry in _entries(container) ^ _entries(copy)}
        return facts

    def restore(self) -> None:
        self.variable.write(self._value)
        for container, copy in self._copies:
            container.clear()
            if isinstance(container, dict | set):
                container.update(copy)
            else:
                container.extend(copy)


def variables_of(frame: FrameType) -> dict[str, Variable]:
    """A call's own, the globals, those in its helpers' closures, and attributes of all these."""
    found = {**_held_in(frame.f_globals), **_held_in(frame.f_locals)}
    for value in [variable.read() for variable in found.values()]:
        if isinstance(value, FunctionType) and not is_library(value.__code__.co_filename):
            for name, cell in zip(value.__code__.co_freevars, value.__closure__ or ()):
                with suppress(ValueError):  # it is not assigned yet
                    _ = cell.cell_contents
                    where = (cell, "cell_contents")
                    own = Variable(partial(getattr, *where), partial(setattr, *where))
                    found.setdefault(name, own)
    for name, variable in [*found.items()]:
        if _is_object(value := variable.read()):
            found |= {f"{name}.{key}": each for key, each in _held_in(vars(value)).items()}
    return {
        name: variable
        for name, variable in found.items()
        if not (callable(value := variable.read()) or isinstance(value, ModuleType))
        and not _is_object(value)
    }


def _held_in(scope: Any) -> dict[str, Variable]:
    return {
        name: Variable(partial(scope.get, name), partial(scope.__setitem__, name))
        for name in scope
        if not name.startswith("__")
    }


def _is_object(value: Any) -> bool:
    return hasattr(value, "__dict__") and not (
        callable(value) or isinstance(value, ModuleType | list | deque | set | dict)
    )


def _containers(value: Any) -> Iterator[Container]:
    unseen, seen = [value], set()
    while unseen:
        if id(each := unseen.pop()) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, list | deque | bytearray | set | dict):
            yield each
        if isinstance(each, list | deque | tuple | dict):
            items = each.values() if isinstance(each, dict) else each
            unseen += [item for item in items if type(item) not in _SCALARS]
        elif _is_object(each):
            unseen.append(vars(each))


def _entries(container: Container) -> set[tuple[Hashable, Hashable]]:
    if isinstance(container, set):
        return {(item, True) for item in container}
    pairs = container.items() if isinstance(container, dict) else enumerate(container)
    return {(place, _identity(item)) for place, item in pairs}


def _identity(value: Any) -> Hashable:
    try:
        hash(value)
    except TypeError:
        return id(value)
    return value  # type: ignore[no-any-return]
