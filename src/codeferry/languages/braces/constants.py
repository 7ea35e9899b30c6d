"""The text of constants, as far as these languages agree on it."""

import math
import struct

_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b", "\f": "\\f"}
_FLOAT_DIGITS = 9


def quoted(text: str, quote: str = '"') -> str:
    """In ASCII, with an escape for each other UTF-16 unit."""
    return quote + "".join(f"\\{each}" if each == quote else _escaped(each) for each in text) + quote


def single_digits(value: float) -> str:
    """The fewest digits that give a finite 32-bit float."""
    shorter = (repr(float(f"{value:.{digits}g}")) for digits in range(1, _FLOAT_DIGITS + 1))
    return next((each for each in shorter if _as_single(float(each)) == value), repr(value))


def _escaped(character: str) -> str:
    if character in _ESCAPES or " " <= character <= "~":
        return _ESCAPES.get(character, character)
    units = character.encode("utf-16-be", "surrogatepass").hex()
    return "".join(f"\\u{units[start : start + 4]}" for start in range(0, len(units), 4))


def _as_single(value: float) -> float:
    try:
        rounded: float = struct.unpack("<f", struct.pack("<f", value))[0]
    except OverflowError:
        return math.inf
    return rounded
