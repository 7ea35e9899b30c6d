"""Support code, of which an output gets only the helpers that it uses."""

import re
from collections import defaultdict
from collections.abc import Iterable

from codeferry.languages.braces.code import masked
from codeferry.languages.braces.members import Member

_MENTION = r"(?<![\w.])(?:[a-z]\w*(?=[(<])|[A-Z]\w*)"


class Support:
    """`use` finds the name of a helper where other code uses it, as its first group.

    `mention` finds those that a helper may mean where it uses another.
    """

    def __init__(self, helpers: Iterable[Member], use: str, mention: str = _MENTION) -> None:
        self._use, self._mention, self._in_order = re.compile(use), re.compile(mention), list(helpers)
        self._helpers: dict[str, list[Member]] = defaultdict(list)
        for each in self._in_order:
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
            mentioned = {*self._mention.findall(masked(code)), *self.used_in(code)}
            pending = mentioned & self._helpers.keys() - names
        chosen = (each for each in self._in_order if each.name in names)
        return ["\n".join([*each.comments, each.code]) for each in chosen]


def _head(helper: Member) -> str:
    return re.split(r"\s*(?:\{|=>|;)", helper.code, maxsplit=1)[0]
