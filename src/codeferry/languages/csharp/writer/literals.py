"""Constants in C#."""

import math

from codeferry.languages.braces.code import Binding, Code
from codeferry.languages.braces.constants import quoted, single_digits
from codeferry.languages.csharp.writer.types import CHAR, TEXT
from codeferry.pivot.types import BIGINT, F32, F64, I32, I64, Char, Float, Int, Simple, Type

U32, U64 = Int(32, signed=False), Int(64, signed=False)
_SUFFIXES = {I32: "", I64: "L", U32: "u", U64: "UL"}
_NAMED = {
    2**31 - 1: Code("int.MaxValue", I32),
    -(2**31): Code("int.MinValue", I32),
    2**63 - 1: Code("long.MaxValue", I64),
    -(2**63): Code("long.MinValue", I64),
    2**64 - 1: Code("ulong.MaxValue", U64),
}


def literal(value: bool | int | float | str | None, kind: Type, radix: int = 10) -> Code:
    """An integer has the narrowest of `int`, `long`, `ulong` and `BigInteger` that holds it."""
    match value:
        case None:
            return Code("null", Simple.NULL)
        case bool():
            return Code(str(value).lower(), Simple.BOOL)
        case str() if isinstance(kind, Char) and len(value) == 1 and ord(value) <= 0xFFFF:
            return Code(quoted(value, "'"), CHAR)
        case str():
            return Code(quoted(value), TEXT)
        case int() if not isinstance(kind, Float):
            natural = next((each for each in (I32, I64, U64) if holds(each, value)), BIGINT)
            is_named = value in _NAMED and radix == 10 and (kind != U64) == (natural != U64) and kind != U32
            return _NAMED[value] if is_named else integer(value, natural, radix)
    return _real(float(value), F32 if kind == F32 else F64)


def holds(kind: Int, value: int) -> bool:
    if kind.bits is None:
        return True
    return (
        -(2 ** (kind.bits - 1)) <= value < 2 ** (kind.bits - 1) if kind.signed else 0 <= value < 2**kind.bits
    )


def integer(value: int, kind: Int, radix: int = 10) -> Code:
    """Of `BigInteger`, or of a type that has a suffix."""
    if kind == BIGINT:
        named = {0: "BigInteger.Zero", 1: "BigInteger.One"}.get(value)
        made = f"new BigInteger({value})" if holds(I64, value) else f'BigInteger.Parse("{value}")'
        return Code(named or made, BIGINT)
    digits = f"0x{abs(value):02X}" if radix == 16 and value >= 0 else str(value)
    return Code(digits + _SUFFIXES[kind], kind, Binding.PREFIX if value < 0 else Binding.PRIMARY)


def _real(value: float, kind: Float) -> Code:
    if not math.isfinite(value):
        name = "NaN" if math.isnan(value) else f"{'Posi' if value > 0 else 'Nega'}tiveInfinity"
        return Code(f"{'float' if kind == F32 else 'double'}.{name}", kind)
    text = f"{single_digits(value)}f" if kind == F32 else repr(value)
    return Code(text, kind, Binding.PREFIX if text.startswith("-") else Binding.PRIMARY)
