"""The pivot's types. `str` of a type is the name by which tables and cases refer to it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

TextUnit = Literal["utf16", "byte", "code_point"]


class Simple(StrEnum):
    BOOL = "bool"
    VOID = "void"
    NULL = "null"
    ANY = "any"  # the top type, such as Java's Object
    UNKNOWN = "unknown"  # the compiler had no answer


@dataclass(frozen=True, slots=True)
class Int:
    bits: int | None = 32  # None is unbounded
    signed: bool = True

    def __str__(self) -> str:
        return "bigint" if self.bits is None else f"{'i' if self.signed else 'u'}{self.bits}"


@dataclass(frozen=True, slots=True)
class Float:
    bits: int = 64

    def __str__(self) -> str:
        return f"f{self.bits}"


@dataclass(frozen=True, slots=True)
class Char:
    unit: TextUnit = "utf16"

    def __str__(self) -> str:
        return "char"


@dataclass(frozen=True, slots=True)
class Text:
    """A string, measured and indexed in `unit`."""

    unit: TextUnit = "utf16"

    def __str__(self) -> str:
        return "text"


@dataclass(frozen=True, slots=True)
class Array:
    element: Type

    def __str__(self) -> str:
        return f"{self.element}[]"


@dataclass(frozen=True, slots=True)
class Nullable:
    """A value type that may also be null, such as a boxed number."""

    inner: Type

    def __str__(self) -> str:
        return f"{self.inner}?"


@dataclass(frozen=True, slots=True)
class _Named:
    name: str
    arguments: tuple[Type, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}<{', '.join(map(str, self.arguments))}>" if self.arguments else self.name


@dataclass(frozen=True, slots=True)
class Declared(_Named):
    """A type of the project or of the prelude. `name` is its declaration's id."""


@dataclass(frozen=True, slots=True)
class Builtin(_Named):
    """A library type under its neutral name, such as `list`, `sorted_map` or `error.index`."""


@dataclass(frozen=True, slots=True)
class Foreign(_Named):
    """A library type that no table maps, under its name in the source."""


@dataclass(frozen=True, slots=True)
class Signature:
    """The type of a function value."""

    parameters: tuple[Type, ...]
    result: Type

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.parameters))}) -> {self.result}"


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    bound: Type = Simple.ANY

    def __str__(self) -> str:
        return self.name


Type: TypeAlias = (
    Simple
    | Int
    | Float
    | Char
    | Text
    | Array
    | Nullable
    | Declared
    | Builtin
    | Foreign
    | Signature
    | Variable
)

I8, I16, I32, I64, BIGINT = Int(8), Int(16), Int(32), Int(64), Int(None)
F32, F64 = Float(32), Float(64)
