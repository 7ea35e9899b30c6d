"""The `itertools` module. Only those functions that may never end are lazy."""

import operator

from intrinsics import Iterable, Lazy, NewList, Position, static


def count(start=0, step=1) -> Lazy:
    number = start
    while True:
        yield number
        number += step


def cycle(items: Iterable) -> Lazy:
    saved = list(items)
    while len(saved) > 0:
        yield from saved


def repeat(item, times: int = None) -> Lazy:
    given = 0
    while times is None or given < times:
        yield item
        given += 1


def islice(items: Iterable, first: int, stop: int = None, step: int = 1) -> NewList:
    start, end = (0, first) if stop is None else (first, stop)
    return [
        item for index, item in zip(range(end), iter(items)) if index >= start and (index - start) % step == 0
    ]


def pairwise(items: Iterable) -> NewList:
    row = operator.listed(items)
    return list(zip(row, row[1:]))


def zip_longest(first: Iterable, second: Iterable, fillvalue=None) -> NewList:
    left, right = operator.listed(first), operator.listed(second)
    return [
        (left[index] if index < len(left) else fillvalue, right[index] if index < len(right) else fillvalue)
        for index in range(max(len(left), len(right)))
    ]


def compress(items: Iterable, selectors: Iterable) -> NewList:
    return [item for item, is_kept in zip(items, selectors) if is_kept]


def accumulate(items: Iterable, func=None) -> NewList:
    totals = []
    for item in items:
        if len(totals) == 0:
            totals.append(item)
        else:
            totals.append(totals[-1] + item if func is None else func(totals[-1], item))
    return totals


def _selections(pool, size: Position, step: Position, is_ordered):
    """`step` is how far each position lies beyond the one before, at least."""
    if size < 0:
        raise ValueError("the number of items must not be negative")
    rows = [[]]
    for _ in range(size):
        longer = []
        for row in rows:
            for index in range(0 if is_ordered or len(row) == 0 else row[-1] + step, len(pool)):
                if not (is_ordered and step > 0 and index in row):
                    longer.append([*row, index])
        rows = longer
    return [tuple([pool[index] for index in row]) for row in rows]


def combinations(items: Iterable, r: Position) -> NewList:
    return _selections(operator.listed(items), r, 1, False)


def combinations_with_replacement(items: Iterable, r: Position) -> NewList:
    return _selections(operator.listed(items), r, 0, False)


def permutations(items: Iterable, r: Position = None) -> NewList:
    return _selections(operator.listed(items), len(items) if r is None else r, 1, True)


def product(
    first: Iterable, second: Iterable = None, third: Iterable = None, repeat: Position = 1
) -> NewList:
    if second is None:
        return _selections(operator.listed(first), repeat, 0, True)
    if third is None:
        return [(a, b) for a in first for b in second]
    return [(a, b, c) for a in first for b in second for c in third]


def chain(first: Iterable, second: Iterable) -> NewList:
    return [*first, *second]


def chain_from_iterable(rows: Iterable) -> NewList:
    return [item for row in rows for item in row]


def groupby(items: Iterable, key=None) -> NewList:
    groups = []
    for item in items:
        mark = item if key is None else key(item)
        if len(groups) == 0 or groups[-1][0] != mark:
            groups.append((mark, static.new("LIST")))
        groups[-1][1].append(item)
    return groups


def takewhile(predicate, items: Iterable) -> NewList:
    taken = []
    for item in items:
        if not predicate(item):
            break
        taken.append(item)
    return taken


def dropwhile(predicate, items: Iterable) -> NewList:
    kept = []
    for item in items:
        if len(kept) > 0 or not predicate(item):
            kept.append(item)
    return kept
