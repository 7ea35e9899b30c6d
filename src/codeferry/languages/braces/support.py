"""Support code, of which an output gets only the helpers that it uses."""

import re
from collections import defaultdict
from collections.abc import Iterable

from codeferry.languages.braces.code import masked
from codeferry.languages.braces.members import Member

_NAME = re.compile(r"(?<![\w.])(?:[a-z]\w*(?=[(<])|[A-Z]\w*)")


class Support:
    """`use` finds the name of a helper where other code uses it, as its first group."""

    def __init__(self, helpers: Iterable[Member], use: str) -> None:
        self._use = re.compile(use)
        self._helpers: dict[str, list[Member]] = defaultdict(list)
        for each in helpers:
            self._helpers[each.name].append(each)

    def used_in(self, code: str) -> set[str]:
        return set(self._use.findall(masked(code))) & self._helpers.keys()

    def outline(self, code: str) -> list[str]:
        """The helpers that some code uses, without their bodies."""
        used = (each for name in sorted(self.used_in(code)) for each in self._helpers[name])
        return ["\n".join([*each.comments, f"{_head(each)};"]) for each in used]

    def declarations(self, wanted: Iterable[str]) -> list[str]:
        """Those helpers and all that they need, in the order of their files."""
        names, pending = set[str](), set(wanted)
        while pending:
            names |= pending
            code = "\n".join(each.code for name in pending for each in self._helpers[name])
            pending = {*_NAME.findall(masked(code)), *self.used_in(code)} & self._helpers.keys() - names
        chosen = (each for name, helpers in self._helpers.items() if name in names for each in helpers)
        return ["\n".join([*each.comments, each.code]) for each in chosen]


def _head(helper: Member) -> str:
    return re.split(r"\s*(?:\{|=>|;)", helper.code, maxsplit=1)[0]
