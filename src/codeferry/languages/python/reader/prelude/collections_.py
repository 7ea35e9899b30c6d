"""The `collections` module."""

import operator

from intrinsics import Iterable, op, static


def deque(items: Iterable = None):
    return static.new("DEQUE") if items is None else op.deque.copy(operator.collection(items))


def OrderedDict(pairs=None):
    return dict(pairs)


def defaultdict():
    return {}


def Counter(items: Iterable = None):
    counts = static.mark(static.new("MAP"), "counts")
    if items is not None:
        counts.update(items)
    return counts
