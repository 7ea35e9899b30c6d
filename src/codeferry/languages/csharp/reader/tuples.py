"""Tuples, pairs and anonymous objects. One of two items is the pivot's entry; the rest are in the prelude."""

from collections.abc import Sequence

from codeferry.languages.reading.building import operation
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import Expression, FieldAccess, New
from codeferry.pivot.types import Builtin, Declared, Type


def tuple_of(kind: Type, items: Sequence[Expression]) -> Expression:
    if isinstance(kind, Builtin):
        return operation("entry.of", kind, *items)
    if isinstance(kind, Declared):
        return New(f"{kind.name}.<init>({','.join('T' * len(items))})", tuple(items), type=kind)
    raise UnreadableError(f"a tuple of {len(items)} items")


def item_of(whole: Expression, position: int) -> Expression:
    match whole.type:
        case Builtin("entry", (_, _) as items):
            return operation(("entry.key", "entry.value")[position], items[position], whole)
        case Declared(name, items) if position < len(items):
            return FieldAccess(f"{name}.Item{position + 1}", whole, type=items[position])
    raise UnreadableError(f"an item of a {whole.type}")
