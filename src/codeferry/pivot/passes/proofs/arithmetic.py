"""The value of each numeric operation, and the plainest operation that is right for its operands."""

import math
from dataclasses import replace
from typing import TypeVar

from codeferry.pivot.expressions import (
    Binary,
    BinaryOperator,
    Convert,
    Expression,
    Literal,
    Overflow,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.passes.proofs.intervals import EVERYTHING, Interval, apply, exactly, limits
from codeferry.pivot.passes.proofs.knowledge import NON_ZERO, NOT_NULL, Value
from codeferry.pivot.types import F64, Char, Float, Int, Nullable

Overflowing = TypeVar("Overflowing", Binary, Unary, Convert)

_FOR_NON_NEGATIVES = {
    BinaryOperator.TRUNCATING_DIVIDE: BinaryOperator.FLOORING_DIVIDE,
    BinaryOperator.REMAINDER: BinaryOperator.MODULO,
    BinaryOperator.UNSIGNED_SHIFT_RIGHT: BinaryOperator.SHIFT_RIGHT,
}
_SHIFTS = frozenset(
    {BinaryOperator.SHIFT_LEFT, BinaryOperator.SHIFT_RIGHT, BinaryOperator.UNSIGNED_SHIFT_RIGHT}
)
_EXACT_IN_A_SINGLE = Interval(-(2**24), 2**24)


def binary(node: Binary, left: Value, right: Value, *, may_wrap: bool) -> tuple[Expression, Value]:
    if node.type == F64 and node.operator not in _FOR_NON_NEGATIVES:
        result = apply(node.operator, left.range, right.range)
        return node, Value(result if result.finite else EVERYTHING)
    if not isinstance(node.type, Int):
        return node, Value()
    if node.operator in _SHIFTS:
        node = replace(node, right=_without_idle_mask(node.right))
    if left.range.low >= 0 and right.range.low >= 0:
        node = replace(node, operator=_FOR_NON_NEGATIVES.get(node.operator, node.operator))
    may_wrap = may_wrap or node.operator in _SHIFTS
    return _settle(node, _exact(node, left, right), may_wrap)


def unary(node: Unary, operand: Value, *, may_wrap: bool) -> tuple[Expression, Value]:
    if not isinstance(node.type, Int):
        return node, Value(-operand.range)
    if node.operator is UnaryOperator.INVERT:
        return _settle(node, Value(-operand.range + exactly(-1)), may_wrap=True)
    return _settle(node, Value(-operand.range), may_wrap)


def convert(node: Convert, operand: Value) -> tuple[Expression, Value]:
    known = operand.range
    match node.value.type, node.type:
        case Int() | Char(), Int() | Char():
            return _settle(node, operand, may_wrap=True)
        case Float(), Int() | Char() if known.finite:
            return _settle(
                node, Value(Interval(math.trunc(known.low), math.trunc(known.high))), may_wrap=True
            )
        case Int() | Char(), Float(bits):
            marks = frozenset({NON_ZERO} if operand.facts.non_zero else ())
            representable = known.finite and (bits == 64 or known <= _EXACT_IN_A_SINGLE)
            return node, Value(
                Interval(float(known.low), float(known.high)) if representable else EVERYTHING, marks=marks
            )
        case Float(), Float(64):
            return node, operand
        case Int() | Char() | Float(), Nullable():
            return node, Value(marks=frozenset({NOT_NULL}))
    return node, Value(limits(node.type))


def _settle(node: Overflowing, exact: Value, may_wrap: bool) -> tuple[Expression, Value]:
    """Decides whether a result needs its wrap."""
    room = limits(node.type)
    if exact.range <= room or node.overflow is Overflow.IGNORED:
        return replace(node, overflow=Overflow.IGNORED), exact
    if node.overflow is Overflow.RAISES:
        return node, Value(room) & exact
    return (
        (node, Value(room)) if may_wrap else (replace(node, overflow=Overflow.IGNORED), Value(room) & exact)
    )


def _exact(node: Binary, left: Value, right: Value) -> Value:
    result = Value(apply(node.operator, left.range, right.range))
    at_most_left = Value(ceilings=left.ceilings if left.range.low >= 0 else {})
    match node.operator:
        case _ if not (left.range.finite and right.range.finite):
            return result
        case BinaryOperator.ADD:
            return left.shifted(right.range) & right.shifted(left.range)
        case BinaryOperator.SUBTRACT:
            return left.shifted(-right.range) & Value(Interval(-right.excess(left), left.excess(right)))
        case BinaryOperator.REMAINDER | BinaryOperator.MODULO if right.range.low >= 0:
            return result & at_most_left & Value(ceilings=right.shifted(exactly(-1)).ceilings)
        case BinaryOperator.FLOORING_DIVIDE | BinaryOperator.SHIFT_RIGHT if right.range.low >= 0:
            return result & at_most_left
        case BinaryOperator.UNSIGNED_SHIFT_RIGHT:
            room = limits(node.type)
            return Value(apply(BinaryOperator.SHIFT_RIGHT, Interval(0, room.high - room.low), right.range))
    return result


def _without_idle_mask(count: Expression) -> Expression:
    match count:
        case Binary(BinaryOperator.AND, amount, Literal(int(mask))) if mask & (mask + 1) == 0:
            high = amount.facts.high
            if amount.facts.non_negative and high is not None and high <= mask:
                return amount
    return count
