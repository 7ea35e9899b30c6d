"""The rows of a writing table as text: how each evaluates its holes, and how it is filled.

A row may end in ` :: type`, which is the static type of what it gives.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from codeferry.languages.braces.code import BINDINGS, Binding, Code, masked
from codeferry.languages.tables.writing import Evaluation

_HOLE = re.compile(r"(?<![\w$])_(\d+)\b")
_RESULT = re.compile(r"(.*) :: (\S+)", re.DOTALL)
_MAY_SKIP = re.compile(r" (\?\??|&&|\|\||->|=>) ")
_INNERMOST = re.compile(r"\([^()\[\]{}]*\)|\[[^()\[\]{}]*\]|\{[^()\[\]{}]*\}")
_CAST = re.compile(r"[!~-]|\([\w.<>\[\], ?%]+\)[ \w(]")


@dataclass(frozen=True, slots=True)
class Template:
    text: str
    result: str | None
    binding: Binding

    def needs(self, hole: int) -> Binding:
        return max(
            (self._binding_at(each) for each in _HOLE.finditer(self.text) if int(each[1]) == hole),
            default=Binding.ASSIGNMENT,
        )

    def filled(self, arguments: Sequence[Code]) -> str:
        return _HOLE.sub(lambda hole: arguments[int(hole[1])].at(self._binding_at(hole)), self.text)

    def _binding_at(self, hole: re.Match[str]) -> Binding:
        before, after = self.text[: hole.start()].rstrip(), self.text[hole.end() :]
        if after.startswith((".", "[", "::")):
            return Binding.PRIMARY
        starts = not before or before.endswith(("(", ",", "[", "{", "->", "=>", " ="))
        return Binding.ASSIGNMENT if starts and after[:1] in ("", ")", ",", "]", "}") else Binding.PREFIX


@cache
def template(row: str) -> Template:
    found = _RESULT.fullmatch(row)
    text, result = (found[1], found[2]) if found else (row, None)
    return Template(text, result, _binding_of(text))


@cache
def evaluation(row: str) -> Evaluation:
    text = template(row).text
    holes = list(_HOLE.finditer(text))
    branch = _MAY_SKIP.search(masked(text))
    unsure = (int(hole[1]) for hole in holes if branch and hole.start() > branch.start())
    return Evaluation(tuple(int(hole[1]) for hole in holes), frozenset(unsure))


def _binding_of(text: str) -> Binding:
    outermost = masked(text)
    while (simpler := _INNERMOST.sub("", outermost)) != outermost:
        outermost = simpler
    own = Binding.PREFIX if _CAST.match(text) else Binding.PRIMARY
    return min([own, *(BINDINGS[word] for word in outermost.split(" ")[1:-1] if word in BINDINGS)])
