"""Short ways to make the pivot nodes that readers need again and again."""

from collections.abc import Iterable
from functools import reduce

from codeferry.languages.reading.prelude import PACKAGE
from codeferry.pivot.expressions import (
    And,
    Call,
    Compare,
    Comparison,
    Conditional,
    Expression,
    Index,
    Lambda,
    Literal,
    Local,
    Operation,
    Or,
    Sequence,
    TypeLiteral,
)
from codeferry.pivot.statements import Block, Evaluate, Return, Statement
from codeferry.pivot.types import I32, Array, Builtin, Signature, Simple, Text, Type

NULL = Literal(None, type=Simple.NULL)
TRUE, FALSE = Literal(True, type=Simple.BOOL), Literal(False, type=Simple.BOOL)


def number(value: int) -> Literal:
    return Literal(value, type=I32)


def words(value: str) -> Literal:
    return Literal(value, type=Text())


def operation(name: str, kind: Type, *arguments: Expression) -> Operation:
    return Operation(name, arguments, type=kind)


def helper(signature: str, kind: Type, *arguments: Expression) -> Call:
    """A call of a static function of the prelude, such as `Texts.Of(double)`."""
    return Call(f"{PACKAGE}.{signature}", arguments, type=kind)


def type_literal(named: Type) -> TypeLiteral:
    return TypeLiteral(named, type=Builtin("type"))


def compare(operator: Comparison, left: Expression, right: Expression) -> Compare:
    return Compare(operator, left, right, type=Simple.BOOL)


def is_null(value: Expression) -> Compare:
    return compare(Comparison.SAME, value, NULL)


def is_not_null(value: Expression) -> Compare:
    return compare(Comparison.NOT_SAME, value, NULL)


def all_of(conditions: Iterable[Expression]) -> Expression:
    needed = [each for each in conditions if each != TRUE]
    return reduce(lambda left, right: And(left, right, type=Simple.BOOL), needed) if needed else TRUE


def any_of(conditions: list[Expression]) -> Expression:
    return (
        TRUE
        if TRUE in conditions
        else reduce(lambda left, right: Or(left, right, type=Simple.BOOL), conditions)
    )


def choice(
    condition: Expression, then: Expression, otherwise: Expression, kind: Type | None = None
) -> Expression:
    return then if condition == TRUE else Conditional(condition, then, otherwise, type=kind or then.type)


def after(steps: Iterable[Statement], value: Expression) -> Expression:
    return Sequence(block, value, type=value.type) if (block := tuple(steps)) else value


def evaluated(value: Expression) -> Block:
    """The statements of an expression whose value is dropped."""
    if isinstance(value, Sequence):
        return value.statements + evaluated(value.value)
    return () if isinstance(value, Local | Literal) else (Evaluate(value),)


def function(parameters: tuple[Local, ...], value: Expression) -> Lambda:
    body = evaluated(value) if value.type is Simple.VOID else (Return(value),)
    return Lambda(parameters, body, type=Signature(tuple(each.type for each in parameters), value.type))


def content(cell: Expression) -> Index:
    """What an array of one element holds."""
    return Index(cell, number(0), type=cell.type.element if isinstance(cell.type, Array) else Simple.UNKNOWN)
