"""Tokens and lines from a text stream."""

import re
from typing import Any, Self

from .characters import WHITESPACE
from .cursors import Cursor
from .error_types import InputMismatchError, NoSuchElementError
from .outputs import Closeable, close
from .units import from_units

_WHOLE_NUMBER = r"[-+]?(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)"
_SCANNED_INTEGER = re.compile(_WHOLE_NUMBER)
_SCANNED_NUMBER = re.compile(
    rf"(?:{_WHOLE_NUMBER}(?:\.\d*)?|[-+]?\.\d+)(?:[eE][-+]?\d+)?|[-+]?(?:NaN|Infinity)"
)
_SCANNED_LINE = re.compile("(.*?)(?:\r\n|[\n\r\x85\u2028\u2029]|\\Z)", re.DOTALL)
_SCANNED_WORD = re.compile(f"[^{WHITESPACE}]+")


class Scanner(Cursor[str], Closeable):
    """Reads a line at a time, so that it never waits for more input than it needs."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self._text, self._position = "", 0
        self._delimiter: re.Pattern[str] | None = None

    def delimit(self, delimiter: re.Pattern[str]) -> Self:
        self._delimiter = delimiter
        return self

    def has_next(self) -> bool:
        return self._token() is not None

    def has_line(self) -> bool:
        return self._position < len(self._text) or self._read_more()

    def has_int(self, bits: int = 32) -> bool:
        token = self._token()
        return token is not None and _fits(token[0], bits)

    def has_number(self) -> bool:
        token = self._token()
        return token is not None and _SCANNED_NUMBER.fullmatch(token[0]) is not None

    def next(self) -> str:
        return self._take(lambda _: True)

    def next_int(self, bits: int = 32) -> int:
        return int(self._take(lambda token: _fits(token, bits)).replace(",", ""))

    def next_number(self) -> str:
        return self._take(_SCANNED_NUMBER.fullmatch).replace(",", "")

    def next_bool(self) -> bool:
        return self._take(lambda token: token.lower() in ("true", "false")).lower() == "true"

    def next_line(self) -> str:
        if not self.has_line() or not (line := _SCANNED_LINE.match(self._text, self._position)):
            raise NoSuchElementError("No line found")
        self._position = line.end()
        return line[1]

    def close(self) -> None:
        close(self.inner)

    def _take(self, accepts: Any) -> str:
        if (token := self._token()) is None:
            self._position = len(self._text)
            raise NoSuchElementError
        text, end = token
        if not accepts(text):
            self._position = end - len(text)
            raise InputMismatchError
        self._position = end
        return text

    def _token(self) -> tuple[str, int] | None:
        """The next token, and where it ends."""
        if self._delimiter is not None:
            return self._delimited_token(self._delimiter)
        while not (word := _SCANNED_WORD.search(self._text, self._position)):
            if not self._read_more():
                return None
        return word[0], word.end()

    def _delimited_token(self, delimiter: re.Pattern[str]) -> tuple[str, int] | None:
        self._text += from_units(self.inner.read())
        skipped = delimiter.match(self._text, self._position)
        start = skipped.end() if skipped else self._position
        if start == len(self._text):
            return None
        ends = (found.start() for found in delimiter.finditer(self._text, start) if found.end() > start)
        end = next(ends, len(self._text))
        return self._text[start:end], end

    def _read_more(self) -> bool:
        line = from_units(self.inner.readline())
        self._text, self._position = self._text[self._position :] + line, 0
        return bool(line)


def _fits(token: str, bits: int) -> bool:
    """Whether a token is an integer of this width. Zero bits is any width."""
    if not token.isdecimal() and not _SCANNED_INTEGER.fullmatch(token):
        return False
    return not bits or int(token.replace(",", "")) >> (bits - 1) in (0, -1)
