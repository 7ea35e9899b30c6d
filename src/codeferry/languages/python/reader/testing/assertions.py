"""Rewrites each framework's assertions as `assert` and `with pytest.raises`."""

import ast
from typing import TypeVar

from codeferry.languages.python.reader.rewriting.names import parsed, substituted

_CONDITIONS = {
    **dict.fromkeys(
        ("Equal", "Equals", "ListEqual", "DictEqual", "TupleEqual", "SetEqual", "MultiLineEqual"), "a == b"
    ),
    "SequenceEqual": "list(a) == list(b)",
    "NotEqual": "a != b",
    "Is": "a is b",
    "IsNot": "a is not b",
    "In": "a in b",
    "NotIn": "a not in b",
    "Less": "a < b",
    "LessEqual": "a <= b",
    "Greater": "a > b",
    "GreaterEqual": "a >= b",
    "True": "a",
    "False": "not a",
    "IsNone": "a is None",
    "IsNotNone": "a is not None",
    "IsInstance": "isinstance(a, b)",
    "NotIsInstance": "not isinstance(a, b)",
    "CountEqual": "pytest.has_same_items(a, b)",
    "Regex": "re.search(b, a)",
    "NotRegex": "not re.search(b, a)",
}
_RAISING = {"raises": 1, "assertRaises": 1, "assertRaisesRegex": 2}  # with how many arguments are their own
_CAUGHT = "raised"
_Statement = TypeVar("_Statement", bound=ast.stmt)


class Assertions(ast.NodeTransformer):
    def __init__(self) -> None:
        self._holders: set[str] = set()  # of errors that were expected

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(call := node.value, ast.Call):
            return node
        name, called = _last_name(call), ast.unparse(call.func)
        if len(call.args) > (own := _RAISING.get(name, len(call.args))):
            attempt = ast.Expr(ast.Call(call.args[own], call.args[own + 1 :], call.keywords))
            expecting = ast.withitem(ast.Call(call.func, call.args[:own], []))
            return self.visit_With(_at(node, ast.With([expecting], [_at(node, attempt)])))
        if called in ("self.fail", "self.skipTest"):
            node.value = ast.Call(parsed(f"pytest.{name.removesuffix('Test')}"), call.args, [])
        elif name == "match" and called.partition(".")[0] in self._holders:
            return _at(node, _matching(call.args[0], called.partition(".")[0]))
        elif called.startswith("self.assert") and (test := _condition(name.removeprefix("assert"), call)):
            return _at(node, ast.Assert(test))
        return node

    def visit_With(self, node: ast.With) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        item = node.items[0]
        if not isinstance(call := item.context_expr, ast.Call):
            return node
        if _last_name(call) == "subTest" and len(node.items) == 1:
            return node.body
        if _last_name(call) not in _RAISING or not call.args:
            return node
        patterns = [*call.args[1:], *(each.value for each in call.keywords if each.arg == "match")]
        item.context_expr = ast.Call(parsed("pytest.raises"), call.args[:1], [])
        if patterns or item.optional_vars:
            item.optional_vars = item.optional_vars or ast.Name(_CAUGHT, ast.Store())
            self._holders.add(ast.unparse(item.optional_vars))
        return [
            node,
            *(_at(node, _matching(each, ast.unparse(item.optional_vars or node))) for each in patterns),
        ]

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_error = node.attr in ("exception", "value") and ast.unparse(node.value) in self._holders
        return node.value if is_error else self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        for one, other in ((node.left, node.comparators[0]), (node.comparators[0], node.left)):
            if (
                isinstance(other, ast.Call)
                and _last_name(other) == "approx"
                and isinstance(node.ops[0], ast.Eq)
            ):
                given = {each.arg for each in other.keywords}
                alone = [ast.keyword("rel", ast.Constant(0.0))] * (given == {"abs"} and len(other.args) == 1)
                return ast.Call(parsed("pytest.is_near"), [one, *other.args], [*other.keywords, *alone])
        return node


def _condition(name: str, call: ast.Call) -> ast.expr | None:
    keywords = [each for each in call.keywords if each.arg != "msg"]
    if name in ("AlmostEqual", "NotAlmostEqual"):
        test = ast.Call(parsed("pytest.is_almost"), call.args[:3], keywords)
        return test if name == "AlmostEqual" else ast.UnaryOp(ast.Not(), test)
    if name not in _CONDITIONS or keywords:
        return None
    return substituted(parsed(_CONDITIONS[name]), dict(zip("ab", call.args, strict=False)))


def _matching(pattern: ast.expr, holder: str) -> ast.Assert:
    return ast.Assert(substituted(parsed(f"re.search(a, str({holder}))"), {"a": pattern}))


def _last_name(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _at(old: ast.stmt, new: _Statement) -> _Statement:
    return ast.fix_missing_locations(ast.copy_location(new, old))
