"""Arithmetic and conversions, with a helper only where Python's own operator would differ."""

import ast
from collections.abc import Callable
from typing import TypeAlias

from codeferry.languages.python.writer.syntax import call, negation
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
from codeferry.pivot.types import F32, Char, Float, Int, Nullable, Simple, Type

Write: TypeAlias = Callable[[Expression], ast.expr]

_OPERATORS: dict[BinaryOperator, type[ast.operator]] = {
    BinaryOperator.ADD: ast.Add,
    BinaryOperator.SUBTRACT: ast.Sub,
    BinaryOperator.MULTIPLY: ast.Mult,
    BinaryOperator.DIVIDE: ast.Div,
    BinaryOperator.FLOORING_DIVIDE: ast.FloorDiv,
    BinaryOperator.MODULO: ast.Mod,
    BinaryOperator.AND: ast.BitAnd,
    BinaryOperator.OR: ast.BitOr,
    BinaryOperator.XOR: ast.BitXor,
    BinaryOperator.SHIFT_LEFT: ast.LShift,
    BinaryOperator.SHIFT_RIGHT: ast.RShift,
}
_CHARACTER = Int(16, signed=False)
_LARGEST_EXACT_IN_F32 = 2**24


def binary(node: Binary, write: Write) -> ast.expr:
    if isinstance(node.type, Float):
        return _rounded(_float_binary(node, write), node.type)
    left, right = write(node.left), write(node.right)
    match node.operator:
        case BinaryOperator.TRUNCATING_DIVIDE:
            result: ast.expr = call("trunc_div", left, right)
        case BinaryOperator.REMAINDER:
            return _remainder(left, right)
        case BinaryOperator.UNSIGNED_SHIFT_RIGHT:
            bits = node.type.bits if isinstance(node.type, Int) else None
            result = ast.BinOp(_masked(left, bits), ast.RShift(), right)
        case operator:
            result = ast.BinOp(left, _OPERATORS[operator](), right)
    return _fitted(result, node.type, node.overflow)


def unary(node: Unary, write: Write) -> ast.expr:
    operand = write(node.operand)
    if node.operator is UnaryOperator.NOT:
        return negation(operand)
    sign = ast.USub() if node.operator is UnaryOperator.NEGATE else ast.Invert()
    return _fitted(ast.UnaryOp(sign, operand), node.type, node.overflow)


def converted(node: Convert, write: Write) -> ast.expr:
    source, target, value = _plain(node.value.type), _plain(node.type), write(node.value)
    match source, target:
        case Char(), Int() | Float():
            return _converted(call("ord", value), _CHARACTER, target, node)
        case Int() | Float(), Char():
            if isinstance(node.value, Literal) and isinstance(node.value.value, int):
                return ast.Constant(chr(node.value.value & 0xFFFF))
            return call("chr", _converted(value, source, _CHARACTER, node))
        case Simple.BOOL, Int():
            return call("int", value)
    return value if source == target else _converted(value, source, target, node)


def without_widening(node: Expression, *, up_to_bits: int = 64) -> Expression:
    """The integer behind a conversion to float, which Python makes by itself beside another float."""
    match node:
        case Convert(value, type=Float(bits)) if isinstance(value.type, Int):
            fits = bits == 64 and (value.type.bits or 128) <= up_to_bits
            return value if fits or _is_exact_in_f32(value) else node
    return node


def is_non_negative(node: Expression) -> bool:
    return node.facts.non_negative or (
        isinstance(node, Literal) and isinstance(node.value, int) and node.value >= 0
    )


def _remainder(dividend: ast.expr, divisor: ast.expr) -> ast.expr:
    """Hashing and modular arithmetic take the remainder of what may overflow, so one call does both."""
    match dividend:
        case ast.Call(ast.Name("int32" | "int64" as wrap), [unwrapped]):
            return call(wrap.replace("int", "rem"), unwrapped, divisor)
    return call("trunc_rem", dividend, divisor)


def _converted(value: ast.expr, source: Type, target: Type, node: Convert) -> ast.expr:
    match source, target:
        case Int(), Int():
            return value if _holds(target, source) else _fitted(value, target, node.overflow)
        case Int(), Float():
            whole = value.value if isinstance(value, ast.Constant) else None
            real = ast.Constant(float(whole)) if isinstance(whole, int) else call("float", value)
            return real if target != F32 or _is_exact_in_f32(node.value) else call("float32", value)
        case Float(), Float():
            return _rounded(value, target)
        case Float(), Int(bits):
            if node.overflow is Overflow.IGNORED or bits is None:
                return call("int", value)
            saturated = call("saturate", value, *[ast.Constant(bits)] * (bits > 32))
            return saturated if bits >= 32 else _fitted(saturated, target, Overflow.WRAPS)
    return value


def _float_binary(node: Binary, write: Write) -> ast.expr:
    left, right = node.left, without_widening(node.right)
    if node.operator is BinaryOperator.DIVIDE:
        left = without_widening(left, up_to_bits=64 if right is node.right else 32)
        right = right if left is node.left else without_widening(node.right, up_to_bits=32)
    elif right is node.right:
        left = without_widening(left)
    has_divisor = _is_non_zero(node.right) or _is_non_zero(right)
    match node.operator:
        case BinaryOperator.DIVIDE if not has_divisor:
            return call("float_div", write(left), write(right))
        case BinaryOperator.REMAINDER:
            return call("float_rem", write(left), write(right))
    return ast.BinOp(write(left), _OPERATORS[node.operator](), write(right))


def _is_non_zero(node: Expression) -> bool:
    return node.facts.non_zero or (isinstance(node, Literal) and bool(node.value))


def _is_exact_in_f32(node: Expression) -> bool:
    known = node.value if isinstance(node, Literal) and isinstance(node.value, int) else None
    bounds = (node.facts.low, node.facts.high) if known is None else (known,)
    return all(bound is not None and abs(bound) <= _LARGEST_EXACT_IN_F32 for bound in bounds)


def _holds(wide: Int, narrow: Int) -> bool:
    if wide.bits is None or narrow.bits is None:
        return wide.bits is None
    return (
        wide.bits >= narrow.bits if wide.signed == narrow.signed else wide.signed and wide.bits > narrow.bits
    )


def _fitted(value: ast.expr, kind: Type, overflow: Overflow) -> ast.expr:
    if not isinstance(kind, Int) or kind.bits is None or overflow is Overflow.IGNORED:
        return value
    if overflow is Overflow.RAISES:
        return call("exact", value, ast.Constant(kind.bits))
    return call(f"int{kind.bits}", value) if kind.signed else _masked(value, kind.bits)


def _masked(value: ast.expr, bits: int | None) -> ast.expr:
    return value if bits is None else ast.BinOp(value, ast.BitAnd(), ast.Constant(2**bits - 1, "16"))


def _rounded(value: ast.expr, kind: Type) -> ast.expr:
    return call("float32", value) if kind == F32 else value


def _plain(kind: Type) -> Type:
    return kind.inner if isinstance(kind, Nullable) else kind
