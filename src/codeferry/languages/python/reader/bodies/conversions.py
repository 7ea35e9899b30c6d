"""Constants, and the conversions that Python makes without saying."""

from codeferry.languages.python.reader.bodies.frames import Frame, UntranslatableError, Value
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.inference.flows import fits, flow
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import (
    And,
    Cast,
    Compare,
    Comparison,
    Conditional,
    Convert,
    Expression,
    Literal,
    Operation,
    Or,
    Overflow,
    Sequence,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.passes.building import OPPOSITE
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.types import Builtin, Nullable, Simple, Type

BITS = {Kind.I32: 32, Kind.I64: 64}


def constant(value: object) -> Value:
    match value:
        case None:
            return Value(Literal(None, type=Simple.NULL), Cell(Kind.NONE, low=float("inf")))
        case bool():
            cell = Cell(Kind.BOOL, low=0)
        case int():
            cell = Cell(next((kind for kind in BITS if _holds(kind, value)), Kind.BIG), low=value)
        case float():
            cell = Cell(Kind.WHOLE if abs(value) == float("inf") else Kind.FLOAT)
        case str():
            cell = Cell(Kind.TEXT)
        case _:
            raise UntranslatableError(f"a constant of the type {type(value).__name__}")
    return Value(Literal(value, type=cell.type), cell)


def boolean(code: Expression) -> Value:
    return Value(code, Cell(Kind.BOOL, low=0))


def operation(name: str, cell: Cell, *arguments: Value | Expression) -> Value:
    codes = tuple(each.code if isinstance(each, Value) else each for each in arguments)
    return Value(Operation(name, codes, type=cell.type), cell)


def effect(name: str, result: Type, *arguments: Expression) -> Evaluate:
    return Evaluate(Operation(name, arguments, type=result))


def negation(code: Expression) -> Expression:
    match code:
        case Literal(value):
            return Literal(not value, type=Simple.BOOL)
        case Unary(UnaryOperator.NOT, operand):
            return operand
        case Compare(
            Comparison.EQUAL | Comparison.NOT_EQUAL | Comparison.SAME | Comparison.NOT_SAME as operator
        ):
            return Compare(OPPOSITE[operator], code.left, code.right, type=Simple.BOOL)
    return Unary(UnaryOperator.NOT, code, type=Simple.BOOL)


def is_null(value: Value) -> Expression:
    return Compare(Comparison.SAME, value.code, constant(None).code, type=Simple.BOOL)


def stored(frame: Frame, value: Value, target: Cell) -> Expression:
    """The value as it goes into a place, which learns from it."""
    if (
        frame.module.role is Role.TEST
        and not fits(value.cell, target)
        and target not in frame.instance.cells.values()
    ):
        raise UntranslatableError("a value of another type than the code is written for")
    flow(value.cell, target)
    return coerced(frame, value, target)


def as_kind(frame: Frame, value: Value, kind: Kind) -> Value:
    """A number at some width. An integer keeps its bound."""
    cell = Cell(kind, low=value.cell.known.low)
    return Value(coerced(frame, value, cell), cell, value.node)


def alike(frame: Frame, left: Value, right: Value) -> tuple[Value, Value]:
    """An operand that may be anything is taken to be what the other is. It raises if it is not."""
    if right.kind is Kind.ANY and Kind.I32 <= left.kind <= Kind.TEXT:
        return left, as_kind(frame, right, max(left.kind, Kind.I64))
    if left.kind is Kind.ANY and Kind.I32 <= right.kind <= Kind.TEXT:
        return as_kind(frame, left, max(right.kind, Kind.I64)), right
    return left, right


def coerced(frame: Frame, value: Value, target: Cell) -> Expression:
    code, wanted = value.code, target.type
    if code.type is Simple.VOID:
        return Sequence((Evaluate(code),), constant(None).code, type=wanted)
    if value.is_none or value.is_pending or target.is_pending or code.type == wanted:
        return code
    if target.kind is Kind.ANY:
        return _boxed(frame, value) if value.kind.is_number else code
    if value.kind is Kind.ANY:
        return _unboxed(frame, value, target)
    if value.kind.is_number and target.kind.is_number:
        return _renumbered(frame, value, target)
    if value.kind is target.kind or {value.kind, target.kind} == {Kind.OBJECT, Kind.LIBRARY}:
        return code
    raise UntranslatableError(f"{code.type} where {wanted} is needed")


def _holds(kind: Kind, number: int) -> bool:
    return kind not in BITS or -(1 << BITS[kind] - 1) <= number < 1 << BITS[kind] - 1


def _boxed(frame: Frame, value: Value) -> Expression:
    """An integer of no declared type is always 64 bits wide, so that equal ones compare equal."""
    cell = Cell(Kind.I64 if value.kind is Kind.I32 else value.kind, nullable=True)
    return coerced(frame, value, cell)


def _unboxed(frame: Frame, value: Value, target: Cell) -> Expression:
    if target.kind in (Kind.WHOLE, Kind.FLOAT) and not target.known.nullable:
        return operation("number.to_float", Cell(Kind.FLOAT), Cast(value.code, type=Builtin("number"))).code
    if target.kind in BITS and not target.known.nullable:
        return coerced(frame, frame.library("operator.integer", value), target)
    boxed = Cell(target.kind, nullable=True) if target.kind.is_number else target
    return coerced(frame, Value(Cast(value.code, type=boxed.type), boxed), target)


def _renumbered(frame: Frame, value: Value, target: Cell) -> Expression:
    plain = Cell(target.kind).type
    if isinstance(value.code.type, Nullable) and isinstance(target.type, Nullable):
        return frame.sequence(lambda: _unless_null(frame, frame.stable("number", value), target)).code
    code = (
        Convert(value.code, type=value.code.type.inner)
        if isinstance(value.code.type, Nullable)
        else value.code
    )
    if code.type != plain:
        code = _at_width(frame, Value(code, value.cell, value.node), target.kind)
    return code if plain == target.type else Convert(code, type=target.type)


def _unless_null(frame: Frame, value: Value, target: Cell) -> Value:
    present = Convert(as_kind(frame, value, target.kind).code, type=target.type)
    return Value(Conditional(is_null(value), constant(None).code, present, type=target.type), target)


def _at_width(frame: Frame, value: Value, kind: Kind) -> Expression:
    code, wanted = value.code, Cell(kind).type
    if kind is Kind.BOOL:
        return Compare(Comparison.NOT_EQUAL, code, as_kind(frame, constant(0), value.kind).code, type=wanted)
    if isinstance(number := value.constant, int) and _holds(kind, number):
        return Literal(
            float(number) if kind > Kind.BIG else int(number), getattr(code, "radix", 10), type=wanted
        )
    if value.kind is Kind.BOOL:
        one, zero = (as_kind(frame, constant(each), kind).code for each in (1, 0))
        return Conditional(code, one, zero, type=wanted)
    if (
        isinstance(code, Convert)
        and code.value.type == wanted
        and code.overflow is Overflow.IGNORED
        and kind in BITS
    ):
        return code.value
    if kind > value.kind or kind > Kind.BIG:
        return Convert(code, Overflow.IGNORED, type=wanted)
    if value.node and kind in BITS:
        frame.session.widths[value.node] = BITS[kind]
    return Convert(code, Overflow.RAISES, type=wanted)


def joined(left: Expression, right: Expression, *, is_and: bool) -> Expression:
    if isinstance(left, Literal):
        return right if left.value == is_and else left
    if right == Literal(is_and, type=Simple.BOOL):
        return left
    return (And if is_and else Or)(left, right, type=Simple.BOOL)
