"""The assertions of tests, in GoogleTest's terms."""

import re
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, braced, masked
from codeferry.languages.cpp.writer.shapes import BOOL, CHARS, ERROR, STRING, VOID
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.expressions import (
    Compare,
    Comparison,
    Expression,
    Operation,
    TypeLiteral,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.passes.building import mentions
from codeferry.pivot.statements import Assert, Using
from codeferry.pivot.types import Int

if TYPE_CHECKING:
    from codeferry.languages.cpp.writer.statements import Statements


class Checks:
    def __init__(self, statements: "Statements") -> None:
        self._statements, self._expressions = statements, statements.expressions

    def check(self, node: Assert) -> list[str]:
        macro, arguments = self._assertion(node.condition)
        message = self._expressions.texts.printed(node.message).at(Binding.SUM) if node.message else None
        return [f"{macro}({', '.join(map(_one_argument, arguments))}){f' << {message}' if message else ''};"]

    def expectation(self, node: Using) -> list[str]:
        statements = self._statements
        match node.resource:
            case Operation(_, (TypeLiteral(kind),)):
                outer, statements.result = statements.result, VOID
                body = statements.body(node.body)
                statements.result = outer
                call = f"support::expect_thrown<{statements.errors.caught_as(kind)}>([&]"
                if mentions(statements.tracing.body, node.variable.name) > 1:
                    call = f"auto {statements.variables.declare(node.variable.name, ERROR).text} = {call}"
                return braced(call, body, "});")
        raise UnwritableError("the class of an expected exception is not a constant")

    def _assertion(self, condition: Expression) -> tuple[str, list[Code]]:
        match condition:
            case Operation("check.equal", (expected, actual)) if pair := self._printable_pair(
                actual, expected
            ):
                return "EXPECT_EQ", pair
            case Operation("text.equals" | "value.equals", (actual, expected)) | Compare(
                Comparison.EQUAL, actual, expected
            ) if pair := self._printable_pair(actual, expected):
                return "EXPECT_EQ", pair
            case Unary(UnaryOperator.NOT, operand):
                return "EXPECT_FALSE", [self._statements.test(operand)]
        return "EXPECT_TRUE", [self._statements.test(condition)]

    def _printable_pair(self, actual: Expression, expected: Expression) -> list[Code]:
        """Two values that `==` compares as the test means, and that GoogleTest can show."""
        pair = [self._expressions.emit(each) for each in (actual, expected)]
        kinds = {each.type for each in pair}
        are_integers = all(isinstance(each, Int) and each.bits and each.signed for each in kinds)
        return pair if are_integers or kinds in ({BOOL}, {STRING}, {STRING, CHARS}) else []


def _one_argument(code: Code) -> str:
    """The preprocessor knows no brackets but round ones."""
    outermost = masked(code.text)
    while (simpler := re.sub(r"\([^()]*\)", "", outermost)) != outermost:
        outermost = simpler
    return f"({code.text})" if "," in outermost else code.text
