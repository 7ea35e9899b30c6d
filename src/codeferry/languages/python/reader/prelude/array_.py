"""The `array` module, whose arrays are taken for lists."""

from intrinsics import Iterable, NewList


def array(code: str, items: Iterable = None) -> NewList:
    return list(items)
