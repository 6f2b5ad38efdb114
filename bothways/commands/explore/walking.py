"""Ways through a recorded tree."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from bothways.commands.explore.result import Trace

State = dict[Any, Any]  # a node's partial solution by position or key, or its variables' domains


class Tree:
    def __init__(self, trace: Trace) -> None:
        self.trace, self._entries = trace, list(trace.entries)
        self.children: dict[int, list[int]] = defaultdict(list)  # the roots are those of -1
        for node, parent in enumerate(trace.parents):
            self.children[parent].append(node)

    def changes(self, node: int) -> list[tuple[Any, ...]]:
        return [self._entries[entry] for entry in self.trace.changes[node]]

    def after(self, before: State, node: int) -> State:
        state = dict(before)
        for key, *value in self.changes(node):
            if value:
                state[key] = value[0]
            else:
                del state[key]
        return state

    def path(self, node: int) -> list[int]:
        nodes = []
        while node >= 0:
            nodes.append(node)
            node = self.trace.parents[node]
        return nodes[::-1]

    def state(self, node: int) -> State:
        state: State = {}
        for each in self.path(node):
            state = self.after(state, each)
        return state

    def descend(self, wanted: Callable[[State], bool]) -> Iterator[tuple[int, State]]:
        """In the search's order, each wanted node whose ancestors are all wanted too."""
        stack: list[tuple[int, State]] = [(root, {}) for root in reversed(self.children[-1])]
        while stack:
            node, before = stack.pop()
            if wanted(state := self.after(before, node)):
                yield node, state
                stack += [(child, state) for child in reversed(self.children[node])]
