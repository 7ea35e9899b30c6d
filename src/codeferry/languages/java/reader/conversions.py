"""Java's implicit conversions and promotions, made explicit."""

import struct
from dataclasses import replace

from codeferry.languages.java.library import narrowed
from codeferry.languages.java.reader.facts import Constant
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.languages.tables.formulas import plain
from codeferry.pivot.expressions import Cast, Convert, Expression, Literal
from codeferry.pivot.types import F32, F64, I32, I64, Char, Float, Int, Nullable, Simple, Text, Type, Variable

_EXACT_IN_A_FLOAT = 1 << 24


def is_primitive(kind: Type) -> bool:
    return isinstance(kind, Int | Float | Char) or kind is Simple.BOOL


def unboxed(kind: Type) -> Type:
    """The primitive that a type holds, or else the type itself."""
    held = plain(kind.bound if isinstance(kind, Variable) else kind)
    return held if is_primitive(held) else kind


def promoted(*kinds: Type) -> Type:
    """The type in which an operator works on operands of these types."""
    held = [unboxed(kind) for kind in kinds]
    if not all(map(is_primitive, held)):
        raise UnreadableError("the type of an operand is not known")
    return next((kind for kind in (Simple.BOOL, F64, F32, I64) if kind in held), I32)


def convert(value: Expression, target: Type) -> Expression:
    """The value as a `target`, where Java lets it be assigned or passed as one."""
    source = value.type
    if source == target or Simple.UNKNOWN in (source, target) or target is Simple.VOID:
        return value
    if is_primitive(source):
        if is_primitive(target):
            return _between_primitives(value, target)
        held = unboxed(target) if is_primitive(unboxed(target)) else source
        return Convert(convert(value, held), type=Nullable(held))
    if is_primitive(target):
        if not isinstance(source, Nullable):
            held = unboxed(source) if is_primitive(unboxed(source)) else target
            return convert(Cast(value, type=Nullable(held)), target)
        return convert(Convert(value, type=source.inner), target)
    return narrowed(value, target)


def literal(constant: Constant, kind: Type, radix: int = 10) -> Literal:
    match constant, kind:
        case list(units), Text():
            encoded = struct.pack(f"<{len(units)}H", *units)
            return Literal(encoded.decode("utf-16-le", "surrogatepass"), type=kind)
        case int(code), Char():
            return Literal(chr(code), type=kind)
        case int(truth), Simple.BOOL:
            return Literal(bool(truth), type=kind)
        case int(number), Int():
            return Literal(number, radix, type=kind)
        case int() | str() as numeral, Float():
            return Literal(float(numeral), type=kind)
    raise UnreadableError(f"a constant of type {kind}")


def _between_primitives(value: Expression, target: Type) -> Expression:
    """A literal that the target holds exactly just changes its type. A character keeps its spelling."""
    match value, target:
        case Literal(int(number)), Int(bits=int(bits)) if -(1 << bits - 1) <= number < 1 << bits - 1:
            return replace(value, type=target)
        case Literal(int(number)), Float() if abs(number) <= _EXACT_IN_A_FLOAT ** (target.bits // 32):
            return Literal(float(number), type=target)
        case Literal(int(number)), Char() if 0 <= number <= 0xFFFF:
            return Literal(chr(number), type=target)
        case Literal(float()), Float(bits=64):
            return replace(value, type=target)
    return Convert(value, type=target)
