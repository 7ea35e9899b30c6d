"""What stands around a declaration: its documentation, comments and annotations."""

from dataclasses import replace
from typing import TypeVar

from tree_sitter import Node

from codeferry.languages.java.reader.catalogue import Catalogue
from codeferry.languages.java.reader.comments import content, is_javadoc, leading, trailing
from codeferry.languages.java.reader.facts import NONE, ClassFact
from codeferry.languages.java.reader.javadoc import read_javadoc
from codeferry.languages.java.reader.scope import Scope
from codeferry.languages.java.reader.syntax import field, of_type, parts, text
from codeferry.pivot.declarations import Annotation, Declaration, Visibility
from codeferry.pivot.expressions import ArrayLiteral, Expression, Unsupported
from codeferry.pivot.types import Array, Declared, Foreign, Simple, Type

Kind = TypeVar("Kind", bound=Declaration)

_VISIBILITIES = {
    "public": Visibility.PUBLIC,
    "protected": Visibility.PROTECTED,
    "private": Visibility.PRIVATE,
}
_ANNOTATIONS = ("annotation", "marker_annotation")
_ERROR_PACKAGES = ("", "java.lang.", "java.io.", "java.util.")


def visibility(modifiers: list[str]) -> Visibility:
    return next((_VISIBILITIES[each] for each in modifiers if each in _VISIBILITIES), Visibility.INTERNAL)


def remarked(scope: Scope, declaration: Kind, node: Node | None) -> Kind:
    if node is None:
        return declaration
    above = leading(node)
    javadoc = next(filter(is_javadoc, reversed(above)), None)
    if node.parent == scope.file.root and above and above[0].prev_sibling is None:
        above = []  # they are the file's header
    others = (content(each) for each in (*above, *trailing(node)) if each != javadoc)
    return replace(
        declaration,
        doc=javadoc and read_javadoc(content(javadoc), lambda name: _error_type(scope.catalogue, name)),
        comments=tuple(filter(None, others)),
        annotations=annotations(scope, node),
    )


def annotations(scope: Scope, node: Node) -> tuple[Annotation, ...]:
    found = (each for modifiers in of_type(node, "modifiers") for each in of_type(modifiers, *_ANNOTATIONS))
    return tuple(Annotation(_name(scope, each), _arguments(scope, each)) for each in found)


def _name(scope: Scope, annotation: Node) -> str:
    """Qualified by the compiler, or by the file's imports where its library is missing."""
    fact, name = scope.file.find(annotation.start_byte, annotation.end_byte), text(field(annotation, "name"))
    if fact is not None and fact.symbol != NONE:
        return scope.catalogue.symbol(fact.symbol, ClassFact).id
    imported = (text(part) for each in of_type(scope.file.root, "import_declaration") for part in parts(each))
    return next((each for each in imported if each.endswith(f".{name}")), name)


def _arguments(scope: Scope, annotation: Node) -> tuple[tuple[str, Expression], ...]:
    listed = annotation.child_by_field_name("arguments")
    return tuple(
        (text(field(each, "key")), _value(scope, field(each, "value")))
        if each.type == "element_value_pair"
        else ("value", _value(scope, each))
        for each in (parts(listed) if listed else ())
    )


def _value(scope: Scope, node: Node) -> Expression:
    if node.type == "element_value_array_initializer":
        items = tuple(_value(scope, item) for item in parts(node))
        return ArrayLiteral(items, type=Array(items[0].type if items else Simple.ANY))
    if node.type in _ANNOTATIONS:
        name, operands = _name(scope, node), tuple(value for _, value in _arguments(scope, node))
        return Unsupported("an annotation as a value", name, operands, type=Foreign(name))
    return scope.value(node)


def _error_type(catalogue: Catalogue, name: str) -> Type:
    """The compiler does not resolve names in comments."""
    if own := catalogue.defined_names.get(name.rpartition(".")[2]):
        return Declared(own)
    mapped = (catalogue.library.type(package + name) for package in _ERROR_PACKAGES)
    return next(filter(None, mapped), Foreign(name))
