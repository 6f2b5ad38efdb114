"""The part of a replay's data that only a model has: variables, constraints and reasoning."""

from collections.abc import Mapping, Sequence
from typing import Any

from bothways.commands.explore.result import Reason, Trace
from bothways.core.plain import jsonable
from bothways.text.lines import source_line


def model_data(trace: Trace, labels: Mapping[int, Sequence[Any]]) -> dict[str, Any]:
    if trace.variables is None:
        return {}
    sources: dict[str, int] = {}

    def told(reason: Reason) -> dict[str, Any]:
        origins = trace.origins
        line = origins.of_constraint(reason.index) if reason.index >= 0 else None
        line = origins.objective if reason.is_bound else line
        text = "\ncalled from ".join(map(source_line, (line, *line.called_from))) if line else ""
        source = sources.setdefault(text, len(sources))
        bound = {"isBound": True} if reason.is_bound else {}
        plugin = {"isPlugin": True} if reason.is_plugin else {}
        return {"formula": reason.formula, "scope": reason.scope, "source": source} | bound | plugin

    data: dict[str, Any] = {
        "variables": [
            {"name": name, "place": jsonable(place), "domain": domain}
            | ({"labels": _words(labels[v], domain)} if v in labels else {})
            for v, (name, place, domain) in enumerate(trace.variables)
        ],
        "failures": list(map(told, trace.failures)),
        "failedAt": trace.failed_at,
        "constraints": list(map(told, trace.constraints)),
    }
    if log := trace.reasoning:
        data |= {
            "tries": log.tries,
            "moves": [(choice, removals, int(failed)) for choice, removals, failed in log.moves],
            "removals": list(log.removals),
            "reasons": list(map(told, log.reasons)),
            "retreats": log.retreats,
            "starts": log.starts,
        }
    return data | {"sources": list(sources)}


def _words(labels: Sequence[Any], domain: Sequence[tuple[int, int]]) -> dict[int, str]:
    return {value: str(labels[value]) for low, high in domain for value in range(low, high + 1)}
