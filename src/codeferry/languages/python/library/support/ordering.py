"""Comparisons, as functions of two values that answer with a negative number, zero or a positive one."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .floats import compare_floats
from .strings import compare_text

_Ordering: TypeAlias = Callable[[Any, Any], int]


class Comparable:
    """Lets objects be sorted by their `compare_to`."""

    compare_to: Callable[[Any], int]

    def __lt__(self, other: Any) -> bool:
        return self.compare_to(other) < 0


def compare(first: Any, second: Any) -> int:
    """The natural order."""
    if isinstance(first, str):
        return compare_text(first, second)
    if isinstance(first, float):
        return compare_floats(first, second)
    return int(
        first.compare_to(second) if hasattr(first, "compare_to") else (first > second) - (first < second)
    )


def descending(first: Any, second: Any) -> int:
    return compare(second, first)


def sort_key(order: _Ordering | None) -> Any:
    return None if order is None else functools.cmp_to_key(order)


def reversed_order(order: _Ordering | None) -> _Ordering:
    return descending if order is None else lambda first, second: order(second, first)


def comparing(key: Callable[[Any], Any], order: _Ordering = compare) -> _Ordering:
    return lambda first, second: order(key(first), key(second))


def then_comparing(order: _Ordering, tie_break: _Ordering) -> _Ordering:
    return lambda first, second: order(first, second) or tie_break(first, second)


def placing_none(order: _Ordering | None, side: int) -> _Ordering:
    """An order with None before all else if `side` is -1, and behind if it is 1."""

    def compare_or_place(first: Any, second: Any) -> int:
        if first is None or second is None:
            return side * ((first is None) - (second is None))
        return 0 if order is None else order(first, second)

    return compare_or_place


def compare_sequences(first: Sequence[Any] | None, second: Sequence[Any] | None) -> int:
    if first is None or second is None:
        return (second is None) - (first is None)
    return next(filter(None, map(placing_none(compare, -1), first, second)), len(first) - len(second))


def binary_search(items: Sequence[Any], sought: Any, order: _Ordering | None = None) -> int:
    """The position of an item in a sorted sequence, or else `-1 - position` for where it would go."""
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        difference = (order or compare)(items[middle], sought)
        if difference == 0:
            return middle
        low, high = (middle + 1, high) if difference < 0 else (low, middle - 1)
    return -1 - low
