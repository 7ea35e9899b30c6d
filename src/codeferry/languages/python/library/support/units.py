"""Text as UTF-16 code units, in which a character beyond the basic plane is two surrogates."""

import functools
import re
from collections.abc import Sequence
from typing import Any

from .arithmetic import checked
from .language import not_null

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def to_units(text: str) -> str:
    """Split each character beyond the basic plane in two, so that positions count UTF-16 units."""
    return text if not text or text.isascii() else _split_astral(text)


def from_units(text: str) -> str:
    """Join each pair of surrogates into the character that it stands for."""
    if not text or text.isascii():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


@functools.lru_cache(maxsize=256)
def _split_astral(text: str) -> str:
    def surrogates(found: re.Match[str]) -> str:
        high, low = divmod(ord(found[0]) - 0x10000, 0x400)
        return chr(0xD800 + high) + chr(0xDC00 + low)

    return _ASTRAL.sub(surrogates, text)


def units_of(sequence: Any) -> Any:
    """A string or any other sequence of characters, ready to be measured or indexed."""
    return to_units(sequence) if isinstance(sequence, str) else not_null(sequence)


def code_point_at(units: Sequence[str], index: int) -> int:
    return ord(from_units(units[checked(index)] + "".join(units[index + 1 : index + 2]))[0])


def code_point_before(units: str, index: int) -> int:
    return ord(from_units(units[max(index - 2, 0) : index - 1] + units[checked(index - 1)])[-1])


def advance_code_points(units: str, index: int, count: int) -> int:
    """The position that lies so many whole characters after `index`, or before it."""
    side = from_units(units[index:]) if count >= 0 else from_units(units[:index])[::-1]
    if not 0 <= index <= len(units) or abs(count) > len(side):
        raise IndexError
    distance = len(to_units(side[: abs(count)]))
    return index + distance if count >= 0 else index - distance
