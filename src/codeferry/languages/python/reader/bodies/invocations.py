"""Calls of the project's own functions, and of function values."""

from collections.abc import Sequence
from dataclasses import replace

from codeferry.languages.python.reader.bodies import names, subscripts
from codeferry.languages.python.reader.bodies.binding import bind, default
from codeferry.languages.python.reader.bodies.conversions import admitted, constant, operation, stored, viewed
from codeferry.languages.python.reader.bodies.frames import (
    Arguments,
    Callee,
    Frame,
    UntranslatableError,
    Value,
)
from codeferry.languages.python.reader.inference.cells import Cell, Kind, Structure
from codeferry.languages.python.reader.inference.flows import flow
from codeferry.languages.python.reader.records import is_plain_value
from codeferry.languages.python.reader.source import Class, Field, Function
from codeferry.pivot.expressions import Call, Expression, Invoke, Lambda, Local, New, TypeLiteral
from codeferry.pivot.statements import Evaluate, Return
from codeferry.pivot.types import Builtin, Declared, Simple


def invoke(
    frame: Frame,
    function: Function,
    arguments: Arguments,
    receiver: Value | None = None,
    *,
    exact: bool = False,
) -> Value:
    identity, codes = _passed(frame, function, arguments)
    result = frame.session.instance(function).result
    kind = frame.session.instance(function).result_type
    if kind is not Simple.VOID and result.is_pending:
        return frame.pending(cell=result)
    call = Call(
        identity, codes, receiver.code if receiver and function.has_receiver else None, exact, type=kind
    )
    return Value(call, constant(None).cell if kind is Simple.VOID else result)


def construct(frame: Frame, owner: Class, arguments: Arguments) -> Value:
    constructor = owner.method("__init__")
    assert constructor
    if owner.flaw:
        raise UntranslatableError(owner.flaw)
    identity, codes = _passed(frame, constructor, arguments)
    cell = Cell(Kind.OBJECT, owner=owner)
    return Value(New(identity, codes, type=cell.type), cell)


def underlying(frame: Frame, value: Value) -> Value:
    """The tuple that a named tuple is, the number that an `IntEnum` is, or the members of an enum."""
    owner, classes = value.cell.known.owner, list(value.cell.known.classes)
    if owner and (as_tuple := owner.method("_astuple")):
        return invoke(frame, as_tuple, Arguments(), value)
    if owner and is_plain_value(owner.node) and isinstance(held := owner.find("value"), Field):
        return names.read_field(frame, held, value.code)
    if len(classes) == 1 and isinstance(enum := classes[0], Class) and enum.is_enum:
        cell = Cell(Kind.LIST, structure=Structure(Cell(Kind.OBJECT, owner=enum), wants_array=True))
        return operation("enum.values", cell, TypeLiteral(Declared(enum.id), type=Builtin("type")))
    return value


def function_value(frame: Frame, callee: Callee, parameters: Sequence[str] | None = None) -> Value:
    """Without `parameters`, it has as many as it is called with."""
    cell = frame.cell("function", lambda: Cell(Kind.FUNCTION))
    structure = cell.structure
    if structure.parts is None and parameters is not None:
        structure.parts = [Cell(wide=True) for _ in parameters]
    if structure.parts is None:
        return frame.pending(cell=cell)
    with frame.scope():
        stems = parameters or ["value"] * len(structure.parts)
        locals_ = [
            Local(frame.claim(stem.strip("_") or "unused"), type=part.type)
            for stem, part in zip(stems, structure.parts, strict=False)
        ]
        given = [
            frame.pending(cell=part) if part.is_pending else Value(local, part)
            for local, part in zip(locals_, structure.parts, strict=True)
        ]

        def body() -> None:
            result = callee(Arguments(given))
            flow(result.cell, structure.item)
            frame.emit(
                Evaluate(result.code)
                if structure.item.kind is Kind.NONE
                else Return(stored(frame, result, structure.item))
            )

        block = frame.collect(body)
    return Value(Lambda(tuple(locals_), block, type=cell.type), cell)


def invoke_value(frame: Frame, function: Value, arguments: Arguments) -> Value:
    if function.is_pending:
        function.cell.hint(Kind.FUNCTION)
        return frame.pending()
    if (owner := function.cell.known.owner) and (method := owner.method("__call__")):
        return invoke(frame, method, arguments, function)
    function = viewed(frame, function, Kind.FUNCTION)
    if arguments.spread and (parts := arguments.spread.cell.parts):
        rest = [subscripts.get(frame, arguments.spread, constant(index)) for index in range(len(parts))]
        arguments = replace(arguments, positional=[*arguments.positional, *rest], spread=None)
    if function.kind is not Kind.FUNCTION or arguments.keywords or arguments.spread or arguments.mapping:
        raise UntranslatableError(f"this call of {function.code.type}")
    structure = function.cell.structure
    if structure.parts is None:
        structure.parts = [Cell(wide=True) for _ in arguments.positional]
    if len(structure.parts) != len(arguments.positional):
        raise UntranslatableError("a function value that is called with several numbers of arguments")
    codes = tuple(
        stored(frame, value, part) for value, part in zip(arguments.positional, structure.parts, strict=True)
    )
    if structure.item.kind is Kind.UNKNOWN:
        return frame.pending(cell=structure.item)
    kind = Simple.VOID if structure.item.kind is Kind.NONE else structure.item.type
    return Value(Invoke(function.code, codes, type=kind), structure.item)


def _passed(frame: Frame, function: Function, arguments: Arguments) -> tuple[str, tuple[Expression, ...]]:
    """Leaves trailing defaults to the shorter form of the function."""
    if function is not frame.function:
        frame.session.called.add(function)
    bound = bind(frame, function, arguments)
    cells = frame.session.instance(function).parameters
    count = len(function.parameters)
    while count and function.parameters[count - 1].arg not in bound and function.has_shorter_forms:
        count -= 1
    taken = [each.arg for each in function.parameters[:count]]
    codes = [
        admitted(frame, bound.get(name) or default(frame, function, name), cells[name]) for name in taken
    ]
    captured = [names.shared(frame, holder, name).code for holder, name in function.captures]
    return function.id_with(count), (*codes, *captured)
