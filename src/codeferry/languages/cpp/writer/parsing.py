"""The declarations in C++ that someone wrote."""

import re
import textwrap
from collections.abc import Iterator

from tree_sitter import Node

from codeferry.languages.braces.members import Member, MemberKind, cut, syntax_error
from codeferry.languages.grammars import parse

_TYPES = ("class_specifier", "struct_specifier", "enum_specifier", "alias_declaration", "type_definition")
_NAMES = ("identifier", "field_identifier", "qualified_identifier", "type_identifier", "operator_name")


def parse_members(code: str) -> list[Member]:
    root = parse("cpp", code)
    if root.has_error:
        raise syntax_error(root)
    return [member for _, member in members_in(root)]


def members_in(holder: Node) -> Iterator[tuple[str, Member]]:
    """Each with the class that its name is qualified by. Namespaces are looked into."""
    for node in holder.named_children:
        inner = node.named_children[-1] if node.type == "template_declaration" else node
        while inner.type == "template_declaration":
            inner = inner.named_children[-1]
        if inner.type == "namespace_definition" and (body := inner.child_by_field_name("body")):
            yield from members_in(body) if _text(inner.child_by_field_name("name")) != "support" else ()
        elif inner.type in _TYPES:
            yield "", _type(node, inner)
        elif inner.type == "enumerator":
            yield "", _member(MemberKind.FIELD, _text(inner.child_by_field_name("name")), node)
        elif inner.type in ("function_definition", "declaration", "field_declaration"):
            yield from _declared(node, inner)


def _type(node: Node, inner: Node) -> Member:
    name = inner.child_by_field_name("name") or inner.child_by_field_name("declarator")
    body = inner.child_by_field_name("body")
    members = tuple(member for _, member in members_in(body)) if body else ()
    code = cut(node).removesuffix(";") + ";"
    return Member(MemberKind.TYPE, _text(name), code, *_lines(node), members=members)


def _declared(node: Node, inner: Node) -> Iterator[tuple[str, Member]]:
    chain = list(_declarators(inner))
    if not chain or chain[-1].type not in _NAMES:
        return
    *scopes, name = re.sub(r"<[^<>]*>", "", _text(chain[-1])).split("::")
    listed = next(
        (each.child_by_field_name("parameters") for each in chain if each.type == "function_declarator"), None
    )
    if inner.type != "function_definition" or listed is None:
        yield from () if listed else [("", _member(MemberKind.FIELD, name, node))]
        return
    parameters = [each for each in listed.named_children if each.type != "comment" and _text(each) != "void"]
    names = [_text([each, *_declarators(each)][-1]) for each in parameters]
    start = next(
        each
        for each in inner.children
        if each.type
        in (
            "field_initializer_list",
            "compound_statement",
            "try_statement",
            "default_method_clause",
            "delete_method_clause",
            "pure_virtual_clause",
        )
    )
    body = (node.text or b"")[start.start_byte - node.start_byte :].decode()
    yield (
        "".join(scopes[-1:]),
        Member(
            MemberKind.METHOD if inner.child_by_field_name("type") else MemberKind.CONSTRUCTOR,
            name,
            cut(node),
            *_lines(node),
            parameter_names=tuple(names),
            parameter_types=tuple(
                type_key(_text(each).removesuffix(own)) for each, own in zip(parameters, names, strict=True)
            ),
            body=textwrap.dedent(" " * node.start_point.column + body),
        ),
    )


def type_key(spelled: str) -> str:
    """What stays of a type with or without its namespaces, however it is spaced."""
    return re.sub(r"\w*::|\s", "", spelled)


def _declarators(node: Node) -> Iterator[Node]:
    """From the outermost down to the name."""
    while inner := node.child_by_field_name("declarator") or (
        node.named_children[-1] if node.type == "reference_declarator" and node.named_children else None
    ):
        yield (node := inner)


def _member(kind: MemberKind, name: str, node: Node) -> Member:
    return Member(kind, name, cut(node), *_lines(node))


def _lines(node: Node) -> tuple[int, int]:
    return node.start_point.row + 1, node.end_point.row + 1


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""
