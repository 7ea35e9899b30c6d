"""A project's own tests, under JUnit 5."""

from collections import defaultdict

from codeferry.languages.braces.code import braced, indented, listed
from codeferry.languages.braces.constants import quoted
from codeferry.languages.java.writer.names import SUPPORT
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.statements import Statements
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Call
from codeferry.pivot.testing import Rows, Suite, Test


class JUnit:
    """`annotations` are by the id of a function or a class."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.annotations: dict[str, dict[str, None]] = defaultdict(dict)
        self._rows: dict[str, Rows] = {}
        for suite in plan.program.suites:
            self._add(suite)

    def provider(self, function: Function) -> list[str]:
        """The method that gives a test its rows."""
        if (rows := self._rows.get(function.id)) is None:
            return []
        expressions = Statements(self._plan, function, ()).expressions
        kinds = [each.type for each in function.parameters]
        values = (
            listed(
                expressions.conversions.exactly(expressions.emit(each), kind)
                for each, kind in zip(row, kinds, strict=False)
            )
            for row in rows.constants
        )
        constants = ",\n".join(indented(indented(f"{{{each}}}" for each in values)))
        calls = (Call(name, type=self._plan.program.functions[name].result) for name in rows.providers)
        sources = [f"new Object[][] {{\n{constants}}}"] * bool(constants)
        sources += (expressions.emit(each).text for each in calls)
        result, gathered = "Object[][]", sources[0]
        if rows.providers:
            result = "List<Object>"
            gathered = f"{SUPPORT}.rows({', '.join(f'(Object) {each}' for each in sources)})"
        throws = " throws Exception" * (not self._plan.checked.declaring.isdisjoint(rows.providers))
        header = self._plan.library.qualified(f"static {result} {self._provider_name(function.id)}(){throws}")
        return braced(header, [f"return {gathered};"])

    def _provider_name(self, test: str) -> str:
        return f"{self._plan.names[test]}Rows"

    def _add(self, suite: Suite) -> None:
        steps = {
            "@BeforeAll": suite.before_all,
            "@BeforeEach": suite.before_each,
            "@AfterEach": suite.after_each,
            "@AfterAll": suite.after_all,
        }
        for annotation, functions in steps.items():
            for function in functions:
                self.annotations[function][annotation] = None
        self._skip(suite.type, suite.skipped)
        for test in suite.tests:
            self._add_test(test)

    def _add_test(self, test: Test) -> None:
        marks = ["@Test"]
        if test.rows:
            self._rows[test.function] = test.rows
            marks = ["@ParameterizedTest", f'@MethodSource("{self._provider_name(test.function)}")']
        self.annotations[test.function] |= dict.fromkeys(marks)
        self._skip(test.function, test.skipped)

    def _skip(self, declaration: str, reason: str | None) -> None:
        if reason is not None:
            self.annotations[declaration][f"@Disabled({quoted(reason)})" if reason else "@Disabled"] = None
