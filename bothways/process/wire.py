"""What a child sends to the driver: only data, in frames of a limited size.

A child runs other people's code, so the driver never unpickles what it sends. A frame is
MessagePack, and reads back as plain values (core/plain.py). The driver then builds the type
that it expects from those, by that type's annotations, and refuses anything that does not fit.
"""

import dataclasses
import numbers
import struct
from collections.abc import Callable, Mapping, Sequence, Set
from enum import Enum
from fractions import Fraction
from functools import cache
from itertools import chain
from types import NoneType, UnionType
from typing import IO, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgpack

from bothways.core.plain import FrozenDict, FrozenSet

DEEPEST = 100  # levels of nesting

_LENGTH = struct.Struct("<Q")
_HUGE_INTEGER = 0  # our one extension of MessagePack, whose own integers have 64 bits
_SET_KEY = b"set"  # a FrozenSet goes as a mapping from this key, for no plain value is bytes
_NESTING = {tuple, FrozenDict, FrozenSet}

Builder = Callable[[Any], Any]


class Malformed(Exception):
    """These bytes are not the message that was expected."""


def frame(value: object) -> bytes:
    body: bytes = msgpack.packb(value, default=_as_data, unicode_errors="surrogatepass")
    return _LENGTH.pack(len(body)) + body


def _as_data(value: Any) -> object:
    if isinstance(value, int):
        return msgpack.ExtType(
            _HUGE_INTEGER, value.to_bytes(value.bit_length() // 8 + 1, signed=True)
        )
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, Fraction):
        return value.numerator, value.denominator
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, FrozenSet):
        return {_SET_KEY: tuple(value)}
    if isinstance(value, Set | Sequence):
        return tuple(value)
    return type(value).__name__, *(getattr(value, f.name) for f in dataclasses.fields(value))


def next_frame(pipe: IO[bytes], most_bytes: Callable[[], int]) -> bytes:
    """The next frame's body. The limit is asked for once the frame has begun to arrive."""
    header = pipe.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        raise EOFError
    (length,) = _LENGTH.unpack(header)
    if length > most_bytes():
        raise Malformed(f"it is larger than the limit of {most_bytes() // 2**20} MB")
    if len(body := pipe.read(length)) < length:
        raise EOFError
    return body


def unpacked(body: bytes) -> Any:
    """Numbers and strings, nested in tuples, FrozenDicts and FrozenSets."""
    try:
        data = msgpack.unpackb(
            body,
            use_list=False,
            object_pairs_hook=_mapping_or_set,
            strict_map_key=False,
            ext_hook=lambda _, digits: int.from_bytes(digits, signed=True),
            timestamp=2,  # as an integer, and not as an object of the library's
            unicode_errors="surrogatepass",
        )
    except (TypeError, ValueError, RecursionError, msgpack.UnpackException):
        raise Malformed("it is not data") from None
    level = [data] if type(data) in _NESTING else []
    for _ in range(DEEPEST):
        parts = (chain(e, e.values()) if type(e) is FrozenDict else e for e in level)
        if not (level := [item for each in parts for item in each if type(item) in _NESTING]):
            return data
    raise Malformed(f"it is nested over {DEEPEST} levels deep")


def _mapping_or_set(pairs: Sequence[tuple[Any, Any]]) -> FrozenDict | FrozenSet:
    found = FrozenDict(pairs)
    return FrozenSet(_one_of((tuple,), found[_SET_KEY])) if _SET_KEY in found else found


def built(expected: Any, data: Any) -> Any:
    """The value of the expected type that this unpacked data stands for."""
    try:
        return _builder(expected)(data)
    except (TypeError, ValueError, ZeroDivisionError):
        raise Malformed("it has the wrong shape") from None


@cache
def _builder(expected: Any) -> Builder:
    """A builder raises TypeError or ValueError for data that does not fit."""
    origin, parts = get_origin(expected), get_args(expected)
    if expected is Any:
        return lambda data: data
    if origin in (Union, UnionType):
        return _first_that_fits([*map(_builder, parts)])
    if origin is Literal:
        return lambda data: parts[parts.index(data)]
    if origin is tuple and parts[-1] is not ...:
        return _row(parts)
    if origin in (dict, Mapping):
        pairs = _builder(list[tuple[parts]])  # type: ignore[valid-type]
        return lambda data: dict(pairs(tuple(_one_of((FrozenDict,), data).items())))
    if origin:
        return _collection(origin if origin in (list, set, frozenset) else tuple, parts[0])
    if expected is Fraction:
        pair = _row([int, int])
        return lambda data: Fraction(*pair(data))
    if expected in (None, NoneType, bool, int, float, str, bytes):
        types = (int, float) if expected is float else (expected or NoneType,)
        return lambda data: _one_of(types, data)
    return expected if issubclass(expected, Enum) else _record(expected)


def _one_of(types: tuple[type, ...], data: Any) -> Any:
    if type(data) not in types:
        raise TypeError
    return data


def _first_that_fits(builders: Sequence[Builder]) -> Builder:
    def build(data: Any) -> Any:
        for builder in builders[:-1]:
            try:
                return builder(data)
            except (TypeError, ValueError):
                continue
        return builders[-1](data)

    return build


def _row(parts: Sequence[Any]) -> Builder:
    builders = [*map(_builder, parts)]
    return lambda data: tuple(
        [build(item) for build, item in zip(builders, _one_of((tuple,), data), strict=True)]
    )


def _collection(container: type, part: Any) -> Builder:
    build_item = _builder(part)

    def build(data: Any) -> Any:
        is_ready = part is Any or {*map(type, data)} <= {part} & {int, str}
        items = _one_of((tuple,), data)
        return container(items if is_ready else map(build_item, items))

    return build


def _record(kind: Any) -> Builder:
    """For a named tuple or a dataclass. Its fields may be of its own type, so they are put off."""
    is_dataclass = dataclasses.is_dataclass(kind)
    names = [f.name for f in dataclasses.fields(kind)] if is_dataclass else kind._fields
    tag = [Literal[kind.__name__]] if is_dataclass else []

    @cache
    def row() -> Builder:
        hints = get_type_hints(kind)
        return _row([*tag, *(hints[name] for name in names)])

    return lambda data: kind(**dict(zip(names, row()(data)[len(tag) :])))
