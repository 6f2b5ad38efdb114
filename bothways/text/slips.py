"""Slips in a model's source, for people and for programs."""

from typing import Any

from bothways.core.faults import DecidedByPython, Slip
from bothways.text.phrases import listed, number

_TIMES = {2: "twice", 3: "three times", 4: "four times", 5: "five times"}


def sentence(slip: Slip) -> str:
    if isinstance(slip, DecidedByPython):
        if not slip.links:
            return (
                "Python evaluated a comparison here before the model saw it, because of `and`, "
                "`or` or `not`, so the model did not get what the line says. Add each comparison "
                "by itself, with only_enforce_if for alternatives:"
            )
        share = "half" if slip.links == 2 else "one link"
        return (
            f"Only {share} of this chained comparison reached the model, because Python evaluated "
            "it first. Add each comparison by itself:"
        )
    values = listed(f"{name} = {value}" if value else name for name, value in slip.variables)
    cure = ", ".join(f"{name}={name}" for name, _ in slip.variables)
    last, them = ("values", "them") if slip.variables[1:] else ("value", "it")
    what = (
        f"the same constraint {_TIMES.get(slip.times, f'{number(slip.times)} times')}. Its"
        if slip.identical
        else f"{number(slip.times)} constraints. Their"
    )
    return (
        f"This line added {what} functions run after the loop, so they all see only the last "
        f"{last}: {values}. Bind {them} in the function's parameters, as in `{cure}`:"
    )


def as_dict(slip: Slip) -> dict[str, Any]:
    kind = "evaluated_comparison" if isinstance(slip, DecidedByPython) else "late_binding"
    place = {"file": slip.line.file, "line": slip.line.number, "source": slip.line.source}
    return {"kind": kind, **place, "message": sentence(slip).removesuffix(":") + "."}
