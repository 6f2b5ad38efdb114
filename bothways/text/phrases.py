"""Numbers, times and lists, as people write them."""

import math
import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence

from bothways.text.shell import python, typed

_YEAR = 365 * 86400
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(words: str) -> str:
    """Users' text stays text: an escape sequence in it is shown, not obeyed."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], words.expandtabs(4))


def number(value: float) -> str:
    if abs(value) < 10**19:
        return f"{round(value):,}"
    return f"about 10^{len(str(int(value))) - 1}"


def roughly(value: float) -> str:
    """To two figures."""
    if value >= 1e15:
        return f"10^{math.log10(value):.0f}"
    for size, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if value >= size:
            return f"{float(f'{value / size:.2g}'):g} {name}"
    return number(float(f"{value:.2g}"))


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """A time to two or three figures, in the unit that suits it."""
    if seconds >= 1e9 * _YEAR:
        return f"10^{math.log10(seconds // _YEAR):.0f} years"
    units = ((2 * _YEAR, _YEAR, "years"), (172800, 86400, "days"), (7200, 3600, "h"))
    for least, size, unit in (*units, (120, 60, "min")):
        if seconds >= least:
            return f"{number(float(f'{seconds / size:.2g}'))} {unit}"
    value, unit = (seconds, "s") if seconds >= 0.9995 else (seconds * 1000, "ms")
    return f"{value:.{0 if value >= 9.95 else 1 if value >= 0.095 else 2}f} {unit}"


def ratio(value: float) -> str:
    return f"{value:.1f}×" if 1 < value < 9.95 else f"{number(value)}×"


def score(value: float) -> str:
    """An objective's value. A whole number is given in full."""
    return f"{value:,}" if isinstance(value, int) else f"{value:,.10g}"


def gap(incumbent: float | None, bound: float | None) -> str:
    """How much better the optimum may be, as a share of the incumbent. Only a proof gives 0%."""
    if incumbent is None or bound is None:
        return ""
    if incumbent == bound:
        return "0%"
    if abs(incumbent - bound) > 10 * abs(incumbent):
        return ">1,000%"
    share = 100 * abs(incumbent - bound) / abs(incumbent)
    return "<0.1%" if share < 0.1 else f"{share:,.{1 if share < 9.95 else 0}f}%"


def standing(incumbent: float | None, bound: float | None) -> str:
    """Where a search for an optimum stands: "best 114, bound 109, gap 4.4%"."""
    values = {"best": incumbent, "bound": bound}
    parts = [f"{name} {score(value)}" for name, value in values.items() if value is not None]
    return ", ".join([*parts, f"gap {gap(incumbent, bound)}"] if len(parts) == 2 else parts)


def listed(items: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joint} {last}" if others else last


def stretch(sizes: Sequence[int]) -> str:
    unbroken = len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]} to {sizes[-1]}" if unbroken else listed(sizes)


def program(*words: str) -> str:
    """The command that starts us as the user did, with these words, for the user's shell."""
    script = sys.argv[0]
    name = os.path.basename(script)
    if name == "compare.py":
        return typed([python(), script, *words])
    if name == "__main__.py":
        return typed([python(), "-m", "bothways", *words])
    off_the_path = name in ("bothways", "bothways.exe") and not shutil.which("bothways")
    return typed([script if off_the_path else "bothways", *words])


def task_options(task: str, unique: bool = False) -> list[str]:
    """The words that ask for this task on a command line."""
    words = [] if task == "all" else [f"--{task}"]
    return [*words, "--unique"] if unique else words
