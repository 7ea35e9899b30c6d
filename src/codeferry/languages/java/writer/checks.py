"""The assertions of tests, in JUnit's terms."""

from codeferry.languages.braces.code import Code, listed
from codeferry.languages.braces.statements import BraceStatements
from codeferry.languages.java.writer.expressions import Expressions
from codeferry.languages.java.writer.literals import literal
from codeferry.languages.java.writer.types import held, is_generic_array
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
from codeferry.pivot.types import (
    F64,
    Array,
    Builtin,
    Char,
    Declared,
    Float,
    Int,
    Signature,
    Simple,
    Text,
    Type,
)

ASSERTIONS = "org.junit.jupiter.api.Assertions"
_SEQUENCES = ("iterable", "collection", "list", "stream")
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
            case Operation("check.equal" | "check.equal_items", (expected, actual)):
                if found := self._equality(_unviewed(expected), _unviewed(actual)):
                    return found
            case Operation("check.close", (expected, actual, tolerance)):
                return "assertEquals", [
                    self._expressions.value(each, F64) for each in (expected, actual, tolerance)
                ]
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

    def _equality(self, expected: Expression, actual: Expression) -> tuple[str, list[Code]] | None:
        if isinstance(expected, Literal) and expected.type is actual.type is Simple.BOOL:
            return "assertTrue" if expected.value else "assertFalse", [self._statements.test(actual)]
        if expected.type == actual.type == F64:
            return "assertEquals", [*self._pair(expected, actual), literal(0.0, F64)]
        if _has_floats(actual.type):
            return None
        if isinstance(actual.type, Array) and self._are_alike(expected, actual):
            return (
                None if is_generic_array(actual.type) else ("assertArrayEquals", self._pair(expected, actual))
            )
        if (element := _element(actual.type)) and element == _element(expected.type):
            wanted = Builtin("iterable", (element,))
            return "assertIterableEquals", [
                self._expressions.value(each, wanted) for each in (expected, actual)
            ]
        is_sequence = isinstance(actual.type, Builtin) and actual.type.name in _SEQUENCES
        is_plain = self._are_alike(expected, actual) and not is_sequence
        return ("assertEquals", self._pair(expected, actual)) if is_plain else None

    def _are_alike(self, expected: Expression, actual: Expression) -> bool:
        """JUnit tells 0.0 from -0.0 and 1 from 1L, and the pivot's conditions do not."""
        first, second = (plain(held(_unboxed(each).type)) for each in (expected, actual))
        return first == second and first is not Simple.ANY and not isinstance(first, Float)

    def _pair(self, expected: Expression, actual: Expression) -> list[Code]:
        return [self._expressions.exact(_unboxed(each)) for each in (expected, actual)]


def _unboxed(node: Expression) -> Expression:
    return node.value if isinstance(node, Convert) and plain(node.type) == node.value.type else node


def _unviewed(node: Expression) -> Expression:
    return node.arguments[0] if isinstance(node, Operation) and node.name == "array.as_list" else node


def _element(kind: Type) -> Type | None:
    """That of a sequence whose items are compared by their `equals` alone."""
    match kind:
        case Array(element) | Builtin("iterable" | "collection" | "list", (element,)):
            return held(plain(element)) if isinstance(plain(element), Int | Char | Text | Declared) else None
    return None


def _has_floats(kind: Type) -> bool:
    return _has_floats(kind.element) if isinstance(kind, Array) else isinstance(plain(kind), Float)
