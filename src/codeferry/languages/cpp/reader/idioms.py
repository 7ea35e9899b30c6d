"""Uses of the prelude's algorithms that the pivot has one operation for."""

from codeferry.languages.cpp.reader.conversions import size_of
from codeferry.languages.cpp.reader.scope import Cursor
from codeferry.languages.reading.building import operation
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.pivot.expressions import (
    Binary,
    BinaryOperator,
    Call,
    Compare,
    Comparison,
    Expression,
    Lambda,
    Literal,
    Local,
    Operation,
)
from codeferry.pivot.statements import Return
from codeferry.pivot.types import I32, I64, Builtin, Char, Simple, Text


def _over_all(made: Expression) -> tuple[str, Expression, tuple[Expression, ...]] | None:
    """An algorithm that goes through a whole list: its name, the list, and its other arguments."""
    match made:
        case Call(name, (items, Literal(0), end, *rest)) if end == size_of(items):
            return name.removeprefix(f"{PACKAGE}.Algorithms.").partition("(")[0], items, tuple(rest)
    return None


def _sought(test: Expression) -> Expression | None:
    """The value that a function compares each item with, where the pivot's equality is the same."""
    match test:
        case Lambda((item,), (Return(Compare(Comparison.EQUAL, left, sought)),)) if left == item:
            is_plain = item.type in (I32, I64) or isinstance(item.type, Text | Char)
            return sought if is_plain and isinstance(sought, Literal | Local) and sought != item else None
    return None


def simplified(made: Expression) -> Expression:
    match made:
        case Operation("list.sort_by", (items, Operation("order.natural"))):
            return operation("list.sort", Simple.VOID, items)
        case Call(name, (Operation("array.as_list", (items,)), start, end, Operation("order.natural"))):
            if ".Algorithms.sort(" in name:
                return operation("array.sort_range", Simple.VOID, items, start, end)
    match _over_all(made):
        case "count_if", items, (test,) if sought := _sought(test):
            return operation("collection.count", I32, items, sought)
        case "accumulate", items, (
            Literal(0),
            Lambda(taken, (Return(Binary(BinaryOperator.ADD, total, item)),)),
        ):
            if taken == (total, item) and total.type in (I32, I64):
                return operation(
                    "stream.sum", total.type, operation("stream.of", Builtin("stream", (item.type,)), items)
                )
    return made


def extreme(cursor: Cursor) -> Expression | None:
    """The least or the greatest of all the integers in a list."""
    match _over_all(cursor.position):
        case "min_element" | "max_element" as name, items, (
            Lambda(taken, (Return(Compare(Comparison.LESS, left, right)),)),
        ):
            if taken == (left, right) and left.type in (I32, I64):
                return operation(f"collection.{name[:3]}", left.type, items)
    return None


def containment(found: Cursor, end: Cursor) -> Expression | None:
    """Whether a search of a whole list stopped before its end."""
    match _over_all(found.position):
        case "find_if", items, (test,) if end.position == size_of(items) and (sought := _sought(test)):
            return operation("collection.contains", Simple.BOOL, items, sought)
    return None
