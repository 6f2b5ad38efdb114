"""The verdict on two models. Neither is ever blamed."""

from bothways.commands.diff.result import Diff
from bothways.core.results import Verdict


def verdict_on(diff: Diff) -> Verdict:
    if diff.findings.differ:
        return "disagree"
    proved = diff.findings.agree and not diff.failure and not diff.unproved
    return "agree" if proved else "inconclusive"
