"""The `decimal` module's finite numbers, in its default context."""

import formats
from intrinsics import Constant, op, static

ROUND_DOWN = "ROUND_DOWN"
ROUND_HALF_EVEN = "ROUND_HALF_EVEN"
ROUND_HALF_UP = "ROUND_HALF_UP"
ROUND_UP = "ROUND_UP"


def Decimal(value=0):
    if static.has(value, "decimal"):
        return value
    if static.has(value, "INTEGER"):
        return op.decimal.of(value)
    if static.has(value, "NUMBER"):
        return op.decimal.of_float(value)
    try:
        return op.decimal.parse(formats.with_plain_digits(value.strip().replace("_", "")))
    except ValueError:
        raise ArithmeticError("not a decimal number")


def _context():
    return op.decimal.context(28, op.rounding.half_even())


def __add__(number, other):
    return op.decimal.round(op.decimal.add(number, Decimal(other)), _context())


def __sub__(number, other):
    return op.decimal.round(op.decimal.subtract(number, Decimal(other)), _context())


def __mul__(number, other):
    return op.decimal.round(op.decimal.multiply(number, Decimal(other)), _context())


def __truediv__(number, other):
    return op.decimal.divide_within(number, Decimal(other), _context())


def __mod__(number, other):
    return op.decimal.remainder(number, Decimal(other))


__radd__ = __add__
__rmul__ = __mul__


def __rsub__(number, other):
    return Decimal(other) - number


def __rtruediv__(number, other):
    return Decimal(other) / number


def __float__(number) -> float:
    return op.float.parse(op.decimal.plain_text(number))


def __int__(number) -> int:
    return static.as_(op.decimal.truncate(number), "I64")


def compare(number, other):
    return op.decimal.compare(Decimal(number), Decimal(other))


def quantize(number, exp, rounding: Constant = "ROUND_HALF_EVEN"):
    return op.decimal.rescale(number, op.decimal.scale(exp), _rounding(rounding))


def _rounding(name: Constant):
    if name == "ROUND_HALF_UP":
        return op.rounding.half_up()
    if name == "ROUND_UP":
        return op.rounding.up()
    return op.rounding.down() if name == "ROUND_DOWN" else op.rounding.half_even()
