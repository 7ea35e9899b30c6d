"""Small helpers over tree-sitter's Java trees."""

from functools import cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from codeferry.languages.reading.unreadable import UnreadableError

TYPE_DECLARATIONS = frozenset(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)


@cache
def grammar() -> Language:
    return Language(tree_sitter_java.language())


def parse(code: bytes) -> Node:
    return Parser(grammar()).parse(code).root_node


def text(node: Node) -> str:
    return (node.text or b"").decode()


def is_comment(node: Node) -> bool:
    return node.type in ("line_comment", "block_comment")


def parts(node: Node) -> list[Node]:
    """The named children, less comments."""
    return [child for child in node.named_children if not is_comment(child)]


def first(node: Node) -> Node:
    return _present(next(iter(parts(node)), None))


def field(node: Node, name: str) -> Node:
    return _present(node.child_by_field_name(name))


def of_type(node: Node, *types: str) -> list[Node]:
    return [child for child in node.children if child.type in types]


def unparenthesised(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = first(node)
    return node


def package_of(root: Node) -> tuple[str, ...]:
    declared = (name for each in of_type(root, "package_declaration") for name in parts(each)[-1:])
    return tuple(word.strip() for name in declared for word in text(name).split("."))


def parameter_name(parameter: Node) -> Node:
    if parameter.type == "identifier":
        return parameter
    return field(parts(parameter)[-1] if parameter.type == "spread_parameter" else parameter, "name")


def _present(node: Node | None) -> Node:
    if node is None:
        raise UnreadableError("the code is not well formed")
    return node
