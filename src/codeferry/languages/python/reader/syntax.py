"""Small questions about statements, which need nothing but their text."""

import ast
import io
import operator
import tokenize
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

_DECLARATIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Pass)
_VERSION = (3, 11, 0)
_ORDERS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
}
_READERS = frozenset({"input", "open", "raw_input", "stdin"})


def decorators(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    """The last name of each."""
    called = (each.func if isinstance(each, ast.Call) else each for each in node.decorator_list)
    return [ast.unparse(each).rpartition(".")[2] for each in called]


def definition(
    name: str, body: list[ast.stmt], first: ast.AST, last: ast.AST, arguments: ast.arguments | None = None
) -> ast.FunctionDef:
    node = ast.FunctionDef(
        name, arguments or ast.arguments([], [], None, [], [], None, []), body, [], None, None
    )
    ast.copy_location(node, first).end_lineno = getattr(last, "end_lineno", None)
    return node


def settled(statement: ast.stmt) -> list[ast.stmt]:
    """Takes the side of a test for the Python version, or for an import, that Python 3 takes."""
    match statement:
        case ast.Try(body, [ast.ExceptHandler(ast.Name("NameError"), _, fallback)]):
            return fallback
        case ast.Try(body, [ast.ExceptHandler(ast.Name("ImportError" | "ModuleNotFoundError"))]):
            return body
        case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"), body):
            return body
        case ast.If(ast.Compare(left, [sign], [right]), body, otherwise) if "version_info" in ast.unparse(
            left
        ):
            with suppress(ValueError, TypeError, KeyError):
                bound = ast.literal_eval(right)
                ours = _VERSION[: len(bound)] if isinstance(bound, tuple) else _VERSION[0]
                is_minor = ast.unparse(left).endswith(("[1]", "minor"))
                return body if _ORDERS[type(sign)](_VERSION[1] if is_minor else ours, bound) else otherwise
    return [statement]


def named_lambda(statement: ast.stmt, counts: Counter[str]) -> ast.stmt:
    name, value = assignment(statement)
    if isinstance(value, ast.Lambda) and counts[name] == 1:
        body: list[ast.stmt] = [ast.copy_location(ast.Return(value.body), value.body)]
        return definition(name, body, statement, statement, value.args)
    return statement


def assignment(statement: ast.AST) -> tuple[str, ast.expr | None]:
    match statement:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
            return name, value
    return "", None


def is_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def is_inert(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
            return True
    return isinstance(statement, _DECLARATIONS) or ast.unparse(statement).startswith("__all__")


def acts(statement: ast.stmt) -> bool:
    """Whether a statement makes its module a script, whose variables must be set in their order."""
    if is_inert(statement) or is_guard(statement):
        return False
    _, value = assignment(statement)
    words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(statement)}
    return value is None or (
        bool(words & _READERS) and any(isinstance(each, ast.Call) for each in ast.walk(value))
    )


def is_constant(value: ast.expr) -> bool:
    plain = (ast.BinOp, ast.UnaryOp, ast.Constant, ast.Tuple, ast.operator, ast.unaryop, ast.Load)
    return all(isinstance(node, plain) for node in ast.walk(value))


def comments_in(text: str) -> Iterator[tuple[int, tuple[str, bool]]]:
    """By line, each with whether it follows code."""
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            words = token.string.lstrip("#").strip()
            if token.type == tokenize.COMMENT and not words.startswith(
                ("!", "-*-", "noqa", "type:", "pragma")
            ):
                yield token.start[0], (words, bool(token.line[: token.start[1]].strip()))
