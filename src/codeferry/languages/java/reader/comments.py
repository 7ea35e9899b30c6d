"""Comments without their markers, and which declaration each belongs to."""

from collections.abc import Iterator
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from codeferry.languages.java.reader.syntax import grammar, is_comment, text
from codeferry.languages.reading.comments import without_markers


def comments_in(root: Node) -> list[Node]:
    found = QueryCursor(_query()).captures(root).get("comment", [])
    return sorted(found, key=lambda comment: comment.start_byte)


def is_javadoc(comment: Node) -> bool:
    return text(comment).startswith("/**") and text(comment) != "/**/"


def is_trailing(comment: Node) -> bool:
    """Whether it ends a line on which some code ends."""
    before, after = comment.prev_sibling, comment.next_sibling
    if before is None or before.type == "{" or before.end_point.row != comment.start_point.row:
        return False
    return after is None or not after.is_named or after.start_point.row > comment.end_point.row


def content(comment: Node) -> str:
    return without_markers(text(comment))


def leading(declaration: Node) -> list[Node]:
    """The comments that stand between a declaration and the one before."""
    found: list[Node] = []
    node = declaration.prev_sibling
    while node is not None and is_comment(node) and not is_trailing(node):
        found.insert(0, node)
        node = node.prev_sibling
    return found


def trailing(declaration: Node) -> Iterator[Node]:
    node = declaration.next_sibling
    if node is not None and node.type == ",":
        node = node.next_sibling
    if node is not None and is_comment(node) and is_trailing(node):
        yield node


@cache
def _query() -> Query:
    return Query(grammar(), "[(line_comment) (block_comment)] @comment")
