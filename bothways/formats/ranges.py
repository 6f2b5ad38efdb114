"""A range of sizes, such as 4..8, in place of one number."""

import re

from bothways.core.errors import BadInput
from bothways.core.plain import Instance

MOST_SIZES = 200
RANGE = re.compile(r"(\d{1,18})\.\.(\d{1,18})")


def sizes_in(text: str, step: int = 1) -> range:
    """Of the one range in this text."""
    if len(ranges := RANGE.findall(text)) != 1:
        raise BadInput(
            f"expected one range among the arguments, such as 4..8, and found {len(ranges)}"
        )
    first, last = map(int, ranges[0])
    if not 0 <= last - first < MOST_SIZES * step:
        raise BadInput(f"{first}..{last} must run upwards, over {MOST_SIZES} sizes at most")
    return range(first, last + 1, step)


def by_size(instance: Instance) -> dict[int | None, Instance]:
    """The instance at each size if one of its values is a range, and otherwise just itself."""
    ranged = {k: v for k, v in instance.items() if isinstance(v, str) and RANGE.fullmatch(v)}
    if not ranged:
        return {None: instance}
    sizes = sizes_in(" ".join(ranged.values()))
    return {size: {**instance, **dict.fromkeys(ranged, size)} for size in sizes}


def swept(instance: Instance) -> dict[int, Instance]:
    """The instance at each size. One value is a `range`, or has one in its text."""
    ranged = [
        (name, value)
        for name, value in instance.items()
        if isinstance(value, range) or (isinstance(value, str) and RANGE.search(value))
    ]
    if len(ranged) != 1:
        example = '{"n": range(4, 9)}'
        raise BadInput(f"expected one range in the instance, as in {example}; found {len(ranged)}")
    ((name, value),) = ranged
    sizes = value if isinstance(value, range) else sizes_in(value)
    if not sizes or sizes.step < 0 or sizes[MOST_SIZES:]:
        raise BadInput(f"{sizes} must run upwards, over {MOST_SIZES} sizes at most")
    is_whole = isinstance(value, range) or RANGE.fullmatch(value)
    return {k: {**instance, name: k if is_whole else RANGE.sub(str(k), str(value))} for k in sizes}
