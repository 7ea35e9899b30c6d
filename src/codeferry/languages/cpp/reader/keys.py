"""Moving through a set or a map, where a place is a key, and null past the end."""

from codeferry.languages.cpp.reader.conversions import fitted, size_of
from codeferry.languages.cpp.reader.kinds import argument_of, name_of, nullable
from codeferry.languages.cpp.reader.scope import Scope
from codeferry.languages.reading.building import NULL, after, choice, compare, is_null, number, operation
from codeferry.pivot.expressions import Comparison, Expression
from codeferry.pivot.statements import Statement
from codeferry.pivot.types import Builtin, Simple


def keys_of(items: Expression) -> Expression:
    key = argument_of(items.type)
    match name_of(items.type):
        case "map":
            return operation("map.keys", Builtin("set", (key,)), items)
        case "sorted_map":
            return operation("sorted_map.keys", Builtin("sorted_set", (key,)), items)
    return items


def outermost_key(scope: Scope, items: Expression, *, backward: bool) -> Expression:
    keys, kind = keys_of(items), argument_of(items.type)
    if name_of(keys.type) == "set":
        key = scope.helper("Sets.at", keys, number(0))
    else:
        key = operation("sorted.last" if backward else "sorted.first", kind, keys)
    return _unless(operation("collection.is_empty", Simple.BOOL, keys), key)


def nearest_key(items: Expression, key: Expression, side: str) -> Expression:
    """`side` is `lower`, `ceiling` or `higher`."""
    kind = argument_of(items.type)
    return operation(f"sorted.{side}", nullable(kind), keys_of(items), fitted(key, kind))


def next_key(
    scope: Scope, items: Expression, key: Expression, *, ascends: bool, may_be_past: bool
) -> Expression:
    keys, steps = keys_of(items), list[Statement]()
    if name_of(keys.type) == "set":
        place = scope.snapshot(
            scope.helper("Sets.rank_after", keys, fitted(key, argument_of(keys.type))), steps, "rank"
        )
        return after(
            steps,
            _unless(compare(Comparison.EQUAL, place, size_of(keys)), scope.helper("Sets.at", keys, place)),
        )
    edge = outermost_key(scope, items, backward=not ascends)
    if key == NULL:
        return edge
    key = scope.saved(key, steps, "key") if may_be_past else key
    nearest = nearest_key(items, key, "higher" if ascends else "lower")
    return after(steps, choice(is_null(key), edge, nearest)) if may_be_past else nearest


def rank(scope: Scope, items: Expression, key: Expression) -> Expression:
    """How many keys come before a place."""
    if key == NULL:
        return size_of(items)
    steps: list[Statement] = []
    key = scope.saved(key, steps, "key")
    before = scope.helper("Sets.rank", keys_of(items), fitted(key, argument_of(items.type)))
    return after(steps, choice(is_null(key), size_of(items), before))


def _unless(is_past: Expression, key: Expression) -> Expression:
    kind = nullable(key.type)
    return choice(is_past, NULL, fitted(key, kind), kind)
