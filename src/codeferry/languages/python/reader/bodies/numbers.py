"""Arithmetic. An integer is as narrow as it safely can be, and raises where it would not fit."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from codeferry.languages.python.reader.bodies.conversions import as_kind, constant
from codeferry.languages.python.reader.bodies.frames import Frame, UntranslatableError, Value
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.pivot.expressions import Binary, BinaryOperator, Convert, Overflow, Unary, UnaryOperator

_OPERATORS: dict[type[ast.operator], tuple[BinaryOperator | None, Callable[[Any, Any], Any]]] = {
    ast.Add: (BinaryOperator.ADD, operator.add),
    ast.Sub: (BinaryOperator.SUBTRACT, operator.sub),
    ast.Mult: (BinaryOperator.MULTIPLY, operator.mul),
    ast.Div: (BinaryOperator.DIVIDE, operator.truediv),
    ast.FloorDiv: (BinaryOperator.FLOORING_DIVIDE, operator.floordiv),
    ast.Mod: (BinaryOperator.MODULO, operator.mod),
    ast.BitAnd: (BinaryOperator.AND, operator.and_),
    ast.BitOr: (BinaryOperator.OR, operator.or_),
    ast.BitXor: (BinaryOperator.XOR, operator.xor),
    ast.LShift: (BinaryOperator.SHIFT_LEFT, operator.lshift),
    ast.RShift: (BinaryOperator.SHIFT_RIGHT, operator.rshift),
    ast.Pow: (None, operator.pow),
}
INTEGRAL = (ast.FloorDiv, ast.Mod, ast.BitAnd, ast.BitOr, ast.BitXor, ast.LShift, ast.RShift)
_SMALL_STEP = 64


def arithmetic(
    frame: Frame, sign: ast.operator, left: Value, right: Value, *, is_position: bool = False
) -> Value:
    """`is_position` says that the result must fit 32 bits anyway."""
    if type(sign) not in _OPERATORS:
        raise UntranslatableError("matrix multiplication")
    if (folded := _folded(sign, left, right)) is not None:
        return folded
    if frame.outgrows and left.kind.is_integer:
        left = as_kind(frame, left, Kind.BIG)
    kind = max(left.kind, right.kind, Kind.I32)
    match sign:
        case ast.Pow():
            return _power(frame, left, right)
        case ast.Div():
            return _divide(frame, left, right)
        case ast.BitAnd() | ast.BitOr() | ast.BitXor() if left.kind is right.kind is Kind.BOOL:
            return raw(frame, sign, left, right, Kind.BOOL)
        case ast.FloorDiv() | ast.Mod() if kind > Kind.BIG:
            return frame.library(f"operator.float_{type(sign).__name__.lower()}", left, right)
        case _ if kind > Kind.BIG and isinstance(sign, INTEGRAL):
            return arithmetic(frame, sign, *(as_kind(frame, each, Kind.I64) for each in (left, right)))
        case ast.LShift() | ast.RShift():
            return _shift(frame, sign, left, right)
        case ast.Mod() if kind is Kind.BIG and right.kind < Kind.BIG:
            result = raw(frame, sign, left, right, kind)
            cell = Cell(Kind.I64, low=result.cell.known.low)
            return Value(Convert(result.code, Overflow.IGNORED, type=cell.type), cell)
    if kind is Kind.I32 and not is_position and _may_grow(sign, left, right):
        kind = Kind.I64
    return raw(frame, sign, left, right, kind)


def raw(frame: Frame, sign: ast.operator, left: Value, right: Value, kind: Kind) -> Value:
    """The machine's own operation."""
    name = _OPERATORS[type(sign)][0]
    assert name
    is_shift = isinstance(sign, ast.LShift | ast.RShift)
    first, second = as_kind(frame, left, kind), as_kind(frame, right, Kind.I32 if is_shift else kind)
    lows = left.cell.known.low, right.cell.known.low
    if min(lows) >= 0 and isinstance(sign, ast.FloorDiv | ast.Mod):
        name = BinaryOperator.REMAINDER if isinstance(sign, ast.Mod) else BinaryOperator.TRUNCATING_DIVIDE
    cell = Cell(kind, low=_low(sign, *lows, right.constant))
    grows = kind in (Kind.I32, Kind.I64) and isinstance(sign, ast.Add | ast.Sub | ast.Mult)
    overflow = (
        Overflow.RAISES if grows else Overflow.WRAPS if isinstance(sign, ast.LShift) else Overflow.IGNORED
    )
    return Value(Binary(name, first.code, second.code, overflow, type=cell.type), cell)


def unary(frame: Frame, sign: ast.unaryop, value: Value) -> Value:
    if isinstance(number := value.constant, int | float) and not isinstance(sign, ast.UAdd):
        return constant(~int(number) if isinstance(sign, ast.Invert) else -number)
    operand = as_kind(frame, value, max(value.kind, Kind.I32))
    if isinstance(sign, ast.UAdd):
        return operand
    name = UnaryOperator.INVERT if isinstance(sign, ast.Invert) else UnaryOperator.NEGATE
    overflow = Overflow.RAISES if operand.kind < Kind.BIG else Overflow.IGNORED
    return Value(Unary(name, operand.code, overflow, type=operand.code.type), Cell(operand.kind))


def widened(frame: Frame, value: Value) -> Value:
    """An integer that is likely to outgrow 64 bits. A lone function keeps to the machine's types."""
    return as_kind(frame, value, Kind.BIG) if value.kind.is_integer and not frame.session.is_bare else value


def _folded(sign: ast.operator, left: Value, right: Value) -> Value | None:
    first, second = left.constant, right.constant
    if not (isinstance(first, int) and isinstance(second, int)) or isinstance(sign, ast.Div):
        return None
    if isinstance(sign, ast.Pow | ast.LShift) and abs(second) > 400:
        return None
    try:
        return constant(_OPERATORS[type(sign)][1](first, second))
    except (ArithmeticError, ValueError):
        return None


def _may_grow(sign: ast.operator, left: Value, right: Value) -> bool:
    """Counting by small steps never leaves 32 bits in a lifetime."""
    steps = any(
        isinstance(each.constant, int) and abs(each.constant) <= _SMALL_STEP for each in (left, right)
    )
    return isinstance(sign, ast.Mult) or (isinstance(sign, ast.Add | ast.Sub) and not steps)


def _low(sign: ast.operator, left: float, right: float, step: object) -> float:
    match sign:
        case ast.Add() if -math.inf not in (left, right):
            return left + right
        case ast.Sub() if isinstance(step, int):
            return left - step
        case ast.Mod() if right >= 0:
            return 0
        case ast.BitAnd() if max(left, right) >= 0:
            return 0
    return 0 if min(left, right) >= 0 and not isinstance(sign, ast.Sub) else -math.inf


def _divide(frame: Frame, left: Value, right: Value) -> Value:
    if right.constant:
        return raw(frame, ast.Div(), left, right, Kind.FLOAT)
    return frame.library(
        "operator.divide", as_kind(frame, left, Kind.FLOAT), as_kind(frame, right, Kind.FLOAT)
    )


def _power(frame: Frame, base: Value, exponent: Value) -> Value:
    number = exponent.constant
    if number == 2 and exponent.kind.is_integer:

        def square() -> Value:
            factor = frame.stable("base", base)
            return arithmetic(frame, ast.Mult(), factor, factor)

        return frame.sequence(square)
    if max(base.kind, exponent.kind) > Kind.BIG or (isinstance(number, int) and number < 0):
        return frame.library(
            "operator.float_power", *(as_kind(frame, each, Kind.FLOAT) for each in (base, exponent))
        )
    is_small = base.constant == -1 or (isinstance(number, int) and number <= 3)
    return frame.library("operator.power", base if is_small else widened(frame, base), exponent)


def _shift(frame: Frame, sign: ast.operator, value: Value, distance: Value) -> Value:
    is_plain = isinstance(number := distance.constant, int) and 0 <= number < 31
    if isinstance(sign, ast.RShift) and is_plain:
        return raw(frame, sign, value, distance, max(value.kind, Kind.I32))
    if isinstance(number, int) and is_plain:
        return arithmetic(frame, ast.Mult(), value, constant(1 << number))
    name = "shift_left" if isinstance(sign, ast.LShift) else "shift_right"
    return frame.library(f"operator.{name}", as_kind(frame, value, max(value.kind, Kind.I64)), distance)
