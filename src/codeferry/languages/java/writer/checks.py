"""The assertions of tests, in JUnit's terms."""

from codeferry.languages.braces.code import Code, listed
from codeferry.languages.braces.statements import BraceStatements
from codeferry.languages.java.writer.expressions import Expressions
from codeferry.languages.java.writer.types import held
from codeferry.languages.planning.generics import plain
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.expressions import (
    Compare,
    Comparison,
    Convert,
    Expression,
    Lambda,
    Literal,
    Operation,
    TypeLiteral,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.statements import Assert, Using
from codeferry.pivot.types import Array, Float, Signature, Simple, Text

ASSERTIONS = "org.junit.jupiter.api.Assertions"
_EQUALITIES = {Comparison.EQUAL: "assertEquals", Comparison.NOT_EQUAL: "assertNotEquals"}
_NULL_TESTS = {Comparison.SAME: "assertNull", Comparison.NOT_SAME: "assertNotNull"}


class Checks:
    def __init__(self, statements: BraceStatements, expressions: Expressions) -> None:
        self._statements, self._expressions = statements, expressions

    def check(self, node: Assert) -> list[str]:
        name, arguments = self._assertion(node.condition)
        is_text = node.message is not None and isinstance(node.message.type, Text)
        message = [self._expressions.exact(node.message)] if node.message and is_text else []
        return [f"{name}({listed([*arguments, *message])});"]

    def expectation(self, node: Using, *, is_read: bool) -> list[str]:
        match node.resource:
            case Operation(_, (TypeLiteral(kind) as expected,)):
                action = self._expressions.emit(Lambda((), node.body, type=Signature((), Simple.VOID)))
                call = f"assertThrows({self._expressions.emit(expected).text}, {action.text});"
                if not is_read:
                    return [call]
                variable = self._statements.variables.declare(node.variable.name, held(kind))
                return [f"{self._expressions.types.of(kind)} {variable.text} = {call}"]
        raise UnwritableError("the class of an expected exception is not a constant")

    def _assertion(self, condition: Expression) -> tuple[str, list[Code]]:
        match condition:
            case Operation("check.equal" | "check.equal_items", (expected, actual)) if self._are_alike(
                expected, actual
            ):
                return "assertArrayEquals" if isinstance(actual.type, Array) else "assertEquals", self._pair(
                    expected, actual
                )
            case Operation("text.equals" | "value.equals", (actual, expected)) if self._are_alike(
                expected, actual
            ):
                if not isinstance(actual.type, Array):
                    return "assertEquals", self._pair(expected, actual)
            case Compare(operator, actual, Literal(None)) if operator in _NULL_TESTS:
                return _NULL_TESTS[operator], [self._expressions.exact(actual)]
            case Compare(operator, actual, expected) if operator in _EQUALITIES and self._are_alike(
                expected, actual
            ):
                if not isinstance(actual.type, Array):
                    return _EQUALITIES[operator], self._pair(expected, actual)
            case Unary(UnaryOperator.NOT, operand):
                return "assertFalse", [self._statements.test(operand)]
        return "assertTrue", [self._statements.test(condition)]

    def _are_alike(self, expected: Expression, actual: Expression) -> bool:
        """JUnit tells 0.0 from -0.0 and 1 from 1L, and the pivot's conditions do not."""
        first, second = (plain(held(_unboxed(each).type)) for each in (expected, actual))
        return first == second and first is not Simple.ANY and not isinstance(first, Float)

    def _pair(self, expected: Expression, actual: Expression) -> list[Code]:
        return [self._expressions.exact(_unboxed(each)) for each in (expected, actual)]


def _unboxed(node: Expression) -> Expression:
    return node.value if isinstance(node, Convert) and plain(node.type) == node.value.type else node
