"""Makes Java's compiler accept a value where another type is wanted."""

import re
from dataclasses import replace

from codeferry.languages.braces.code import Binding, Code, conditional, masked, prefixed
from codeferry.languages.java.writer.literals import big, literal
from codeferry.languages.java.writer.names import SUPPORT
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.types import TEXT, Types, held, interface_for, is_generic_array
from codeferry.languages.planning.generics import plain, variables_in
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

_SMALL_NUMBER = re.compile(r"-?\d{1,10}|0x[0-9A-F]+")
_NEW = re.compile(r"(new [\w.]+)<.*?>\(")


class Conversions:
    def __init__(self, plan: Plan, types: Types) -> None:
        self._plan, self._types = plan, types

    def fitted(self, code: Code, target: Type) -> Code:
        """For an assignment or an argument, where Java widens, boxes and infers by itself."""
        wanted = held(target)
        if isinstance(wanted, Int | Float) and wanted != BIGINT and widens(plain(code.type), wanted):
            return code
        if plain(code.type) == plain(wanted) or not isinstance(wanted, Builtin | Declared):
            return _with_diamond(code if plain(code.type) == plain(wanted) else self.exactly(code, wanted))
        inferred = _with_diamond(code)
        return inferred if inferred is not code else self.exactly(code, wanted)

    def exactly(self, code: Code, target: Type) -> Code:
        """Of that very type, boxing aside."""
        wanted = held(target)
        source, goal = plain(code.type), plain(wanted)
        if source == goal or source is Simple.NULL or goal in (Simple.ANY, Simple.VOID, Simple.NULL):
            return code
        if _is_number(goal) and (_is_number(source) or source is Simple.BOOL):
            return self._number(code, goal)
        if goal == TEXT and isinstance(source, Char):
            return Code(
                f'"{code.text[1:-1]}"'
                if re.fullmatch(r"'[^\"\\]'", code.text)
                else f"String.valueOf({code.text})",
                TEXT,
            )
        if isinstance(goal, Char) and source == TEXT:
            return code.member("charAt(0)", goal)
        if source in (Simple.ANY, Builtin("number")) or isinstance(source, Variable):
            return self._from_object(code, wanted)
        return self._reference(code, wanted)

    def unboxed(self, code: Code) -> Code:
        return self.cast(code, code.type.inner) if isinstance(code.type, Nullable) else code

    def cast(self, code: Code, target: Type) -> Code:
        operand = (
            replace(code, text=f"({code.text})", binding=Binding.PRIMARY)
            if code.binding < Binding.PREFIX and not _is_lambda(code)
            else code
        )
        if _is_lambda(code):
            return Code(f"({self._types.of(target)}) {code.text}", held(target), Binding.ASSIGNMENT)
        return prefixed(f"({self._types.of(target)}) ", operand, held(target))

    def _number(self, code: Code, goal: Type) -> Code:
        source = plain(code.type)
        constant = int(code.text, 0) if source == I32 and _SMALL_NUMBER.fullmatch(code.text) else None
        if source is Simple.BOOL:
            return self.exactly(conditional(code, literal(1, I32), literal(0, I32), I32), goal)
        if goal == BIGINT:
            if isinstance(source, Float):
                return Code(f"new BigDecimal({code.text}).toBigInteger()", BIGINT)
            return Code(f"BigInteger.valueOf({code.text})", BIGINT) if constant is None else big(constant)
        if constant is not None and (goal == I64 or isinstance(goal, Float)):
            return replace(code, text=f"{code.text}L", type=I64) if goal == I64 else literal(constant, goal)
        if source == BIGINT or (isinstance(code.type, Nullable) and not widens(source, goal)):
            if isinstance(goal, Char) or isinstance(source, Char):
                return self.cast(
                    code.member("intValue()", I32) if isinstance(goal, Char) else self.unboxed(code), goal
                )
            return code.member(f"{self._types.of(goal)}Value()", goal)
        return self.cast(code, goal)

    def _from_object(self, code: Code, wanted: Type) -> Code:
        if isinstance(wanted, Variable) and isinstance(code.type, Variable):
            return code
        if (
            isinstance(code.type, Variable)
            and code.type.bound is not Simple.ANY
            and not _is_number(plain(wanted))
        ):
            return code
        if isinstance(wanted, Int | Float) and wanted != BIGINT:
            number = code if code.type == Builtin("number") else self.cast(code, Builtin("number"))
            return number.member(f"{self._types.of(wanted)}Value()", wanted)
        return self.cast(code, wanted)

    def _reference(self, code: Code, wanted: Type) -> Code:
        source = code.type
        match source, wanted:
            case Declared(name), Declared(other) if name != other and name in self._plan.program.types:
                return code if self._plan.hierarchy.inherits(name, other) else self.cast(code, wanted)
            case Builtin(), Declared():
                return self.cast(code, wanted)
            case _, Variable():
                return Code(f"{SUPPORT}.cast({code.text})", wanted)
            case (Builtin(_, given), Builtin(_, taken)) | (Declared(_, given), Declared(_, taken)):
                differs = (
                    given and taken and list(map(self._types.of, given)) != list(map(self._types.of, taken))
                )
                if differs and len(given) == len(taken) and self._types.knows(wanted):
                    return Code(f"{SUPPORT}.cast({code.text})", wanted)
            case Signature(), Signature() if not _is_lambda(code) and self._types.knows(wanted):
                if self._types.of(source) != self._types.of(wanted):
                    if self._types.raw(source) == self._types.raw(wanted) and isinstance(
                        source.result, Declared
                    ):
                        return self.cast(self.cast(code, Simple.ANY), wanted)
                    return Code(
                        f"{code.at(Binding.PRIMARY)}::{interface_for(source).method}",
                        wanted,
                        Binding.ASSIGNMENT,
                    )
            case Array(), Array() if is_generic_array(source) and not is_generic_array(wanted):
                return Code(f"{SUPPORT}.asArray({code.text}, {self._types.raw(wanted)}.class)", wanted)
            case Array(), Array() if not any(variables_in(wanted)):
                return self.cast(code, wanted)
        return code


def widens(source: Type, goal: Type) -> bool:
    match source, goal:
        case Int(int(narrow)), Int(int(wide)):
            return narrow <= wide
        case Char(), Int(int(wide)):
            return wide >= 32
        case Float(narrow), Float(wide):
            return narrow <= wide
    return isinstance(goal, Float) and isinstance(source, Int | Char) and source != BIGINT


def _is_number(kind: Type) -> bool:
    return isinstance(kind, Int | Float | Char)


def _is_lambda(code: Code) -> bool:
    return (
        code.binding is Binding.ASSIGNMENT
        and re.match(r"(\w+|\([^()]*\)) -> |[\w.]+::\w+$", code.text) is not None
    )


def _with_diamond(code: Code) -> Code:
    found = _NEW.match(code.text)
    is_whole = found and code.binding is Binding.PRIMARY and _closes_at_end(code.text, found.end() - 1)
    return replace(code, text=f"{found[1]}<>({code.text[found.end() :]}") if found and is_whole else code


def _closes_at_end(text: str, opening: int) -> bool:
    depth = 0
    for position, character in enumerate(masked(text)[opening:], opening):
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return position == len(text) - 1
    return False
