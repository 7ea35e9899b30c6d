"""Removes wraps that an enclosing operation makes needless, and spells a few signed idioms plainly."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from codeferry.pivot.expressions import (
    Assign,
    Binary,
    BinaryOperator,
    Compare,
    Comparison,
    Convert,
    Expression,
    Literal,
    Local,
    Overflow,
    Unary,
)
from codeferry.pivot.facts import UNKNOWN
from codeferry.pivot.passes.building import integer_constant
from codeferry.pivot.statements import Block, Declare, Evaluate
from codeferry.pivot.traversal import Node, rewrite, walk
from codeferry.pivot.types import Char, Int, Type

_BITWISE = frozenset({BinaryOperator.AND, BinaryOperator.OR, BinaryOperator.XOR})
# The low bits of these results depend only on the low bits of both operands.
_MODULAR = _BITWISE | {BinaryOperator.ADD, BinaryOperator.SUBTRACT, BinaryOperator.MULTIPLY}
_SIGNS = {BinaryOperator.ADD: 1, BinaryOperator.SUBTRACT: -1}
_CHAR_BITS = {"byte": 8, "utf16": 16}


def remove_wraps(body: Block) -> Block:
    return _without_wraps_of_sums(rewrite(body, lambda node: _one_wrap(_plainer(node))))


def _without_wraps_of_sums(body: Block) -> Block:
    """A running sum need not wrap if all that reads it wraps."""
    other_uses: Counter[Expression] = Counter()
    for node in walk(body):
        match node:
            case Local(type=Int()):
                other_uses[node] += 1
            case Declare(variable) | Evaluate(Assign(Local() as variable)):
                other_uses[variable] -= 1
            case Binary() if _wraps(node):
                other_uses.subtract(_terms(node))

    stores = (node for node in walk(body) if isinstance(node, Assign))
    totals = {node.target for node in stores if node.target in walk(node.value)}

    def is_bounded(added: Expression) -> bool:
        """Sums of sums could grow without measure."""
        plain = not isinstance(added, Binary | Unary) or added.facts.low is not None
        counts = (each for each in walk(added) if isinstance(each, Local) and isinstance(each.type, Int))
        return plain and all(other_uses[each] or each not in totals for each in counts)

    def loosen(node: Node) -> Node:
        match node:
            case Assign(Local() as total, Binary(operator, old, added) as value) if operator in _SIGNS:
                if old == total and not other_uses[total] and is_bounded(added):
                    return replace(node, value=replace(value, overflow=Overflow.IGNORED, facts=UNKNOWN))
        return node

    return rewrite(body, loosen)


def _terms(node: Binary) -> Iterator[Expression]:
    for operand in (node.left, node.right) if node.operator in _SIGNS else ():
        if isinstance(operand, Binary) and operand.overflow is Overflow.IGNORED:
            yield from _terms(operand)
        else:
            yield operand


def _plainer(node: Node) -> Node:
    match node:
        case Compare(
            Comparison.EQUAL | Comparison.NOT_EQUAL, Binary(BinaryOperator.REMAINDER) as left, Literal(0)
        ):
            if isinstance(left.type, Int):
                return replace(node, left=replace(left, operator=BinaryOperator.MODULO, facts=UNKNOWN))
        case Binary(
            BinaryOperator.MODULO, Binary(BinaryOperator.ADD, inner, added, Overflow.IGNORED), modulus
        ):
            # (a % m + m) % m
            if isinstance(inner, Binary) and inner.operator is BinaryOperator.REMAINDER:
                constant = modulus.facts.low == modulus.facts.high is not None
                if constant and inner.right == added == modulus:
                    return replace(node, left=inner.left)
        case Binary(outer, Binary(inner, base, Literal(int(first)), Overflow.IGNORED), Literal(int(second))):
            # (n - 1) + 1, which an inclusive bound leaves
            cancels = outer in _SIGNS and inner in _SIGNS and first * _SIGNS[inner] == -second * _SIGNS[outer]
            if cancels:
                return base
    return node


def _one_wrap(node: Node) -> Node:
    match node:
        case Binary(BinaryOperator.AND, left, mask, type=Int(int(bits))) if (
            integer_constant(mask) or -1
        ) >= 0:
            return replace(node, left=_unwrapped(left, bits))
        case Binary(operator, left, right, Overflow.IGNORED, type=Int(int(bits))) if operator in _BITWISE:
            if _wraps(left) and _wraps(right):
                return replace(_with_unwrapped_operands(node, bits), overflow=Overflow.WRAPS)
        case Binary() | Unary() | Convert() if _wraps(node) and (width := _bits(node.type)):
            return _with_unwrapped_operands(node, width)
    return node


def _wraps(node: Expression) -> bool:
    return (
        isinstance(node, Binary | Unary | Convert)
        and node.overflow is Overflow.WRAPS
        and bool(_bits(node.type))
    )


def _bits(type_: Type) -> int | None:
    match type_:
        case Int(bits):
            return bits
        case Char(unit):
            return _CHAR_BITS.get(unit)
    return None


def _with_unwrapped_operands(node: Binary | Unary | Convert, bits: int) -> Binary | Unary | Convert:
    match node:
        case Binary(operator, left, right) if operator in _MODULAR:
            return replace(node, left=_unwrapped(left, bits), right=_unwrapped(right, bits))
        case Binary(BinaryOperator.SHIFT_LEFT, left):
            return replace(node, left=_unwrapped(left, bits))
        case Unary(_, operand):
            return replace(node, operand=_unwrapped(operand, bits))
        case Convert(value) if isinstance(value.type, Int):
            return replace(node, value=_unwrapped(value, bits))
    return node


def _unwrapped(node: Expression, bits: int) -> Expression:
    """Something that agrees with a value in its lowest bits."""
    if not isinstance(node, Binary | Unary | Convert) or node.overflow is Overflow.RAISES:
        return node
    from_integers = not isinstance(node, Convert) or isinstance(node.value.type, Int)
    if not (from_integers and isinstance(node.type, Int) and (node.type.bits or 0) >= bits):
        return node
    loose = _with_unwrapped_operands(node, bits)
    if loose == node and node.overflow is Overflow.IGNORED:
        return node
    return replace(loose, overflow=Overflow.IGNORED, facts=UNKNOWN)
