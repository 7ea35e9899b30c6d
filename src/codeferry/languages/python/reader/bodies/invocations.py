"""Calls of the project's own functions, and of function values."""

from collections.abc import Sequence

from codeferry.languages.python.reader.bodies import containers, names
from codeferry.languages.python.reader.bodies.conversions import constant, stored
from codeferry.languages.python.reader.bodies.frames import (
    Arguments,
    Callee,
    Frame,
    Instance,
    UntranslatableError,
    Value,
)
from codeferry.languages.python.reader.indexing import definition
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.inference.flows import flow
from codeferry.languages.python.reader.source import Class, Function
from codeferry.pivot.expressions import Call, Expression, Invoke, Lambda, Local, New
from codeferry.pivot.statements import Evaluate, Return
from codeferry.pivot.types import Simple


def bind(frame: Frame, function: Function, arguments: Arguments) -> dict[str, Value]:
    """The given arguments by their parameters' names. Variable ones are gathered in one."""
    spec = function.node.args
    positional = [
        each.arg for each in function.parameters if each is not spec.vararg and each not in spec.kwonlyargs
    ]
    given, spread = list(arguments.positional), arguments.spread
    if spread and not (spec.vararg and len(given) == len(positional)):
        count = (
            len(spread.cell.parts or ())
            if spread.kind is Kind.LIST and spread.cell.parts
            else len(positional) - len(given)
        )
        if spec.vararg or (not spread.is_simple and not spread.is_pending):
            raise UntranslatableError("spreading a computed list over arguments")
        given += [frame.library("operator.part", spread, constant(index)) for index in range(count)]
        spread = None
    bound = dict(zip(positional, given, strict=False))
    for name, value in arguments.keywords:
        if name in bound or name not in (each.arg for each in function.parameters):
            raise UntranslatableError(f"the argument {name} of {function.name}")
        bound[name] = value
    if spec.vararg:
        bound[spec.vararg.arg] = (
            frame.library("builtins.list", spread)
            if spread
            else containers.sequence_of(frame, given[len(positional) :], is_tuple=False)
        )
    missing = [
        each.arg
        for each in function.parameters
        if each.arg not in bound and each.arg not in function.defaults
    ]
    if missing or (len(given) > len(positional) and not spec.vararg):
        raise UntranslatableError(f"a call of {function.name} with the wrong number of arguments")
    return bound


def default(frame: Frame, function: Function, name: str) -> Value:
    """A default argument, which belongs to the scope around its function."""
    node = function.defaults[name]

    def make() -> Instance:
        around = Function(definition(name, [], node, node), function.module, "initialiser", function.owner)
        return Instance(around, {}, Cell())

    instance = frame.session.instance(function) if not frame.in_prelude else frame.instance
    inner = Frame(frame.session, instance.calls.setdefault(node, make()))
    value = inner.value(node)
    frame.is_undecided |= inner.is_undecided
    return value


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
    if constructor is None or owner.flaw:
        raise UntranslatableError(owner.flaw or f"finding a member of {owner.name} by its value")
    identity, codes = _passed(frame, constructor, arguments)
    cell = Cell(Kind.OBJECT, owner=owner)
    return Value(New(identity, codes, type=cell.type), cell)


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
    if function.kind is not Kind.FUNCTION or arguments.keywords or arguments.spread:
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
    while count and function.parameters[count - 1].arg not in bound and not function.outer:
        count -= 1
    taken = [each.arg for each in function.parameters[:count]]
    codes = [stored(frame, bound.get(name) or default(frame, function, name), cells[name]) for name in taken]
    captured = [names.shared(frame, holder, name).code for holder, name in function.captures]
    return function.id_with(count), (*codes, *captured)
