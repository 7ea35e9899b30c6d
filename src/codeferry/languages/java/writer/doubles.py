"""Test doubles, in Mockito's terms."""

from dataclasses import replace

from codeferry.pivot.expressions import ArrayLiteral, Call, Cast, Convert, Expression, Invoke, Operation
from codeferry.pivot.statements import Block
from codeferry.pivot.traversal import Node, rewrite

_DESCRIBING = ("mock.stub", "mock.verify", "mock.verify_next")
_MATCHERS = ("mock.anything", "mock.any_value", "mock.matching")


def with_matchers(body: Block) -> Block:
    """Where one argument of a described call is a matcher, Mockito wants them all to be."""
    return rewrite(body, _matched)


def _matched(node: Node) -> Node:
    match node:
        case Call(_, arguments, Operation(name)) | Invoke(Operation(name), arguments) if name in _DESCRIBING:
            return replace(node, arguments=_all_matchers(arguments))
        case Operation(_, (Operation(name) as double, *rest)) if name in _DESCRIBING:
            return replace(node, arguments=(double, *_all_matchers(tuple(rest))))
    return node


def _all_matchers(arguments: tuple[Expression, ...]) -> tuple[Expression, ...]:
    return tuple(map(_matcher, arguments)) if any(map(_has_matcher, arguments)) else arguments


def _has_matcher(argument: Expression) -> bool:
    match argument:
        case Convert(inner) | Cast(inner):
            return _has_matcher(inner)
        case ArrayLiteral(items):
            return any(map(_has_matcher, items))
    return isinstance(argument, Operation) and argument.name in _MATCHERS


def _matcher(argument: Expression) -> Expression:
    if not _has_matcher(argument):
        return Operation("as.matcher", (argument,), type=argument.type)
    return (
        replace(argument, items=_all_matchers(argument.items))
        if isinstance(argument, ArrayLiteral)
        else argument
    )
