"""Arithmetic on machine numbers."""

import math
import struct

from .error_types import NegativeSizeError


def int8(value: int) -> int:
    return (value + 0x80 & 0xFF) - 0x80


def int16(value: int) -> int:
    return (value + 0x8000 & 0xFFFF) - 0x8000


def int32(value: int) -> int:
    """Wrap around as a signed 32-bit integer does."""
    return value if -(2**31) <= value < 2**31 else (value + 2**31) % 2**32 - 2**31


def int64(value: int) -> int:
    """Wrap around as a signed 64-bit integer does."""
    return value if -(2**63) <= value < 2**63 else (value + 2**63) % 2**64 - 2**63


def signed(value: int, bits: int) -> int:
    half = 1 << bits - 1
    return (value + half) % (2 * half) - half


def exact(value: int, bits: int) -> int:
    """Raise where a signed integer of this width would overflow."""
    if value != signed(value, bits):
        raise OverflowError("long overflow" if bits == 64 else "integer overflow")
    return value


def trunc_div(dividend: int, divisor: int) -> int:
    """Divide, rounding toward zero."""
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)


def trunc_rem(dividend: int, divisor: int) -> int:
    """The remainder with the sign of the dividend."""
    return dividend % divisor if (dividend < 0) == (divisor < 0) else -(-dividend % divisor)


def rem32(dividend: int, divisor: int) -> int:
    """The remainder of a dividend that first wraps around to 32 bits."""
    return (
        dividend % divisor if 0 <= dividend < 2**31 and divisor > 0 else trunc_rem(int32(dividend), divisor)
    )


def rem64(dividend: int, divisor: int) -> int:
    """The remainder of a dividend that first wraps around to 64 bits."""
    return (
        dividend % divisor if 0 <= dividend < 2**63 and divisor > 0 else trunc_rem(int64(dividend), divisor)
    )


def float_div(dividend: float, divisor: float) -> float:
    """Divide, with an infinity or NaN for a zero divisor."""
    return dividend / divisor if divisor else dividend * math.copysign(math.inf, divisor)


def float_rem(dividend: float, divisor: float) -> float:
    return math.fmod(dividend, divisor) if divisor and not math.isinf(dividend) else math.nan


def float32(value: float) -> float:
    """Round to single precision."""
    try:
        rounded: float = struct.unpack("<f", struct.pack("<f", value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)
    return rounded


def saturate(value: float, bits: int = 32) -> int:
    """Truncate to the nearest signed integer of this width. NaN gives zero."""
    limit = 1 << bits - 1
    if -limit <= value < limit:
        return int(value)
    return 0 if math.isnan(value) else limit - 1 if value > 0 else -limit


def checked(index: int) -> int:
    """Raise on a negative index, which would otherwise count from the end."""
    if index < 0:
        raise IndexError(f"Index {index} out of bounds")
    return index


def checked_size(size: int) -> int:
    if size < 0:
        raise NegativeSizeError(str(size))
    return size
