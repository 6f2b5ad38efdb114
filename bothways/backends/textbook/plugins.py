"""A user's own inference and orderings, as decisions of the lesson's strategy.

Her functions get the model's binary constraints, and fresh copies of everything. The search still
tests those constraints itself, so her inference can lose solutions, but cannot let in a wrong one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bothways.backends.textbook.lessons import csp, inference, search
from bothways.core.domains import Domains, read_domains
from bothways.core.errors import Misshapen, Unloadable, brief
from bothways.core.introspection import required_by, signature_of
from bothways.core.paths import is_library
from bothways.core.runs import StopReason
from bothways.core.sources import Function

Test = Callable[[int, int], bool]

_LESSON = Path(csp.__file__).parent

ARGUMENTS = ("domains", "constraints", "assignment", "variable")
ARITIES = {"infer": (2, 4), "select": (3,), "order": (4,)}  # how many of those each role takes


@dataclass(frozen=True)
class Plugin:
    name: str  # such as mine.py:ac3
    function: Function
    arity: int

    @classmethod
    def of(cls, role: str, name: str, function: Function) -> "Plugin":
        """An optional parameter is filled only if it must be, or has one of the usual names."""
        signature = signature_of(function)
        least = max(len(required_by(function)), len(signature.parameters.keys() & {*ARGUMENTS}))
        for arity in (arity for arity in ARITIES[role] if arity >= least):
            try:
                signature.bind(*ARGUMENTS[:arity])
            except TypeError:
                continue
            return cls(name, function, arity)
        wanted = " or ".join(f"({', '.join(ARGUMENTS[:arity])})" for arity in ARITIES[role])
        given = ", ".join(signature.parameters)
        raise Unloadable(f"{name} takes ({given}), but a function for {role}= takes {wanted}")

    def __call__(self, *arguments: Any) -> Any:
        try:
            answer = self.function(*arguments[: self.arity])
            return list(answer) if isinstance(answer, Iterator) else answer
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            raise Misshapen(f"{self.name} crashed", StopReason.CRASH) from _at_her_line(error)


def _at_her_line(error: BaseException) -> BaseException:
    """Its traceback ends in her code, even if she has called a test of ours with a wrong value."""
    last, step = None, error.__traceback__
    while step:
        file = step.tb_frame.f_code.co_filename
        last = last if is_library(file) or Path(file).parent == _LESSON else step
        step = step.tb_next
    if last and error.__traceback__:
        last.tb_next, error.__traceback__ = None, error.__traceback__.tb_next
    return error


@dataclass(eq=False)
class Inferred(csp.Constraint):
    """What a pruning cites if her function made it. Any variable may have had a part in that."""

    by: str = ""  # her function
    failure: str = ""  # what it returned, if that was the reason for a dead end


class Plugged:
    """Her functions by role, fitted to one CSP. They know its variables by name."""

    def __init__(self, plugins: Mapping[str, Plugin], problem: csp.CSP, names: Sequence[str]):
        self._plugins = plugins
        self.names = _distinct(names)
        self._binary = {each for each in problem.constraints if len(each.scope) == 2}
        self._rest: dict[csp.CSP, csp.CSP] = {}
        tests: dict[tuple[str, str], list[Test]] = defaultdict(list)
        for each in filter(self._binary.__contains__, problem.constraints):
            x, y = (self.names[variable] for variable in each.scope)
            tests[x, y].append(each.holds)
            tests[y, x].append(_reversed(each.holds))
        self._constraints = {pair: _all_of(own) for pair, own in tests.items()}

    def into(self, strategy: search.Strategy) -> search.Strategy:
        decisions: dict[str, Any] = {
            "infer": lambda node, constraints: self._infer(strategy, node, constraints),
            "select": self._select,
            "order": self._order,
        }
        return replace(strategy, **{role: decisions[role] for role in self._plugins})

    def _infer(
        self, ours: search.Strategy, node: csp.Node, constraints: list[csp.Constraint]
    ) -> Iterator[csp.Pruning]:
        """Our inference has the other constraints. The two take turns until neither can go on."""
        binary = [each for each in constraints if each in self._binary]
        yield from inference.check(node, binary)
        rest = self._without_binary(node)
        due = [each for each in constraints if each not in self._binary]
        is_forward = self._plugins["infer"].arity == len(ARGUMENTS)
        is_her_turn = bool(binary) and not (is_forward and not node.parent)
        while True:
            for pruning in ours.infer(rest, due):
                yield pruning
                is_her_turn |= not is_forward
            if not is_her_turn:
                return
            prunings, is_her_turn = self._prunings(node), False
            yield from prunings
            due = [each for _, x, _ in prunings for each in rest.csp.constraints_on[x]]

    def _without_binary(self, node: csp.Node) -> csp.Node:
        """A view that shares the node's domains, so that `mac` does none of her work for her."""
        if node.csp not in self._rest:
            others = (each for each in node.csp.constraints if each not in self._binary)
            self._rest = {node.csp: csp.CSP(node.csp.domains, others)}
        return replace(node, csp=self._rest[node.csp])

    def _prunings(self, node: csp.Node) -> list[csp.Pruning]:
        plugin, latest = self._plugins["infer"], next(reversed(node.assignment or node.domains))
        domains, *others = self._arguments(node)
        answer = plugin(domains, *others, self.names[latest])
        try:
            narrowed = read_domains(answer, domains)
        except ValueError as error:
            raise Misshapen(f"{plugin.name} {error}") from None
        if narrowed is not None:
            return self._differences(node, narrowed)
        last = answer if isinstance(answer, Mapping) else domains
        if emptied := [x for x in node.domains if not last.get(self.names[x], True)]:
            return [(Inferred(list(node.domains), all, by=plugin.name), emptied[0], [])]
        cause = Inferred(list(node.domains), all, by=plugin.name, failure=brief(answer))
        return [(cause, latest, [])]

    def _differences(self, node: csp.Node, narrowed: Domains) -> list[csp.Pruning]:
        name, prunings = self._plugins["infer"].name, list[csp.Pruning]()
        cause = Inferred(list(node.domains), all, by=name)
        for x, domain in node.domains.items():
            if (left := narrowed.get(self.names[x])) is None:
                raise Misshapen(f"{name} gave no domain for {self.names[x]}")
            if added := left.difference(domain):
                raise Misshapen(f"{name} added {brief(added)} to the domain of {self.names[x]}")
            if len(left) < len(domain):
                prunings.append((cause, x, [value for value in domain if value in left]))
        return prunings

    def _select(self, node: csp.Node) -> csp.Variable:
        plugin = self._plugins["select"]
        answer = plugin(*self._arguments(node))
        for x in node.unassigned():
            if isinstance(answer, str) and self.names[x] == answer:
                return x
        raise Misshapen(f"{plugin.name} returned {brief(answer)}, which is not an open variable")

    def _order(self, node: csp.Node, variable: csp.Variable) -> list[csp.Value]:
        plugin, domain = self._plugins["order"], node.domains[variable]
        answer = plugin(*self._arguments(node), self.names[variable])
        values = list(answer) if isinstance(answer, Iterable) else []
        if len(values) != len(domain) or not all(value in values for value in domain):
            wanted = f"each value of {self.names[variable]} once: {brief(domain)}"
            raise Misshapen(f"{plugin.name} returned {brief(answer)}, and not {wanted}")
        return sorted(domain, key=values.index)

    def _arguments(self, node: csp.Node) -> tuple[Domains, dict[Any, Test], dict[str, int]]:
        return (
            {self.names[x]: set(domain) for x, domain in node.domains.items()},
            dict(self._constraints),
            {self.names[x]: value for x, value in node.assignment.items()},
        )


def _distinct(names: Sequence[str]) -> list[str]:
    """A model may leave a variable without a name, or give two the same one."""
    uses = Counter(names)
    usual = [
        name if name and uses[name] == 1 else f"{name or 'variable'} #{index}"
        for index, name in enumerate(names)
    ]
    return usual if len({*usual}) == len(usual) else _distinct(usual)


def _reversed(test: Test) -> Test:
    return lambda a, b: test(b, a)


def _all_of(tests: Sequence[Test]) -> Test:
    return tests[0] if len(tests) == 1 else lambda a, b: all(test(a, b) for test in tests)
