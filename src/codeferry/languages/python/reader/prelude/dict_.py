"""The methods of dictionaries, and of counters."""

from intrinsics import Constant, Iterable, NewList, Position, op, static


def get(table, key, default=None):
    if default is None:
        return static.nullable(op.map.get(table, key))
    if static.fits(default, table):
        return op.map.get_or(table, key, default)
    return table[key] if key in table else default


def setdefault(table, key, default=None):
    if key not in table:
        table[key] = default
    return op.map.get(table, key)


def pop(table, key, default: Constant = ...):
    if key in table:
        return op.map.remove(table, key)
    if static.has(default, "OMITTED"):
        raise KeyError(key)
    else:
        return default


def keys(table):
    return op.map.keys(table)


def values(table) -> NewList:
    return op.list.copy(op.map.values(table))


def items(table) -> NewList:
    return [(key, value) for key, value in table.items()]


def update(table, other):
    if static.has(table, "COUNTS"):
        for key in other:
            table[key] += other[key] if static.has(other, "MAP") else 1
    else:
        for key, value in dict(other).items():
            table[key] = value


def merged(table, other):
    both = {}
    both.update(table)
    both.update(other)
    return both


def popitem(table, last=True):
    if len(table) == 0:
        raise KeyError("dictionary is empty")
    key = list(table)[-1] if last else next(iter(table))
    return key, table.pop(key)


def move_to_end(table, key):
    table[key] = table.pop(key)


def elements(table) -> NewList:
    return [key for key, count in table.items() for _ in range(count)]


def total(table):
    return sum(table.values())


def copy(table):
    return static.like(op.map.copy(table), table)


def clear(table):
    op.collection.clear(op.map.keys(table))


def fromkeys(keys: Iterable, value=None):
    return {key: value for key in keys}


def most_common(table, count: Position = None) -> NewList:
    return sorted(table.items(), key=lambda pair: pair[1], reverse=True)[:count]


def __contains__(table, key) -> bool:
    return key in table
