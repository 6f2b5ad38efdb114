"""Send a worker a function that has no file to load it from, such as one in a notebook."""

import functools
import io
import linecache
import marshal
import pickle
import sys
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

import cloudpickle

from bothways.core.errors import BadInput
from bothways.core.paths import is_library
from bothways.core.sources import Function
from bothways.solvers.loading import first_line

_Cached = type(functools.cache(print))


@dataclass(frozen=True)
class Pickled:
    payload: bytes = field(repr=False)
    path: tuple[str, ...]  # the caller's sys.path, for the modules that the function uses

    @classmethod
    def of(cls, function: Function) -> "Pickled":
        """By value where possible: importing the function's module would run all of it again."""
        module = sys.modules.get(getattr(function, "__module__", None) or "__main__")
        file = getattr(module, "__file__", None)
        try:
            if module and file and not is_library(file):
                cloudpickle.register_pickle_by_value(module)
                try:
                    return cls(dumps(function), tuple(sys.path))
                except (TypeError, pickle.PicklingError):
                    pass
                finally:
                    cloudpickle.unregister_pickle_by_value(module)
            return cls(dumps(function), tuple(sys.path))
        except (TypeError, pickle.PicklingError) as error:
            name = getattr(function, "__name__", "this solver")
            raise BadInput(
                f"{name} uses something that cannot be sent to another process ({error}); "
                "create that inside the function"
            ) from None

    @property
    def family(self) -> object:
        return self

    def load(self) -> Function:
        return _load(self)

    def idea(self) -> str:
        return first_line(self.load())

    def forget(self) -> None:
        _load.cache_clear()


@functools.cache  # once, so that the function keeps its state between calls as it would at home
def _load(source: Pickled) -> Function:
    sys.path[:0] = [entry for entry in source.path if entry not in sys.path]
    function: Function = pickle.loads(source.payload)
    return function


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # cloudpickle forgets where code came from, and a notebook's cells are in no file anyway.
        if isinstance(value, CodeType):
            return _code, (marshal.dumps(value), linecache.getlines(value.co_filename))
        # A function under @cache is pickled by name, which a worker could not look up.
        if isinstance(value, _Cached) and not is_library(_file_of(value.__wrapped__)):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _code(marshalled: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if lines:  # with no time of change, linecache never looks for the file
        linecache.cache[code.co_filename] = (sum(map(len, lines)), None, lines, code.co_filename)
    return code


def _file_of(function: Any) -> str:
    return str(getattr(getattr(function, "__code__", None), "co_filename", sys.prefix))


def _cached(function: Function, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def dumps(function: Function) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(function)
    return buffer.getvalue()
