"""Calls: what is being called, and the built-in functions that are really syntax."""

import ast
from functools import partial, reduce

from codeferry.languages.python.reader.bodies import (
    containers,
    intrinsics,
    library,
    names,
    operators,
    subscripts,
    texts,
    type_tests,
)
from codeferry.languages.python.reader.bodies.attributes import attribute, owner_of
from codeferry.languages.python.reader.bodies.comprehensions import Comprehensions
from codeferry.languages.python.reader.bodies.conversions import constant, operation
from codeferry.languages.python.reader.bodies.frames import (
    Arguments,
    Callee,
    Frame,
    UntranslatableError,
    Value,
)
from codeferry.languages.python.reader.bodies.invocations import (
    construct,
    function_value,
    invoke,
    invoke_value,
)
from codeferry.languages.python.reader.bodies.iteration import LAZY
from codeferry.languages.python.reader.bodies.targets import assign
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.linking import error_kind
from codeferry.languages.python.reader.source import Class, External, Function
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import Operation, This, TypeLiteral
from codeferry.pivot.types import Builtin, Declared, Simple

_GATHERING = {"list": Kind.LIST, "set": Kind.SET, "frozenset": Kind.SET}


def comprehensions(frame: Frame) -> Comprehensions:
    return Comprehensions(frame, partial(callee, frame))


def call(frame: Frame, node: ast.Call) -> Value:
    if (special := _special(frame, names.external(frame, node.func), node)) is not None:
        return special
    function = callee(frame, node.func)
    return frame.sequence(lambda: function(_arguments(frame, node)))


def callee(frame: Frame, node: ast.expr) -> Callee:
    match names.reference(frame, node), node:
        case Function() as function, _ if function.module.role is Role.PRELUDE:
            return partial(library.instantiate, frame, function)
        case Function() as function, _:
            return partial(_unbound, frame, function)
        case Class() as owner, _:
            return partial(construct, frame, owner)
        case External(dotted), _:
            return partial(_external, frame, dotted)
        case _, ast.Attribute(ast.Call(ast.Name("super")), name):
            return partial(_inherited, frame, name)
        case None, ast.Attribute(receiver, name):
            return partial(method, frame, frame.value(receiver), name)
        case _, ast.Lambda():
            return partial(_in_place, frame, node)
        case _, ast.Call(getter, keys) if names.external(frame, getter) == "operator.itemgetter":
            return lambda given: frame.sequence(lambda: _items_at(frame, given.positional[0], keys))
    return partial(invoke_value, frame, frame.value(node))


def method(frame: Frame, receiver: Value, name: str, arguments: Arguments) -> Value:
    if known := receiver.cell.known.owner:
        name = next((each.wrappers[name] for each in known.lineage if name in each.wrappers), name)
    receiver, owner = owner_of(frame, receiver, name)
    if owner and (found := owner.method(name)) and found.style != "getter":
        return invoke(frame, found, arguments, receiver)
    if owner and (held := attribute(frame, receiver, name)):
        return invoke_value(frame, held, arguments)
    given = Arguments([receiver, *arguments.positional], arguments.keywords, arguments.spread)
    if receiver.is_pending:
        having = [kind for kind, module in library.METHODS.items() if library.find(f"{module}.{name}")]
        if Kind.LIST in having:
            receiver.cell.guess_item()
        if not having or {Kind.TEXT, Kind.LIST} <= set(having):
            return frame.pending()
        return library.call(frame, f"{library.METHODS[having[0]]}.{name}", _hinted(given, having[0]))
    if name == "format" and isinstance(template := receiver.constant, str):
        return texts.format_method(frame, template, arguments)
    return library.call(frame, f"{library.methods_of(receiver)}.{name}", given)


def _items_at(frame: Frame, row: Value, keys: list[ast.expr]) -> Value:
    row = frame.stable("row", row)
    items = [subscripts.get(frame, row, frame.value(key)) for key in keys]
    return items[0] if len(items) == 1 else containers.sequence_of(frame, items, is_tuple=True)


def _hinted(arguments: Arguments, kind: Kind) -> Arguments:
    arguments.positional[0].cell.hint(kind)
    return arguments


def _arguments(frame: Frame, node: ast.Call) -> Arguments:
    leading, last = node.args[:-1], node.args[-1] if node.args else None
    spreads = isinstance(last, ast.Starred)
    if any(isinstance(each, ast.Starred) for each in leading) or any(
        each.arg is None for each in node.keywords
    ):
        raise UntranslatableError("unpacking into arguments")
    positional = [frame.value(each) for each in node.args[: -1 if spreads else None]]
    spread = frame.stable("rest", frame.value(last.value)) if isinstance(last, ast.Starred) else None
    return Arguments(positional, [(str(each.arg), frame.value(each.value)) for each in node.keywords], spread)


def _unbound(frame: Frame, function: Function, arguments: Arguments) -> Value:
    if not function.has_receiver:
        return invoke(frame, function, arguments)
    receiver, *rest = arguments.positional or [constant(None)]
    is_inherited = isinstance(receiver.code, This) and function.owner is not frame.function.owner
    return invoke(
        frame, function, Arguments(rest, arguments.keywords, arguments.spread), receiver, exact=is_inherited
    )


def _inherited(frame: Frame, name: str, arguments: Arguments) -> Value:
    owner = frame.function.owner
    if owner is None:
        raise UntranslatableError("super outside a class")
    this = Value(This(type=Declared(owner.id)), Cell(Kind.OBJECT, owner=owner))
    if owner.base and (found := owner.base.method(name)):
        return invoke(frame, found, arguments, this, exact=True)
    if name != "__init__":
        raise library.unmapped(f"object.{name}")
    if not owner.error_kind:
        return constant(None)
    message = [texts.text_of(frame, each).code for each in arguments.positional[:1]]
    code = Operation(
        "error.initialise_saying" if message else "error.initialise", (this.code, *message), type=Simple.VOID
    )
    return Value(code, constant(None).cell)


def _in_place(frame: Frame, node: ast.Lambda, arguments: Arguments) -> Value:
    def body() -> Value:
        if len(node.args.args) != len(arguments.positional):
            raise UntranslatableError("a lambda with the wrong number of arguments")
        outer = dict(frame.scoped)
        for parameter, value in zip(node.args.args, arguments.positional, strict=True):
            assign(frame, ast.Name(parameter.arg), value, scoped=True)
        try:
            return frame.value(node.body)
        finally:
            frame.scoped = outer

    return frame.sequence(body)


def _external(frame: Frame, dotted: str, arguments: Arguments) -> Value:
    values = arguments.positional
    if dotted.startswith("intrinsics.op."):
        return intrinsics.apply(frame, dotted.removeprefix("intrinsics.op."), values)
    if dotted.startswith("intrinsics.static."):
        return intrinsics.static(frame, dotted.removeprefix("intrinsics.static."), values)
    if kind := error_kind(dotted):
        literal, cell = (
            TypeLiteral(Builtin(kind), type=Builtin("type")),
            Cell(Kind.LIBRARY, library=Builtin(kind)),
        )
        shown = [
            texts.text_of(frame, each, "r" if dotted.endswith("KeyError") else None) for each in values[:1]
        ]
        return operation("error.saying" if values else "error.new", cell, literal, *shown)
    if dotted == "builtins.print":
        return _print(frame, arguments)
    if dotted in ("builtins.max", "builtins.min") and len(values) > 1:
        if arguments.keywords:
            return library.call(
                frame,
                dotted,
                Arguments([containers.sequence_of(frame, values, is_tuple=False)], arguments.keywords),
            )
        return reduce(
            partial(frame.library, "builtins.larger" if dotted.endswith("max") else "builtins.smaller"),
            values,
        )
    if dotted == "builtins.pow" and len(values) == 2:
        return operators.applied(frame, ast.Pow(), *values)
    if (
        dotted == "builtins.format"
        and len(values) == 2
        and isinstance(specification := values[1].constant, str)
    ):
        return texts.formatted(frame, values[0], specification)
    if (
        dotted == "builtins.float"
        and values
        and str(values[0].constant).lower().lstrip("+-") in ("inf", "infinity", "nan")
    ):
        return constant(float(str(values[0].constant)))
    if (
        dotted == "builtins.int"
        and values
        and isinstance(values[0].constant, float)
        and abs(values[0].constant) < 1e300
    ):
        return constant(int(values[0].constant))
    return library.call(frame, dotted, arguments)


def _print(frame: Frame, arguments: Arguments) -> Value:
    options = dict(arguments.keywords)
    separator, end = options.get("sep", constant(" ")), options.get("end", constant("\n"))
    if len(arguments.positional) + 2 * bool(arguments.spread) > 2:
        separator = frame.stable("separator", separator)
    pieces = [texts.text_of(frame, value) for value in arguments.positional]
    if arguments.spread:
        rest = frame.library("builtins.spread", separator, arguments.spread, constant(bool(pieces)))
    line = [each for piece in pieces for each in (separator, piece)][1:] + (
        [rest] if arguments.spread else []
    )
    name = "error_line" if "file" in options else "line" if end.constant == "\n" else "write"
    if "file" in options and options["file"].code != operation("console.errors", options["file"].cell).code:
        raise UntranslatableError("printing to a file")
    return frame.library(
        f"builtins.print_{name}", texts.concatenated(line if end.constant == "\n" else [*line, end])
    )


def _special(frame: Frame, name: str, node: ast.Call) -> Value | None:
    match name, node.args:
        case _ if name in LAZY:
            return comprehensions(frame).collected(node)
        case _, [items] if name in _GATHERING and _is_lazy(frame, items):
            return comprehensions(frame).collected(items, _GATHERING[name])
        case "any" | "all", [items]:
            return comprehensions(frame).quantified(items, every=name == "all")
        case "sum", [items] if _is_lazy(frame, items):
            return comprehensions(frame).summed(items, partial(operators.applied, frame, ast.Add()))
        case "isinstance", [value, kind]:
            return type_tests.is_instance(frame, frame.value(value), kind)
        case "operator.itemgetter", _:
            return function_value(frame, callee(frame, node), ["row"])
        case "typing.cast", [_, value]:
            return frame.value(value)
        case "collections.defaultdict", [factory]:
            cell = containers.site(frame, Kind.MAP)
            maker = (
                factory.body
                if isinstance(factory, ast.Lambda)
                else ast.copy_location(ast.Call(factory, [], []), factory)
            )
            cell.structure.default = cell.structure.default or (maker, frame.module)
            return containers.empty(cell)
    return None


def _is_lazy(frame: Frame, node: ast.expr) -> bool:
    is_call = isinstance(node, ast.Call) and names.external(frame, node.func) in LAZY
    return is_call or isinstance(node, ast.GeneratorExp | ast.ListComp)
