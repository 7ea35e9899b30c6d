"""Lambdas, and method groups, which become lambdas."""

from dataclasses import replace

from codeferry.languages.csharp.reader.calls import call, is_base, local_call, receiver_of
from codeferry.languages.csharp.reader.facts import Node
from codeferry.languages.csharp.reader.scope import Scope
from codeferry.languages.csharp.reader.uses import Argument
from codeferry.languages.reading.building import after, choice, function, is_null
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import Expression, Invoke, Lambda, Local
from codeferry.pivot.statements import Block, Declare, Evaluate, Return, Statement
from codeferry.pivot.types import Signature


def parameters_of(scope: Scope, numbers: list[int]) -> tuple[Local, ...]:
    """A `ref` or `out` parameter arrives as a cell."""
    return tuple(scope.bind(each, is_cell=bool(scope.catalogue.symbol(each).passing)) for each in numbers)


def into_cells(scope: Scope, numbers: list[int], also: set[int] | None = None) -> Block:
    """Moves into variables of their own the parameters that need a cell, and those in `also`."""
    moved = scope.variables.cells | (also or set())
    return tuple(
        scope.declared(each, scope.holder(each))
        for each in numbers
        if each in moved and not scope.is_cell(each)
    )


def without_last_return(body: Block) -> Block:
    return body[:-1] if body[-1:] == (Return(),) else body


def in_turn(scope: Scope, first: Expression, second: Expression, *, adds: bool) -> Expression:
    """`+=` on delegates: a function that calls one and then the other."""
    kind = second.type
    if not adds or not isinstance(kind, Signature):
        raise UnreadableError("removing a delegate from another")
    steps: list[Statement] = [Declare(earlier := scope.fresh("earlier", kind), first)]
    later = scope.saved(second, steps, "later")
    with scope.nested():
        given = tuple(scope.fresh("argument", each) for each in kind.parameters)
    both = after([Evaluate(Invoke(earlier, given, type=kind.result))], Invoke(later, given, type=kind.result))
    return after(steps, choice(is_null(earlier), later, function(given, both)))


def _delegate(scope: Scope, node: Node) -> Expression:
    target = node["Target"]
    if target.kind == "MethodReference":
        return _method_group(scope, target, node.type)
    if target.kind != "AnonymousFunction":
        return scope.value(target)
    return replace(_lambda(scope, target), type=scope.type_of(node))


def _lambda(scope: Scope, node: Node) -> Expression:
    symbol = scope.catalogue.symbol(node.number("Symbol"))
    exits, scope.exits = scope.exits, []
    with scope.nested():
        parameters = parameters_of(scope, symbol.parameters)
        body = into_cells(scope, symbol.parameters) + scope.statement(node["Body"])
    scope.exits = exits
    kind = Signature(tuple(each.type for each in parameters), scope.catalogue.type(symbol.type))
    return Lambda(parameters, without_last_return(body), type=kind)


def _method_group(scope: Scope, node: Node, delegate: int) -> Expression:
    """A bound receiver is evaluated once, where the group stands."""
    catalogue, kind = scope.catalogue, scope.catalogue.type(delegate)
    if not isinstance(kind, Signature):
        raise UnreadableError("a method group of no known type")
    method, (*types, result) = catalogue.symbol(node.number("Method")), catalogue.fact(delegate).arguments
    steps: list[Statement] = []
    receiver = None if method.kind == "LocalFunction" else receiver_of(scope, node, may_change=True)
    receiver = receiver and replace(receiver, value=scope.saved(receiver.value, steps, "receiver"))
    with scope.nested():
        parameters = tuple(scope.fresh("x", each) for each in kind.parameters)
        arguments = [Argument(parameter, each) for parameter, each in zip(parameters, types, strict=True)]
        if method.kind == "LocalFunction":
            value = local_call(scope, node.number("Method"), arguments, result)
        elif receiver and method.static:  # an extension method
            value = call(scope, method, None, [receiver, *arguments], result)
        else:
            value = call(scope, method, receiver, arguments, result, exact=is_base(scope, node))
    return after(steps, replace(function(parameters, value), type=kind))


EXPRESSIONS = {"DelegateCreation": _delegate, "AnonymousFunction": _lambda}
