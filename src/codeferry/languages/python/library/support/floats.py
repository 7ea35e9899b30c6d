"""Floating-point functions that give an infinity or NaN where Python's own raise."""

import math
import re
import struct
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

from .arithmetic import float32, saturate
from .error_types import NumberFormatError
from .strings import trim

_DECIMAL_FLOAT = r"[-+]?(?:NaN|Infinity)|([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)[fFdD]?"
_HEXADECIMAL_FLOAT = r"(?i)([-+]?0x(?:[0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)p[-+]?[0-9]+)[fd]?"


def ieee(function: Callable[..., float], *arguments: float) -> float:
    try:
        return function(*arguments)
    except ValueError:
        return math.nan
    except OverflowError:
        return math.inf


def sqrt(value: float) -> float:
    return math.sqrt(value) if value >= 0 else math.nan


def cbrt(value: float) -> float:
    root = math.cbrt(value)
    whole = round(root, 0)
    return whole if whole * whole * whole == value else root


def log(value: float, logarithm: Callable[[float], float] = math.log) -> float:
    return logarithm(value) if value > 0 else -math.inf if value == 0 else math.nan


def power(base: float, exponent: float) -> float:
    if abs(base) == 1 and not math.isfinite(exponent):
        return math.nan
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):
        if base < 0 and exponent % 1:
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


def floor(value: float) -> float:
    return math.copysign(math.floor(value), value) if math.isfinite(value) else value


def ceil(value: float) -> float:
    return math.copysign(math.ceil(value), value) if math.isfinite(value) else value


def round_half_up(value: float, bits: int = 64) -> int:
    """The nearest integer of this width, and the greater of two that are equally near."""
    whole = floor(value)
    return saturate(whole + (value - whole >= 0.5), bits)


def float_sign(value: float) -> float:
    return 1.0 if value > 0 else -1.0 if value < 0 else value


def float_order(value: float) -> tuple[float, float]:
    """A sort key that puts -0.0 before 0.0, and NaN last."""
    return (math.inf, 2) if math.isnan(value) else (value, math.copysign(1, value))


def compare_floats(first: float, second: float) -> int:
    left, right = float_order(first), float_order(second)
    return (left > right) - (left < right)


def float_min(first: float, second: float) -> float:
    """The lesser, where -0.0 is less than 0.0 and NaN spreads."""
    if first == second:
        return first if math.copysign(1, first) < 0 else second
    return first if first < second or math.isnan(first) else second


def float_max(first: float, second: float) -> float:
    """The greater, where -0.0 is less than 0.0 and NaN spreads."""
    if first == second:
        return second if math.copysign(1, first) < 0 else first
    return first if first > second or math.isnan(first) else second


def compensated_sum(values: Iterable[float]) -> float:
    """Kahan's sum."""
    total = excess = plain = 0.0
    for value in values:
        step = value - excess
        excess = (total + step) - total - step
        total += step
        plain += value
    return plain if math.isnan(total - excess) and math.isinf(plain) else total - excess


def float_bits(value: float, bits: int) -> int:
    data = struct.pack(">f" if bits == 32 else ">d", math.nan if math.isnan(value) else value)
    return int.from_bytes(data, signed=True)


def bits_float(pattern: int, bits: int) -> float:
    return float(struct.unpack(">f" if bits == 32 else ">d", pattern.to_bytes(bits // 8, signed=True))[0])


def parse_float(text: str) -> float:
    text = trim(text)
    if found := re.fullmatch(_DECIMAL_FLOAT, text):
        return float(found[1] or text)
    if found := re.fullmatch(_HEXADECIMAL_FLOAT, text):
        return float.fromhex(found[1])
    raise NumberFormatError(f'For input string: "{text}"' if text else "empty String")


def float_text(value: float, *, single: bool = False) -> str:
    """Plain from 0.001 up to ten million, and otherwise as in 1.5E-7."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    number = float_digits(value, single=single)
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(number))
    negative, digits, _ = number.as_tuple()
    fraction = "".join(map(str, digits[1:])).rstrip("0") or "0"
    return f"{'-' * negative}{digits[0]}.{fraction}E{number.adjusted()}"


def float_digits(value: float, *, single: bool = False) -> Decimal:
    """Enough digits to tell a float from its neighbours. A whole number keeps all that its width carries."""
    if 1e7 <= abs(value) < 2**63 and value % 1 == 0:
        spare = _spare_digits(value, single)
        return Decimal(int(value)).quantize(Decimal(1).scaleb(spare), ROUND_HALF_UP, Context(prec=20))
    if not single:
        return Decimal(repr(value) if abs(value) > 5e-324 else f"{value:.1e}")
    candidates = (f"{value:.{places}e}" for places in range(1, 9))
    return Decimal(next(text for text in candidates if float32(float(text)) == value))


def _spare_digits(value: float, single: bool) -> int:
    spare_bits = int(abs(value)).bit_length() - (26 if single else 55)
    return len(str(1 << max(spare_bits, 0))) - 1


def fixed(value: float, places: int) -> str:
    """So many decimal places, rounding the digits that the float prints as half up."""
    if not math.isfinite(value):
        return float_text(value)
    rounded = float_digits(value).quantize(
        Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=places + 310)
    )
    return f"{rounded:f}"
