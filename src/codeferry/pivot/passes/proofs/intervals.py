"""Arithmetic on ranges of numbers."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from codeferry.pivot.expressions import BinaryOperator
from codeferry.pivot.types import Char, Int, Type

# The one assumption: no text or collection is longer than this, and no counter takes more steps.
SIZE_LIMIT = 2**29

_LAST_CODE = {"byte": 0xFF, "utf16": 0xFFFF, "code_point": 0x10FFFF}
_LONGEST_SHIFT = 64


@dataclass(frozen=True, slots=True)
class Interval:
    """Both ends are included."""

    low: float = -inf
    high: float = inf

    def __or__(self, other: "Interval") -> "Interval":
        return Interval(min(self.low, other.low), max(self.high, other.high))

    def __and__(self, other: "Interval") -> "Interval":
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def __le__(self, other: "Interval") -> bool:
        return other.low <= self.low and self.high <= other.high

    def __neg__(self) -> "Interval":
        return Interval(-self.high, -self.low)

    def __add__(self, other: "Interval") -> "Interval":
        return Interval(self.low + other.low, self.high + other.high)

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high

    @property
    def empty(self) -> bool:
        return self.low > self.high

    @property
    def magnitude(self) -> float:
        return max(-self.low, self.high)

    @property
    def finite(self) -> bool:
        return self.magnitude < inf


EVERYTHING = Interval()
SIZES = Interval(0, SIZE_LIMIT)


def exactly(number: float) -> Interval:
    return Interval(number, number)


def limits(type_: Type) -> Interval:
    match type_:
        case Int(int(bits), True):
            return Interval(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
        case Int(int(bits), False):
            return Interval(0, 2**bits - 1)
        case Char(unit):
            return Interval(0, _LAST_CODE[unit])
    return EVERYTHING


def apply(operation: BinaryOperator, left: Interval, right: Interval) -> Interval:
    """The exact results, before any wrap."""
    if not (left.finite and right.finite):
        return EVERYTHING
    match operation:
        case BinaryOperator.ADD:
            return left + right
        case BinaryOperator.SUBTRACT:
            return left + -right
        case BinaryOperator.MULTIPLY:
            return _at_corners(operator.mul, left, right)
        case BinaryOperator.DIVIDE if 0 not in right:
            return _at_corners(operator.truediv, left, right)
        case BinaryOperator.TRUNCATING_DIVIDE:
            return _quotient(_truncate, left, right)
        case BinaryOperator.FLOORING_DIVIDE:
            return _quotient(operator.floordiv, left, right)
        case BinaryOperator.REMAINDER:
            largest = max(right.magnitude - 1, 0)
            return (left | exactly(0)) & Interval(-largest, largest)
        case BinaryOperator.MODULO:
            return Interval(min(right.low + 1, 0), max(right.high - 1, 0))
        case BinaryOperator.AND if left.low >= 0 or right.low >= 0:
            return Interval(0, min(each.high for each in (left, right) if each.low >= 0))
        case BinaryOperator.AND | BinaryOperator.OR | BinaryOperator.XOR:
            both = left | right
            span = 1 << int(max(both.high, -both.low - 1)).bit_length()
            return Interval(0 if both.low >= 0 else -span, span - 1)
        case BinaryOperator.SHIFT_LEFT if right <= Interval(0, _LONGEST_SHIFT):
            return _at_corners(operator.lshift, left, right)
        case BinaryOperator.SHIFT_RIGHT if right.low >= 0:
            return _at_corners(operator.rshift, left, right)
    return EVERYTHING


def _at_corners(function: Callable[..., float], left: Interval, right: Interval) -> Interval:
    results = [function(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    return Interval(min(results), max(results))


def _quotient(divide: Callable[..., float], left: Interval, right: Interval) -> Interval:
    sides = [side for side in (right & Interval(1), right & Interval(high=-1)) if not side.empty]
    results = [_at_corners(divide, left, side) for side in sides] or [exactly(0)]
    return results[0] | results[-1]


def _truncate(dividend: int, divisor: int) -> int:
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)
