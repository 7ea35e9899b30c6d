"""The methods of sets."""

from intrinsics import Iterable, op


def add(members, item):
    op.collection.add(members, item)


def discard(members, item):
    op.collection.remove(members, item)


def remove(members, item):
    if not op.collection.remove(members, item):
        raise KeyError(item)


def pop(members):
    for item in members:
        members.discard(item)
        return item
    raise KeyError("pop from an empty set")


def clear(members):
    op.collection.clear(members)


def copy(members):
    return op.set.copy(members)


def update(members, others: Iterable):
    for item in others:
        members.add(item)


def union(members, others: Iterable):
    both = members.copy()
    both.update(others)
    return both


def intersection(members, others: Iterable):
    return {item for item in others if item in members}


def difference(members, others: Iterable):
    rest = members.copy()
    for item in others:
        rest.discard(item)
    return rest


def symmetric_difference(members, others: Iterable):
    return members.union(others).difference(members.intersection(others))


def issubset(members, others: Iterable) -> bool:
    return len(members.intersection(others)) == len(members)


def issuperset(members, others: Iterable) -> bool:
    return all(item in members for item in others)


def isdisjoint(members, others: Iterable) -> bool:
    return not any(item in members for item in others)


def le(members, others) -> bool:
    return members.issubset(others)


def lt(members, others) -> bool:
    return len(members) < len(others) and members.issubset(others)


def ge(members, others) -> bool:
    return others.issubset(members)


def gt(members, others) -> bool:
    return others < members


def __contains__(members, item) -> bool:
    return item in members
