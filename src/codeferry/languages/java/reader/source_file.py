"""One file's syntax, joined to javac's facts by position."""

from bisect import bisect_left, bisect_right
from collections.abc import Container
from functools import cached_property
from itertools import accumulate

from tree_sitter import Node

from codeferry.languages.java.reader.catalogue import Catalogue
from codeferry.languages.java.reader.comments import comments_in
from codeferry.languages.java.reader.facts import Fact, Place
from codeferry.languages.java.reader.syntax import text
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.declarations import Span

_QUOTED_LENGTH = 60


class SourceFile:
    def __init__(self, catalogue: Catalogue, path: str, code: bytes, root: Node) -> None:
        self.catalogue = catalogue
        self.path = path
        self.code = code
        self.root = root
        self._facts = {(fact.start, fact.end): fact for fact in catalogue.facts.files[path].spans}
        self._problems = [problem for problem in catalogue.facts.problems if problem.file == path]

    def find(self, start: int, end: int) -> Fact | None:
        return self._facts.get((start, end))

    def fact(self, node: Node, end: int | None = None) -> Fact:
        """`end` is for the few nodes that javac ends sooner than tree-sitter does."""
        if (found := self.find(node.start_byte, node.end_byte if end is None else end)) is None:
            raise UnreadableError(f"the compiler has no type for `{text(node)[:_QUOTED_LENGTH]}`")
        return found

    def declaration_at(self, place: Place, types: Container[str]) -> Node | None:
        """The innermost node of these types around a member's name, if it is that member's own."""
        node = self.root.descendant_for_byte_range(place.at, place.at + 1)
        while node is not None and node.type not in types:
            node = node.parent
        return node if node is not None and node.start_byte >= place.start else None

    def span(self, start: int, end: int) -> Span:
        return Span(self.path, bisect_right(self._line_starts, start), bisect_left(self._line_starts, end))

    def text(self, place: Place) -> str:
        return self.code[place.start : place.end].decode()

    def error_in(self, place: Place) -> str | None:
        return next((each.message for each in self._problems if place.start <= each.at <= place.end), None)

    def comments_between(self, start: int, end: int) -> list[Node]:
        return self._comments[
            bisect_left(self._comment_starts, start) : bisect_left(self._comment_starts, end)
        ]

    @cached_property
    def _comments(self) -> list[Node]:
        return comments_in(self.root)

    @cached_property
    def _comment_starts(self) -> list[int]:
        return [comment.start_byte for comment in self._comments]

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.code.split(b"\n")), initial=0))
