"""Copies of code with some names replaced."""

import ast
import copy
from collections.abc import Mapping
from typing import TypeVar

from codeferry.languages.python_syntax import expression_tree

_Node = TypeVar("_Node", bound=ast.AST)


def parsed(text: str) -> ast.expr:
    return expression_tree(text)


def substituted(node: _Node, values: Mapping[str, ast.expr]) -> _Node:
    made: _Node = _Substitution(values).visit(copy.deepcopy(node))
    return made


class _Substitution(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        value = self._values.get(node.id, node)
        made = ast.Name(value.id, node.ctx) if isinstance(value, ast.Name) else copy.deepcopy(value)
        return ast.copy_location(made, node)
