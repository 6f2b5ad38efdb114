"""From a finished search to a report, for functions and programs alike."""

from typing import Any

from bothways._check.result import CheckReport
from bothways._check.search import LARGEST, Search
from bothways._words import counted, number


def conclude(
    search: Search[Any], heading: str, against: str, interrupted: bool, **failure: Any
) -> CheckReport:
    """`failure` holds the fields that describe the counterexample, if there is one."""
    notes = tuple(f"Some instances were left out: {why}." for why in sorted(search.skipped))
    if search.tried and search.reached < LARGEST:
        notes += (
            f"Time allowed only sizes up to {search.reached} on a scale of {LARGEST}. "
            "A larger --budget and --timeout go further.",
        )
    common: dict[str, Any] = {
        "tried": search.tried,
        "without_solution": search.empty,
        "notes": () if failure else notes,
        "_heading": heading,
        "_interrupted": interrupted,
    }
    if failure:
        finding = (
            f"It fails. This is the smallest case found, after {counted(search.tried, 'instance')}."
        )
        return CheckReport(verdict="disagree", _finding=finding, **common, **failure)
    if interrupted or not search.tried:
        why = "interrupted" if interrupted else "no instance could be tried"
        return CheckReport(verdict="inconclusive", _finding=f"Nothing is proved: {why}.", **common)
    finding = (
        f"It is right on all {counted(search.tried, 'instance')} tried, of which "
        f"{number(search.empty)} had no solution.\nThe answers came from {against}."
    )
    return CheckReport(verdict="agree", _finding=finding, **common)
