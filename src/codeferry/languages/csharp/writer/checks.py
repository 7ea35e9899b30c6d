"""The assertions of tests, in xUnit's terms."""

from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Code, braced, listed
from codeferry.languages.csharp.writer.names import CHECKS
from codeferry.languages.csharp.writer.types import ERROR, TEXT
from codeferry.languages.planning.generics import plain
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.expressions import (
    Compare,
    Comparison,
    Convert,
    Expression,
    Literal,
    Operation,
    TypeLiteral,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.statements import Assert, Evaluate, Using
from codeferry.pivot.types import Array, Builtin, Char, Declared, Int, Simple, Text, Type

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.statements import Statements

_EQUALITIES = {Comparison.EQUAL: "Equal", Comparison.NOT_EQUAL: "NotEqual"}
_NULL_TESTS = {Comparison.SAME: "Null", Comparison.NOT_SAME: "NotNull"}


class Checks:
    def __init__(self, statements: "Statements") -> None:
        self._statements, self._expressions, self._types = (
            statements,
            statements.expressions,
            statements.expressions.types,
        )

    def check(self, node: Assert) -> list[str]:
        name, arguments = self._assertion(node.condition)
        if node.message and isinstance(node.message.type, Text) and name in ("True", "False"):
            arguments.append(self._expressions.exact(node.message, TEXT))
        owner = CHECKS if name.startswith("Are") else self._types.qualified("Assert")
        return [f"{owner}.{name}({listed(arguments)});"]

    def expectation(self, node: Using, *, is_read: bool) -> list[str]:
        statements = self._statements
        with statements.giving(Simple.VOID):
            lines = statements.body(node.body)
        is_lone = len(lines) == 1 and isinstance(node.body[0], Evaluate) and lines[0].endswith(";")
        action = f"() => {lines[0][:-1]}" if is_lone else "\n".join(braced("() =>", lines))
        call, held = self._expecting(node.resource, action, is_plain=is_lone)
        return [
            f"var {statements.variables.declare(node.variable.name, held).text} = {call};"
            if is_read
            else f"{call};"
        ]

    def _expecting(self, expectation: Expression, action: str, *, is_plain: bool) -> tuple[str, Type]:
        """The call, and the type of the error that it gives."""
        with self._statements.variables.scope():
            error = Code(self._statements.variables.fresh("error"), ERROR)
        match expectation:
            case Operation(_, (TypeLiteral(kind),)) if test := self._statements.handlers.filter(error, kind):
                return f"{CHECKS}.Throws({error.text} => {test.text}, {action})", ERROR
            case Operation(name, (TypeLiteral(kind),)):
                is_safe = is_plain and name == "test.raising"
                function = self._types.qualified("Assert.ThrowsAny") if is_safe else f"{CHECKS}.Throws"
                return f"{function}<{self._types.exact_class(kind)}>({action})", plain(self._types.held(kind))
            case Operation(_, (kind,)):
                test = self._expressions.exact(kind, Builtin("type")).member("IsInstanceOfType", Simple.ANY)
                return f"{CHECKS}.Throws({test.text}, {action})", ERROR
        raise UnwritableError("it expects an error in a way that has no counterpart")

    def _assertion(self, condition: Expression) -> tuple[str, list[Code]]:
        match condition:
            case Operation("check.equal" | "check.same", (Literal(None), actual)):
                return "Null", [self._expressions.exact(actual)]
            case Operation("check.equal" | "check.equal_items" as name, (expected, actual)):
                if pair := self._pair(expected, actual, by_items=name.endswith("items")):
                    return "Equal", pair
                operands = [self._expressions.exact(each) for each in (expected, actual)]
                return "AreEqualItems" if name.endswith("items") else "AreEqual", operands
            case Operation("text.equals", (actual, expected)) if pair := self._pair(expected, actual):
                return "Equal", pair
            case Compare(operator, actual, Literal(None)) if operator in _NULL_TESTS:
                return _NULL_TESTS[operator], [self._expressions.exact(actual)]
            case Compare(operator, actual, expected) if operator in _EQUALITIES:
                if pair := self._pair(expected, actual):
                    return _EQUALITIES[operator], pair
            case Unary(UnaryOperator.NOT, operand):
                return "False", [self._statements.test(operand)]
        return "True", [self._statements.test(condition)]

    def _pair(self, expected: Expression, actual: Expression, *, by_items: bool = False) -> list[Code]:
        """Nothing, unless xUnit's equality is the pivot's for them."""
        expected, actual = _unboxed(expected), _unboxed(actual)
        first, second = (self._types.held(each.type) for each in (expected, actual))
        inner = first.element if by_items and isinstance(first, Array) else plain(first)
        if plain(first) != plain(second) or not self._is_simple(inner):
            return []
        kind = first if first == second else self._types.nullable(plain(first))
        return [self._expressions.exact(each, kind) for each in (expected, actual)]

    def _is_simple(self, kind: Type) -> bool:
        is_enum = isinstance(kind, Declared) and self._types.is_struct(kind)
        return is_enum or kind is Simple.BOOL or isinstance(kind, Int | Char | Text)


def _unboxed(node: Expression) -> Expression:
    return node.value if isinstance(node, Convert) and plain(node.type) == node.value.type else node
