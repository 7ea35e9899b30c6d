"""The declarations in Java that someone wrote."""

import re
import textwrap
from collections.abc import Iterator

from tree_sitter import Node

from codeferry.languages.braces.members import Member, MemberKind, cut, syntax_error
from codeferry.languages.java.reader.syntax import TYPE_DECLARATIONS, field, is_comment, parse, parts, text
from codeferry.languages.java.writer.names import MARKER

_KINDS = {
    **dict.fromkeys(TYPE_DECLARATIONS, MemberKind.TYPE),
    **dict.fromkeys(("field_declaration", "constant_declaration", "enum_constant"), MemberKind.FIELD),
    **dict.fromkeys(("static_initializer", "block"), MemberKind.BLOCK),
    "method_declaration": MemberKind.METHOD,
    "constructor_declaration": MemberKind.CONSTRUCTOR,
}


def parse_members(code: str, keyword: str = "class") -> list[Member]:
    root = parse(f"{keyword} Slot {{\n{code}\n}}".encode(errors="replace"))
    if root.has_error or len(parts(root)) != 1:
        raise syntax_error(root)
    return list(members_in(field(parts(root)[0], "body")))


def members_in(holder: Node) -> Iterator[Member]:
    comments: list[str] = []
    for node in holder.named_children:
        if is_comment(node):
            comments.append(cut(node))
        elif node.type == "enum_body_declarations":
            yield from members_in(node)
        else:
            yield _member(node, tuple(comments))
            comments = []


def _member(node: Node, comments: tuple[str, ...]) -> Member:
    kind = _KINDS.get(node.type, MemberKind.OTHER)
    named = node.child_by_field_name("declarator") or node
    name, listed = named.child_by_field_name("name"), node.child_by_field_name("parameters")
    body = named.child_by_field_name("value" if kind is MemberKind.FIELD else "body")
    parameters = (
        [_plain(each).split() for each in parts(listed) if MARKER not in text(each)] if listed else []
    )
    return Member(
        kind,
        text(name) if name else "",
        cut(node),
        node.start_point.row + 1,
        node.end_point.row + 1,
        comments,
        parameter_names=tuple(each[-1].rstrip("[]") for each in parameters),
        parameter_types=tuple(each[0].rpartition(".")[2] for each in parameters),
        body=textwrap.dedent(" " * node.start_point.column + text(body)) if body else None,
        members=tuple(members_in(body)) if body and kind is MemberKind.TYPE else (),
    )


def _plain(parameter: Node) -> str:
    return re.sub(r"<.*>|\bfinal |@\w+", "", text(parameter)).replace("...", "[] ")
