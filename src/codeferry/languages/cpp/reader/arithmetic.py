"""The built-in operators on numbers. Signed overflow has no meaning in C++, so it gets no wrap."""

import operator
from collections.abc import Callable
from dataclasses import replace

from codeferry.languages.cpp.reader.conversions import constant, converted, letter_in, number_in
from codeferry.languages.reading.building import compare
from codeferry.pivot.expressions import (
    And,
    Binary,
    BinaryOperator,
    Compare,
    Comparison,
    Conditional,
    Convert,
    Expression,
    Literal,
    Operation,
    Or,
    Overflow,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.passes.building import negate
from codeferry.pivot.types import I32, Declared, Float, Int, Simple

RELATIONS = {
    "==": Comparison.EQUAL,
    "!=": Comparison.NOT_EQUAL,
    "<": Comparison.LESS,
    "<=": Comparison.LESS_OR_EQUAL,
    ">": Comparison.GREATER,
    ">=": Comparison.GREATER_OR_EQUAL,
}
EQUALITIES = ("==", "!=")
_OPERATORS = {
    "+": BinaryOperator.ADD,
    "-": BinaryOperator.SUBTRACT,
    "*": BinaryOperator.MULTIPLY,
    "/": BinaryOperator.TRUNCATING_DIVIDE,
    "%": BinaryOperator.REMAINDER,
    "&": BinaryOperator.AND,
    "|": BinaryOperator.OR,
    "^": BinaryOperator.XOR,
    "<<": BinaryOperator.SHIFT_LEFT,
    ">>": BinaryOperator.SHIFT_RIGHT,
}
_FOLDED: dict[str, Callable[[int, int], int]] = {"/": operator.floordiv, "*": operator.mul}
_FROM, _UP_TO = (
    (Comparison.GREATER, Comparison.GREATER_OR_EQUAL),
    (Comparison.LESS, Comparison.LESS_OR_EQUAL),
)


def arithmetic(sign: str, left: Expression, right: Expression) -> Expression:
    kind = left.type
    if sign in ("<<", ">>"):
        return Binary(_OPERATORS[sign], left, converted(right, I32), type=kind)
    right = converted(right, kind)
    match left, right:
        case Literal(int(first), type=Int(64, False)), Literal(int(second)) if sign in _FOLDED and second:
            return constant(_FOLDED[sign](first, second), kind)  # as in `sizeof a / sizeof a[0]`
        case Literal(-0x7FFF_FFFF | -0x7FFF_FFFF_FFFF_FFFF as least), Literal(1) if sign == "-":
            return constant(int(least) - 1, kind)  # as in `INT_MIN`
    if isinstance(kind, Float):
        return Binary(BinaryOperator.DIVIDE if sign == "/" else _OPERATORS[sign], left, right, type=kind)
    return Binary(_OPERATORS[sign], left, right, _overflow(left), type=kind)


def negated(value: Expression) -> Expression:
    if isinstance(value, Literal) and (known := number_in(value)) is not None:
        return constant(-known, value.type, value.radix)
    return Unary(UnaryOperator.NEGATE, value, _overflow(value), type=value.type)


def _overflow(operand: Expression) -> Overflow:
    is_signed = isinstance(operand.type, Int) and operand.type.signed
    return Overflow.IGNORED if is_signed else Overflow.WRAPS


def related(sign: str, left: Expression, right: Expression) -> Expression:
    """Of two scalars or enums. Promotions that cannot change the answer are taken off again."""
    if sign in EQUALITIES:
        match _demoted(left), _demoted(right):
            case Expression(type=Simple.BOOL) as first, Literal(0 | 1 as known):
                return first if bool(known) == (sign == "==") else negate(first)
            case Expression(type=Declared()) as first, Expression(type=Declared()) as second:
                return compare(Comparison.SAME if sign == "==" else Comparison.NOT_SAME, first, second)
            case Expression(type=Simple.BOOL) as first, Expression(type=Simple.BOOL) as second:
                return compare(RELATIONS[sign], first, second)
        if (letters := _letters(left, right)) is not None:
            return compare(RELATIONS[sign], *letters)
        return compare(RELATIONS[sign], left, converted(right, left.type))
    left, right = _ordered(left), _ordered(right)
    return compare(RELATIONS[sign], left, converted(right, left.type))


def ordinal(member: Expression) -> Expression:
    return Operation("enum.ordinal", (member,), type=I32)


def _ordered(value: Expression) -> Expression:
    if isinstance(value.type, Declared):
        return ordinal(value)
    return value if isinstance(value.type, Int | Float) else converted(value, I32)


def _demoted(value: Expression) -> Expression:
    match value:
        case Conditional(condition, Literal(1), Literal(0)) | Operation("enum.ordinal", (condition,)):
            return condition
        case Convert(Operation("enum.ordinal", (member,))):
            return member
    return value


def _letters(left: Expression, right: Expression) -> tuple[Expression, Expression] | None:
    first, second = letter_in(left), letter_in(right)
    are_constant = isinstance(left, Literal) and isinstance(right, Literal)
    return None if first is None or second is None or are_constant else (first, second)


def logical(sign: str, left: Expression, right: Expression) -> Expression:
    """A character's sign does not matter to whether it lies between two ASCII characters."""
    bounds = [_bound(each) for each in (left, right)]
    match bounds:
        case [Compare() as first, Compare() as second] if first.left == second.left:
            if (first.operator in _FROM) != (second.operator in _FROM):
                left, right = first, second
    return (And if sign == "&&" else Or)(left, right, type=Simple.BOOL)


def _bound(test: Expression) -> Compare | None:
    if not isinstance(test, Compare) or test.operator not in (*_FROM, *_UP_TO):
        return None
    if isinstance(test.left, Literal):
        flipped = dict(zip((*_FROM, *_UP_TO), (*_UP_TO, *_FROM), strict=True))[test.operator]
        test = compare(flipped, test.right, test.left)
    letters = _letters(test.left, test.right)
    if letters is None or (number_in(letters[1]) or 0) <= 0:
        return None
    return replace(test, left=letters[0], right=letters[1])
