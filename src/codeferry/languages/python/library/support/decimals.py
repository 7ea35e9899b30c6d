"""Exact decimal arithmetic, in which there is no negative zero, infinity or NaN."""

import decimal
import math
import re
from decimal import Context, Decimal

from .error_types import NumberFormatError
from .integers import checked_count, checked_exponent

EXACT = Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
ROUND_UNNECESSARY = "ROUND_UNNECESSARY"


def rounding_numbered(number: int) -> str:
    names = ("UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY")
    if not 0 <= number < len(names):
        raise ValueError("Invalid rounding mode")
    return f"ROUND_{names[number]}"


def decimal_context(precision: int, rounding: str) -> Context:
    """A precision of zero is unlimited."""
    context = EXACT.copy()
    context.prec = checked_count(precision) or decimal.MAX_PREC
    if rounding == ROUND_UNNECESSARY:
        context.traps[decimal.Inexact] = True
    else:
        context.rounding = rounding
    return context


def parse_decimal(text: str) -> Decimal:
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,9})?", text):
        raise NumberFormatError(f"{text} is not a decimal number")
    return EXACT.plus(Decimal(text))


def finite_decimal(value: float) -> Decimal:
    if not math.isfinite(value):
        raise NumberFormatError("Infinite or NaN")
    return EXACT.plus(Decimal(value))


def scale_of(value: Decimal) -> int:
    return -int(value.as_tuple().exponent)


def unscaled(value: Decimal) -> int:
    return int(value.scaleb(scale_of(value), EXACT))


def rescale(value: Decimal, scale: int, rounding: str) -> Decimal:
    return EXACT.plus(decimal_context(0, rounding).quantize(value, Decimal(1).scaleb(-scale, EXACT)))


def move_point(value: Decimal, places: int) -> Decimal:
    moved = value.scaleb(places, EXACT)
    return moved if scale_of(moved) >= 0 or not places else rescale(moved, 0, ROUND_UNNECESSARY)


def decimal_power(base: Decimal, exponent: int) -> Decimal:
    return Decimal(unscaled(base) ** checked_exponent(exponent)).scaleb(-scale_of(base) * exponent, EXACT)


def divide_exactly(dividend: Decimal, divisor: Decimal, context: Context = EXACT) -> Decimal:
    """Without a limit on precision, a quotient that never ends raises."""
    if context.prec == decimal.MAX_PREC:
        digits = len(dividend.as_tuple().digits) + 4 * len(divisor.as_tuple().digits)
        context = decimal_context(digits, ROUND_UNNECESSARY)
    return EXACT.plus(context.divide(dividend, divisor))


def divide_to_scale(dividend: Decimal, divisor: Decimal, scale: int | None, rounding: str) -> Decimal:
    """With no scale given, the quotient has the dividend's."""
    if scale is None:
        scale = scale_of(dividend)
    # Spare digits, of which the last is never 0 or 5 unless it is exact, make the second rounding right.
    digits = max(dividend.adjusted() - divisor.adjusted() + scale, 0) + 3
    return rescale(decimal_context(digits, decimal.ROUND_05UP).divide(dividend, divisor), scale, rounding)


def whole_quotient(dividend: Decimal, divisor: Decimal) -> Decimal:
    """The whole part of the quotient, at the scale nearest to the difference of the two scales."""
    whole = EXACT.divide_int(dividend, divisor)
    scale = scale_of(dividend) - scale_of(divisor)
    return rescale(whole, max(scale, scale_of(whole.normalize(EXACT))) if whole else scale, ROUND_UNNECESSARY)
