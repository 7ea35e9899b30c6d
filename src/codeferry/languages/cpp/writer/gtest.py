"""A project's own tests, under GoogleTest. A class with tests is their fixture."""

from collections.abc import Iterator

from codeferry.languages.braces.code import Code, braced, listed
from codeferry.languages.cpp.writer.plan import Plan
from codeferry.languages.cpp.writer.shapes import ANY, VOID
from codeferry.languages.cpp.writer.statements import Statements
from codeferry.languages.planning.hierarchy import constructors
from codeferry.languages.planning.words import pascal_case
from codeferry.pivot.declarations import Function, TypeDeclaration
from codeferry.pivot.expressions import Call, Expression, Local, This
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.testing import Rows, Suite, Test
from codeferry.pivot.types import Declared

_ROW = "std::vector<support::Any>"


class GoogleTest:
    """`left_out` has the reason for each test. Those that are `inline` become the body of their `TEST_F`."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._suites: dict[str, Suite] = {}
        self.left_out: dict[str, str] = {}
        for suite in plan.program.suites:
            if reason := self._obstacle(suite):
                self.left_out |= dict.fromkeys((test.function for test in suite.tests), reason)
            else:
                self._suites[suite.type] = suite
        self.inline = {
            test.function
            for suite in self._suites.values()
            for test in suite.tests
            if self._is_lone(suite, test)
        }

    def is_fixture(self, declaration: TypeDeclaration) -> bool:
        """Whether it is the first in its line to derive from GoogleTest's class."""
        ancestors = self._plan.hierarchy.ancestors[declaration.id]
        return declaration.id in self._suites and not any(each.id in self._suites for each in ancestors)

    def hooks(self, declaration: TypeDeclaration) -> Iterator[list[str]]:
        if (suite := self._suites.get(declaration.id)) is None:
            return
        steps = {
            "static void SetUpTestSuite()": suite.before_all,
            "void SetUp() override": suite.before_each,
            "void TearDown() override": suite.after_each,
            "static void TearDownTestSuite()": suite.after_all,
        }
        for header, functions in steps.items():
            if functions:
                yield braced(header, [f"{self._plan.names[each]}();" for each in functions])

    def as_test(self, function: Function, code: str) -> str:
        """A function's definition, with the macro for its header if it is a test by itself."""
        if function.id not in self.inline:
            return code
        suite = self._suites[function.owner or ""]
        test = next(each for each in suite.tests if each.function == function.id)
        return f"{self._macro('TEST_F', suite, test)} {code[code.index('{') :]}"

    def registrations(self, declaration: TypeDeclaration) -> Iterator[list[str]]:
        """The tests that call a method: one that is inherited, or that runs for several rows."""
        suite = self._suites.get(declaration.id)
        for test in (each for each in (suite.tests if suite else ()) if each.function not in self.inline):
            assert suite
            function, rows = self._plan.program.functions[test.function], test.rows or Rows(((),))
            for number, row in enumerate(rows.constants, 1):
                macro = self._macro("TEST_F", suite, test, f"_{number}" if test.rows else "")
                yield braced(macro, self._call(suite, function, row[: len(function.parameters)]))
            if rows.providers:
                yield self._provided(suite, test, rows)

    def _provided(self, suite: Suite, test: Test, rows: Rows) -> list[str]:
        plan, function = self._plan, self._plan.program.functions[test.function]
        fixture = plan.names[suite.type] + pascal_case(plan.names[function.id])
        given = tuple(Local(f"<{number}>", type=ANY) for number in range(len(function.parameters)))
        writer = Statements(plan, function, (), is_outside=True).expressions
        calls = (writer.emit(Call(name, type=plan.program.functions[name].result)) for name in rows.providers)
        macro = self._macro("TEST_P", suite, test).replace(plan.names[suite.type], fixture, 1)
        bases = f"public {plan.names[suite.type]}, public testing::WithParamInterface<{_ROW}>"
        values = f"testing::ValuesIn(support::rows_of({listed(calls)}))"
        return [
            f"class {fixture} : {bases} {{}};",
            f"INSTANTIATE_TEST_SUITE_P(Rows, {fixture}, {values});",
            "",
            *braced(macro, self._call(suite, function, given)),
        ]

    def _call(self, suite: Suite, function: Function, arguments: tuple[Expression, ...]) -> list[str]:
        writer = Statements(self._plan, function, (), is_outside=True)
        for number in range(len(arguments)):
            writer.variables.bind(f"<{number}>", Code(f"GetParam().at({number})", ANY))
        receiver = None if function.static else This(type=Declared(suite.type))
        return writer.block((Evaluate(Call(function.id, arguments, receiver, type=function.result)),))

    def _macro(self, macro: str, suite: Suite, test: Test, suffix: str = "") -> str:
        names, function = self._plan.names, self._plan.program.functions[test.function]
        is_off = test.skipped is not None or suite.skipped is not None
        alike = [each.function for each in suite.tests if names[each.function] == names[function.id]]
        suffix = f"_overload_{alike.index(function.id)}{suffix}" if alike.index(function.id) else suffix
        return f"{macro}({names[suite.type]}, {'DISABLED_' * is_off}{names[function.id]}{suffix})"

    def _obstacle(self, suite: Suite) -> str | None:
        made = constructors(self._plan.program.types[suite.type])
        if suite.rows or suite.enclosing:
            return (
                "its class is run for several rows" if suite.rows else "its class lies within another's tests"
            )
        return (
            "its class cannot be made without arguments"
            if made and all(each.parameters for each in made)
            else None
        )

    def _is_lone(self, suite: Suite, test: Test) -> bool:
        plan, function = self._plan, self._plan.program.functions[test.function]
        is_own = function.owner == suite.type and not plan.hierarchy.descendants[suite.type]
        is_plain = not test.rows and len(plan.hierarchy.family(function)) == 1 and function.result is VOID
        return is_own and is_plain and not plan.usage.users[function.id]
