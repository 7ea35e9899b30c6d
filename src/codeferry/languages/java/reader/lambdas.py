"""Lambdas, and method references, which become lambdas."""

from dataclasses import replace

from tree_sitter import Node

from codeferry.languages.java.library import Member, MemberUse
from codeferry.languages.java.reader.calls import Receiver, call, create, passed, receiver_at
from codeferry.languages.java.reader.conversions import convert
from codeferry.languages.java.reader.facts import CONSTRUCTOR, Fact, MethodFact
from codeferry.languages.java.reader.scope import Scope
from codeferry.languages.java.reader.statements import evaluated
from codeferry.languages.java.reader.syntax import field, first, parameter_name, parts
from codeferry.languages.java.reader.values import is_steady
from codeferry.pivot.expressions import Expression, Lambda, Local, NewArray, Sequence
from codeferry.pivot.statements import Block, Declare, Return
from codeferry.pivot.types import I32, Array, Builtin, Declared, Simple, Type

_PARAMETER_NAMES = {1: ("x",), 2: ("a", "b")}


def _lambda(scope: Scope, node: Node) -> Expression:
    fact, listed, body = scope.file.fact(node), field(node, "parameters"), field(node, "body")
    signature = scope.catalogue.signature(fact.function)
    names = [listed] if listed.type == "identifier" else map(parameter_name, parts(listed))
    parameters = tuple(map(scope.declared, names))
    with scope.returning(signature.result):
        if body.type == "block":
            statements = scope.block(body)
        else:
            statements = scope.declaring(lambda: _giving(scope.value(body), signature.result))
    return _as_target(scope, fact, Lambda(parameters, statements, type=signature))


def _reference(scope: Scope, node: Node) -> Expression:
    fact, qualifier = scope.file.fact(node), first(node)
    signature = scope.catalogue.signature(fact.function)
    method = scope.catalogue.symbol(fact.symbol, MethodFact)
    names = _PARAMETER_NAMES.get(len(signature.parameters), ("x",) * len(signature.parameters))
    parameters = tuple(
        Local(scope.fresh(name), type=kind) for name, kind in zip(names, signature.parameters, strict=True)
    )
    before: Block = ()
    if method.name == CONSTRUCTOR:
        value = _construct(scope, fact, scope.type_of(qualifier), parameters)
    else:
        before, receiver = _receiver(scope, node, method, parameters)
        arguments = passed(scope, fact, parameters[1:] if fact.unbound else parameters)
        value = call(scope, method, receiver, arguments, scope.catalogue.signature(fact.operand).result)
    scope.release(parameter.name for parameter in parameters)
    function = _as_target(scope, fact, Lambda(parameters, _giving(value, signature.result), type=signature))
    return Sequence(before, function, type=function.type) if before else function


def _receiver(
    scope: Scope, node: Node, method: MethodFact, parameters: tuple[Local, ...]
) -> tuple[Block, Receiver | None]:
    """With what must run first, because a bound receiver is evaluated once, where the reference stands."""
    qualifier = first(node)
    if "static" in method.modifiers:
        return (), None
    if scope.file.fact(node).unbound:
        return (), Receiver(parameters[0], scope.catalogue.class_of(scope.file.fact(qualifier).type))
    receiver = receiver_at(scope, node, qualifier)
    if receiver.exact or is_steady(scope, qualifier):
        return (), receiver
    holder = Local(scope.fresh("receiver"), type=receiver.value.type)
    return (Declare(holder, receiver.value),), replace(receiver, value=holder)


def _construct(scope: Scope, fact: Fact, made: Type, parameters: tuple[Local, ...]) -> Expression:
    if isinstance(made, Array):
        return NewArray((convert(parameters[0], I32),), type=made)
    return create(scope, fact, passed(scope, fact, parameters), made)


def _giving(value: Expression, result: Type) -> Block:
    return evaluated(value) if result is Simple.VOID else (Return(convert(value, result)),)


def _as_target(scope: Scope, fact: Fact, function: Lambda) -> Expression:
    """For a library type with a meaning of its own, such as `Iterable`, its row `new(Function)` adapts it."""
    target, named = scope.catalogue.type(fact.type), scope.catalogue.class_of(fact.type)
    if isinstance(target, Builtin) and named is not None:
        adapter = Member((named.id,), named.id, CONSTRUCTOR, ("Function",))
        return scope.catalogue.library.member(MemberUse(adapter, (function,), target))
    return replace(function, type=target) if isinstance(target, Declared) else function


EXPRESSIONS = {"lambda_expression": _lambda, "method_reference": _reference}
