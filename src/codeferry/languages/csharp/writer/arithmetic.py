"""Operators on numbers, and conversions between them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Code, called, infix, prefixed
from codeferry.languages.braces.operators import SIGNS, floors, is_natural, negation
from codeferry.languages.csharp.writer.conversions import widens
from codeferry.languages.csharp.writer.initialisers import is_constant
from codeferry.languages.csharp.writer.literals import U32, U64
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.types import is_number
from codeferry.languages.planning.generics import plain
from codeferry.pivot.expressions import (
    Binary,
    BinaryOperator,
    Convert,
    Expression,
    FieldAccess,
    Literal,
    Operation,
    Overflow,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.passes.building import integer_constant
from codeferry.pivot.statements import Block
from codeferry.pivot.traversal import Node, walk
from codeferry.pivot.types import BIGINT, I32, I64, Char, Float, Int, Nullable, Simple, Type

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.expressions import Expressions

SHIFTS = ("<<", ">>", ">>>")
_FLOORING = {BinaryOperator.FLOORING_DIVIDE: "FloorDivide", BinaryOperator.MODULO: "FloorModulo"}


class Arithmetic:
    """`is_checked` says whether the code being written is in a `checked` context."""

    def __init__(self, expressions: "Expressions") -> None:
        self._expressions, self._conversions, self._types = (
            expressions,
            expressions.conversions,
            expressions.types,
        )
        self.is_checked = False

    def write(self, node: Binary | Unary | Convert) -> Code:
        writers: dict[type, Callable[..., Code]] = {
            Binary: self._binary,
            Unary: self._unary,
            Convert: self._convert,
        }
        outer, wanted = self.is_checked, self._context(node)
        self.is_checked = outer if wanted is None else wanted
        try:
            code = writers[type(node)](node)
        finally:
            self.is_checked = outer
        # The compiler checks constants unless it is told not to.
        is_needed = wanted is not None and (wanted != outer or (not wanted and self._is_constant(node)))
        return called("checked" if wanted else "unchecked", [code], code.type) if is_needed else code

    def is_plain(self, node: Binary) -> bool:
        """Whether C#'s operator of that sign is the whole operation here."""
        fits_context = self._context(node) in (None, self.is_checked)
        return fits_context and SIGNS[node.operator] not in SHIFTS and self._helper(node) is None

    def _context(self, node: Binary | Unary | Convert) -> bool | None:
        """Whether overflow has to be checked, if that matters."""
        can_overflow = _can_overflow(node) and node.overflow is not Overflow.IGNORED
        return node.overflow is Overflow.RAISES if can_overflow else None

    def _is_constant(self, node: Expression) -> bool:
        fields = self._expressions.plan.program.fields
        return all(
            isinstance(each, Literal | Binary | Unary | Convert)
            or (isinstance(each, FieldAccess) and each.field in fields and is_constant(fields[each.field]))
            for each in walk(node)
        )

    def _binary(self, node: Binary) -> Code:
        kind, sign = plain(self._types.held(node.type)), SIGNS[node.operator]
        if sign in SHIFTS:
            return self._conversions.exactly(self._shift(node, kind, sign), kind)
        wide = _promoted(kind)
        left, right = (self._expressions.value(_unwidened(each), wide) for each in (node.left, node.right))
        helper = self._helper(node)
        if helper or wide in (U32, U64):
            left, right = self._conversions.exactly(left, wide), self._conversions.exactly(right, wide)
        elif wide != I32 and wide not in (left.type, right.type):
            if isinstance(node.right, Literal):
                right = self._conversions.exactly(right, wide)
            else:
                left = self._conversions.exactly(left, wide)
        result = (
            called(f"{SUPPORT}.{helper}", (left, right), wide) if helper else infix(left, sign, right, wide)
        )
        return self._conversions.exactly(result, kind)

    def _helper(self, node: Binary) -> str | None:
        if floors(node):
            return _FLOORING[node.operator]
        if SIGNS[node.operator] not in "/%" or not isinstance(node.type, Int) or node.type == BIGINT:
            return None
        # C# raises for the lowest number over minus one, and will not compile a division by a constant zero.
        divisor, lowest = integer_constant(node.right), -(2 ** ((node.type.bits or 0) - 1))
        is_safe = (
            is_natural(node.right) or divisor not in (None, -1) or (node.left.facts.low or lowest) > lowest
        )
        is_native = self._expressions.plan.settings.integers == "native" or node.overflow is Overflow.RAISES
        if divisor != 0 and (is_safe or is_native or is_natural(node.left)):
            return None
        return "Divide" if SIGNS[node.operator] == "/" else "Remainder"

    def _shift(self, node: Binary, kind: Type, sign: str) -> Code:
        left = self._conversions.exactly(self._expressions.emit(node.left), _promoted(kind))
        bits, count = (kind.bits if isinstance(kind, Int) else None) or 0, node.right
        match count:
            case Binary(BinaryOperator.AND, inner, Literal(mask)) if mask == bits - 1 and bits >= 32:
                count, is_small = inner, True  # C# masks the count by itself
            case _:
                high = integer_constant(count) if isinstance(count, Literal) else count.facts.high
                is_small = high is not None and high < max(bits, 32) and is_natural(count)
        distance = self._expressions.value(count, I32)
        if kind == BIGINT:
            return infix(left, sign[:2], distance, kind)
        if sign == "<<" and node.overflow is Overflow.RAISES:
            return called(f"{SUPPORT}.ShiftExactly", (left, distance), left.type)
        if not is_small and sign == ">>":
            return called(f"{SUPPORT}.ShiftRight", (left, distance), left.type)
        return infix(left, sign, distance, left.type)

    def _unary(self, node: Unary) -> Code:
        if node.operator is UnaryOperator.NOT:
            return negation(self._expressions.value(node.operand, Simple.BOOL))
        kind = plain(self._types.held(node.type))
        operand = self._conversions.exactly(self._expressions.emit(node.operand), _promoted(kind))
        if node.operator is UnaryOperator.NEGATE and kind in (U32, U64):
            return infix(Code("0", I32), "-", operand, kind)
        sign = "-" if node.operator is UnaryOperator.NEGATE else "~"
        return self._conversions.exactly(prefixed(sign, operand, operand.type), kind)

    def _convert(self, node: Convert) -> Code:
        goal = plain(self._types.held(node.type))
        match node.value:
            case Operation("math.abs", (inner,)) if inner.type == goal in (I32, I64):
                raises = node.overflow is not Overflow.WRAPS or is_natural(inner)
                function = self._types.qualified("Math.Abs") if raises else f"{SUPPORT}.Abs"
                return called(
                    function, [self._conversions.exactly(self._expressions.emit(inner), goal)], goal
                )
        if isinstance(node.type, Nullable) and isinstance(node.value.type, Nullable):
            return self._expressions.value(node.value, Nullable(goal))
        code = self._expressions.plain(node.value)
        if code.type is Simple.NULL or (widens(code.type, goal) and not isinstance(goal, Float)):
            return code  # whatever takes the value may not need the widening written
        if code.type == BIGINT and isinstance(goal, Int | Char) and node.overflow is Overflow.WRAPS:
            return called(f"{SUPPORT}.Wrap<{self._types.of(goal)}>", [code], goal)
        if isinstance(code.type, Float) and isinstance(goal, Int | Char) and goal != BIGINT:
            whole = _promoted(goal)
            if node.overflow is Overflow.WRAPS and self._is_constant(node):
                # The compiler's own cast does not saturate, as that of the runtime does.
                code = called(f"{self._types.of(whole)}.CreateSaturating", [code], whole)
            code = self._conversions.exactly(code, whole)
        return self._conversions.exactly(code, goal)


def wants_checked_block(body: Block) -> bool:
    """Whether one `checked` block around a body serves better than a `checked` around each operation."""
    policies = [
        node.overflow
        for node in walk(body)
        if isinstance(node, Binary | Unary | Convert) and _can_overflow(node)
    ]
    return policies.count(Overflow.RAISES) > 1 and Overflow.WRAPS not in policies


def _can_overflow(node: Node) -> bool:
    match node:
        case Binary(operator, type=Int(int()) | Char()):
            return SIGNS[operator] in ("+", "-", "*")
        case Unary(UnaryOperator.NEGATE, type=Int(int())):
            return True
        case Convert(value) if isinstance(goal := plain(node.type), Int | Char) and goal != BIGINT:
            given = plain(value.type)
            return is_number(given) and str(given) not in (str(goal), "bigint") and not widens(given, goal)
    return False


def _unwidened(node: Expression) -> Expression:
    """C# widens an operand to the other's type of float."""
    match node:
        case Convert(value, type=Float() as kind) if widens(value.type, kind):
            return value
    return node


def _promoted(kind: Type) -> Type:
    return I32 if isinstance(kind, Char) or (isinstance(kind, Int) and (kind.bits or 64) < 32) else kind
