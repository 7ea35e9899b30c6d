"""Between G-TransEval's nested text and the values that drivers exchange."""

import math
from typing import Any

from codeferry.records.values import Alias, Char, Entries, Instance, Items, Real, Sized, Value, within

TOLERANCE = 1e-6


def value_of(kind: Any, text: Any) -> Value:
    match kind:
        case [item]:
            return Items("list", tuple(value_of(item, each) for each in text))
        case dict():
            [(key, value)] = kind.items()
            return Entries("map", tuple((value_of(key, k), value_of(value, v)) for k, v in text.items()))
        case "any" if isinstance(text, str):
            given, _, named = text.partition("|ANY_TYPE_SEP|")
            return value_of(named, given)
        case "any":
            return value_of(["any"] if isinstance(text, list) else {"any": "any"}, text)
        case "int":
            return int(text)
        case "double":
            return Real(repr(float(text)))
        case "bool":
            return bool(text == "true")
        case "char":
            return Char(ord(text))
    return str(text)


def agrees(expected: Value, actual: Value) -> bool:
    return _same(_plain(expected, expected), _plain(actual, actual))


def _plain(value: Value, whole: Value) -> object:
    match value:
        case Alias(label):
            first = (
                each for each in within([whole]) if isinstance(each, Items | Entries) and each.label == label
            )
            return _plain(next(first, None), None)
        case Items():
            return [_plain(each, whole) for each in value.in_full]
        case Entries():
            return {str(_plain(key, whole)): _plain(each, whole) for key, each in value.entries}
        case Instance(fields={"<base>": collection}):
            return _plain(collection, whole)
        case Real(text):
            return float(text)
        case Sized(number):
            return number
        case Char(code):
            return chr(code)
    return value


def _same(expected: object, actual: object) -> bool:
    match expected, actual:
        case list(one), list(other):
            return len(one) == len(other) and all(map(_same, one, other))
        case dict(one), dict(other):
            return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
        case float(one), int(other) | float(other):
            return math.isclose(one, other, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return expected == actual
