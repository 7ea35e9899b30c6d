"""Expressions, by their kind of node."""

import ast

from codeferry.languages.python.reader.bodies import (
    attributes,
    calls,
    conditions,
    containers,
    library,
    names,
    numbers,
    operators,
    subscripts,
    targets,
    texts,
    type_tests,
)
from codeferry.languages.python.reader.bodies.conversions import BITS, boolean, constant
from codeferry.languages.python.reader.bodies.frames import (
    Frame,
    UntranslatableError,
    Value,
)
from codeferry.languages.python.reader.bodies.invocations import function_value
from codeferry.languages.python.reader.inference.cells import Kind
from codeferry.languages.python.reader.source import Class, External, Field, Function
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import Literal


def expression(frame: Frame, node: ast.expr) -> Value:
    node = frame.deferred.get(node, node)
    outer, frame.here = frame.here, node
    try:
        value = _translated(frame, node)
    finally:
        frame.here = outer
    if value.kind in BITS and isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call):
        frame.session.widths[node] = BITS[value.kind]
    return Value(value.code, value.cell, node)


def _translated(frame: Frame, node: ast.expr) -> Value:
    match node:
        case ast.Constant(value):
            return constant(value)
        case ast.Name() | ast.Attribute():
            return _named(frame, node)
        case ast.BinOp():
            return operators.binary(frame, node)
        case ast.UnaryOp(ast.Not()):
            return boolean(conditions.condition(frame, node))
        case ast.UnaryOp(sign, operand):
            return _signed(frame, sign, frame.value(operand))
        case ast.BoolOp():
            return conditions.either(frame, node)
        case ast.Compare():
            return conditions.chain(frame, node)
        case ast.IfExp():
            return _conditional(frame, node)
        case ast.Call():
            return calls.call(frame, node)
        case ast.Subscript():
            return subscripts.subscript(frame, node)
        case ast.JoinedStr():
            return texts.interpolated(frame, node)
        case ast.Lambda(parameters):
            return function_value(frame, calls.callee(frame, node), [each.arg for each in parameters.args])
        case ast.NamedExpr(target, assigned):
            return frame.sequence(lambda: _assigned(frame, target, assigned))
    return _collection(frame, node)


def _collection(frame: Frame, node: ast.expr) -> Value:
    kind = Kind.SET if isinstance(node, ast.Set | ast.SetComp) else Kind.LIST
    match node:
        case ast.List(items) | ast.Tuple(items) | ast.Set(items) if any(
            isinstance(each, ast.Starred) for each in items
        ):
            return calls.comprehensions(frame).spliced(items, kind)
        case ast.List(items) | ast.Tuple(items):
            return containers.sequence_of(
                frame, list(map(frame.value, items)), is_tuple=isinstance(node, ast.Tuple)
            )
        case ast.Set(items):
            return containers.set_of(frame, list(map(frame.value, items)))
        case ast.Dict():
            return containers.display(frame, node)
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
            return calls.comprehensions(frame).collected(node, kind)
        case ast.DictComp():
            return calls.comprehensions(frame).mapping(node)
    raise UntranslatableError(f"the expression {ast.unparse(node)}")


def _named(frame: Frame, node: ast.Name | ast.Attribute) -> Value:
    if isinstance(node, ast.Attribute) and (name := attributes.class_name(frame, node)):
        return name
    found = names.reference(frame, node)
    if isinstance(found, External):
        if found.name == "builtins.NotImplemented":
            return constant(False)
        member = library.find(found.name)
        if member is None and found.name not in ("builtins.print", "builtins.pow"):
            raise library.unmapped(found.name)
        found = member or found
    match found, node:
        case Field() as field, _ if field.module.role is Role.PRELUDE:
            return frame.session.prelude_field(frame, field)
        case Field() as field, _:
            return frame.pending(cell=field.cell) if field.cell.is_pending else names.field(frame, field)
        case Function() | Class() | External(), _:
            return function_value(frame, calls.callee(frame, node))
        case None, ast.Name():
            return names.read(frame, node)
        case None, ast.Attribute(receiver, member_name):
            return attributes.attribute(frame, frame.value(receiver), member_name) or _bound(frame, node)
    raise UntranslatableError(f"the module {ast.unparse(node)} as a value")


def _bound(frame: Frame, node: ast.Attribute) -> Value:
    receiver = frame.value(node.value)
    owner = receiver.cell.known.owner
    if not (
        owner.method(node.attr) if owner else library.find(f"{library.methods_of(receiver)}.{node.attr}")
    ):
        raise library.unmapped(f"{library.methods_of(receiver)}.{node.attr}")
    return function_value(frame, calls.callee(frame, node))


def _signed(frame: Frame, sign: ast.unaryop, value: Value) -> Value:
    if value.is_pending:
        value.cell.hint(Kind.I64 if isinstance(sign, ast.Invert) else Kind.I32)
        return frame.pending(value)
    if not value.kind.is_number:
        raise UntranslatableError(f"a sign on {value.code.type}")
    return numbers.unary(frame, sign, value)


def _conditional(frame: Frame, node: ast.IfExp) -> Value:
    test = conditions.condition(frame, node.test)
    if isinstance(test, Literal):
        return frame.value(node.body if test.value else node.orelse)
    sides = []
    for side, outcome in ((node.body, True), (node.orelse, False)):
        with frame.knowing(type_tests.implied(frame, node.test, outcome)):
            sides.append(frame.value(side))
    return conditions.chosen(frame, test, *sides)


def _assigned(frame: Frame, target: ast.Name, node: ast.expr) -> Value:
    targets.assign(frame, target, frame.value(node))
    return names.read(frame, target)
