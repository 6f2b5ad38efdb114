"""Circuits and routes. Their helper variables are local, and the arcs fix every one of them."""

from collections.abc import Iterator, Sequence

from bothways.model.form import Circuit, Routes
from bothways.model.form.expressions import Linear, total
from bothways.model.minizinc.page import Page, listed, members
from bothways.model.minizinc.sums import within


def circuit(page: Page, rule: Circuit, only_if: Sequence[Linear]) -> str:
    """CP-SAT has a literal for each arc, and MiniZinc a successor for each node."""
    nodes = sorted({node for arc in rule.arcs for node in arc})
    if not nodes:
        return "true"
    n, number = len(nodes), {node: at for at, node in enumerate(nodes, 1)}
    leaving: dict[int, dict[int, list[Linear]]] = {at: {} for at in number.values()}
    for (tail, head), literal in zip(rule.arcs, rule.parts):
        if page.bounds(literal)[1]:
            leaving[number[tail]].setdefault(number[head], []).append(literal)
    if not all(leaving.values()):
        return page.only_if(only_if, "false")
    successor, links = page.names.fresh("successor"), []
    for tail, heads in leaving.items():
        links.append(f"{successor}[{tail}] in {members(heads)}")
        for head, (literal, *parallel) in heads.items():
            taken = f"{successor}[{tail}] = {head}"
            if parallel:
                links.append(f"{page.sum(total([literal, *parallel]))} = bool2int({taken})")
            else:
                links.append(f"{page.literal(literal)} <-> {taken}")
    may_skip = any(tail in heads for tail, heads in leaving.items())
    tour = page.call("subcircuit" if may_skip else "circuit", successor)
    idle = f"{successor} = {listed([*range(2, n + 1), 1])}"
    helper = f"array[1..{n}] of var 1..{n}: {successor}"
    return _let(helper, [tour, *_switched(page, only_if, links, idle)])


def routes(page: Page, rule: Routes, only_if: Sequence[Linear]) -> Iterator[str]:
    """Each stop is one further from node 0 than the last, so no cycle can miss that node."""
    if not rule.arcs:
        return
    for degree in rule.degrees():
        yield page.only_if(only_if, within(page, degree))
    last, stop = max(map(max, rule.arcs)), page.names.fresh("stop")
    links = [f"{stop}[0] = 0"]
    for (tail, head), literal in zip(rule.arcs, rule.parts):
        if head:
            value = "0" if tail == head else f"{stop}[{tail}] + 1"
            links.append(page.only_if([literal], f"{stop}[{head}] = {value}"))
    helper = f"array[0..{last}] of var 0..{last}: {stop}"
    yield _let(helper, _switched(page, only_if, links, idle=f"sum({stop}) = 0"))


def _switched(page: Page, only_if: Sequence[Linear], links: list[str], idle: str) -> list[str]:
    """While the rule is switched off, `idle` pins the helpers."""
    if not only_if:
        return links
    on = [page.only_if(only_if, f"({link})") for link in links]
    return [*on, f"not ({page.all_true(only_if)}) -> {idle}"]


def _let(helper: str, conditions: Sequence[str]) -> str:
    return f"let {{ {helper} }} in forall([\n  " + ",\n  ".join(conditions) + "\n])"
