"""A constant format string becomes a concatenation, in which each argument is formatted by its type."""

import re
from collections.abc import Sequence

from codeferry.languages.java.library.prelude_index import prelude_function
from codeferry.languages.tables.formulas import converted
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Call,
    Concatenate,
    Convert,
    Expression,
    Literal,
    Operation,
)
from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.types import F64, I32, Array, Builtin, Char, Float, Int, Nullable, Simple, Text

_SPECIFIER = re.compile(r"(%[-#+ 0,(]*(?:[1-9][0-9]*)?(?:\.[0-9]+)?[a-zA-Z%])")
_PARTS = re.compile(r"%([-#+ 0,(]*)([0-9]*)(?:\.([0-9]+))?(.)")
_CONSTANTS = {"%%": "%", "%n": "\n"}


def expanded_format(template: str, arguments: Sequence[Expression]) -> Expression | None:
    """None where the arguments are not used once each and in order."""
    pieces = _SPECIFIER.split(template)
    consuming = [specifier for specifier in pieces[1::2] if specifier not in _CONSTANTS]
    if len(consuming) != len(arguments) or any("%" in text for text in pieces[::2]):
        return None
    if any(specifier[-1] in "%n" for specifier in consuming):
        return None
    values = iter(arguments)
    parts: list[Expression] = []
    for place, piece in enumerate(pieces):
        if place % 2 and piece not in _CONSTANTS:
            parts.append(_formatted(piece, unboxed(next(values))))
        elif piece:
            parts.append(_text(_CONSTANTS.get(piece, piece)))
    return concatenation(parts)


def concatenation(parts: Sequence[Expression]) -> Expression:
    """Flat, and with neighbouring constants joined."""
    flat: list[Expression] = []
    for part in (
        each for whole in parts for each in (whole.parts if isinstance(whole, Concatenate) else (whole,))
    ):
        match flat[-1:], part:
            case [Literal(str(before))], Literal(str(constant)):
                flat[-1] = _text(before + constant)
            case _:
                flat.append(part)
    if len(flat) == 1 and isinstance(flat[0].type, Text):
        return flat[0]
    return Concatenate(tuple(flat), type=Text()) if flat else _text("")


def text_of(value: Expression) -> Expression:
    """A value as Java turns it into text for `+`."""
    match value := unboxed(value):
        case Literal(None):
            return _text("null")
        case Literal(bool() as truth):
            return _text(str(truth).lower())
        case Literal(str() | int() as constant):
            return _text(str(constant))
        case Concatenate() | Operation("value.text"):
            return value
        case Expression(type=Builtin("type")):
            return Call(prelude_function("Types.text", 1), (value,), type=Text())
        case Expression(type=Builtin(kind)) if lineage(kind)[-1] == "error":
            names = Call(prelude_function("Types.names", 0), type=Builtin("map"))
            return Operation("type.error_text", (value, names), type=Text())
    return Operation("value.text", (value,), type=Text())


def unboxed(value: Expression) -> Expression:
    """The plain value, where this one does nothing but box it."""
    match value:
        case Convert(inner, type=Nullable(boxed)) if inner.type == boxed:
            return inner
    return value


def _formatted(specifier: str, value: Expression) -> Expression:
    flags, width, precision, letter = _PARTS.findall(specifier)[0]
    padded = flags in ("", "-") and (width or not flags)
    match letter, value.type:
        case ("s", _) | ("d", Int() | Nullable(Int())) | ("c", Char()) | ("b", Simple.BOOL) if (
            padded and not precision
        ):
            return _padded(text_of(value), flags, width)
        case "f", Float() if padded:
            digits = Literal(int(precision or 6), type=I32)
            return _padded(
                Operation("float.fixed", (converted(value, F64), digits), type=Text()), flags, width
            )
        case "d", Int() if not precision and (flags in (",", "+") or (flags == "0" and width)):
            return _integer(value, f"{width},d" if flags == "," else f"{flags}{width}d")
        case "x" | "X" | "o", Int(int(bits)) if not precision and (not flags or (flags == "0" and width)):
            unsigned = Operation("int.unsigned", (value, Literal(bits, type=I32)), type=Int(None))
            return _integer(unsigned, f"{flags}{width}{letter}")
    return Operation(
        "text.format", (_text(specifier), ArrayLiteral((value,), type=Array(Simple.ANY))), type=Text()
    )


def _padded(text: Expression, flags: str, width: str) -> Expression:
    if not width:
        return text
    name = "text.pad_right" if flags else "text.pad_left"
    return Operation(name, (text, Literal(int(width), type=I32)), type=Text())


def _integer(value: Expression, layout: str) -> Expression:
    return Operation("int.format", (value, _text(layout)), type=Text())


def _text(constant: str) -> Literal:
    return Literal(constant, type=Text())
