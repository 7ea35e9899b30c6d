"""Small questions about tree-sitter's Python trees."""

from collections.abc import Iterator
from functools import cache

import tree_sitter_python
from tree_sitter import Language, Node, Parser

_DEFINITIONS = frozenset({"class_definition", "decorated_definition", "function_definition", "lambda"})


@cache
def _grammar() -> Language:
    return Language(tree_sitter_python.language())


def parse(code: str) -> Node:
    return Parser(_grammar()).parse(code.encode(errors="replace")).root_node


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def field_text(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def children_of(node: Node, name: str) -> list[Node]:
    """The parts of a field, such as the statements of a body, without comments."""
    field = node.child_by_field_name(name)
    return [child for child in field.named_children if child.type != "comment"] if field else []


def undecorated(statement: Node) -> tuple[Node, list[str]]:
    """A statement, and the last name of each decorator on it: `setter` for `@size.setter`."""
    definition = statement.child_by_field_name("definition")
    if statement.type != "decorated_definition" or definition is None:
        return statement, []
    decorators = (text_of(child) for child in statement.named_children if child.type == "decorator")
    return definition, [last_name(decorator.lstrip("@")) for decorator in decorators]


def last_name(expression: str) -> str:
    return expression.partition("(")[0].partition("[")[0].rpartition(".")[2].strip()


def assignment_in(statement: Node) -> Node | None:
    inner = statement.named_children[0] if statement.type == "expression_statement" else statement
    return inner if inner.type == "assignment" else None


def executed(node: Node) -> Iterator[Node]:
    """A node and all under it that runs when it does, which leaves out the definitions in it."""
    stack = [node]
    while stack:
        current = stack.pop()
        if current.type not in _DEFINITIONS:
            yield current
            stack.extend(reversed(current.named_children))


def class_names(module: Node) -> Iterator[str]:
    for statement in module.named_children:
        definition, _ = undecorated(statement)
        if definition.type == "class_definition":
            yield field_text(definition, "name")
