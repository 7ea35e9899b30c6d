"""Members that other languages have and Python spells otherwise, which a model may copy from the source."""

import ast
from collections.abc import Container

from codeferry.languages.planning.words import spelling_key

# By a member's spelling key and its number of arguments, which is None where it is not called.
_SPELLINGS = {
    ("contains", 1): "({1} in {0})",
    ("containskey", 1): "({1} in {0})",
    ("equals", 1): "({0} == {1})",
    ("charat", 1): "{0}[{1}]",
    ("isempty", 0): "(not {0})",
    ("size", 0): "len({0})",
    ("length", 0): "len({0})",
    ("length", None): "len({0})",
    ("pushback", 1): "{0}.append({1})",
    ("tolowercase", 0): "{0}.lower()",
    ("touppercase", 0): "{0}.upper()",
}
_LIMITS = {"integermaxvalue": "2147483647", "integerminvalue": "(-2147483648)"}
_PLAIN = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Constant)


def first_foreign_habit(tree: ast.AST, real: Container[str]) -> tuple[ast.expr, str] | None:
    """An expression, and how Python spells it. `real` has the spelling keys of members that do exist."""
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        is_read = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load) and node not in called
        if isinstance(node, ast.expr) and (is_read or isinstance(node, ast.Call)):
            spelling = _in_python(node, real) if node.lineno == node.end_lineno else None
            if spelling:
                return node, spelling
    return None


def _in_python(node: ast.expr, real: Container[str]) -> str | None:
    member, arguments = (node.func, node.args) if isinstance(node, ast.Call) else (node, None)
    if not isinstance(member, ast.Attribute) or (key := spelling_key(member.attr)) in real:
        return None
    if member.attr.startswith("_") or bool(getattr(node, "keywords", None)):
        return None
    if spelling := _SPELLINGS.get((key, None if arguments is None else len(arguments))):
        return spelling.format(*map(_operand, (member.value, *(arguments or ()))))
    return _LIMITS.get(spelling_key(ast.unparse(member.value) + key)) if arguments is None else None


def _operand(node: ast.expr) -> str:
    return ast.unparse(node) if isinstance(node, _PLAIN) else f"({ast.unparse(node)})"
