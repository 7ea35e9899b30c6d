"""Adds parentheses where tree-sitter would group an expression otherwise than Java does.

It takes `(a.b) - c` for a cast, and `-a++` or `(char) a++` for an increment of the whole.
"""

from collections.abc import Iterator
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from codeferry.languages.java.reader.syntax import grammar, of_type, parse, text

_SUSPECTS = """
(cast_expression type: [(type_identifier) (scoped_type_identifier)]) @cast
(update_expression . [(unary_expression) (cast_expression)]) @increment
"""
# Mending one place can uncover the next.
_ROUNDS = 8


def parse_unambiguously(code: str) -> tuple[bytes, Node]:
    """The code as it was parsed, with each line in its place, and its tree."""
    mended = code.encode()
    root = parse(mended)
    for _ in range(_ROUNDS):
        marks = [mark for start, end in _misread(root) for mark in ((start, b"("), (end, b")"))]
        if not marks:
            break
        for offset, mark in sorted(marks, reverse=True):
            mended = mended[:offset] + mark + mended[offset:]
        root = parse(mended)
    return mended, root


def _misread(root: Node) -> Iterator[tuple[int, int]]:
    found = QueryCursor(_query()).captures(root)
    for cast in found.get("cast", []):
        if text(cast.children[-1]).startswith(("+", "-")):
            yield cast.start_byte, of_type(cast, ")")[0].end_byte
    for increment in found.get("increment", []):
        operand = increment.children[0]
        while operand.type in ("unary_expression", "cast_expression"):
            operand = operand.children[-1]
        yield operand.start_byte, increment.end_byte


@cache
def _query() -> Query:
    return Query(grammar(), _SUSPECTS)
