"""The attributes that make a project's own tests run under xUnit."""

from dataclasses import replace

from codeferry.languages.braces.code import Code, listed
from codeferry.languages.braces.constants import quoted
from codeferry.languages.csharp.writer.names import CHECKS
from codeferry.languages.csharp.writer.plan import Plan
from codeferry.languages.csharp.writer.statements import Statements
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Call, Literal
from codeferry.pivot.testing import Rows
from codeferry.pivot.types import BIGINT


class Xunit:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._tests = {
            test.function: replace(test, skipped=suite.skipped) if test.skipped is None else test
            for suite in plan.program.suites
            for test in suite.tests
        }

    def attributes(self, function: Function) -> list[str]:
        if (test := self._tests.get(function.id)) is None:
            return []
        skip = "" if test.skipped is None else f"(Skip = {quoted(test.skipped or 'switched off')})"
        if test.rows is None:
            return [f"[Fact{skip}]"]
        if not self._are_inline(function, test.rows):
            return [f"[Theory{skip}]", f"[MemberData(nameof({self._provider_name(function)}))]"]
        return [
            f"[Theory{skip}]",
            *(f"[InlineData({listed(self._row(function, each))})]" for each in test.rows.constants),
        ]

    def provider(self, function: Function) -> list[str]:
        """The property that gives a test its rows, in the types of its parameters."""
        rows = self._tests[function.id].rows if function.id in self._tests else None
        if rows is None or self._are_inline(function, rows):
            return []
        plan, expressions = self._plan, Statements(self._plan, function, ()).expressions
        constants = ", ".join(
            f"new object?[] {{ {listed(self._row(function, each))} }}" for each in rows.constants
        )
        calls = (Call(name, type=plan.program.functions[name].result) for name in rows.providers)
        sources = [
            *[f"new[] {{ {constants} }}"] * bool(constants),
            *(expressions.emit(each).text for each in calls),
        ]
        kinds = ", ".join(
            f"typeof({expressions.types.of(each)})" for each in plan.shapes.of(function).parameters
        )
        header = expressions.types.qualified_type(
            f"public static IEnumerable<object?[]> {self._provider_name(function)}"
        )
        return [f"{header} => {CHECKS}.Rows([{kinds}], {', '.join(sources)});"]

    def _provider_name(self, test: Function) -> str:
        return f"{self._plan.names[test.id]}Rows"

    def _row(self, test: Function, row: tuple[Literal, ...]) -> list[Code]:
        expressions = Statements(self._plan, test, ()).expressions
        return [expressions.exact(each) for each in row[: len(test.parameters)]]

    def _are_inline(self, test: Function, rows: Rows) -> bool:
        """An attribute holds only constants, which must have the parameters' own types."""
        types, kinds = self._plan.types_in(test), self._plan.shapes.of(test).parameters
        pairs = (pair for row in rows.constants for pair in zip(row, kinds, strict=False))
        return not rows.providers and all(
            each.value is None or (types.held(each.type) == kind != BIGINT) for each, kind in pairs
        )
