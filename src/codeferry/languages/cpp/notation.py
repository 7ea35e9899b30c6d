"""Spells cases as C++."""

import json

from codeferry.languages.compiled.notation import BracesNotation
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.program import Program
from codeferry.pivot.types import Array, Builtin, Simple, Type
from codeferry.records.cases import Step
from codeferry.records.code import Symbol, Symbols
from codeferry.records.values import (
    Char,
    Constant,
    Entries,
    Handle,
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

_NOT_FINITE = {"nan": "NAN", "inf": "INFINITY", "-inf": "-INFINITY"}
_CLASSES = {
    "text_reader": "std::istringstream",
    "text_writer": "std::ostringstream",
    "builder": "std::string",
}
_BEHAVIOURS = {
    "first_argument": "[](auto first, auto...) { return first; }",
    "ascending": "[](auto left, auto right) { return (left > right) - (left < right); }",
    "descending": "[](auto left, auto right) { return (left < right) - (left > right); }",
}
_ESCAPES = {"\n": r"\n", "\t": r"\t", "\r": r"\r", "\\": r"\\"}


class CppNotation(BracesNotation):
    def __init__(self, program: Program, symbols: Symbols) -> None:
        super().__init__(program, symbols)
        # An original's text has a character for each byte.
        self._encoding = "latin-1" if symbols is program.symbols else "utf-8"

    def _call(self, function: Function, step: Step) -> str:
        symbol = self._symbols.functions.get(function.id, Symbol("", function.name))
        pairs = zip(step.arguments, function.parameters, strict=False)
        arguments = ", ".join(self.value(value, parameter.type) for value, parameter in pairs)
        if function.kind is FunctionKind.CONSTRUCTOR and symbol.name in ("<init>", function.name):
            return f"{self._type(function.owner or '')}({arguments})"
        if step.receiver is None:
            return f"{symbol.name if self._program.bare else _qualified(symbol)}({arguments})"
        name = f"~{self._type(function.owner or '')}" if symbol.name == "<destroy>" else symbol.name
        receiver = self.value(step.receiver)
        is_pointer = isinstance(step.receiver, Handle | Constant) and self._is_pointed_at(symbol.container)
        return f"{receiver}{'->' if is_pointer else '.'}{name}({arguments})"

    def _is_pointed_at(self, name: str) -> bool:
        spelled = (each for symbol in self._symbols.functions.values() for each in symbol.signature)
        return any(f"_ptr<{name}>" in each for each in spelled)

    def _literal(self, value: Value, kind: Type) -> str:
        match value:
            case None:
                return "nullptr"
            case str(text):
                return self._quoted(text, '"')
            case Units(units):
                return self._quoted("".join(map(chr, units)), '"')
            case Char(code):
                return self._quoted(chr(code), "'") if code < 0x80 else f"char32_t({code:#x})"
            case Sized(number):
                return f"{number}LL"
            case Real(text, bits):
                return _NOT_FINITE.get(text) or f"{float(text)!r}{'f' if bits == 32 else ''}"
            case Items():
                return f"{{{self._values(value.in_full, _element(kind))}}}"
            case Entries(_, entries):
                return f"{{{', '.join(f'{{{self._values(entry)}}}' for entry in entries)}}}"
            case Instance(type_id, fields):
                members = (
                    f".{self._member_name(field)} = {self.value(each)}" for field, each in fields.items()
                )
                return f"{self._type(type_id)}{{{', '.join(members)}}}"
            case Constant(field):
                return self._field(field)
            case Library("optional", state):
                return self._values(state) or "std::nullopt"
            case Library(name, state) if name in _CLASSES:
                return f"{_CLASSES[name]}({self._values(state)})"
            case Library(name, state):
                return self._elided(f"{name} {self._values(state)}")
            case Stub(behaviour):
                return _BEHAVIOURS.get(behaviour) or self._stub(value)
            case Token(name):
                return self._elided(name)
        return json.dumps(value)

    def _quoted(self, text: str, quote: str) -> str:
        """Octal escapes, since a hexadecimal one would swallow the digits after it."""
        encoding = self._encoding if max(text, default="") < "\u0100" else "utf-8"
        escapes = {**_ESCAPES, quote: f"\\{quote}"}
        spelled = "".join(
            escapes.get(chr(byte)) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}")
            for byte in text.encode(encoding, "surrogatepass")
        )
        literal = f"{quote}{spelled}{quote}"
        return f"{literal}s" if "\0" in text and quote == '"' else literal

    def _member_name(self, field: str) -> str:
        symbol = self._symbols.fields.get(field)
        return symbol.name if symbol else field.rpartition(".")[2]

    def _type(self, type_id: str) -> str:
        symbol = self._symbols.types.get(type_id)
        return symbol.container if symbol else type_id

    def _field(self, field: str) -> str:
        symbol = self._symbols.fields.get(field)
        return _qualified(symbol) if symbol else field

    def _binding(self, name: str, expression: str) -> str:
        return f"auto {name} = {expression};"

    def _standard_input(self, literal: str) -> str:
        return f"std::cin.rdbuf(new std::stringbuf({literal}));"

    def _elided(self, description: str) -> str:
        return super()._elided(description).replace("null", "{}", 1)


def _qualified(symbol: Symbol) -> str:
    return f"{symbol.container}::{symbol.name}" if symbol.container else symbol.name


def _element(kind: Type) -> Type:
    match kind:
        case Array(element) | Builtin(_, (element,)):
            return element
    return Simple.ANY
