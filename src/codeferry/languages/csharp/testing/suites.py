"""Finds a class's tests, their rows of arguments, and what runs around them."""

from collections.abc import Iterator
from dataclasses import replace

from codeferry.languages.tables.formulas import plain
from codeferry.pivot.declarations import (
    Annotation,
    Declaration,
    Field,
    Function,
    FunctionKind,
    TypeDeclaration,
)
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Call,
    Expression,
    FieldAccess,
    Lambda,
    Literal,
    Local,
    Operation,
    Unsupported,
)
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Return
from codeferry.pivot.testing import Rows, Suite, Test, helper_function
from codeferry.pivot.types import Array, Builtin, Float, Int, Signature, Simple, Text, Type

DEFAULT = "<default>"  # the annotation that holds a parameter's default value
_XUNIT, _NUNIT = "Xunit.", "NUnit.Framework."
_ROW = Builtin("row")
_TESTS = ("Fact", "Theory", "Test", "TestCase", "TestCaseSource")
_CONSTANT_ROWS = ("InlineData", "TestCase")
_PROVIDED_ROWS = ("MemberData", "TestCaseSource")


def is_test(function: Function) -> bool:
    return any(_marks(function, *_TESTS))


def with_providers(program: Program, named: TypeDeclaration) -> TypeDeclaration:
    tests = (each for each in named.members if isinstance(each, Function))
    return replace(
        named,
        members=(*(made for test in tests for made in _row_sources(program, named, test)), *named.members),
    )


def suite_of(program: Program, named: TypeDeclaration) -> Suite:
    lineage = [*reversed(program.ancestors(named.id)), named]
    methods = [each for owner in lineage for each in owner.members if isinstance(each, Function)]
    replaced = {other for each in methods for other in each.overrides}
    methods = [each for each in methods if each.id not in replaced]

    def marked(name: str) -> tuple[str, ...]:
        return tuple(each.id for each in methods if any(_marks(each, name)))

    own = (each for each in methods if each.owner == named.id and each.kind is FunctionKind.CONSTRUCTOR)
    return Suite(
        type=named.id,
        tests=tuple(Test(each.id, _rows(program, each), _skipped(each)) for each in methods if is_test(each)),
        constructor=next((each.id for each in own if not each.parameters), None),
        before_all=marked("OneTimeSetUp"),
        before_each=marked("SetUp"),
        after_each=(
            *reversed(marked("TearDown")),
            *(each.id for each in methods if each.protocol == "close"),
        ),
        after_all=marked("OneTimeTearDown"),
        skipped=_skipped(named),
    )


def _marks(declaration: Declaration, *names: str) -> Iterator[Annotation]:
    wanted = {f"{library}{name}Attribute" for library in (_XUNIT, _NUNIT) for name in names}
    return (each for each in declaration.annotations if each.name in wanted)


def _skipped(declaration: Declaration) -> str | None:
    reasons = [dict(each.arguments).get("Skip") for each in _marks(declaration, "Fact", "Theory")]
    reasons += [
        dict(each.arguments).get("0", Literal("", type=Text()))
        for each in _marks(declaration, "Ignore", "Explicit")
    ]
    return next((str(each.value) for each in reasons if isinstance(each, Literal)), None)


def _row_sources(program: Program, named: TypeDeclaration, test: Function) -> Iterator[Function]:
    """Functions that give a test's rows: the class's own, or ones made for what is not a plain constant."""
    for position, mark in enumerate(_marks(test, *_PROVIDED_ROWS)):
        name = next((each.value for _, each in mark.arguments if isinstance(each, Literal)), "")
        yield _provider(named, f"{test.name}Rows{position or ''}", _provided(program, test, str(name)))
    if any(_as_literals(row) is None for row in _written_rows(test)):
        rows = tuple(
            Operation("test.row", (ArrayLiteral(row, type=Array(Simple.ANY)),), type=_ROW)
            for row in _written_rows(test)
        )
        yield _provider(named, f"{test.name}Cases", ArrayLiteral(rows, type=Array(_ROW)))


def _provided(program: Program, test: Function, name: str) -> Expression:
    """Each `object[]` of a member is a row."""
    members = (
        each
        for each in program.types[test.owner or ""].members
        if each.static and each.name in (name, f"Get{name}")
    )
    match next(members, None):
        case Field(id=field, type=kind):
            given: Expression = FieldAccess(field, type=kind)
        case Function(id=function, parameters=(), result=kind):
            given = Call(function, type=kind)
        case _:
            return Unsupported(f"rows from {name}", type=Array(_ROW))
    items = Local("items", type=Array(Simple.ANY))
    as_row = Lambda(
        (items,), (Return(Operation("test.row", (items,), type=_ROW)),), type=Signature((items.type,), _ROW)
    )
    return Operation("check.mapped", (given, as_row), type=Builtin("list", (_ROW,)))


def _provider(named: TypeDeclaration, name: str, rows: Expression) -> Function:
    return replace(helper_function(named, name, (Return(rows),)), static=True, result=rows.type)


def _rows(program: Program, test: Function) -> Rows | None:
    providers = tuple(each.id for each in _row_sources(program, program.types[test.owner or ""], test))
    literals = [_as_literals(row) for row in _written_rows(test)]
    constants = () if None in literals else tuple(row for row in literals if row is not None)
    return Rows(constants, providers) if constants or providers else None


def _written_rows(test: Function) -> Iterator[tuple[Expression, ...]]:
    for mark in _marks(test, *_CONSTANT_ROWS):
        given = tuple(value for name, value in mark.arguments if name.isdigit())
        values = given[0].items if len(given) == 1 and isinstance(given[0], ArrayLiteral) else given
        last = len(test.parameters) - 1
        if (
            test.parameters[-1:]
            and test.parameters[last].variadic
            and [type(each) for each in values[last:]] != [ArrayLiteral]
        ):
            values = (*values[:last], ArrayLiteral(values[last:], type=test.parameters[last].type))
        left_out = (note for each in test.parameters[len(values) :] for note in each.annotations)
        values += tuple(note.arguments[0][1] for note in left_out if note.name == DEFAULT)
        if "ExpectedResult" in dict(mark.arguments) or len(values) != len(test.parameters):
            values = (Unsupported("a row with a result or with too few arguments", type=Simple.ANY),)
        yield tuple(
            _fitted(value, parameter.type) for value, parameter in zip(values, test.parameters, strict=False)
        )


def _fitted(value: Expression, kind: Type) -> Expression:
    """The framework converts a whole number to the parameter's type."""
    match value, plain(kind):
        case Literal(int(number), type=Int()), Int() as whole:
            return Literal(number, type=whole)
        case Literal(int(number), type=Int()), Float() as real:
            return Literal(float(number), type=real)
    return value


def _as_literals(row: tuple[Expression, ...]) -> tuple[Literal, ...] | None:
    literals = tuple(each for each in row if isinstance(each, Literal))
    return literals if len(literals) == len(row) else None
