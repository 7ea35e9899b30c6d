"""Lambdas, and functions that are used as values."""

from codeferry.languages.cpp.reader.facts import Node, Symbol
from codeferry.languages.cpp.reader.objects import copied
from codeferry.languages.cpp.reader.scope import Scope
from codeferry.languages.cpp.reader.variables import bound, cell_of, declared
from codeferry.languages.reading.building import after, content, function
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import Call, Expression, Lambda, Local
from codeferry.pivot.statements import Statement
from codeferry.pivot.types import Signature


def read_lambda(scope: Scope, node: Node) -> Expression:
    called, steps = scope.named(node), list[Statement]()
    if not called.body:
        raise UnreadableError("a generic lambda that nothing calls")
    outside, around = dict(scope.bindings), scope.function
    for capture in node.children:
        if capture.kind == "Variable":
            steps += _own_variable(scope, capture)
        elif capture.word == "copy":
            _capture_copy(scope, scope.named(capture), called, steps)
    scope.function = called
    try:
        with scope.nested():
            parameters, body = scope.rules.function_body(scope, called)
    finally:
        scope.function = around
        scope.bindings |= outside
    signature = Signature(tuple(each.type for each in parameters), scope.catalogue.type(called.type))
    return after(steps, Lambda(parameters, body, type=signature))


def _own_variable(scope: Scope, capture: Node) -> tuple[Statement, ...]:
    variable = scope.named(capture)
    if scope.catalogue.is_reference(variable.type) or scope.catalogue.is_object(variable.type):
        return declared(scope, capture)
    in_cell = scope.catalogue.survey.changes(variable)
    return (
        bound(scope, variable, scope.value(capture[0]), scope.catalogue.type(variable.type), in_cell=in_cell),
    )


def _capture_copy(scope: Scope, variable: Symbol, called: Symbol, steps: list[Statement]) -> None:
    """The pivot's lambda takes the value that a local has now, so only what can change later is copied."""
    catalogue, value = scope.catalogue, scope.bindings.get(variable)
    may_change = catalogue.survey.changes(variable) or catalogue.is_reference(variable.type)
    if value is None or (not may_change and isinstance(value, Local)):
        return
    copy, name = copied(scope, value, variable.type), f"captured_{variable.name}"
    if not called.const and not catalogue.is_object(variable.type):
        scope.bindings[variable] = content(scope.snapshot(cell_of(copy, copy.type), steps, name))
    elif not isinstance(copy, Local):
        scope.bindings[variable] = scope.snapshot(copy, steps, name)


def function_value(scope: Scope, callee: Symbol) -> Expression:
    catalogue = scope.catalogue
    if not callee.static:
        raise UnreadableError("a pointer to a member")
    taken = catalogue.symbols(callee.parameters)
    parameters = tuple(
        scope.temporary(each.name or "argument", catalogue.stored_type(each)) for each in taken
    )
    return function(
        parameters, Call(catalogue.naming.id(callee), parameters, type=catalogue.type(callee.type))
    )
