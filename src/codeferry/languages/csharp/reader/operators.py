"""Unary and binary operators: built in, lifted to nullable values, or the project's own."""

from codeferry.languages.csharp.reader.calls import call
from codeferry.languages.csharp.reader.catalogue import DECIMAL, is_scalar
from codeferry.languages.csharp.reader.comparing import equal
from codeferry.languages.csharp.reader.constants import constant
from codeferry.languages.csharp.reader.conversions import boxed, numeric, unwrapped
from codeferry.languages.csharp.reader.facts import NONE, Node
from codeferry.languages.csharp.reader.ranges import place
from codeferry.languages.csharp.reader.scope import Scope
from codeferry.languages.csharp.reader.texts import joined, text_of, typed
from codeferry.languages.csharp.reader.uses import Argument
from codeferry.languages.reading.building import (
    NULL,
    after,
    all_of,
    choice,
    compare,
    helper,
    is_not_null,
    number,
    operation,
)
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import (
    And,
    Binary,
    BinaryOperator,
    Comparison,
    Convert,
    Expression,
    Literal,
    Or,
    Overflow,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.passes.building import negate
from codeferry.pivot.statements import Statement
from codeferry.pivot.types import BIGINT, I32, Char, Declared, Float, Int, Nullable, Simple, Text, Type

_ARITHMETIC = {
    "Add": BinaryOperator.ADD,
    "Subtract": BinaryOperator.SUBTRACT,
    "Multiply": BinaryOperator.MULTIPLY,
    "Divide": BinaryOperator.TRUNCATING_DIVIDE,
    "Remainder": BinaryOperator.REMAINDER,
    "And": BinaryOperator.AND,
    "Or": BinaryOperator.OR,
    "ExclusiveOr": BinaryOperator.XOR,
}
_SHIFTS = {
    "LeftShift": BinaryOperator.SHIFT_LEFT,
    "RightShift": BinaryOperator.SHIFT_RIGHT,
    "UnsignedRightShift": BinaryOperator.UNSIGNED_SHIFT_RIGHT,
}
COMPARISONS = {
    "Equals": Comparison.EQUAL,
    "NotEquals": Comparison.NOT_EQUAL,
    "LessThan": Comparison.LESS,
    "LessThanOrEqual": Comparison.LESS_OR_EQUAL,
    "GreaterThan": Comparison.GREATER,
    "GreaterThanOrEqual": Comparison.GREATER_OR_EQUAL,
}
_EQUALITIES = ("Equals", "NotEquals")
_OF_DECIMALS = {"Add": "decimal.add", "Subtract": "decimal.subtract", "Remainder": "decimal.remainder"}
_MAY_OVERFLOW = ("Add", "Subtract", "Multiply")
_BUILT_IN = ("System.String", "System.Decimal", "System.Numerics.BigInteger", "System.Type")


def combined(scope: Scope, node: Node, sign: str, left: Argument, right: Argument) -> Expression:
    """What the operator of a binary operation or a compound assignment gives."""
    if not node.word("IsLifted"):
        return _plain(scope, node, sign, left, right)
    steps: list[Statement] = []
    first, second = (scope.saved(_without_boxing(each.value), steps) for each in (left, right))
    present = all_of(is_not_null(each) for each in (first, second) if not is_scalar(each.type))
    held = scope.catalogue.held
    inner = _plain(
        scope,
        node,
        sign,
        Argument(unwrapped(first), held(left.type)),
        Argument(unwrapped(second), held(right.type)),
    )
    if sign in COMPARISONS:
        return after(steps, all_of((present, inner)))
    if inner.type is Simple.BOOL:
        raise UnreadableError("three-valued logic")
    return after(steps, choice(present, boxed(inner), NULL))


def compared(sign: str, left: Expression, right: Expression) -> Expression:
    left, right = _as_characters(left, right)
    if left.type == DECIMAL:
        left, right = operation("decimal.compare", I32, left, right), number(0)
    elif isinstance(left.type, Declared) and sign not in _EQUALITIES:
        left, right = (operation("enum.ordinal", I32, each) for each in (left, right))
    elif isinstance(left.type, Declared):
        return compare(Comparison.SAME if sign == "Equals" else Comparison.NOT_SAME, left, right)
    return compare(COMPARISONS[sign], left, right)


def _without_boxing(value: Expression) -> Expression:
    return value.value if isinstance(value, Convert) and value.type == Nullable(value.value.type) else value


def _as_characters(left: Expression, right: Expression) -> tuple[Expression, Expression]:
    """Characters are compared as numbers, which need not show."""
    if (
        isinstance(left, Convert)
        and isinstance(right, Convert)
        and left.value.type == right.value.type == Char()
    ):
        return left.value, right.value
    return left, right


def _is_called(scope: Scope, operator: int) -> bool:
    """Whether an operator is a method, and not one that the pivot has by itself."""
    return (
        operator != NONE
        and scope.catalogue.symbol(scope.catalogue.symbol(operator).owner).id not in _BUILT_IN
    )


def _plain(scope: Scope, node: Node, sign: str, left: Argument, right: Argument) -> Expression:
    if _is_called(scope, found := node.number("OperatorMethod")):
        return call(
            scope, scope.catalogue.symbol(found), None, [left, right], scope.catalogue.held(node.type)
        )
    if sign in COMPARISONS:
        return compared(sign, left.value, right.value)
    return _arithmetic(sign, left.value, right.value, checked=bool(node.word("IsChecked")))


def _arithmetic(sign: str, left: Expression, right: Expression, *, checked: bool) -> Expression:
    if DECIMAL in (left.type, right.type):
        left, right = numeric(left, DECIMAL), numeric(right, DECIMAL)
        if sign in _OF_DECIMALS:
            return operation(_OF_DECIMALS[sign], DECIMAL, left, right)
        return helper(f"Decimals.{sign}(decimal,decimal)", DECIMAL, left, right)
    if sign in _SHIFTS:
        left = numeric(left, promoted(left.type, left.type))
        return Binary(_SHIFTS[sign], left, _shift_count(right, left.type), type=left.type)
    kind = promoted(left.type, right.type)
    left, right = numeric(left, kind), numeric(right, kind)
    if isinstance(kind, Float):
        return Binary(
            BinaryOperator.DIVIDE if sign == "Divide" else _ARITHMETIC[sign], left, right, type=kind
        )
    is_unsigned = isinstance(kind, Int) and not kind.signed
    if checked and is_unsigned and sign in _MAY_OVERFLOW:
        exact = Binary(_ARITHMETIC[sign], numeric(left, BIGINT), numeric(right, BIGINT), type=BIGINT)
        return numeric(exact, kind, checked=True)
    raises = (checked and sign in _MAY_OVERFLOW) or (sign == "Divide" and not is_unsigned)
    return Binary(_ARITHMETIC[sign], left, right, Overflow.RAISES if raises else Overflow.WRAPS, type=kind)


def promoted(left: Type, right: Type) -> Type:
    """Roslyn has converted the operands already, except a compound assignment's target and small enums."""
    if not (is_scalar(left) and is_scalar(right)):
        raise UnreadableError(f"an operator on {left} and {right}")
    if (
        isinstance(right, Float)
        or right is Simple.BOOL
        or (isinstance(right, Int) and (right.bits or 32) >= 32)
    ):
        return right
    return left if isinstance(left, Float) or (isinstance(left, Int) and (left.bits or 32) >= 32) else I32


def _shift_count(count: Expression, shifted: Type) -> Expression:
    if not isinstance(shifted, Int) or shifted.bits is None:
        return count
    if isinstance(count, Literal) and isinstance(count.value, int):
        return number(count.value & shifted.bits - 1)
    return Binary(BinaryOperator.AND, count, number(shifted.bits - 1), type=I32)


def _binary(scope: Scope, node: Node) -> Expression:
    sign, kind = node.word("OperatorKind"), scope.type_of(node)
    if node.constant and scope.catalogue.is_named_enum(scope.catalogue.class_of(node.type)):
        return constant(scope.catalogue, node.constant[0], node.type)
    if _joins_text(scope, node):
        return joined([text_of(scope, typed(scope, each)) for each in _joined(scope, node)])
    sides = node["LeftOperand"], node["RightOperand"]
    if sign in _EQUALITIES and (same := _equality(scope, node, *sides)) is not None:
        return same if sign == "Equals" else negate(same)
    left, right = (Argument(scope.value(each), each.type) for each in sides)
    if sign in ("ConditionalAnd", "ConditionalOr") and kind is Simple.BOOL:
        return (And if sign == "ConditionalAnd" else Or)(left.value, right.value, type=Simple.BOOL)
    if sign not in (*_ARITHMETIC, *_SHIFTS, *COMPARISONS):
        raise UnreadableError(f"the operator {sign} on {kind}")
    value = combined(scope, node, sign, left, right)
    return numeric(value, kind) if is_scalar(kind) and is_scalar(value.type) else value


def _equality(scope: Scope, node: Node, left: Node, right: Node) -> Expression | None:
    """`==` where it is not a comparison of plain values, or a call."""
    if _is_called(scope, node.number("OperatorMethod")) and not node.word("IsLifted"):
        return None
    if scope.catalogue.is_value(left.type) and node.kind != "TupleBinary":
        return None
    first, second = scope.place(left), scope.place(right)
    by_value = node.word("IsLifted") or node.kind == "TupleBinary" or first.type == second.type == Text()
    return (
        equal(first, second)
        if by_value and NULL not in (first, second)
        else compare(Comparison.SAME, first, second)
    )


def _joins_text(scope: Scope, node: Node) -> bool:
    is_own = (found := node.number("OperatorMethod")) != NONE and scope.catalogue.symbol(found).ours
    return node.kind == "Binary" and scope.type_of(node) == Text() and not is_own


def _joined(scope: Scope, node: Node) -> list[Node]:
    """The operands of a chain of `+`, found without recursion because such chains run long."""
    operands = []
    while _joins_text(scope, node):
        operands.append(node["RightOperand"])
        node = node["LeftOperand"]
    return [node, *reversed(operands)]


def _unary(scope: Scope, node: Node) -> Expression:
    operand, sign = node["Operand"], node.word("OperatorKind")
    if node.constant and operand.unconverted().kind == "Literal":
        return constant(scope.catalogue, node.constant[0], node.type)
    value = scope.value(operand)
    if _is_called(scope, found := node.number("OperatorMethod")) and not node.word("IsLifted"):
        return call(scope, scope.catalogue.symbol(found), None, [Argument(value, operand.type)], node.type)
    if not node.word("IsLifted"):
        return _signed(sign, value, checked=bool(node.word("IsChecked")))
    steps: list[Statement] = []
    value = scope.saved(value, steps)
    return after(
        steps, choice(is_not_null(value), boxed(_signed(sign, unwrapped(value), checked=False)), NULL)
    )


def _signed(sign: str, value: Expression, *, checked: bool) -> Expression:
    match sign:
        case "Plus":
            return value
        case "Hat":
            return place(value, from_end=True)
        case "Not":
            return negate(value)
        case "Minus" if value.type == DECIMAL:
            return operation("decimal.negate", DECIMAL, value)
        case "Minus" if is_scalar(value.type):
            return Unary(
                UnaryOperator.NEGATE, value, Overflow.RAISES if checked else Overflow.WRAPS, type=value.type
            )
        case "BitwiseNegation" if is_scalar(value.type):
            return Unary(UnaryOperator.INVERT, value, type=value.type)
    raise UnreadableError(f"the operator {sign} on {value.type}")


EXPRESSIONS = {"Binary": _binary, "TupleBinary": _binary, "Unary": _unary}
