"""Values on which languages and their libraries are known to part ways."""

import math
import struct

from codeferry.pivot.types import Float, Int

# Whether these are white space, or part of a name, or one unit long, depends on whom you ask.
DISPUTED_CHARACTERS = ("\u2003", "\u0001", "\u00a0", "$", "\U0001f600")
AWKWARD_CHARACTERS = (
    " ",
    "\t",
    "\n",
    "\r",
    "\u001c",
    "\u0085",
    "_",
    "\u00c9",
    "\u00df",
    "\u0663",
    "\u00b2",
    "\\",
    '"',
)
NUMERALS = (
    "0",
    "-1",
    "+7",
    "007",
    "12",
    "1.5",
    "-0.0",
    "1e3",
    " 4",
    "1_000",
    "2147483648",
    "9223372036854775808",
    "0x1F",
    "NaN",
    "1f",
)
FLOATS = (0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 1e-5, 1e7, 2.0**32, 1e21, math.nan, math.inf, -math.inf)


def bounds(kind: Int) -> tuple[int, int]:
    if kind.bits is None:
        return -(10**30), 10**30
    return (-(1 << kind.bits - 1), (1 << kind.bits - 1) - 1) if kind.signed else (0, (1 << kind.bits) - 1)


def integers(kind: Int) -> list[int]:
    """The type's ends, and the places where a narrower type, or a double, stops being able to follow."""
    low, high = bounds(kind)
    edges = (0, 1, -1, -7, 32, 128, 256, 65_536, 46_341, 1 << 31, 1 << 32, -(1 << 32) - 1, (1 << 53) + 1)
    return [*(each for each in edges if low < each < high), low, high]


def rounded(number: float, kind: Float) -> float:
    if kind.bits == 64 or not math.isfinite(number):
        return number
    single: float = struct.unpack("f", struct.pack("f", max(-3e38, min(number, 3e38))))[0]
    return single
