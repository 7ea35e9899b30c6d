"""Lambdas, and functions that are used as values."""

from codeferry.languages.cpp.reader.bindings import cell_of
from codeferry.languages.cpp.reader.facts import Node, Symbol
from codeferry.languages.cpp.reader.objects import copied
from codeferry.languages.cpp.reader.scope import Scope
from codeferry.languages.cpp.reader.variables import declared
from codeferry.languages.reading.building import after, content, function, number
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import Call, Cast, Expression, Invoke, Lambda, Local, NewArray
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import Return, Statement
from codeferry.pivot.types import Array, Signature, Simple, Type


def read_lambda(scope: Scope, node: Node) -> Expression:
    called, steps = scope.named(node), list[Statement]()
    if not called.body:
        raise UnreadableError("a generic lambda that nothing calls")
    outside, around = dict(scope.bindings), scope.function
    held: list[Symbol] = []
    for capture in node.children:
        variable = scope.named(capture)
        if capture.kind == "Variable":
            steps += declared(scope, capture)
        is_own = capture.word == "copy" or (
            capture.kind == "Variable" and not scope.catalogue.is_reference(variable.type)
        )
        if is_own and variable in scope.bindings:
            held.append(variable)
    scope.function = called
    try:
        if called.const or called.static or not held:
            for each in held:
                _capture_copy(scope, each, steps)
            return after(steps, _lambda(scope, called))
        made = _mutable(scope, called, held, steps, scope.type_of(node))
        return after(steps, made)
    finally:
        scope.function = around
        scope.bindings |= outside


def _lambda(scope: Scope, called: Symbol) -> Lambda:
    with scope.nested():
        parameters, body = scope.rules.function_body(scope, called)
    signature = Signature(tuple(each.type for each in parameters), scope.catalogue.type(called.type))
    return Lambda(parameters, body, type=signature)


def _capture_copy(scope: Scope, variable: Symbol, steps: list[Statement]) -> None:
    """The pivot's lambda takes the value that a local has now, so only what can change later is copied."""
    catalogue, value = scope.catalogue, scope.bindings[variable]
    if (
        catalogue.survey.changes(variable)
        or catalogue.is_reference(variable.type)
        or not isinstance(value, Local)
    ):
        scope.bindings[variable] = scope.saved(
            copied(scope, value, variable.type), steps, f"captured_{variable.name}"
        )


def _mutable(
    scope: Scope, called: Symbol, held: list[Symbol], steps: list[Statement], kind: Type
) -> Expression:
    """A function makes the lambda from the values that it holds, and makes it again for each copy."""

    def state() -> tuple[Expression, ...]:
        return tuple(copied(scope, scope.bindings[each], each.type) for each in held)

    first = state()
    taken = tuple(
        scope.temporary(f"first_{each.name}", value.type) for each, value in zip(held, first, strict=True)
    )
    maker = Signature(tuple(each.type for each in taken), kind)
    make = content(scope.snapshot(NewArray((number(1),), type=Array(maker)), steps, "make"))
    body: list[Statement] = []
    for each, value in zip(held, taken, strict=True):
        scope.bindings[each] = content(scope.snapshot(cell_of(value, value.type), body, f"own_{each.name}"))
    made = scope.snapshot(_lambda(scope, called), body, "function")
    copier = function((), Cast(Invoke(make, state(), type=kind), type=Simple.ANY))
    body.append(Return(scope.helper("Closures.with_copier", made, copier)))
    steps.append(store(make, Lambda(taken, tuple(body), type=maker)))
    return Invoke(make, first, type=kind)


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
