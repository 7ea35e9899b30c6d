"""Holds an original's inputs to the types that its translation was written for."""

from collections.abc import Mapping
from typing import Any

from .bindings import Abandoned
from .catalogue import Expected

_PLAIN = {bool: "bool", int: "int", str: "text"}
_TAGGED = {
    "real": "float",
    "sized": "int",
    "char": "text",
    "units": "text",
    "entries": "map",
    "instance": "object",
}
_STANDS_FOR = {"tuple": "list", "bytes": "list", "class": "text"}
_ANYTHING = Expected("any", nullable=True)


def conformed(data: Any, expected: Expected, contents: Mapping[str, Expected]) -> Any:
    """The same value, with its lists marked where they are tuples or bytes. One that does not fit is void."""
    kind = _kind(data)
    if expected.options and data is not None and kind:
        expected = next((each for each in expected.options if _takes(each, kind)), expected.options[0])
    if not (expected.nullable if data is None else _takes(expected, kind)):
        raise Abandoned("void", "A value is of a type that the code is not written for.")
    if expected.kind == "class" and data is not None:
        return {"$": "class", "name": data}
    if kind == "object":
        fields = data["fields"].items()
        return {
            **data,
            "fields": {
                name: conformed(each, contents.get(name, _ANYTHING), contents) for name, each in fields
            },
        }
    if kind == "map":
        fields = dict(expected.fields)
        entries = [
            [
                conformed(key, expected.key or _ANYTHING, contents),
                conformed(item, fields.get(str(key), expected.item or _ANYTHING), contents),
            ]
            for key, item in data["entries"]
        ]
        return {**data, "entries": entries, "missing": expected.missing}
    return _items(data, expected, contents) if kind in ("list", "set") else data


def _items(data: Any, expected: Expected, contents: Mapping[str, Expected]) -> Any:
    items = data["items"] + data["items"][-1:] * data.get("padding", 0)
    if expected.parts and len(items) != len(expected.parts):
        raise Abandoned("void", "A tuple has another length than the code is written for.")
    places = expected.parts or [expected.item or _ANYTHING] * len(items)
    is_tuple = data["kind"] == "list" and (expected.kind == "tuple" or data.get("immutable"))
    return {
        **data,
        "kind": "bytes" if expected.kind == "bytes" else "tuple" if is_tuple else data["kind"],
        "items": [conformed(item, place, contents) for item, place in zip(items, places, strict=True)],
        "padding": 0,
    }


def _kind(data: Any) -> str:
    """Nothing for a value that stands for another, or that no type of Python's own describes."""
    if not isinstance(data, dict):
        return _PLAIN.get(type(data), "")
    if data["$"] == "items":
        return "set" if data["kind"].endswith("set") else "list"
    return _TAGGED.get(data["$"], "")


def _takes(expected: Expected, kind: str) -> bool:
    wanted = _STANDS_FOR.get(expected.kind, expected.kind)
    return not kind or wanted in ("any", kind) or (wanted, kind) == ("float", "int")
