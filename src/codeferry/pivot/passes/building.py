"""Small constructors and questions that several passes share."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from itertools import count
from typing import Any, TypeVar, cast

from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import (
    And,
    Assign,
    Compare,
    Comparison,
    Convert,
    Expression,
    Literal,
    Local,
    Or,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.statements import (
    Block,
    Comment,
    Declare,
    Evaluate,
    ForEach,
    ForRange,
    Handler,
    Statement,
    Using,
)
from codeferry.pivot.traversal import Node, Tree, map_children, rewrite, walk
from codeferry.pivot.types import Char, Int, Simple, Type

Part = TypeVar("Part", bound=Node)

TRUE = Literal(True, type=Simple.BOOL)
FALSE = Literal(False, type=Simple.BOOL)

_OPPOSITES = (
    (Comparison.EQUAL, Comparison.NOT_EQUAL),
    (Comparison.SAME, Comparison.NOT_SAME),
    (Comparison.LESS, Comparison.GREATER_OR_EQUAL),
    (Comparison.GREATER, Comparison.LESS_OR_EQUAL),
)
OPPOSITE = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}
ORDERINGS = frozenset(comparison for pair in _OPPOSITES[2:] for comparison in pair)


class Names:
    """Makes locals whose names nothing else in a function has."""

    def __init__(self, function: Function) -> None:
        used = [parameter.name for parameter in function.parameters]
        used += [node.name for node in walk(function.body or ()) if isinstance(node, Local)]
        self._taken = {self._spelling(name) for name in used}

    def fresh(self, stem: str, type_: Type) -> Local:
        choices = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        name = next(choice for choice in choices if self._spelling(choice) not in self._taken)
        self._taken.add(self._spelling(name))
        return Local(name, type=type_)

    @staticmethod
    def _spelling(name: str) -> str:
        """Writers change case and underscores, which must not make two names one."""
        return name.replace("_", "").lower()


def store(target: Expression, value: Expression) -> Statement:
    return Evaluate(Assign(target, value, type=target.type))


def negate(condition: Expression) -> Expression:
    match condition:
        case Unary(UnaryOperator.NOT, operand):
            return operand
        case Literal(bool(value)):
            return FALSE if value else TRUE
        case Compare(operator, left) if operator not in ORDERINGS or isinstance(left.type, Int | Char):
            return replace(condition, operator=OPPOSITE[operator])
        case And(Compare() as left, Compare() as right):
            return Or(negate(left), negate(right), type=Simple.BOOL)
    return Unary(UnaryOperator.NOT, condition, type=Simple.BOOL)


def conjuncts(condition: Expression) -> list[Expression]:
    if isinstance(condition, And):
        return [*conjuncts(condition.left), *conjuncts(condition.right)]
    return [condition]


def integer_constant(expression: Expression) -> int | None:
    match expression:
        case Literal(int(value), type=Int()):
            return value
        case Unary(UnaryOperator.NEGATE, Literal(int(value)), type=Int()) if value >= 0:
            return -value
        case Convert(inner) if widens(expression):
            return integer_constant(inner)
    return None


def widens(expression: Expression) -> bool:
    """Whether this converts a signed integer to a type that holds all of its values."""
    match expression:
        case Convert(Expression(type=Int(int(narrow), True)), type=Int(wide, True)):
            return wide is None or narrow <= wide
    return False


def bindings(tree: Node | Block) -> Iterator[Local]:
    """A variable for each place that declares or assigns one."""
    for node in walk(tree):
        match node:
            case Assign(Local() as variable) | Declare(variable) | Handler(variable=variable):
                yield variable
            case ForEach(variable) | ForRange(variable) | Using(variable):
                yield variable


def mentions(tree: Node | tuple[Node, ...], name: str) -> int:
    return sum(isinstance(node, Local) and node.name == name for node in walk(tree))


def substitute(tree: Tree, old: Expression, new: Expression) -> Tree:
    return rewrite(tree, lambda node: new if node == old else node)


def code(block: Block) -> Block:
    return tuple(statement for statement in block if not isinstance(statement, Comment))


def map_last(block: Block, rule: Callable[[Statement], Block]) -> Block:
    """Applies a rule to the last statement, comments aside."""
    for position in reversed(range(len(block))):
        if not isinstance(block[position], Comment):
            return (*block[:position], *rule(block[position]), *block[position + 1 :])
    return block


def map_blocks(node: Part, rule: Callable[[Block], Block]) -> Part:
    """Applies a rule to the outermost blocks within a node, those in its expressions included."""
    blocks = {
        slot.name: rule(value)
        for slot in fields(node)
        if isinstance(value := getattr(node, slot.name), tuple) and value and isinstance(value[0], Statement)
    }
    node = map_children(
        node, lambda child: child if isinstance(child, Statement) else map_blocks(child, rule)
    )
    return replace(cast(Any, node), **blocks) if blocks else node
