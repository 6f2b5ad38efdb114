"""Plain values: tuples, dicts, numbers and strings, which can be compared, stored and shared."""

import numbers
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NoReturn

Instance = Mapping[str, Any]  # a solver's keyword arguments, without those left at their defaults
Solution = Any  # numbers and strings, nested in tuples and FrozenDicts


class FrozenSet(frozenset[Any]):
    """A set within a dict. It is written the same way on every run."""

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, in_order(self))) + "}" if self else "set()"


class FrozenDict(dict[Any, Any]):
    """A dict within a solution. It cannot be changed, and it compares as its sorted pairs do."""

    @cached_property
    def pairs(self) -> tuple[Any, ...]:
        return tuple(in_order([as_tuples(pair) for pair in self.items()]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict | tuple) and self.pairs == as_tuples(plain(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return bool(self.pairs < as_pairs(other))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.pairs)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a solution cannot be changed; work on a copy, such as dict(solution)")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


def plain(value: Any, in_dict: bool = False) -> Solution:
    """A snapshot that cannot change. Lists become tuples, and so do sets, except within a dict."""
    if type(value) in (int, str) or value is None:
        return value
    if isinstance(value, tuple | list):
        return tuple([item if type(item) is int else plain(item, in_dict) for item in value])
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        return plain(value.tolist())
    if isinstance(value, numbers.Integral) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if isinstance(value, str | float):
        return str.__str__(value) if isinstance(value, str) else float(value)
    if isinstance(value, Mapping):
        entries = {plain(key): plain(item, in_dict=True) for key, item in value.items()}
        return FrozenDict({key: entries[key] for key in in_order(entries)})
    if isinstance(value, set | frozenset):
        items = [plain(item) for item in value]
        return FrozenSet(items) if in_dict else tuple(in_order(items))
    if isinstance(value, Sequence):
        return plain(list(value), in_dict)
    return repr(value)  # whole, so that different objects stay different


def all_plain(batch: list[Any]) -> list[Solution]:
    """`plain` for each, with a short cut for the usual tuples of integers."""
    if set(map(type, batch)) <= {tuple} and set(map(type, chain.from_iterable(batch))) <= {int}:
        return batch
    return [plain(item) for item in batch]


def as_tuples(value: Solution) -> Solution:
    """The same with each dict as its sorted pairs, and each set as its sorted members."""
    if type(value) is tuple:
        return tuple([item if type(item) is int else as_tuples(item) for item in value])
    if type(value) is FrozenSet:
        return tuple(in_order([as_tuples(item) for item in value]))
    return as_pairs(value)


def as_pairs(solution: Solution) -> Solution:
    """A dict's sorted pairs. Anything else stays as it is."""
    return solution.pairs if type(solution) is FrozenDict else solution


def flattened(solution: Solution) -> Iterator[Any]:
    if isinstance(solution, tuple | FrozenDict):
        for part in as_pairs(solution):
            yield from flattened(part)
    else:
        yield solution


def is_immutable(value: Any) -> bool:
    if type(value) in (tuple, frozenset):
        return all(map(is_immutable, value))
    return value is None or type(value) in (int, bool, float, str, bytes, range)


def jsonable(value: Any) -> Any:
    if isinstance(value, int):  # most values are, and the test for a Mapping is slow
        return value
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return jsonable(in_order(value))
    if isinstance(value, tuple | list):
        return [jsonable(item) for item in value]
    if isinstance(value, float) and value - value != 0:  # JSON has no NaN and no infinity
        return repr(value)
    return value if value is None or isinstance(value, float | str) else repr(value)


def in_order(items: Any) -> list[Any]:
    """Sorted, even when numbers and strings are mixed."""
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)
