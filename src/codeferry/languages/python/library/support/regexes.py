"""Patterns in the dialect of the source, and searches that go on from the last match."""

import copy
import functools
import re
from collections.abc import Callable, Iterator
from typing import Any, Self

from .error_types import IllegalStateError, PatternError
from .language import not_null
from .regex_dialect import PatternRewriter
from .strings import TextBuilder, substring, without_trailing_blanks
from .units import from_units, to_units


@functools.lru_cache(maxsize=512)
def _compile(source: str, flags: int) -> re.Pattern[str]:
    try:
        return re.compile(PatternRewriter(source, flags).rewritten())
    except (re.error, ValueError) as error:
        raise PatternError(str(error)) from None


class Regex:
    def __init__(self, source: str, flags: int = 0) -> None:
        self.source, self.flags = source, flags
        self.compiled = _compile(source, flags)

    def __str__(self) -> str:
        return self.source

    def matcher(self, text: str) -> "Matcher":
        return Matcher(self, text)

    def split(self, text: str, limit: int = 0) -> list[str]:
        """At most `limit` fields, if that is positive. If it is zero, empty fields at the end are dropped."""
        fields, start, matcher = [], 0, self.matcher(text)
        while len(fields) + 1 != limit and matcher.find():
            if matcher.found.end() > 0:
                fields.append(text[start : matcher.found.start()])
                start = matcher.found.end()
        fields.append(text[start:])
        return without_trailing_blanks(fields) if limit == 0 else fields


class Matcher:
    """A search through one text. The positions that it reports count UTF-16 units."""

    def __init__(self, regex: Regex, text: str) -> None:
        self.regex = regex
        self._text = not_null(text)
        self.reset()

    @property
    def found(self) -> re.Match[str]:
        if self._match is None:
            raise IllegalStateError("No match found")
        return self._match

    def reset(self, text: str | None = None) -> Self:
        if text is not None:
            self._text = text
        self._match: re.Match[str] | None = None
        self._region, self._offset, self._next, self._appended = self._text, 0, 0, 0
        return self

    def limit(self, start: int, stop: int) -> Self:
        self.reset()
        self._region, self._offset = from_units(substring(to_units(self._text), start, stop)), start
        return self

    def matches(self) -> bool:
        return self._keep(self.regex.compiled.fullmatch(self._region))

    def looking_at(self) -> bool:
        return self._keep(self.regex.compiled.match(self._region))

    def find(self, start: int | None = None) -> bool:
        if start is not None:
            self.reset()._next = len(from_units(substring(to_units(self._text), 0, start)))
        exhausted = self._next > len(self._region)
        return self._keep(None if exhausted else self.regex.compiled.search(self._region, self._next))

    def results(self) -> Iterator[Self]:
        while self.find():
            yield copy.copy(self)

    def group(self, group: int | str = 0) -> Any:
        if isinstance(group, str) and group not in self.found.re.groupindex:
            raise ValueError(f"No group with name <{group}>")
        return self.found[group]

    def start(self, group: int | str = 0) -> int:
        return -1 if self.group(group) is None else self._in_units(self.found.start(group))

    def end(self, group: int | str = 0) -> int:
        return -1 if self.group(group) is None else self._in_units(self.found.end(group))

    def replace_all(self, replacement: str | Callable[[Self], str], *, once: bool = False) -> str:
        self.reset()
        result = TextBuilder()
        while self.find():
            self.append_replacement(result, replacement(self) if callable(replacement) else replacement)
            if once:
                break
        return str(result.append(self.tail()))

    def replace_first(self, replacement: str | Callable[[Self], str]) -> str:
        return self.replace_all(replacement, once=True)

    def append_replacement(self, result: TextBuilder, replacement: str) -> Self:
        """In the replacement, `$1` and `${name}` stand for groups, and a backslash quotes a character."""
        before = self._region[self._appended : self.found.start()]
        result.append(before + re.sub(r"(?s)\\(.)|\$\{(\w+)\}|\$([0-9]+)|[\\$]", self._expand, replacement))
        self._appended = self.found.end()
        return self

    def tail(self) -> str:
        return self._region[self._appended :]

    def _keep(self, match: re.Match[str] | None) -> bool:
        self._match = match
        if match:
            self._next = match.end() + (not match[0])
        return match is not None

    def _in_units(self, position: int) -> int:
        return self._offset + (position if self._region.isascii() else len(to_units(self._region[:position])))

    def _expand(self, reference: re.Match[str]) -> str:
        quoted, name, digits = reference.groups()
        if quoted or name:
            return str(quoted or self.group(name) or "")
        if not digits:
            raise ValueError("Illegal group reference")
        length = len(digits)
        while length > 1 and int(digits[:length]) > self.found.re.groups:
            length -= 1
        return str(self.found[int(digits[:length])] or "") + str(digits[length:])
