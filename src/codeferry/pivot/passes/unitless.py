"""Finds the measurements of text that come out the same in any unit."""

from dataclasses import dataclass

from codeferry.pivot.expressions import (
    Binary,
    BinaryOperator,
    Compare,
    Comparison,
    Convert,
    Expression,
    Literal,
    Local,
    Operation,
)
from codeferry.pivot.passes.building import ORDERINGS, bindings, integer_constant, mentions
from codeferry.pivot.statements import Block, Declare
from codeferry.pivot.traversal import Node, map_children, rewrite, walk

_SEARCHES = frozenset({"text.index_of", "text.last_index_of"})
_SLICES = frozenset({"text.substring", "text.suffix"})
_FIRST_SURROGATE, _LAST_SURROGATE, _LAST_UNIT = 0xD800, 0xDFFF, 0xFFFF


@dataclass(frozen=True, slots=True)
class Unitless(Operation):
    """An operation that measures, where the unit cannot matter."""


def is_plain(expression: Expression) -> bool:
    """Whether this is a constant in which each character is one unit, and no half of a pair."""
    match expression:
        case Literal(str(text)):
            return all(ord(c) < _FIRST_SURROGATE or _LAST_SURROGATE < ord(c) <= _LAST_UNIT for c in text)
        case Convert(value):
            return is_plain(value)
    return False


def mark_unitless(body: Block) -> Block:
    bound = [variable.name for variable in bindings(body)]
    for node in walk(body):
        match node:
            case Declare(position, Operation(name, (Local() as text, needle)) as search) if name in _SEARCHES:
                declarations = sum(isinstance(each, Declare) and each.variable == text for each in walk(body))
                steady = bound.count(position.name) == 1 and bound.count(text.name) == declarations
                if steady and is_plain(needle):
                    body = _with_private_position(body, position, search)
    return rewrite(body, _in_comparison)


def _with_private_position(body: Block, position: Local, search: Operation) -> Block:
    """A position that is only tested, and used to cut the text it was found in, may be in any unit."""
    text, needle = search.arguments
    room = len(str(needle.value)) if isinstance(needle, Literal) else 1

    def is_cut(node: Node) -> bool:
        return (
            isinstance(node, Operation)
            and node.name in _SLICES
            and node.arguments[0] == text
            and all(map(is_bound, node.arguments[1:]))
        )

    def is_bound(bound: Expression) -> bool:
        match bound:
            case Binary(BinaryOperator.ADD, left, Literal(int(skipped))):
                return left == position and 0 <= skipped <= room
        return bound == position or integer_constant(bound) == 0

    harmless = 1
    for node in walk(body):
        if is_cut(node) or (isinstance(node, Compare) and node.left == position and _tests_presence(node)):
            harmless += mentions(node, position.name)
    if harmless < mentions(body, position.name):
        return body

    def mark(node: Node) -> Node:
        if isinstance(node, Declare) and node.variable == position:
            return Declare(position, _marked(search))
        return _marked(node) if isinstance(node, Operation) and is_cut(node) else node

    return rewrite(body, mark)


def _in_comparison(node: Node) -> Node:
    if not isinstance(node, Compare):
        return node

    def mark(child: Node) -> Node:
        match child:
            case Convert():
                return map_children(child, mark)
            case Operation("text.length") if _tests_presence(node):
                return _marked(child)
            case Operation(name, (_, needle)) if (
                name in _SEARCHES and is_plain(needle) and _tests_presence(node)
            ):
                return _marked(child)
            case Operation("text.char_at", (_, Literal(0))) if node.operator not in ORDERINGS:
                return _marked(child) if is_plain(node.left) or is_plain(node.right) else child
        return child

    return map_children(node, mark)


def _tests_presence(test: Compare) -> bool:
    """Whether a comparison only tells negative, zero and positive apart."""
    limit = integer_constant(test.right)
    return limit in (-1, 0) or (
        limit == 1 and test.operator in (Comparison.LESS, Comparison.GREATER_OR_EQUAL)
    )


def _marked(operation: Operation) -> Unitless:
    return Unitless(operation.name, operation.arguments, type=operation.type)
