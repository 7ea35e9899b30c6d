"""The operators that these languages spell alike, and what a writer asks about their operands."""

from dataclasses import replace

from codeferry.languages.braces.code import Binding, Code, prefixed
from codeferry.pivot.expressions import (
    Assign,
    Binary,
    BinaryOperator,
    Call,
    Comparison,
    Convert,
    Current,
    Expression,
    Invoke,
    Literal,
    New,
    Operation,
    Overflow,
)
from codeferry.pivot.operations import Effect, traits
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Int, Simple

SIGNS = {
    BinaryOperator.ADD: "+",
    BinaryOperator.SUBTRACT: "-",
    BinaryOperator.MULTIPLY: "*",
    BinaryOperator.DIVIDE: "/",
    BinaryOperator.TRUNCATING_DIVIDE: "/",
    BinaryOperator.FLOORING_DIVIDE: "/",
    BinaryOperator.REMAINDER: "%",
    BinaryOperator.MODULO: "%",
    BinaryOperator.AND: "&",
    BinaryOperator.OR: "|",
    BinaryOperator.XOR: "^",
    BinaryOperator.SHIFT_LEFT: "<<",
    BinaryOperator.SHIFT_RIGHT: ">>",
    BinaryOperator.UNSIGNED_SHIFT_RIGHT: ">>>",
}
RELATIONS = {
    Comparison.EQUAL: "==",
    Comparison.SAME: "==",
    Comparison.NOT_EQUAL: "!=",
    Comparison.NOT_SAME: "!=",
    Comparison.LESS: "<",
    Comparison.LESS_OR_EQUAL: "<=",
    Comparison.GREATER: ">",
    Comparison.GREATER_OR_EQUAL: ">=",
}
_OPPOSITES = {" == ": " != ", " != ": " == "}


def negation(code: Code) -> Code:
    text = code.text
    if code.binding is Binding.PREFIX and text.startswith("!") and not text.startswith("!("):
        return Code(text[1:], Simple.BOOL)
    if code.binding is Binding.EQUALITY and '"' not in text:
        for sign, opposite in _OPPOSITES.items():
            if text.count(sign) == 1 and opposite not in text:
                return replace(code, text=text.replace(sign, opposite))
    return prefixed("!", code, Simple.BOOL)


def floors(node: Binary) -> bool:
    """Whether it is a division or a remainder that differs from the one that truncates."""
    are_natural = isinstance(node.type, Int) and is_natural(node.left) and is_natural(node.right)
    return node.operator in (BinaryOperator.FLOORING_DIVIDE, BinaryOperator.MODULO) and not are_natural


def is_natural(node: Expression) -> bool:
    is_unsigned = isinstance(node.type, Int) and not node.type.signed
    is_constant = isinstance(node, Literal) and isinstance(node.value, int) and node.value >= 0
    return is_unsigned or is_constant or node.facts.non_negative


def has_effect(node: Expression) -> bool:
    return any(
        isinstance(each, Assign | Call | Invoke | New)
        or (isinstance(each, Operation) and traits(each.name).effect is Effect.CHANGES)
        for each in walk(node)
    )


def unconverted(node: Expression) -> Expression:
    """Without the conversions that a compound assignment makes by itself."""
    match node:
        case Operation("value.text", (Current() as inner,)):
            return inner
        case Convert(Current() | Binary() as inner, overflow) if overflow is not Overflow.RAISES:
            return inner
    return node


def is_target(operand: Expression, assignment: Assign) -> bool:
    """Whether an operand is what the assignment's target held."""
    inner = unconverted(operand)
    return isinstance(inner, Current) or (inner == assignment.target and not has_effect(inner))
