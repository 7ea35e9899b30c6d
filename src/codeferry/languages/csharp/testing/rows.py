"""The rows of arguments that a test runs for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from codeferry.languages.csharp.testing.calls import element_of
from codeferry.languages.csharp.testing.marks import DEFAULT, EXPECTED, marks, positional
from codeferry.languages.reading.building import FALSE, TRUE, function, helper, number, operation, words
from codeferry.languages.tables.formulas import plain
from codeferry.pivot.declarations import Annotation, Field, Function, Parameter
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Call,
    Expression,
    FieldAccess,
    Literal,
    Local,
    New,
    TypeLiteral,
    Unsupported,
)
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Return
from codeferry.pivot.testing import Rows, helper_function
from codeferry.pivot.types import Array, Builtin, Declared, Float, Int, Simple, Type

_ROW, _OBJECTS = Builtin("row"), Array(Simple.ANY)


def rows_of(program: Program, test: Function) -> Rows | None:
    made = providers(program, test)
    written = list(_written(program, test))
    constants = tuple(tuple(each for each in row if isinstance(each, Literal)) for row in written)
    rows = Rows(constants if _are_constant(written) else (), tuple(each.id for each in made))
    return rows if rows != Rows() else None


def providers(program: Program, test: Function) -> list[Function]:
    """Functions that give a test's rows: from the class's own members, and for what is no plain constant."""
    sources = marks(test, "MemberData", "ClassData", "TestCaseSource", "DynamicData")
    sources += marks(test.parameters[0], "ValueSource") if len(test.parameters) == 1 else []
    given = [_provided(program, test, each) for each in sources]
    if not _are_constant(written := list(_written(program, test))):
        rows = tuple(operation("test.row", _ROW, ArrayLiteral(row, type=_OBJECTS)) for row in written)
        given.append(ArrayLiteral(rows, type=Array(_ROW)))
    owner = program.types[test.owner or ""]
    return [
        replace(
            helper_function(owner, f"{test.name}Cases{at or ''}", (Return(rows),)),
            static=True,
            result=rows.type,
        )
        for at, rows in enumerate(given)
    ]


def _are_constant(rows: list[tuple[Expression, ...]]) -> bool:
    return all(isinstance(each, Literal) for row in rows for each in row)


def _provided(program: Program, test: Function, mark: Annotation) -> Expression:
    source = _source(program, test, mark)
    kind = source.type
    item = Local("item", type=_OBJECTS if isinstance(kind, Declared) else element_of(kind))
    values: Expression = ArrayLiteral((item,), type=_OBJECTS)
    if item.type is Simple.ANY:
        values = helper("Rows.Of(object)", _OBJECTS, item)
    elif isinstance(item.type, Array) and (item.type == _OBJECTS or item.type != test.parameters[0].type):
        values = item
    as_row = function((item,), operation("test.row", _ROW, values))
    return operation("check.mapped", Builtin("list", (_ROW,)), source, as_row)


def _source(program: Program, test: Function, mark: Annotation) -> Expression:
    """The value of the member that a mark names, or else an instance of its class."""
    holders = (each.named for _, each in mark.arguments if isinstance(each, TypeLiteral))
    holder = next(holders, Declared(test.owner or ""))
    values = [each for each in positional(mark) if not isinstance(each, TypeLiteral)]
    name, arguments = next(iter(values), None), values[1:]
    if not isinstance(holder, Declared) or holder.name not in program.types:
        return Unsupported(f"rows from a {holder}", type=_OBJECTS)
    if not isinstance(name, Literal) or name.value is None:
        return New(f"{holder.name}.<init>()", type=holder)
    members = (
        each
        for owner in (program.types[holder.name], *program.ancestors(holder.name))
        for each in owner.members
    )
    match next(
        (each for each in members if each.static and each.name in (name.value, f"Get{name.value}")), None
    ):
        case Field(id=field, type=kind):
            return FieldAccess(field, type=kind)
        case Function(id=method, parameters=taken, result=kind) if len(taken) <= len(arguments):
            given = (
                _fitted(value, each.type) for value, each in zip(arguments, taken, strict=False) if value
            )
            return Call(method, tuple(given), type=kind)
    return Unsupported(f"rows from {name.value}", type=_OBJECTS)


def _written(program: Program, test: Function) -> Iterator[tuple[Expression, ...]]:
    """A result that a row expects is its last value."""
    is_compared = any(EXPECTED in each.annotations for each in test.parameters[-1:])
    parameters = test.parameters[:-1] if is_compared else test.parameters
    for mark in marks(test, "InlineData", "TestCase", "DataRow"):
        named = dict(mark.arguments)
        if not named.keys() & {"Skip", "Ignore"}:
            values = _completed(positional(mark), parameters)
            values += (named.get("ExpectedResult", Literal(None, type=Simple.NULL)),) if is_compared else ()
            yield tuple(
                _fitted(value, each.type) for value, each in zip(values, test.parameters, strict=False)
            )
    choices = [_choices(program, each) for each in parameters]
    yield from product(*choices) if choices and all(choices) else ()


def _completed(values: tuple[Expression, ...], parameters: tuple[Parameter, ...]) -> tuple[Expression, ...]:
    last = len(parameters) - 1
    gathers = parameters and (
        parameters[last].variadic or (not last and isinstance(parameters[0].type, Array))
    )
    if gathers and [isinstance(each.type, Array) or each.type is Simple.NULL for each in values[last:]] != [
        True
    ]:
        values = (*values[:last], _fitted(ArrayLiteral(values[last:], type=_OBJECTS), parameters[last].type))
    left_out = (note for each in parameters[len(values) :] for note in each.annotations)
    values += tuple(note.arguments[0][1] for note in left_out if note.name == DEFAULT)
    return (
        values
        if len(values) == len(parameters)
        else (Unsupported("a row with too few arguments", type=Simple.ANY),)
    )


def _choices(program: Program, parameter: Parameter) -> list[Expression]:
    """The values that NUnit combines with those of the other parameters."""
    kind = parameter.type
    for mark in marks(parameter, "Values"):
        members = program.types[kind.name].members if isinstance(kind, Declared) else ()
        every = [
            FieldAccess(each.id, type=kind)
            for each in members
            if isinstance(each, Field) and each.enum_member
        ]
        return [_fitted(each, kind) for each in positional(mark)] or [*every] or [TRUE, FALSE]
    for mark in marks(parameter, "Range"):
        first, last, step = (each.value if isinstance(each, Literal) else None for each in positional(mark))
        if isinstance(first, int) and isinstance(last, int) and isinstance(step, int):
            return [
                _fitted(number(each), kind) for each in range(first, last + (1 if step > 0 else -1), step)
            ]
    return []


def _fitted(value: Expression, kind: Type) -> Expression:
    """The framework converts a number to the parameter's type."""
    match value, plain(kind):
        case Literal(int(whole), type=Int()), Int() as target:
            return Literal(whole, type=target)
        case Literal(int(real) | float(real), type=Int() | Float()), Float() as target:
            return Literal(float(real), type=target)
        case Literal(int(digits) | float(digits) | str(digits)), Builtin("decimal"):
            return operation("decimal.parse", kind, words(str(digits).removesuffix(".0")))
        case ArrayLiteral(items), Array(element):
            return ArrayLiteral(tuple(_fitted(each, element) for each in items), type=kind)
    return value
