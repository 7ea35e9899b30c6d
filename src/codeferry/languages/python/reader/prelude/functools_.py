"""The `functools` module."""

import operator

from intrinsics import Constant, Iterable, static


def reduce(function, items: Iterable, initial: Constant = ...):
    row = operator.listed(items)
    if static.has(initial, "OMITTED"):
        if len(row) == 0:
            raise TypeError("reduce() of empty iterable with no initial value")
        total = row[0]
        row = row[1:]
    else:
        total = initial
    for item in row:
        total = function(total, item)
    return total
