"""A model's solution by variable name, with families such as `x[2,3]` or `x_2_3` as tables."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, cycle, islice
from typing import Any, NamedTuple

WIDTH = 76
LONG = 400  # a longer family of 0s with a few 1s, such as the arcs of a tour, lists its 1s
FEWEST_WORDED = 4  # fewer names than this may start with the same word by chance

Index = tuple[str, ...]
Family = dict[Index, str]


class Member(NamedTuple):
    at: int  # in the solution
    name: str
    indices: Index


def layout(names: Sequence[str], values: Sequence[Any]) -> str:
    singles, blocks = list[str](), list[str]()
    for pattern, members in _families(names).items():
        family = {index: str(values[at]) for at, _, index in members}
        ones = [name for at, name, _ in members if values[at] == 1]
        binary = set(family.values()) <= {"0", "1"}
        if binary and len(members) > max(LONG, 10 * len(ones)):
            title = _title(pattern, members[0].indices, 0)
            but = f", except that these are 1:\n{_wrapped(ones)}" if ones else " throughout"
            blocks.append(f"{title} is 0{but}")
        elif len(family) == len(members) > 1 and _is_dense(family):
            blocks += _tables(pattern, family)
        else:
            singles += [f"{name} = {values[at]}" for at, name, _ in members]
    return "\n\n".join(filter(None, [_wrapped(singles), *blocks]))


def _wrapped(items: list[str]) -> str:
    text = "   ".join(item.replace(" ", "\0") for item in items)
    wrapped = textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)
    return wrapped.replace("\0", " ")


def _families(names: Sequence[str]) -> dict[str, list[Member]]:
    """CP-SAT lets variables share a name, so those are numbered: `b #1`, `b #2`."""
    times, seen = Counter(names), Counter[str]()
    worded = _worded(times)
    families: dict[str, list[Member]] = {}
    for at, name in enumerate(names):
        pattern, index = worded.get(name) or _split(name)
        if times[name] > 1:
            seen[name] += 1
            nth = str(seen[name])
            name, pattern, index = f"{name} #{nth}", pattern + " #{}", (*index, nth)
        families.setdefault(pattern, []).append(Member(at, name, index))
    return families


def _worded(names: Iterable[str]) -> dict[str, tuple[str, Index]]:
    """In `works_Ann_Monday`, the indices are the words that vary among names that start alike."""
    alike: dict[tuple[str, int], list[list[str]]] = {}
    for name in names:
        if re.fullmatch(r"[^\W\d_]+(_[^\W\d_]+)+", name):
            words = name.split("_")
            alike.setdefault((words[0], len(words)), []).append(words)
    found: dict[str, tuple[str, Index]] = {}
    for group in (group for group in alike.values() if len(group) >= FEWEST_WORDED):
        varies = [len(set(column)) > 1 for column in zip(*group)]
        pattern = "_".join("{}" if free else word for word, free in zip(group[0], varies))
        found |= {"_".join(words): (pattern, tuple(compress(words, varies))) for words in group}
    return found


def _split(name: str) -> tuple[str, Index]:
    """`x[2,Mon]` gives `x[{},{}]`, and `shift_n0_d1` gives `shift_n{}_d{}`, with the indices."""
    text = name.replace("{", "{{").replace("}", "}}")
    if not any(map(str.isalpha, name)):  # such as the coin 0.05
        return text, ()
    if (brackets := re.fullmatch(r"([^\[(]*)[\[(](.*)[\])]", text)) and "{" not in text:
        index = tuple(re.findall(r"[^\[\](),'\s][^\[\](),']*", brackets[2]))
        return f"{brackets[1]}[{','.join(['{}'] * len(index))}]", index
    number = r"(?:(?<=[_ ])-)?\d+"
    return re.sub(number, "{}", text), tuple(re.findall(number, text))


def _title(pattern: str, index: Index, fixed: int) -> str:
    """Letters stand for the indices after the fixed ones, in braces if they would join a word."""
    joined = re.search(r"[^\W_]\{\}|\{\}[^\W_]", pattern)
    letters = islice(cycle("ijklmn"), len(index) - fixed)
    return pattern.format(*index[:fixed], *(f"{{{k}}}" if joined else k for k in letters))


def _is_dense(family: Family) -> bool:
    """A table that is nearly all holes says less than a list."""
    *_, rows, columns = [(), *map(set, zip(*family))]
    pages = len({index[:-2] for index in family})
    return pages * max(len(rows), 1) * len(columns) <= 6 * len(family)


def _tables(pattern: str, family: Family) -> Iterator[str]:
    """The last index runs across, the one before it down, and any others make separate tables."""
    depth = len(next(iter(family)))
    columns = _ordered([index[-1] for index in family])
    pages: dict[Index, dict[Index, Family]] = {}
    for index, value in family.items():
        pages.setdefault(index[:-2], {}).setdefault(index[-2:-1], {})[index[-1:]] = value
    for page, rows in pages.items():
        title = _title(pattern, (*page, *"ij"[:depth]), len(page))
        corner = "i" if depth == 1 else "i\\j"
        body = [
            [label, *(rows[(label,) if depth > 1 else ()].get((c,), ".") for c in columns)]
            for label in (_ordered([row[0] for row in rows]) if depth > 1 else [""])
        ]
        yield "\n".join([title, *_aligned([[corner, *columns], *body])])


def _ordered(labels: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(labels))
    numeric = all(re.fullmatch(r"-?[0-9]{1,18}", label) for label in distinct)
    return sorted(distinct, key=int) if numeric else distinct


def _aligned(cells: list[list[str]]) -> Iterator[str]:
    """A table that is too wide goes on underneath."""
    margin = max(len(row[0]) for row in cells)
    width = max(len(cell) for row in cells for cell in row[1:])
    across = max(1, (WIDTH - margin - 2) // (width + 1))
    for start in range(1, len(cells[0]), across):
        for at, row in enumerate(cells):
            part = " ".join(cell.rjust(width) for cell in row[start : start + across])
            yield f"{row[0]:>{margin}} | {part}"
            if not at:
                yield f"{'-' * margin}-+-{'-' * len(part)}"
