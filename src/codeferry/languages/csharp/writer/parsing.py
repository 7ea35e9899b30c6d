"""The declarations in C# that someone wrote."""

import re
import textwrap
from collections.abc import Iterator

from tree_sitter import Node

from codeferry.languages.braces.members import Member, MemberKind, cut, syntax_error
from codeferry.languages.grammars import parse

_TYPES = ("class", "struct", "interface", "record", "enum", "namespace", "file_scoped_namespace", "delegate")
_KINDS = {
    **{f"{each}_declaration": MemberKind.TYPE for each in _TYPES},
    **dict.fromkeys(("field_declaration", "enum_member_declaration"), MemberKind.FIELD),
    **dict.fromkeys(("method_declaration", "property_declaration"), MemberKind.METHOD),
    "constructor_declaration": MemberKind.CONSTRUCTOR,
}
_BODIES = ("constructor_initializer", "block", "arrow_expression_clause", "accessor_list")


def parse_members(code: str) -> list[Member]:
    root = parse("csharp", f"class Slot {{\n{code}\n}}")
    if root.has_error or root.named_child_count != 1:
        raise syntax_error(root)
    return list(next(members_in(root)).members)


def members_in(holder: Node) -> Iterator[Member]:
    comments: list[str] = []
    for node in holder.named_children:
        if node.type == "comment":
            comments.append(cut(node))
        else:
            yield _member(node, tuple(comments))
            comments = []


def bare_type(spelled: str) -> str:
    """Without what a person may write in more than one way."""
    return re.sub(r"\w+(\.|::)|[? ]", "", spelled)


def _member(node: Node, comments: tuple[str, ...]) -> Member:
    kind, named = _KINDS.get(node.type, MemberKind.OTHER), _declarator(node) or node
    inner, accessors = node.child_by_field_name("body"), node.child_by_field_name("accessors")
    inner = node if node.type == "file_scoped_namespace_declaration" else inner
    if accessors and not any(each.child_by_field_name("body") for each in accessors.named_children):
        kind = MemberKind.FIELD
    parameters = _parameters(node.child_by_field_name("parameters"))
    return Member(
        kind,
        _text(named.child_by_field_name("name")),
        cut(node),
        node.start_point.row + 1,
        node.end_point.row + 1,
        comments,
        parameter_names=tuple(name for _, name in parameters),
        parameter_types=tuple(bare_type(spelled) for spelled, _ in parameters),
        body=_value(named) if kind is MemberKind.FIELD else _body(node),
        members=tuple(members_in(inner)) if inner and kind is MemberKind.TYPE else (),
    )


def _declarator(node: Node) -> Node | None:
    declarations = (each for each in node.named_children if each.type == "variable_declaration")
    return next(
        (
            each
            for parent in declarations
            for each in parent.named_children
            if each.type == "variable_declarator"
        ),
        None,
    )


def _parameters(listed: Node | None) -> list[tuple[str, str]]:
    """The grammar has no node around a `params` parameter."""
    holders = (
        [*(each for each in listed.named_children if each.type == "parameter"), listed] if listed else []
    )
    return [
        (_text(each.child_by_field_name("type")), _text(name))
        for each in holders
        if (name := each.child_by_field_name("name"))
    ]


def _value(node: Node) -> str | None:
    sign = next((each for each in node.children if each.type == "="), None)
    return _text(sign.next_named_sibling) if sign else None


def _body(node: Node) -> str | None:
    """All that follows a function's header, a call of another constructor included."""
    first = next((each for each in node.children if each.type in _BODIES), None)
    if first is None:
        return None
    rest = (node.text or b"")[first.start_byte - node.start_byte :].decode()
    return textwrap.dedent(" " * node.start_point.column + rest)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""
