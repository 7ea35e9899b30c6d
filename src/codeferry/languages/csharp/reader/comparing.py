"""Equality and order as the default comparers of .NET have them, by static type."""

from codeferry.languages.csharp.reader.catalogue import DECIMAL, is_scalar
from codeferry.languages.csharp.reader.conversions import boxed
from codeferry.languages.csharp.reader.scope import Scope
from codeferry.languages.csharp.reader.tuples import item_of
from codeferry.languages.reading.building import compare, function, operation
from codeferry.pivot.expressions import Comparison, Expression, Literal
from codeferry.pivot.types import I32, Signature, Simple


def equal(left: Expression, right: Expression) -> Expression:
    """`Equals`, which takes nulls."""
    if is_scalar(left.type) and left.type == right.type:
        return compare(Comparison.EQUAL, left, right)
    if left.type == right.type == DECIMAL:
        return compare(Comparison.EQUAL, operation("decimal.compare", I32, left, right), Literal(0, type=I32))
    return operation("value.equals", Simple.BOOL, boxed(left), boxed(right))


def default_order(scope: Scope, type_number: int) -> Expression:
    """Tuples go by their items in turn, and null comes first."""
    kind = scope.catalogue.type(type_number)
    order_type = Signature((kind, kind), I32)
    natural = operation("order.natural", order_type)
    if scope.catalogue.held(type_number) != type_number:
        return operation("order.placing_nulls", order_type, natural, Literal(-1, type=I32))
    order: Expression | None = None
    for position, item in enumerate(scope.catalogue.items(type_number)):
        with scope.nested():
            whole = scope.fresh("items", kind)
            key = function((whole,), item_of(whole, position))
            by_item = operation("order.by_with", order_type, key, default_order(scope, item))
        order = by_item if order is None else operation("order.then", order_type, order, by_item)
    return order or natural
