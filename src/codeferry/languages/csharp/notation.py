"""Spells cases as C#."""

import json

from codeferry.languages.compiled.notation import BracesNotation
from codeferry.pivot.types import Array, Int, Nullable, Simple, Type
from codeferry.records.values import (
    Char,
    Constant,
    Entries,
    Instance,
    Items,
    Library,
    Real,
    Sized,
    Stub,
    Token,
    Units,
    Value,
)

_CLASSES = {
    "builder": "StringBuilder", "path": "FileInfo", "pattern": "Regex", "text_reader": "StringReader",
    "bytes_reader": "MemoryStream",
}  # fmt: skip
_NOT_FINITE = {"nan": "NaN", "inf": "PositiveInfinity", "-inf": "NegativeInfinity"}
_INTEGERS = {"i64": "{}L", "u32": "{}u", "u64": "{}ul", "bigint": 'BigInteger.Parse("{}")'}
_BEHAVIOURS = {
    "first_argument": "first => first",
    "ascending": "(left, right) => left.CompareTo(right)",
    "descending": "(left, right) => right.CompareTo(left)",
}


class CSharpNotation(BracesNotation):
    def _member(self, name: str, arguments: str) -> str:
        accessor, _, property_name = name.partition("_")
        if accessor == "get" and property_name and not arguments:
            return property_name
        if accessor == "set" and property_name not in ("", "Item"):
            return f"{property_name} = {arguments}"
        return super()._member(name, arguments)

    def _literal(self, value: Value, kind: Type) -> str:
        match value:
            case int(number) if not isinstance(value, bool):
                return _INTEGERS.get(str(kind.inner if isinstance(kind, Nullable) else kind), "{}").format(
                    number
                )
            case Sized(number, bits):
                return self._literal(number, Int(bits or None))
            case Real(text, bits) if text in _NOT_FINITE:
                return f"{'float' if bits == 32 else 'double'}.{_NOT_FINITE[text]}"
            case Real(text, bits):
                return f"{float(text)!r}{'f' if bits == 32 else ''}"
            case Char(code):
                return "'\\''" if chr(code) == "'" else f"'{json.dumps(chr(code))[1:-1]}'"
            case Units(units):
                return json.dumps("".join(map(chr, units)))
            case Items("tuple", items):
                return f"({self._values(items)})"
            case Items():
                element = kind.element if isinstance(kind, Array) else Simple.ANY
                return f"[{self._values(value.in_full, element)}]"
            case Entries(_, entries):
                return _initialised(
                    "new()", [f"[{self.value(key)}] = {self.value(each)}" for key, each in entries]
                )
            case Instance(type_id, fields):
                members = [
                    f"{field.rpartition('.')[2]} = {self.value(each)}" for field, each in fields.items()
                ]
                return _initialised(f"new {self._type(type_id)}()", members)
            case Constant(field):
                return self._field(field)
            case Library():
                return self._library(value)
            case Stub(behaviour):
                return _BEHAVIOURS.get(behaviour) or self._stub(value)
            case Token(name):
                return self._elided(name)
        return json.dumps(value)

    def _standard_input(self, literal: str) -> str:
        return f"Console.SetIn(new StringReader({literal}));"

    def _library(self, value: Library) -> str:
        state = self._values(value.state)
        if value.kind == "decimal":
            return f"{value.state[0]}m"
        if value.kind == "optional":
            return state or "null"
        if value.kind in _CLASSES:
            return f"new {_CLASSES[value.kind]}({state})"
        return self._elided(f"{value.kind} {state}")


def _initialised(creation: str, members: list[str]) -> str:
    return f"{creation} {{ {', '.join(members)} }}" if members else creation
