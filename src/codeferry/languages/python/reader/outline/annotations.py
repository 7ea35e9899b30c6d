"""Pivot types from annotations. What they do not say plainly is unknown."""

import ast
from collections.abc import Mapping

from codeferry.languages.python_syntax import expression_tree
from codeferry.pivot.types import (
    BIGINT,
    F64,
    I8,
    Array,
    Builtin,
    Declared,
    Float,
    Int,
    Nullable,
    Simple,
    Text,
    Type,
)

_PLAIN: Mapping[str, Type] = {
    "any": Simple.ANY,
    "bool": Simple.BOOL,
    "bytearray": Array(I8),
    "bytes": Array(I8),
    "float": F64,
    "int": BIGINT,
    "object": Simple.ANY,
    "str": Text("code_point"),
}
_COLLECTIONS = {
    "deque": "deque",
    "dict": "map",
    "frozenset": "set",
    "list": "list",
    "mapping": "map",
    "sequence": "list",
    "set": "set",
}


def annotated_type(annotation: str, classes: Mapping[str, str]) -> Type:
    """`classes` has the ids of the project's classes by name."""
    try:
        return _type_of(expression_tree(annotation), classes)
    except (SyntaxError, ValueError):
        return Simple.UNKNOWN


def _type_of(node: ast.expr, classes: Mapping[str, str]) -> Type:
    match node:
        case ast.Constant(None):
            return Simple.VOID
        case ast.Constant(str(quoted)):
            return annotated_type(quoted, classes)
        case (
            ast.BinOp(inner, ast.BitOr(), ast.Constant(None))
            | ast.BinOp(ast.Constant(None), ast.BitOr(), inner)
            | ast.Subscript(ast.Name("Optional") | ast.Attribute(attr="Optional"), inner)
        ):
            found = _type_of(inner, classes)
            return Nullable(found) if isinstance(found, Int | Float) or found is Simple.BOOL else found
        case ast.Name(name) | ast.Attribute(attr=name):
            return _named(name, (), classes)
        case ast.Subscript(ast.Name(name) | ast.Attribute(attr=name), given):
            arguments = given.elts if isinstance(given, ast.Tuple) else [given]
            return _named(name, tuple(_type_of(argument, classes) for argument in arguments), classes)
    return Simple.UNKNOWN


def _named(name: str, arguments: tuple[Type, ...], classes: Mapping[str, str]) -> Type:
    if name in classes:
        return Declared(classes[name], arguments)
    if name.lower() in _COLLECTIONS:
        return Builtin(_COLLECTIONS[name.lower()], arguments)
    return _PLAIN.get(name.lower(), Simple.UNKNOWN)
