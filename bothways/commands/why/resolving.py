"""From the names, values and lines that a user gives, to a model's variables and constraints."""

import numbers
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from bothways.commands.why.plans import Entry
from bothways.core.errors import BadInput, brief, unknown
from bothways.core.faults import Line
from bothways.model.inspection import MOST_NAMED, Inspection
from bothways.text.phrases import listed

Place = tuple[str, int]  # a file, or "" for the model's own, and the number of a line

_TRUTHS = {"true": 1, "false": 0}
_WHOLE = re.compile(r"([-+]?[0-9]{1,100})(?:[.,]0+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}([., ][0-9]{3})+")


class Variables:
    """A model's variables, by the names that its reports give them."""

    def __init__(self, model: Inspection) -> None:
        self._model = model
        self._exact: dict[str, set[int]] = defaultdict(set)
        self._loose: dict[str, set[int]] = defaultdict(set)
        for each in [*model.every(), *(model.captured.returned or ())]:
            if each.is_variable:
                self._exact[each.name].add(each.terms[0][0])
                self._loose[_loosely(each.name)].add(each.terms[0][0])

    def is_name(self, text: str) -> bool:
        return _loosely(text) in self._loose

    def is_value(self, text: str) -> bool:
        labels = map(str, self._model.captured.labels or ())
        return bool(re.fullmatch(r"[-+\u2212]?\d[\d.,]*", text)) or (
            text.lower() in _TRUTHS or text in labels
        )

    def values(self, entries: Iterable[Entry]) -> dict[int, int]:
        """By variable, as the model numbers them."""
        found: dict[int, int] = {}
        for entry in entries:
            try:
                variable = self._variable(entry.name)
                if entry.value is not None:
                    value = self._number(variable, entry)
                    if found.setdefault(variable, value) != value:
                        raise BadInput(f"{entry.name} already has another value")
            except BadInput as why:
                raise BadInput(f"{entry.place}: {why}") from None
        return found

    def _variable(self, name: str) -> int:
        match list(self._exact.get(name) or self._loose.get(_loosely(name), set())):
            case [variable]:
                return variable
            case []:
                raise unknown("variable", name, self._exact, most=MOST_NAMED)
        raise BadInput(f"several variables are called {brief(name)}; give each its own name")

    def _number(self, variable: int, entry: Entry) -> int:
        value = entry.value
        if labels := self._model.labels_of(variable):
            found = [at for at, label in enumerate(labels) if label == value]
            if found := found or [at for at, label in enumerate(labels) if str(label) == value]:
                return found[0]
            raise unknown("value", str(value), map(str, labels), most=MOST_NAMED)
        if isinstance(value, str):
            text = value.strip().replace("\u2212", "-").lower()
            if _THOUSANDS.fullmatch(text):
                advice = "write it with no thousands separator and no decimals"
                raise BadInput(f"{entry.name} is {text}, which is ambiguous; {advice}")
            whole = _WHOLE.fullmatch(text)
            value = int(whole[1]) if whole else _TRUTHS.get(text)
        elif hasattr(value, "item") and getattr(value, "ndim", None) == 0:  # one of NumPy's
            value = value.item()
        if isinstance(value, numbers.Real) and value % 1 == 0:
            return int(value // 1)  # type: ignore[call-overload,no-any-return]
        raise BadInput(f"{entry.name} needs a whole number, and not {brief(entry.value)}")


def _loosely(name: str) -> str:
    """Spaces don't count, and a file's text has been normalised."""
    return "".join(unicodedata.normalize("NFKC", name).split())


def constraints_at(places: Sequence[Place], model: Inspection, label: str) -> list[int]:
    """Those that these lines add, by themselves or through a function that they call."""
    added: dict[Place, list[int]] = defaultdict(list)
    for constraint in range(len(model.proto.constraints) if places else 0):
        line: Line | None = model.captured.origins.of_constraint(constraint)
        for each in (line, *line.called_from) if line else ():
            added[each.file, each.number].append(constraint)
    kept: set[int] = set()
    for file, number in places:
        typed = f"{label} {file}:{number}" if file else f"{label} {number}"
        in_file = [place for place in added if not file or _is_file(file, place[0])]
        match [place for place in in_file if place[1] == number]:
            case [place]:
                kept.update(added[place])
            case [] if in_file:
                nearest = min((n for _, n in in_file), key=lambda n: abs(n - number))
                raise BadInput(f"{typed}: that line adds no constraint; the nearest is {nearest}")
            case []:
                raise BadInput(f"{typed}: no constraint is known to come from that file")
            case several:
                files = listed(sorted(f"{path}:{number}" for path, _ in several), "or")
                raise BadInput(f"{typed} could be {files}; say which")
    return sorted(kept)


def _is_file(typed: str, path: str) -> bool:
    """A report gives a file by its last name alone, so that will do."""
    return typed == os.path.basename(path) or os.path.realpath(typed) == os.path.realpath(path)
