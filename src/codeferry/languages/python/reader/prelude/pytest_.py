"""What pytest's and unittest's own functions are brought down to."""

import math

from intrinsics import op, static


def fail(reason: str = ""):
    op.test.fail(reason)


def skip(reason: str = ""):
    op.test.skip(reason)


def is_near(actual, expected, rel: float = 1e-6, abs: float = 1e-12) -> bool:
    if static.has(expected, "LIST"):
        return len(actual) == len(expected) and all(is_near(a, b, rel, abs) for a, b in zip(actual, expected))
    return actual == expected or math.fabs(actual - expected) <= max(rel * math.fabs(expected), abs)


def is_almost(first, second, places: int = 7, delta: float = None) -> bool:
    if first == second:
        return True
    if not (static.has(first, "NUMBER ANY") and static.has(second, "NUMBER ANY")):
        return False
    gap = math.fabs(first - second)
    return round(gap, places) == 0 if delta is None else gap <= delta


def has_same_items(first, second) -> bool:
    ours, theirs = list(first), list(second)
    return len(ours) == len(theirs) and all(ours.count(each) == theirs.count(each) for each in ours)
