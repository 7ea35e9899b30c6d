"""Assertions that hold wherever the check found a value to agree. What it cannot say so, it leaves out."""

from contextlib import suppress

from codeferry.languages.python.shipped_cases.spelling import Spelling, UnspellableError, is_nan, is_scalar
from codeferry.pivot.types import Simple
from codeferry.records.values import Constant, Entries, Items, Library, Real, Value

_CONVERSIONS = {
    "array": "list",
    "deque": "list",
    "list": "list",
    "ordered_set": "set",
    "set": "set",
    "sorted_set": "set",
}


def assertion(spelling: Spelling, actual: str, expected: Value, *, inexact: bool) -> str | None:
    with suppress(UnspellableError):
        return f"assert {_condition(spelling, actual, expected, inexact)}"
    return None


def _condition(spelling: Spelling, actual: str, expected: Value, inexact: bool) -> str:
    def literal(value: Value, _: object = None) -> str:
        if isinstance(value, Items) and value.kind in ("array", "list"):
            return f"[{', '.join(map(literal, value.in_full))}]"
        if not (is_scalar(value) or isinstance(value, Constant)):
            raise UnspellableError
        spelled = spelling.literal(value, Simple.ANY)
        return (
            spelling.using("import pytest", f"pytest.approx({spelled})")
            if inexact and isinstance(value, Real)
            else spelled
        )

    match expected:
        case True:
            return actual
        case False:
            return actual.replace(" == ", " != ", 1) if actual.split(" ")[1:2] == ["=="] else f"not {actual}"
        case None | Constant():
            return f"{actual} is {literal(expected)}"
        case Real() if is_nan(expected):
            return spelling.using("import math", f"math.isnan({actual})")
        case Items(kind) if _CONVERSIONS.get(kind) == "list":
            return f"list({actual}) == {literal(Items('list', expected.in_full))}"
        case Items(kind, items) if kind in _CONVERSIONS and not inexact:
            return f"set({actual}) == {spelling.literal(Items('set', items), Simple.ANY, literal)}"
        case Entries(_, entries) if not inexact:
            return f"dict({actual}) == {spelling.literal(Entries('map', entries), Simple.ANY, literal)}"
        case Library("optional", state):
            return _condition(spelling, actual, state[0] if state else None, inexact)
        case Library("builder" | "decimal", (text,)):
            return f"str({actual}) == {literal(text)}"
    return f"{actual} == {literal(expected)}"
