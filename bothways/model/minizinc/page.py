"""A model's expressions in MiniZinc's spelling, and the library files that they have needed."""

from collections.abc import Iterable, Sequence

from bothways.model.form import Form
from bothways.model.form.expressions import Intervals, Linear
from bothways.model.minizinc.names import Identifiers
from bothways.model.minizinc.predicates import PREDICATES

BOOLEAN = ((0, 1),)
SHORT = 3  # a list as short as this is clearest written out


class Page:
    def __init__(self, form: Form) -> None:
        self.domains, self.names = form.domains, Identifiers(form.names)
        self.includes: set[str] = set()
        self.predicates: set[str] = set()
        self.booleans: set[int] = set()
        self._lines: dict[tuple[int, ...], str] = {}
        self._vectors = {d.variables: d for d in self.names.declared if len(d.axes) == 1}
        for declared in self.names.declared:
            self._lines.update(declared.lines())
            if self.hull(declared.variables) == BOOLEAN:
                self.booleans.update(declared.variables)

    def hull(self, variables: Iterable[int]) -> Intervals:
        """The domain that they share, or else one range that holds them all."""
        domains = {self.domains[variable] for variable in variables}
        if len(domains) == 1:
            return domains.pop()
        return ((min(each[0][0] for each in domains), max(each[-1][1] for each in domains)),)

    def bounds(self, part: Linear) -> tuple[int, int]:
        low = high = part.constant
        for variable, c in part.terms:
            ends = c * self.domains[variable][0][0], c * self.domains[variable][-1][1]
            low, high = low + min(ends), high + max(ends)
        return low, high

    def call(self, predicate: str, *arguments: object) -> str:
        """A global constraint, or one of our own predicates."""
        (self.predicates if predicate in PREDICATES else self.includes).add(predicate)
        return f"{predicate}({', '.join(map(str, arguments))})"

    def sum(self, part: Linear, plus: int = 0) -> str:
        variables = tuple(variable for variable, _ in part.terms)
        if len(variables) > SHORT and variables in self._lines and _all_ones(part):
            terms = [(1, f"sum({self._lines[variables]})")]
        else:
            terms = [(c, _times(abs(c), self.names[variable])) for variable, c in part.terms]
        if constant := part.constant + plus:
            leads = constant > 0 and all(c < 0 for c, _ in terms)  # 1 - x, and not -x + 1
            terms.insert(0 if leads else len(terms), (constant, str(abs(constant))))
        text = " ".join(f"{'-' if c < 0 else '+'} {term}" for c, term in terms) or "+ 0"
        return text[2:] if text[0] == "+" else f"-{text[2:]}"

    def factor(self, part: Linear) -> str:
        """The sum, in brackets unless it is a single variable or a natural number."""
        bare = part.is_variable or (not part.terms and part.constant >= 0)
        return self.sum(part) if bare else f"({self.sum(part)})"

    def array(self, parts: Iterable[Linear], plus: int = 0) -> str:
        """A list whose indices start at 1."""
        return listed(self.sum(part, plus) for part in parts)

    def collection(self, parts: Sequence[Linear]) -> str:
        """The shortest spelling of a list whose indices don't matter."""
        if len(parts) > SHORT and all(len(p.terms) == 1 and _all_ones(p) for p in parts):
            variables = tuple(part.terms[0][0] for part in parts)
            constants = [part.constant for part in parts]
            if variables in self._lines and not any(constants):
                return self._lines[variables]
            if (vector := self._vectors.get(variables)) and vector.name != "i":
                (axis,) = vector.axes
                for sign, slope in (("+", 1), ("-", -1)):
                    if constants == [slope * i for i in axis]:
                        return f"[{vector.name}[i] {sign} i | i in {span(axis)}]"
        return self.array(parts)

    def literal(self, literal: Linear) -> str:
        ((variable, sign),) = literal.terms
        if variable in self.booleans:
            return self.names[variable] if sign > 0 else f"not {self.names[variable]}"
        return f"({self.names[variable]} = {int(sign > 0)})"

    def all_true(self, literals: Iterable[Linear]) -> str:
        return all_of(map(self.literal, dict.fromkeys(literals)))

    def only_if(self, literals: Sequence[Linear], text: str) -> str:
        return f"{self.all_true(literals)} -> {text}" if literals and text != "true" else text


def all_of(conditions: Iterable[str]) -> str:
    return " /\\ ".join(each for each in conditions if each != "true") or "true"


def any_of(conditions: Iterable[str]) -> str:
    return " \\/ ".join(conditions) or "false"


def listed(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def matrix(rows: Iterable[Iterable[int]]) -> str:
    return f"[| {' | '.join(', '.join(map(str, row)) for row in rows)} |]"


def span(axis: range) -> str:
    return f"{axis[0]}..{axis[-1]}"


def members(values: Iterable[int]) -> str:
    return f"{{{', '.join(map(str, sorted(values)))}}}"


def domain(intervals: Intervals) -> str:
    if len(intervals) > 1 and all(high - low < SHORT for low, high in intervals):
        return members(value for low, high in intervals for value in range(low, high + 1))
    if len(intervals) == 1:
        return f"{intervals[0][0]}..{intervals[0][1]}"
    return " union ".join(f"({low}..{high})" for low, high in intervals)


def _all_ones(part: Linear) -> bool:
    return all(c == 1 for _, c in part.terms)


def _times(coefficient: int, name: str) -> str:
    return name if coefficient == 1 else f"{coefficient} * {name}"
