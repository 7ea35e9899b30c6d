"""Whether a set of cases is enough to carry `verified`."""

from collections.abc import Sequence

from codeferry.records.cases import Case, Evidence
from codeferry.verification.scripts import branches_taken, returns_normally

ENOUGH_COVERAGE = 0.8
ENOUGH_CASES = 8


def coverage(function: str, cases: Sequence[Case], branches: int) -> float:
    taken = {branch for case in cases for branch in branches_taken(case, function)}
    return min(len(taken) / max(branches, 1), 1.0)


def thin_coverage(share: float) -> str | None:
    return None if share >= ENOUGH_COVERAGE else f"its cases reach {int(share * 100)}% of its branches"


def shortfall_of(evidence: Evidence, agreed: Sequence[Case]) -> str | None:
    """Why the cases that could be run fall short, when some of those recorded could not."""
    if evidence.shortfall or len(agreed) == len(evidence.cases) > 0:
        return evidence.shortfall
    if len(agreed) < max(1, min(ENOUGH_CASES, len(evidence.cases) // 2)):
        return f"only {len(agreed)} of its {len(evidence.cases)} cases can be run on this translation"
    if any(map(returns_normally, evidence.cases)) and not any(map(returns_normally, agreed)):
        return "the original raises in all the cases that can be run on this translation"
    return thin_coverage(coverage(evidence.function, agreed, evidence.branches))
