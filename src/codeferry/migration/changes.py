"""Classes what a nightly run finds against the run before it, and against the last migration."""

from dataclasses import dataclass

from codeferry.records.reports import Change
from codeferry.records.verdicts import Status

_BADNESS = {
    Status.VERIFIED: 0,
    Status.ACCEPTED: 1,
    Status.UNVERIFIED: 1,
    Status.BLOCKED: 2,
    Status.PENDING: 2,
    Status.FAILED: 2,
}


@dataclass(frozen=True)
class State:
    """A function at one run, with digests of its code and its cases."""

    status: Status
    code: str
    cases: str | None = None
    regressed: bool = False


def change(before: State, now: State, *, flaky: bool, only_fresh_cases_fail: bool) -> Change | None:
    if flaky:
        return Change.FLAKY
    match before.status, now.status:
        case Status.FAILED, Status.FAILED:
            return Change.STILL_FAILING
        case _, Status.FAILED:
            old_fault = only_fresh_cases_fail and now.code == before.code
            return Change.NEWLY_FOUND if old_fault else Change.NEWLY_FAILING
        case earlier, Status.ACCEPTED if earlier is not Status.ACCEPTED:
            return Change.NEWLY_ACCEPTED
        case Status.FAILED | Status.PENDING, Status.VERIFIED | Status.UNVERIFIED:
            other_cases = now.code == before.code and before.cases not in (None, now.cases)
            return Change.CASES_CHANGED if other_cases else Change.FIXED
    return None


def regressed(migrated: Status, before: State, now: State) -> bool:
    """A failure that has appeared since the migration stays a regression until it is fixed or accepted."""
    if now.status is Status.ACCEPTED:
        return False
    fell = now.status is Status.FAILED and (
        before.regressed or _BADNESS[before.status] < _BADNESS[now.status]
    )
    return fell or _BADNESS[now.status] > _BADNESS[migrated]
