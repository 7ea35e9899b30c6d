"""The attributes of xUnit, NUnit and MSTest."""

from codeferry.languages.csharp.testing.calls import MSTEST, NUNIT, XUNIT
from codeferry.pivot.declarations import Annotation, Declaration, Function, Parameter
from codeferry.pivot.expressions import ArrayLiteral, Expression

DEFAULT = "<default>"  # the annotation that holds a parameter's default value
EXPECTED = Annotation("<expected>")  # marks the parameter for what a test is expected to return
_TESTS = ("Fact", "Theory", "Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod")


def marks(declaration: Declaration | Parameter, *names: str) -> list[Annotation]:
    wanted = {f"{library}{name}Attribute" for library in (XUNIT, NUNIT, MSTEST) for name in names}
    return [each for each in declaration.annotations if each.name in wanted]


def is_test(function: Function) -> bool:
    return bool(marks(function, *_TESTS))


def positional(mark: Annotation) -> tuple[Expression, ...]:
    """Its arguments without a name. An array at their end was spread."""
    match [value for name, value in mark.arguments if name.isdigit()]:
        case [*first, ArrayLiteral(items)]:
            return (*first, *items)
        case given:
            return tuple(given)
