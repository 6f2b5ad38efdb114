"""Turn a python-constraint `Problem` into a CpModel, so that every backend can run it."""

import ast
import contextlib
import math
import operator
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, pairwise, permutations, product, repeat
from numbers import Integral, Real
from typing import Any
from unittest import mock

import constraint as library
from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from bothways.core.captured import Shown
from bothways.core.errors import BadInput, brief
from bothways.core.faults import LateBinding
from bothways.core.plain import flattened, plain
from bothways.core.sources import Function
from bothways.core.tracebacks import describe
from bothways.model.capture.linear_strings import as_linear
from bothways.model.capture.origins import NOWHERE, Locator, Site, Span, calls_on, line_at
from bothways.model.capture.slips import Closure, are_equal, late_binding
from bothways.text.phrases import number

LARGEST_TABLE = 2_000_000  # combinations of values to try, for one constraint
LONGEST_FORBIDDEN = 100_000
DECIMALS = 10**6  # the library rounds a sum to ten places, so sums of these are exact there too
_STATED = ("_variables", "_constraints", "_str_constraints")  # the library has no way to ask
_SUMS = {"ExactSum": operator.eq, "MaxSum": operator.le, "MinSum": operator.ge}


@contextlib.contextmanager
def watching() -> Iterator[None]:
    """Note the line of each of a problem's variables and constraints."""
    locate = Locator().site

    def noted(name: str) -> Any:
        method = getattr(library.Problem, name)

        def call(problem: Any, *arguments: Any, **named: Any) -> None:
            method(problem, *arguments, **named)
            site, sites = locate(), vars(problem).setdefault("bothways_sites", {})
            for field in _STATED:
                items, known = getattr(problem, field), sites.setdefault(field, [])
                new = items[len(known) :] if field == "_constraints" else ()
                closures = [*map(_closure, new)] or [None] * (len(items) - len(known))
                known[len(items) :] = [(site, closure) for closure in closures]

        return mock.patch.object(library.Problem, name, call)

    with noted("addVariable"), noted("addConstraint"), noted("reset"):
        yield


def _closure(stated: tuple[Any, Any]) -> Closure | None:
    rule, scope = stated
    return Closure.of(_function_of(rule), scope)


def _function_of(rule: Any) -> Function | None:
    return vars(rule)["_func"] if type(rule) is library.FunctionConstraint else None


def _late_bindings(added: Iterable[tuple[Site, Closure | None]]) -> Iterator[LateBinding]:
    by_line: dict[tuple[Span, ...], list[Closure]] = defaultdict(list)
    for (place, _), closure in added:
        if closure:
            by_line[place[:1]].append(closure)
    for place, closures in by_line.items():
        if (line := line_at(place)) and (slip := late_binding(line, closures)):
            yield slip


def as_model(problem: Any) -> tuple[CpModel, dict[str, Any]]:
    """The model, and the fields of `Captured` that say how it stands for the problem."""
    domains, constraints, strings = (getattr(problem, field) for field in _STATED)
    if not domains:  # the library says that this has no solution, and CP-SAT that it has one
        raise BadInput("the problem has no variables when it is solved; add them first")
    sites = vars(problem).get("bothways_sites", {})
    translation = _Translation(domains, constraints)
    calls, tabulated = calls_on(translation.model), set()
    calls.slips += _late_bindings(sites.get("_constraints", ()))
    for field, items, add in (
        ("_variables", domains, translation.add_variable),
        ("_constraints", constraints, translation.add_constraint),
        ("_str_constraints", strings, translation.add_string),
    ):
        noted = chain(sites.get(field, ()), repeat((NOWHERE, None)))
        for item, (site, closure) in zip(items, noted):
            before, place = len(calls.places), site[0]
            if closure:  # a table is slow to make, and a line's second copy of one adds nothing
                if (place, closure.identity) in tabulated:
                    continue
                tabulated.add((place, closure.identity))
            try:
                add(item)
            except BadInput as why:
                where = f"{os.path.basename(place[0][0])}, line {place[0][1]}: " if place else ""
                raise BadInput(f"{where}{why}", why.details) from None
            calls.move(before, site)
    reliances = tuple(
        (table, translation.distinct[group]) for table, group in translation.reliances
    )
    fields = {"labels": translation.labels, "returned": translation.own_variables()}
    return translation.model, fields | {"reliances": reliances}


def solution_reader(problem: Any) -> Callable[[Sequence[int]], dict[Any, Any]]:
    """A function from a solution of `as_model`'s model to the dict that the library would give."""
    meanings = _Translation(getattr(problem, _STATED[0]), ()).meanings()
    return lambda values: {key: own[value] for (key, own), value in zip(meanings.items(), values)}


def _untabulated(combination: dict[Any, Any], error: Exception) -> BadInput:
    """The library might never have tried this combination, so the script is not to blame."""
    line, traceback = describe(error)
    return BadInput(
        "bothways tries this constraint on every combination of values, even those that other "
        f"constraints rule out, and on {brief(combination)} it raises {line}; "
        "have it return False there",
        traceback,
    )


def _made_whole(numbers: list[Any]) -> list[int] | None:
    """Short decimals, such as prices, times their common denominator."""
    if not all(isinstance(each, Real) and math.isfinite(each) for each in numbers):
        return None
    exact = [Fraction(int(each) if isinstance(each, Integral) else str(each)) for each in numbers]
    scale = math.lcm(*(each.denominator for each in exact))
    return None if DECIMALS % scale else [int(each * scale) for each in exact]


def _is_plain_integer(value: Any) -> bool:
    """NumPy's smaller integers wrap round, so their sums are not linear."""
    return isinstance(value, int) or getattr(value, "dtype", None) == "int64"


class _Numbering:
    """Numbers values in order of first appearance. They need not be hashable: lists are common."""

    def __init__(self, values: Iterable[Any]) -> None:
        self.values: list[Any] = []
        self._hashable: dict[Any, int] = {}
        self._by_id = {id(value): self._place(value) for value in values}

    def __getitem__(self, value: Any) -> int:
        return self._by_id[id(value)]

    def labels(self) -> tuple[Any, ...]:
        """Different values that are written alike must not pass for one."""
        labels, uses = [], Counter[Any]()
        for label in map(plain, self.values):
            uses[label] += 1
            labels.append(label if uses[label] == 1 else f"{label} #{uses[label]}")
        return tuple(labels)

    def _place(self, value: Any) -> int:
        new = len(self.values)
        try:
            place = self._hashable.setdefault(value, new)
        except TypeError:
            equal = (at for at, known in enumerate(self.values) if are_equal(known, value))
            place = next(equal, new)
        if place == new:
            self.values.append(value)
        return place


class _Translation:
    def __init__(self, domains: dict[Any, list[Any]], constraints: Sequence[Any]) -> None:
        self.model, numbering = CpModel(), _Numbering(chain(*domains.values()))
        self._variables: dict[Any, IntVar] = {}
        numeric = all(isinstance(v, Integral) and abs(int(v)) < 2**40 for v in numbering.values)
        self._number: Callable[[Any], int] = int if numeric else numbering.__getitem__
        self._domains = {key: self._distinct(values) for key, values in domains.items()}
        self.labels = None if numeric else numbering.labels()
        self.distinct: dict[object, int] = {}  # each all-different's place in the model
        self.reliances: list[tuple[int, object]] = []
        self._groups = {
            frozenset(scope or domains)
            for each, scope in constraints
            if type(each) is library.AllDifferentConstraint
        }

    def _distinct(self, values: Iterable[Any]) -> list[Any]:
        return list({self._number(value): value for value in values}.values())

    def meanings(self) -> dict[Any, dict[int, Any]]:
        """For each variable, in the model's order, the value that each number stands for."""
        return {key: {self._number(v): v for v in own} for key, own in self._domains.items()}

    def own_variables(self) -> tuple[Shown, ...]:
        return tuple(
            Shown(variable.name, ((variable.index, 1),), 0, tuple(flattened(plain(key))))
            for key, variable in self._variables.items()
        )

    def add_variable(self, key: Any) -> None:
        domain = Domain.from_values([self._number(value) for value in self._domains[key]])
        parts = key if isinstance(key, tuple) else (key,)
        name = key if isinstance(key, str) else f"x[{','.join(map(str, parts))}]"
        self._variables[key] = self.model.new_int_var_from_domain(domain, name)

    def add_constraint(self, stated: tuple[Any, Iterable[Any] | None]) -> None:
        rule, given = stated
        own = vars(rule) if hasattr(rule, "__dict__") else {}
        kind = type(rule).__name__.removesuffix("Constraint") * (
            type(rule).__module__.startswith("constraint")
        )
        if "target_var" in own:
            given = [*own.get("sum_vars", ()), *own.get("product_vars", ()), own["target_var"]]
        scope = list(given or self._domains)
        for key in scope:
            if key not in self._variables:
                raise BadInput(f"this constraint is on {brief(key)}, which is not a variable")
        if type(rule).__call__ is library.Constraint.__call__:
            raise BadInput(
                f"bothways reads a constraint by calling it, and {type(rule).__name__} "
                "has no __call__ of its own"
            )
        variables = [self._variables[key] for key in scope]
        if kind == "AllDifferent":
            self.distinct[frozenset(scope)] = self.model.add_all_different(variables).index
        elif kind == "AllEqual":
            for a, b in pairwise(variables):
                self.model.add(a == b)
        elif kind in ("InSet", "NotInSet"):
            for key in scope:
                self._table([key], lambda value: (value in own["_set"]) == (kind == "InSet"))
        elif kind in ("SomeInSet", "SomeNotInSet") and isinstance(own["_n"], Integral):
            inside = LinearExpr.sum([self._is_in(key, own["_set"]) for key in scope])
            found = inside if kind == "SomeInSet" else len(scope) - inside
            self.model.add(found == own["_n"] if own["_exact"] else found >= own["_n"])
        elif function := _function_of(rule):
            self._table(scope, function)
        elif not self._add_sum(kind, own, variables):
            self._table(scope, lambda *row: rule(scope, self._domains, dict(zip(scope, row))))

    def add_string(self, text: str) -> None:
        """It means what it does in Python, because the library reads some strings wrongly."""
        try:
            tree = ast.parse(text.strip(), mode="eval")
        except SyntaxError:
            raise BadInput(
                f"bothways reads a string as a Python expression, and {brief(text)} is not one"
            ) from None
        names = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
        scope = [name for name in dict.fromkeys(names) if name in self._variables]
        largest = {
            name: max(abs(int(value)) for value in self._domains[name])
            for name in scope
            if not self.labels and all(map(_is_plain_integer, self._domains[name]))
        }
        if (comparisons := as_linear(tree.body, largest)) is None:
            self._table(scope, eval(f"lambda {', '.join(scope)}: ({text.strip()})", {"math": math}))
        for each in comparisons or ():
            variables = [self._variables[name] for name in each.weights]
            total = LinearExpr.weighted_sum(variables, list(each.weights.values()))
            self.model.add(each.relation(total, each.limit))

    def _is_in(self, key: Any, values: Any) -> IntVar:
        """A helper that its variable fixes, so that it never changes a count."""
        helper = self.model.new_bool_var("")
        rows = [(self._number(value), int(value in values)) for value in self._domains[key]]
        self.model.add_allowed_assignments([self._variables[key], helper], rows)
        return helper

    def _add_sum(self, kind: str, own: dict[str, Any], variables: list[IntVar]) -> bool:
        if self.labels or (relation := _SUMS.get(kind.removeprefix("Variable"))) is None:
            return False
        target: IntVar | int = 1
        if kind.startswith("Variable"):
            *variables, target = variables
        weights = list(own.get("_multipliers") or [1] * len(variables))[: len(variables)]
        whole = _made_whole([own.get(f"_{kind.lower()}", 1), *weights])
        if len(weights) < len(variables) or not whole:
            return False
        self.model.add(relation(LinearExpr.weighted_sum(variables, whole[1:]), whole[0] * target))
        return True

    def _table(self, scope: list[Any], holds: Function) -> None:
        keys = list(dict.fromkeys(scope))
        rows, every_row = self._rows(keys)
        allowed: list[tuple[Any, ...]] = []
        forbidden: list[tuple[Any, ...]] = []
        for row in rows:
            try:
                values = row if keys == scope else [row[keys.index(key)] for key in scope]
                accepted = bool(holds(*values))
            except ArithmeticError:  # the library would not have got here, or it would have failed
                accepted = False
            except Exception as error:
                raise _untabulated(dict(zip(keys, row)), error) from None
            if accepted:
                allowed.append(row)
            elif every_row and len(forbidden) <= LONGEST_FORBIDDEN:
                forbidden.append(row)
        if not keys or not allowed:
            self.model.add(bool(allowed))
            return
        by_forbidding = every_row and len(forbidden) < min(len(allowed), LONGEST_FORBIDDEN)
        add = (
            self.model.add_forbidden_assignments
            if by_forbidding
            else self.model.add_allowed_assignments
        )
        numbered = [
            [self._number(v) for v in row] for row in (forbidden if by_forbidding else allowed)
        ]
        add([self._variables[key] for key in keys], numbered)

    def _rows(self, keys: list[Any]) -> tuple[Iterable[tuple[Any, ...]], bool]:
        """All the combinations or, if those are too many, all that an all-different leaves."""
        domains = [self._domains[key] for key in keys]
        if (size := math.prod(map(len, domains))) <= LARGEST_TABLE:
            return product(*domains), True
        if covering := [group for group in self._groups if group.issuperset(keys)]:
            values = self._distinct(chain(*domains))
            if (size := math.perm(len(values), len(keys))) <= LARGEST_TABLE:
                self.reliances.append((len(self.model.proto.constraints), covering[0]))
                sets = [set(map(self._number, domain)) for domain in domains]
                return (
                    row
                    for row in permutations(values, len(keys))
                    if all(map(operator.contains, sets, map(self._number, row)))
                ), False
        raise BadInput(
            f"bothways would make this constraint a table of {number(size)} rows, and the limit is "
            f"{LARGEST_TABLE:,}; split it into constraints on fewer variables"
        )
