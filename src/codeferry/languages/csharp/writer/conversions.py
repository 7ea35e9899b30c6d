"""Makes C#'s compiler accept a value where another type is wanted."""

import re
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, called, conditional, prefixed
from codeferry.languages.csharp.writer.literals import U32, U64, holds, integer, literal
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.types import TEXT, Types, is_number
from codeferry.languages.planning.generics import plain
from codeferry.pivot.types import (
    BIGINT,
    I32,
    I64,
    Array,
    Builtin,
    Char,
    Declared,
    Float,
    Int,
    Nullable,
    Signature,
    Simple,
    Type,
    Variable,
)

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.plan import Plan

_CONSTANT = re.compile(r"(-?\d+|0x[0-9A-F]+)L?")
_WRITER, _BUILDER, _PATH = Builtin("writer"), Builtin("builder"), Builtin("path")


class Conversions:
    def __init__(self, plan: "Plan", types: Types) -> None:
        self._plan, self._types = plan, types

    def fitted(self, code: Code, wanted: Type) -> Code:
        """For an assignment or an argument, where C# widens and wraps by itself."""
        if code.type is Simple.NULL:
            is_value = self._types.is_struct(wanted) or isinstance(wanted, Variable)
            return Code("default", wanted) if is_value else code
        if self.fits(code.type, wanted) or wanted is Simple.NULL:
            return code
        goal, constant = plain(wanted), _constant(code)
        if isinstance(goal, Int) and code.type == I32 and constant is not None and holds(goal, constant):
            return code
        return self._converted(code, wanted)

    def exactly(self, code: Code, wanted: Type) -> Code:
        """Of that very type, as overloads and inference need it."""
        if code.type == wanted or wanted in (Simple.VOID, Simple.NULL):
            return code
        if code.type is Simple.NULL:
            return Code(f"default({self._types.of(wanted)})", wanted)
        if is_number(wanted) or not self.fits(code.type, wanted):
            code = self._converted(code, wanted)
        return code if code.type == wanted else self.cast(code, wanted)

    def unboxed(self, code: Code, *, not_null: bool = False) -> Code:
        """C# would raise another kind of error for null than the pivot does."""
        if not isinstance(code.type, Nullable):
            return code
        inner = code.type.inner
        return code.member("Value", inner) if not_null else called(f"{SUPPORT}.Required", [code], inner)

    def cast(self, code: Code, wanted: Type) -> Code:
        return prefixed(f"({self._types.of(wanted)})", code, wanted)

    def fits(self, given: Type, wanted: Type) -> bool:
        """Whether C# converts by itself."""
        if given == wanted or wanted in (Simple.ANY, Simple.VOID):
            return True
        if isinstance(wanted, Nullable):
            return self.fits(plain(given), wanted.inner)
        if is_number(given):
            return widens(given, wanted)
        return any(self._varies(each, wanted) for each in self._types.lineage(given))

    def _varies(self, given: Type, wanted: Type) -> bool:
        match given, wanted:
            case (Array(inner), Array(other)) | (
                Builtin("iterable", (inner,)),
                Builtin("iterable", (other,)),
            ):
                return self._is_subtype(inner, other)
            case Signature(taken, result), Signature(others, other) if len(taken) == len(others):
                return self._is_subtype(result, other) and all(map(self._is_subtype, others, taken))
        return given == wanted

    def _is_subtype(self, given: Type, wanted: Type) -> bool:
        is_value = self._types.is_struct(plain(given)) or isinstance(given, Variable)
        is_reference = not is_value and Simple.VOID not in (given, wanted)
        return given == wanted or (is_reference and self.fits(given, wanted))

    def _converted(self, code: Code, wanted: Type) -> Code:
        given, goal = code.type, plain(wanted)
        if isinstance(given, Nullable) and not isinstance(wanted, Variable):
            if isinstance(wanted, Nullable):
                return self.cast(code, wanted)
            return self._converted(self.unboxed(code), wanted)
        if given == goal:
            return code
        if is_number(goal) and (is_number(given) or given is Simple.BOOL):
            return self._number(code, goal)
        return self._adapted(code, goal) or self._reference(code, wanted)

    def _number(self, code: Code, goal: Type) -> Code:
        if code.type is Simple.BOOL:
            return self.exactly(conditional(code, literal(1, I32), literal(0, I32), I32), goal)
        if (constant := _constant(code)) is not None:
            if isinstance(goal, Float):
                return literal(constant, goal)
            if isinstance(goal, Int) and goal in (I32, I64, U32, U64, BIGINT) and holds(goal, constant):
                made = integer(constant, goal, 16 if "x" in code.text else 10)
                return Code(self._types.qualified(made.text), goal, made.binding)
        if code.type == BIGINT and isinstance(goal, Float):
            return self.exactly(called(f"{SUPPORT}.ToDouble", [code], Float()), goal)
        return self.cast(code, goal)

    def _adapted(self, code: Code, goal: Type) -> Code | None:
        """Between types that the pivot relates and C# does not."""
        given, qualified = code.type, self._types.qualified
        if goal == TEXT and re.fullmatch(r"'([^\"\\]|\\[^'])'", code.text):
            return Code(f'"{code.text[1:-1]}"', TEXT)
        if goal == TEXT and (isinstance(given, Char | Declared) or given in (_BUILDER, _PATH)):
            return code.member("ToString()", TEXT)
        if isinstance(goal, Char) and given == TEXT:
            return Code(f"{code.at(Binding.PRIMARY)}[0]", goal)
        if (given, goal) in ((_BUILDER, _WRITER), (TEXT, _PATH)):
            return called(
                qualified("new StringWriter") if goal == _WRITER else f"{SUPPORT}.PathOf", [code], goal
            )
        if (given, goal) == (_WRITER, _BUILDER):
            return self.cast(code, Builtin("text_writer")).member("GetStringBuilder()", goal)
        match given, goal:
            case Builtin("input" | "bytes_reader" | "bytes_writer"), Builtin("writer"):
                return called(f"{SUPPORT}.WriterOver", [code], goal)
            case Builtin("writer"), Builtin("input"):
                return called(f"{SUPPORT}.StreamUnder", [code], goal)
            case Builtin("iterator", arguments), Builtin("iterable"):
                return self.fitted(
                    called(f"{SUPPORT}.Remaining", [code], Builtin("iterable", arguments)), goal
                )
            case Declared(), Signature() if method := self._plan.called_by_invoking(given):
                shape = self._plan.shapes.seen_from(given, method)
                own = Signature(shape.parameters, shape.result)
                bound = code.member(self._plan.names[method.id], own)
                return self.fitted(called(f"new {self._types.of(own)}", [bound], own), goal)
            case Signature(), Declared():
                return self.cast(code.member("Target", Simple.ANY), goal)
        return None

    def _reference(self, code: Code, wanted: Type) -> Code:
        given = code.type
        has_arguments = isinstance(wanted, Builtin) and wanted.arguments
        if isinstance(wanted, Array):
            return called(f"{SUPPORT}.CastArray<{self._types.of(wanted.element)}>", [code], wanted)
        if has_arguments or isinstance(wanted, Signature):
            return called(f"{SUPPORT}.Cast<{self._types.of(wanted)}>", [code], wanted)
        is_related = given is Simple.ANY or self.fits(plain(wanted), given)
        is_direct = is_related and not isinstance(given, Variable)
        return self.cast(code if is_direct else self.cast(code, Simple.ANY), wanted)


def widens(given: Type, wanted: Type) -> bool:
    match given, wanted:
        case Int(int(narrow), signed), Int(wide, is_signed):
            return wide is None or (narrow <= wide if signed == is_signed else is_signed and narrow < wide)
        case Char(), Int(wide, is_signed):
            return wide is None or wide > 16 or (wide == 16 and not is_signed)
        case Float(narrow), Float(wide):
            return narrow <= wide
    return isinstance(wanted, Float) and isinstance(given, Int | Char) and given != BIGINT


def _constant(code: Code) -> int | None:
    found = _CONSTANT.fullmatch(code.text)
    return int(found[1], 0) if found else None
